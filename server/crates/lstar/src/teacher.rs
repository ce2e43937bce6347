//! What the learner may ask.

use crate::{Edge, Handle, Letter, PartialDfa, Stop, Suffix};

/// Answers membership and equivalence queries about one language.
///
/// No word is built for a query. The learner holds handles, which the teacher extends by a letter
/// at a time. [`crate::QueryCache`] does this for a teacher of plain words.
pub trait Teacher {
    /// Why a query has no answer. The learner's own limits come as a [`Stop`].
    type Error: From<Stop>;

    /// The size of the alphabet.
    fn letters(&self) -> u32;

    /// The steps of work after which a [`crate::Learner`] takes a word for every handle into S, and
    /// so needs no more counterexamples. `None` if there is no end of handles, as in a black box.
    fn fringe_work(&self) -> Option<u64> {
        None
    }

    /// How many handles there are in all, or 0 if that is not known. The learner asks just before
    /// it takes them all, to set aside the room.
    fn count_all_handles(&mut self) -> Result<usize, Self::Error> {
        Ok(0)
    }

    /// The handle of the empty word.
    fn start(&self) -> Handle;

    /// Makes the [`Self::extensions`] of a handle, unless it has them already.
    fn extend(&mut self, handle: Handle) -> Result<(), Self::Error>;

    /// The handle of `handle` followed by each letter, in letter order. A letter that is left out
    /// leads to [`crate::DEAD`], which itself has none.
    fn extensions(&self, handle: Handle) -> &[Edge];

    /// Membership queries: appends to `cells` whether each handle's word, followed by the suffix,
    /// is in the language.
    fn accepts(
        &mut self,
        handles: &[Handle],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), Self::Error>;

    /// The equivalence query: any words on which the hypothesis is wrong. Giving none ends the
    /// run, whose result is then only as sure as this answer.
    fn counterexamples(&mut self, hypothesis: &PartialDfa)
    -> Result<Vec<Vec<Letter>>, Self::Error>;
}
