//! States from which nothing is accepted, unless they are plainly meant as traps.

use nerode_automata::StateId;

use super::states::{Complaint, report};
use super::{Checked, Found};
use crate::{Code, Failure};

const COMPLAINT: Complaint = Complaint {
    code: Code::NeverAccepts,
    of_one: "can never accept",
    of_many: "can never accept",
    help: "no way leads from there to an accepting state; a deliberate trap loops to itself",
};

/// Parts of the names that people give to a trap.
const TRAP_NAMES: [&str; 10] =
    ["dead", "trap", "sink", "err", "fail", "reject", "bad", "invalid", "stuck", "∅"];

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let Some(machine) = checked.machine()? else { return Ok(()) };
    let live: Vec<bool> = match machine.quotient(checked.effort)? {
        // Only for speed: the minimal DFA already shows which states are dead.
        Some(quotient) if quotient.written_dead().is_none() => return Ok(()),
        Some(quotient) => {
            quotient.minimal_states().iter().map(|&it| it != quotient.dfa().dead()).collect()
        }
        None => machine.walker.live_states(),
    };
    let written = machine.written;
    let is_live = |state: StateId| live[state as usize];
    // A machine with no words gets one warning for that instead.
    if !written.graph.starts.iter().any(|&start| is_live(start)) {
        return Ok(());
    }
    let mut marks = vec![Marks::default(); written.state_count()];
    for transition in machine.walker.usable_transitions() {
        let from = &mut marks[transition.from as usize];
        *(if transition.from == transition.to { &mut from.loops } else { &mut from.leaves }) = true;
    }
    for transition in &written.graph.transitions {
        marks[transition.to as usize].follows_else |= Some(transition.label) == written.else_label;
    }
    let is_trap = |state: StateId| {
        let (marks, name) = (marks[state as usize], written.state_name(state).to_lowercase());
        !marks.leaves && (marks.loops || marks.follows_else)
            || TRAP_NAMES.iter().any(|part| name.contains(part))
    };
    let dead = written.states().filter(|&it| !is_live(it) && machine.walker.is_reachable(it));
    report(&machine, &Vec::from_iter(dead.filter(|&it| !is_trap(it))), COMPLAINT, is_live, found);
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Marks {
    loops: bool,
    leaves: bool,
    follows_else: bool,
}
