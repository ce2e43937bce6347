//! Names for the states of a minimal DFA.

use nerode_analysis::{Effort, Failure};
use nerode_automata::{Dfa, StateId, Symbol};
use rustc_hash::FxHashSet;

use crate::states::{Position, Written};

/// In a larger DFA, numbers are easier to follow than invented names.
const MOST_STATES_TO_NAME: usize = 40;
const LONGEST_NAME: usize = 28;

/// How the states of a minimal DFA relate to what was written.
#[derive(Default)]
pub(crate) struct Naming {
    /// For the first states, or for none. The rest get numbers.
    pub(crate) names: Vec<String>,
    /// For the first states, the written states that each stands for, the chief one first.
    pub(crate) members: Vec<Vec<StateId>>,
}

impl Naming {
    /// A deterministic machine's own names; for another machine, sets of them such as `p_q`; and
    /// for an expression over events, names such as `after_open`.
    pub(crate) fn new(
        written: Option<&Written>,
        dfa: &Dfa,
        effort: &Effort,
    ) -> Result<Self, Failure> {
        let is_small = dfa.live_count() <= MOST_STATES_TO_NAME;
        let Some(written) = written else {
            let names = is_small.then(|| after_events(dfa)).flatten().filter(|it| are_fit(it));
            return Ok(Naming { names: names.unwrap_or_default(), members: Vec::new() });
        };
        let name = |&state: &StateId| written.machine.state_name(state);
        if let Some(groups) = written.groups(effort)? {
            let leaders = groups.leaders().into_iter().map_while(|leader| leader);
            let mut members: Vec<Vec<StateId>> = leaders.map(|leader| vec![leader]).collect();
            let names = members.iter().map(|members| name(&members[0]).into()).collect();
            for (state, minimal) in (0..).zip(groups.minimal_states()) {
                let group = minimal.map(|minimal| &mut members[minimal as usize]);
                group.filter(|group| group[0] != state).into_iter().for_each(|it| it.push(state));
            }
            return Ok(Naming { names, members });
        }
        if !is_small || dfa.is_empty() {
            return Ok(Naming::default());
        }
        let walker = written.walker(effort)?;
        let mut positions: Vec<Position> = vec![walker.start()];
        for (parent, symbol) in first_edges(dfa) {
            positions.push(walker.step(&positions[parent as usize], &symbol));
        }
        let members: Vec<Vec<StateId>> = positions.into_iter().map(|it| it.states).collect();
        let join = |states: &Vec<StateId>| states.iter().map(name).collect::<Vec<_>>().join("_");
        let names = Some(members.iter().map(join).collect::<Vec<_>>()).filter(|it| are_fit(it));
        // Plain numbers could be taken for the machine's own `q0`, `q1`, ….
        let is_numbered = written.machine.state_named("q1").is_some();
        let others =
            || (0..members.len()).filter(|_| is_numbered).map(|at| format!("d{at}")).collect();
        Ok(Naming { names: names.unwrap_or_else(others), members })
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
        names.push(
            choices
                .find(|name| !names.contains(name))
                .filter(|it| nerode_syntax::is_bare_name(it))?,
        );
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
