//! Names for the states of a minimal DFA.

use nerode_automata::{Dfa, StateId, Symbol};
use nerode_notation::is_bare_name;
use rustc_hash::FxHashSet;

use crate::{Effort, Failure, MachineAnalysis};

/// In a larger DFA, numbers are easier to follow than invented names.
const MOST_STATES_TO_NAME: usize = 40;
const LONGEST_NAME: usize = 28;

/// How the states of a minimal DFA relate to what was written.
#[derive(Default)]
pub struct Naming {
    /// For the first states, or for none. The rest get numbers.
    pub(crate) names: Vec<String>,
    /// Pairs of a minimal state and a written state that it stands for.
    pub(crate) members: Vec<(StateId, StateId)>,
}

impl Naming {
    /// A deterministic machine's own names; for another machine, sets of them such as `p_q`; and
    /// for an expression over events, names such as `after_open`.
    pub(crate) fn new(
        machine: Option<&MachineAnalysis>,
        dfa: &Dfa,
        effort: &Effort,
    ) -> Result<Self, Failure> {
        let is_small = dfa.live_count() <= MOST_STATES_TO_NAME;
        let Some(machine) = machine else {
            let names = is_small.then(|| after_events(dfa)).flatten().filter(|it| are_fit(it));
            return Ok(Naming { names: names.unwrap_or_default(), members: Vec::new() });
        };
        let name = |&state: &StateId| machine.written.state_name(state);
        if let Some(quotient) = machine.quotient(effort)? {
            let kept = quotient.representatives().into_iter().map_while(|it| it);
            let mut members: Vec<(StateId, StateId)> = (0..).zip(kept).collect();
            let names = members.iter().map(|(_, state)| name(state).into()).collect();
            for (state, &minimal) in (0..).zip(quotient.minimal_states()) {
                let other = minimal.filter(|&minimal| members[minimal as usize].1 != state);
                members.extend(other.map(|minimal| (minimal, state)));
            }
            return Ok(Naming { names, members });
        }
        if !is_small || dfa.is_empty() {
            return Ok(Naming::default());
        }
        let mut configurations = vec![machine.walker.start()];
        for (parent, symbol) in first_edges(dfa) {
            configurations.push(machine.walker.step(&configurations[parent as usize], &symbol));
        }
        let sets: Vec<Vec<StateId>> = configurations.iter().map(|it| it.states()).collect();
        let join = |set: &Vec<StateId>| set.iter().map(name).collect::<Vec<_>>().join("_");
        let names = Some(sets.iter().map(join).collect::<Vec<_>>()).filter(|it| are_fit(it));
        // Plain numbers could be taken for the machine's own `q0`, `q1`, ….
        let count = if machine.written.state_named("q1").is_some() { sets.len() } else { 0 };
        let names = names.unwrap_or_else(|| (0..count).map(|at| format!("d{at}")).collect());
        let pairs =
            (0..).zip(&sets).flat_map(|(at, set)| set.iter().map(move |&state| (at, state)));
        Ok(Naming { names, members: pairs.collect() })
    }

    /// The written state that a minimal one is named after, or else the first that it stands for.
    pub fn written_state(&self, minimal: usize) -> Option<StateId> {
        self.members.iter().find(|pair| pair.0 as usize == minimal).map(|pair| pair.1)
    }
}

/// Each state by the event that first leads to it, or by more of them if that is ambiguous.
fn after_events(dfa: &Dfa) -> Option<Vec<String>> {
    let (mut names, mut paths) = (vec!["initial".to_owned()], vec![Vec::new()]);
    for (parent, symbol) in first_edges(dfa) {
        let Symbol::Event(event) = symbol else { return None };
        let path = [&paths[parent as usize][..], &[event]].concat();
        let mut choices =
            (0..path.len()).rev().map(|from| format!("after_{}", path[from..].join("_")));
        let name = choices.find(|name| !names.contains(name))?;
        names.push(is_bare_name(&name).then_some(name)?);
        paths.push(path);
    }
    (names.len() > 1).then_some(names)
}

/// For each live state but the start, the state before it on a shortest path, and a symbol that
/// leads on from there. States are numbered in the order in which such paths find them.
fn first_edges(dfa: &Dfa) -> Vec<(StateId, Symbol)> {
    let mut found = Vec::new();
    for state in 0..dfa.live_count() as StateId {
        for edge in dfa.edges(state) {
            if edge.target as usize > found.len() {
                found.push((state, dfa.classes().example(edge.letter)));
            }
        }
    }
    found
}

fn are_fit(names: &[String]) -> bool {
    let mut seen = FxHashSet::default();
    names.iter().all(|name| (1..=LONGEST_NAME).contains(&name.chars().count()) && seen.insert(name))
}
