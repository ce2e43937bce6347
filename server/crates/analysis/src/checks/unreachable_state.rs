//! States that no word leads to.

use super::states::{Complaint, report};
use super::{Checked, Found};
use crate::{Code, Failure};

const COMPLAINT: Complaint = Complaint {
    code: Code::UnreachableState,
    of_one: "is unreachable",
    of_many: "are unreachable",
    help: "no word leads there from the start",
};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let Some(machine) = checked.machine()? else { return Ok(()) };
    // Only for speed: a minimal DFA has none.
    if !machine.quotient(checked.effort)?.is_some_and(|quotient| quotient.is_minimal()) {
        let is_reachable = |state| machine.walker.is_reachable(state);
        report(&machine, &machine.unreachable_states(), COMPLAINT, is_reachable, found);
    }
    Ok(())
}
