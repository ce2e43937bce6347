//! The hover on a state of a machine.

use nerode_analysis::{Analysis, DefinitionId, Difference, Effort, MachineAnalysis};
use nerode_automata::{Monitor, StateId};
use nerode_notation::markdown::{bullets, code, paragraphs};
use nerode_notation::{Speller, list};
use rustc_hash::FxHashSet;

use super::{failure, spare_budget, word};

/// How many other states it is told apart from.
const MOST_DIFFERENCES: usize = 4;

pub(super) fn describe(
    analysis: &Analysis,
    id: DefinitionId,
    state: StateId,
    effort: &Effort,
) -> String {
    let spec = analysis.spec();
    let Some(machine) = &spec[id].machine else { return String::new() };
    let roles = [(&machine.graph.starts, "start"), (&machine.graph.accepting, "accepting")];
    let roles: Vec<&str> = roles.iter().filter(|it| it.0.contains(&state)).map(|it| it.1).collect();
    let roles = if roles.is_empty() { String::new() } else { format!(" ({})", roles.join(", ")) };
    let head =
        format!("State {} of {}{roles}", code(machine.state_name(state)), code(&spec[id].name));
    let body = match analysis.machine(id, effort) {
        Ok(machine) => machine.map_or(String::new(), |machine| facts(&machine, state, effort)),
        Err(error) => failure(spec, machine.state_span(state), &error),
    };
    paragraphs([head, body])
}

fn facts(machine: &MachineAnalysis, state: StateId, effort: &Effort) -> String {
    let speller = machine.spec().speller_at(machine.definition().span.start);
    let (prefix, suffix) = (machine.walker.word_to(state), machine.word_from(state, effort));
    let mut facts = vec![
        match prefix {
            Some(prefix) => format!("Reached by {}", word(&speller, &prefix)),
            None => "Unreachable: no word leads here".into(),
        },
        match suffix {
            Some(suffix) => format!("Accepts after {}", word(&speller, &suffix)),
            None => "Dead: no word is accepted from here".into(),
        },
    ];
    let classes = machine.classes(effort).filter(|classes| classes[state as usize].is_some());
    let Some(classes) = classes else { return bullets(facts) };
    let is_equivalent =
        |&other: &StateId| other != state && classes[other as usize] == classes[state as usize];
    let equivalent: Vec<StateId> = machine.written.states().filter(is_equivalent).collect();
    facts.push(match equivalent.is_empty() {
        true => "Equivalent to no other state".into(),
        false => {
            let names = equivalent.iter().map(|&other| code(machine.written.state_name(other)));
            format!("Equivalent to {}", list(names))
        }
    });
    paragraphs([bullets(facts), differences(machine, state, &classes, &speller)])
}

/// Suffixes that tell the state from a few others, beginning with those written after it.
fn differences(
    machine: &MachineAnalysis,
    state: StateId,
    classes: &[Option<u32>],
    speller: &Speller,
) -> String {
    let (quick, budget) = (Effort::quick(&Monitor::default()), spare_budget());
    let mut seen = FxHashSet::from_iter([classes[state as usize], None]);
    let others = (state..machine.written.states().end).chain(0..state);
    let others =
        others.filter(|&other| seen.insert(classes[other as usize])).take(MOST_DIFFERENCES);
    let describe = |other| match machine.difference([state, other], &quick, &budget).ok()? {
        Difference::Suffix { word, is_accepted_by_first } => {
            let name = code(machine.written.state_name(other));
            let side = if is_accepted_by_first { "here" } else { "there" };
            let suffix = code(&speller.short_word(&word));
            Some(format!("{name} by {suffix}, accepted only from {side}"))
        }
        Difference::None | Difference::Unknown => None,
    };
    let lines = bullets(others.filter_map(describe));
    if lines.is_empty() { lines } else { paragraphs(["Told apart from".into(), lines]) }
}
