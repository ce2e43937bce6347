//! States from which nothing is accepted, unless they are plainly meant as traps.

use super::{Found, States};
use crate::Code;

/// Parts of the names that people give to a trap.
const TRAP_NAMES: [&str; 10] =
    ["dead", "trap", "sink", "err", "fail", "reject", "bad", "invalid", "stuck", "∅"];

pub(super) fn check(states: &States, found: &mut Found) {
    let machine = states.machine;
    let is_live = |state| states.is_live[state as usize];
    let mut doomed: Vec<_> = states
        .all()
        .filter(|&state| states.is_reachable[state as usize] && !is_live(state))
        .collect();
    if doomed.is_empty() || states.minimal.is_empty() {
        return;
    }
    let mut marks = vec![Marks::default(); machine.state_count()];
    for transition in &machine.graph.transitions {
        let from = &mut marks[transition.from as usize];
        *(if transition.from == transition.to { &mut from.loops } else { &mut from.leaves }) = true;
        marks[transition.to as usize].follows_else |= Some(transition.label) == machine.else_label;
    }
    doomed.retain(|&state| {
        let (marks, name) = (marks[state as usize], machine.state_name(state).to_lowercase());
        let is_trap = !marks.leaves && (marks.loops || marks.follows_else);
        !is_trap && !TRAP_NAMES.iter().any(|part| name.contains(part))
    });
    let help = "no way leads from there to an accepting state; a deliberate trap loops to itself";
    states.report(
        Code::NeverAccepts,
        &doomed,
        ["can never accept", "can never accept", help],
        is_live,
        found,
    );
}

#[derive(Clone, Copy, Default)]
struct Marks {
    loops: bool,
    leaves: bool,
    follows_else: bool,
}
