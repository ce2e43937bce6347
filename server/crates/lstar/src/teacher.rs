//! What the learner may ask.

use crate::{Answers, Column, Edge, Hypothesis, Letter, Prefix, StateId, Stop};

/// A word on which a hypothesis is wrong: the access word of `state`, then `rest`.
///
/// A teacher with a plain word gives state 0, whose access word is empty. One that knows that the
/// hypothesis goes wrong only later names a later state, and saves the learner some columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The state whose access word comes first.
    pub state: StateId,
    /// The letters after it.
    pub rest: Vec<Letter>,
}

/// Answers membership and equivalence queries about one language.
///
/// No word is built for a query. The learner holds handles, which the teacher extends by a letter
/// at a time, and asks for whole rows. [`crate::Words`] does this for a teacher of plain words.
pub trait Teacher {
    /// The size of the alphabet.
    fn letters(&self) -> u32;

    /// The handle of the empty word.
    fn empty_prefix(&mut self) -> Result<Prefix, Stop>;

    /// Appends the handle of `prefix` followed by each letter, in letter order. A letter that is
    /// left out leads to [`crate::DEAD`].
    fn extend(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop>;

    /// Announces the next column: `letter` followed by the suffix of the column `rest`.
    fn add_column(&mut self, letter: Letter, rest: Column) -> Result<(), Stop>;

    /// One membership query.
    fn accepts(&mut self, prefix: Prefix, column: Column) -> bool;

    /// The membership queries for `prefix` and each of [`Answers::columns`], which always reach
    /// to the newest column.
    fn answer_row(&mut self, prefix: Prefix, answers: &mut Answers) -> Result<(), Stop> {
        for column in answers.columns() {
            if self.accepts(prefix, column) {
                answers.column(column);
            }
        }
        Ok(())
    }

    /// The equivalence query. The result is minimal and right only if `None` is a proof.
    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Result<Option<Counterexample>, Stop>;

    /// The end of one more counterexample to the same hypothesis, or of a likely one, as letters
    /// before the suffix of a column. [`crate::Algorithm::Fast`] adds its suffixes and asks again,
    /// until there is none. A column that turns out needless costs time and does no harm.
    fn further_tail(&mut self, _: &Hypothesis) -> Result<Option<(Vec<Letter>, Column)>, Stop> {
        Ok(None)
    }
}
