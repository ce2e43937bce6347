//! Watching a run.

use crate::{Column, Hypothesis, Letter, Table};

/// What the learner has just done. Words of S are given by their number in the [`Table`].
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Line L1: S = E = {ε}.
    Started,
    /// Line L4: two words had equal rows but differed after `letter` in column `suffix`, so the
    /// table's last column, `letter` followed by that suffix, was added.
    Inconsistent {
        /// The two words, the earlier one first.
        words: [u32; 2],
        /// The letter after which their rows differed.
        letter: Letter,
        /// The first column in which they differed.
        suffix: Column,
    },
    /// Line L6: no word of S had the row of an extension, so it became the last word of S.
    NotClosed,
    /// Line L7: the table is closed and consistent, and the teacher is about to see this.
    Hypothesis(Hypothesis<'a>),
    /// Line L10: the teacher answered with this word. Its prefixes were added to S or, in the fast
    /// algorithm, suffixes of it and of further counterexamples were added to E.
    Counterexample(&'a [Letter]),
}

/// Sees every step of a run. `()` sees nothing, and costs nothing.
pub trait Observer {
    /// Called after each step, with the table as that step left it.
    fn observe(&mut self, step: Step, table: &Table);
}

impl Observer for () {
    #[inline]
    fn observe(&mut self, _: Step, _: &Table) {}
}

impl<F: FnMut(Step, &Table)> Observer for F {
    fn observe(&mut self, step: Step, table: &Table) {
        self(step, table);
    }
}
