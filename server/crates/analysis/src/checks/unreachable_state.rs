//! States that no word leads to.

use super::{Found, States};
use crate::Code;

pub(super) fn check(states: &States, found: &mut Found) {
    let is_reachable = |state| states.is_reachable[state as usize];
    let unreachable: Vec<_> = states.all().filter(|&state| !is_reachable(state)).collect();
    let words = ["is unreachable", "are unreachable", "no word leads there from the start"];
    states.report(Code::UnreachableState, &unreachable, words, is_reachable, found);
}
