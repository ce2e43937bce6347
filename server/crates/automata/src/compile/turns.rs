//! How time is shared between a construction and the shortcuts that might make it smaller.
//!
//! A shortcut can save exponential time or be a waste, and nothing tells beforehand which. So the
//! two take turns, and each turn is twice as long as the last:
//!
//! ```text
//! construction   ########   ################     ################################
//! shortcuts              #                  ##                                    ####
//! ```
//!
//! Most constructions end in their first turn, and try no shortcut. Where shortcuts are a waste,
//! they add about an eighth. A shortcut's run that merges many states is a sign that the next will
//! too, so it lengthens the turn. Turns are measured in the budget's steps of work, not in time.

use std::cell::Cell;

use crate::{Budget, Stop};

/// A construction's turn is this many times as long as that of its shortcuts.
const TURN_RATIO: u64 = 8;
/// A run that merges many states lengthens its turn by this many times the work that it took.
const REWARD: u64 = 4;

/// The first turn of a construction whose input has this many states and edges. It is enough to
/// build a result some twenty times as large.
pub(super) fn first_turn(size: usize) -> u64 {
    if cfg!(feature = "eager-shortcuts") { 20 } else { 200_000 + 1000 * size as u64 }
}

/// Finishes a construction. `finish_by` goes on with it up to a deadline, and says whether it is
/// finished. `shortcut` may give a smaller construction to go on with.
pub(super) fn take_turns<C>(
    mut construction: C,
    size: usize,
    budget: &Budget,
    finish_by: impl Fn(&mut C, u64) -> Result<bool, Stop>,
    mut shortcut: impl FnMut(&Turn) -> Result<Option<C>, Stop>,
) -> Result<C, Stop> {
    let mut length = first_turn(size);
    while !finish_by(&mut construction, budget.work_done().saturating_add(length))? {
        construction = shortcut(&Turn::new(length / TURN_RATIO, budget))?.unwrap_or(construction);
        length *= 2;
    }
    Ok(construction)
}

/// One turn of the shortcuts.
pub(super) struct Turn<'a> {
    budget: &'a Budget,
    deadline: Cell<u64>,
    has_merged: Cell<bool>,
}

impl<'a> Turn<'a> {
    pub(super) fn new(length: u64, budget: &'a Budget) -> Self {
        let length = if cfg!(feature = "eager-shortcuts") { 50 * length } else { length };
        let deadline = Cell::new(budget.work_done().saturating_add(length));
        Self { budget, deadline, has_merged: Cell::new(false) }
    }

    /// The budget's count of work at which the turn ends.
    pub(super) fn deadline(&self) -> u64 {
        self.deadline.get()
    }

    /// Whether a run in this turn merged many states.
    pub(super) fn has_merged(&self) -> bool {
        self.has_merged.get()
    }

    /// Notes a run that began at the count `started`, and turned `before` states into `after`.
    /// Merging less than a ninth of them does not pay for a run.
    pub(super) fn note_run(&self, started: u64, before: usize, after: usize) {
        if (after + 1) * 9 < before * 8 {
            let work = self.budget.work_done() - started;
            self.deadline.update(|deadline| deadline.max(started) + REWARD * work);
            self.has_merged.set(true);
        }
    }
}
