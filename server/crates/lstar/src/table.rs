//! What both algorithms show of their observation table, and the steps that change it.

use crate::{Class, Column, Letter, PartialDfa, WordTree};

/// The words that label an observation table's rows and columns, and which rows differ.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// S, the words of the rows.
    pub words: WordTree,
    /// E, the suffixes of the columns.
    pub suffixes: WordTree,
    /// All rows start in class 0, and split *i* makes class *i* + 1. [`crate::Algorithm::Angluin`]
    /// compares whole rows, and lists its splits only at the end.
    pub splits: Vec<Split>,
    /// In a sparse table, the first word found to lead to [`crate::DEAD`]. It joins S at once.
    pub dead_word: Option<u32>,
}

/// A column on which the rows of a class disagreed. In a sparse table, a row has a cell only in
/// the columns that split a class while the row was in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    /// The class that was split.
    pub class: Class,
    /// The column that split it.
    pub column: Column,
    /// The cell of the rows that left for the new class.
    pub leaving_cell: bool,
}

/// What the learner has just done, or for [`Step::FringeMoves`] is about to do.
#[derive(Clone, Copy, Debug)]
pub enum Step<'a> {
    /// Line L1: S = E = {ε}.
    Started,
    /// Line L4: two words of S had equal rows, but differed after `letter` in column `suffix`.
    /// That letter followed by that suffix now tells them apart.
    Inconsistent {
        /// The two words, the earlier one first.
        words: [u32; 2],
        /// The letter after which their rows differed.
        letter: Letter,
        /// The column in which they differed.
        suffix: Column,
    },
    /// Line L6: no word of S had the row of an extension, so it joined S.
    NotClosed,
    /// Line L7: the table is closed and consistent, and the teacher is about to see this.
    Hypothesis(&'a PartialDfa),
    /// Line L10: the teacher answered with these words, and their prefixes joined S.
    Counterexamples(&'a [Vec<Letter>]),
    /// The sparse table is about to drop its splits, and move its whole fringe into S.
    FringeMoves,
    /// It has done so.
    FringeMoved,
}

/// Sees each step of a run, with the table as that step left it.
pub type Observer<'a> = Option<&'a mut dyn FnMut(Step, &Table)>;

impl Table {
    #[inline]
    pub(crate) fn report(&self, step: Step, observer: &mut Observer) {
        if let Some(observe) = observer {
            observe(step, self);
        }
    }
}
