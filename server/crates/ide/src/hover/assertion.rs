//! The hover on an assertion: its verdict, and the way of its witness through each machine.

use nerode_analysis::{Analysis, AssertionId, Claim, DefinitionId, Effort, Verdict, Witness};
use nerode_automata::{StateId, Symbol};
use nerode_notation::markdown::{bullets, code, paragraphs};
use nerode_notation::{display_symbol, shorten_to_line};
use nerode_syntax::ast::Relation;

use super::{failure, word};

const MOST_DEFINITIONS: usize = 6;
/// How many steps are shown at each end of a long path.
const STEPS_AT_EACH_END: usize = 6;

pub(super) fn describe(analysis: &Analysis, id: AssertionId, effort: &Effort) -> String {
    let spec = analysis.spec();
    match (analysis.verdict(id, effort), &spec[id].claim) {
        (Err(error), _) => failure(spec, spec[id].span, &error),
        (Ok(Verdict::Holds), Ok(claim)) => format!("✓ Holds: {}.", meaning(claim.relation)),
        (Ok(Verdict::Fails(witness)), Ok(claim)) => failed(analysis, claim, &witness, effort),
        (Ok(Verdict::FailsAsMeant), _) => {
            "✗ Fails as it was probably meant: its error has the counterexample.".into()
        }
        _ => "✗ Checks nothing: it holds only because a side has no words to check.".into(),
    }
}

fn meaning(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "both sides have the same words",
        Relation::Subset => "every word on the left is also on the right",
        Relation::Accepts => "every word on the right is accepted",
        Relation::Rejects => "every word on the right is rejected",
    }
}

fn failed(analysis: &Analysis, claim: &Claim, witness: &Witness, effort: &Effort) -> String {
    let spec = analysis.spec();
    let sides = [&claim.left, &claim.right[witness.right]];
    let [left, right] = sides.map(|side| code(&shorten_to_line(&spec.text()[side.span], 40)));
    let spelled = word(&spec.speller_at(claim.left.span.start), &witness.word);
    let verdict = witness.describe(claim.relation, &spelled, [&left, &right]);
    let mut named = Vec::new();
    for id in sides.iter().flat_map(|side| side.uses()) {
        if named.len() < MOST_DEFINITIONS && !named.contains(&id) {
            named.push(id);
        }
    }
    let paths = named.iter().filter_map(|&id| path(analysis, id, &witness.word, effort));
    paragraphs([format!("✗ Fails: {verdict}."), bullets(paths)])
}

/// `None` unless the definition is a machine.
fn path(analysis: &Analysis, id: DefinitionId, word: &[Symbol], effort: &Effort) -> Option<String> {
    let machine = analysis.machine(id, effort).ok()??;
    let path = machine.path(word, effort).ok()??;
    let name = |state: StateId| code(machine.written.state_name(state));
    let step = |&(index, _): &(u32, usize)| name(machine.walker.transition(index).to);
    let (steps, mut states) = (&path.steps, vec![name(path.start)]);
    if let left_out @ 2.. = steps.len().saturating_sub(2 * STEPS_AT_EACH_END) {
        states.extend(steps[..STEPS_AT_EACH_END].iter().map(step));
        states.push(format!("… {left_out} more …"));
        states.extend(steps[STEPS_AT_EACH_END + left_out..].iter().map(step));
    } else {
        states.extend(steps.iter().map(step));
    }
    let end = match word.get(path.read) {
        _ if path.accepted => "accepts".into(),
        _ if path.unfinished.is_some() => "reads only a part of a label".into(),
        Some(symbol) => format!("has no transition on {}", code(&display_symbol(symbol))),
        None => "does not accept".into(),
    };
    Some(format!("{}: {}, which {end}", code(&analysis.spec()[id].name), states.join(" → ")))
}
