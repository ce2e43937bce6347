//! Angluin's L* behind a [`Teacher`] trait.
//!
//! The learner knows its target only through membership and equivalence queries. When the
//! teacher's equivalence answers are exact, the result is the target's minimal DFA.
//!
//! To learn from a system of your own, implement [`WordTeacher`] and wrap it in [`QueryCache`]. A
//! teacher that can answer many queries at once implements [`Teacher`] itself. [`learn`] runs to
//! the end; a [`Learner`] goes one hypothesis at a time.
//!
//! ```
//! use nerode_lstar::{Algorithm, Budget, Letter, PartialDfa, QueryCache, Stop, WordTeacher, learn};
//!
//! /// Binary numbers that are multiples of three.
//! struct MultiplesOfThree;
//!
//! fn is_multiple(word: &[Letter]) -> bool {
//!     word.iter().fold(0, |rest, bit| (rest * 2 + bit) % 3) == 0
//! }
//!
//! impl WordTeacher for MultiplesOfThree {
//!     type Error = Stop;
//!
//!     fn letters(&self) -> u32 {
//!         2
//!     }
//!
//!     fn accepts(&mut self, word: &[Letter]) -> Result<bool, Stop> {
//!         Ok(is_multiple(word))
//!     }
//!
//!     // Exact: two DFAs of at most three states that differ do so on a word of at most four letters.
//!     fn counterexample(&mut self, hypothesis: &PartialDfa) -> Result<Option<Vec<Letter>>, Stop> {
//!         let word = |length: u32, bits: u32| (0..length).map(|at| bits >> at & 1).collect();
//!         Ok((0..=4)
//!             .flat_map(|length| (0..1 << length).map(move |bits| word(length, bits)))
//!             .find(|word: &Vec<Letter>| hypothesis.accepts(word) != is_multiple(word)))
//!     }
//! }
//!
//! let mut teacher = QueryCache::new(MultiplesOfThree);
//! let run = learn(&mut teacher, Algorithm::Fast, &Budget::default(), None)?;
//! assert_eq!(run.dfa.state_count(), 3);
//! assert!(run.dfa.accepts(&[1, 0, 0, 1]));
//! # Ok::<(), Stop>(())
//! ```

mod angluin;
mod budget;
mod edge;
mod lists;
mod partial_dfa;
mod query_cache;
mod run;
mod sparse;
mod table;
mod teacher;
mod word_tree;

pub use budget::{Budget, Limits, Monitor, Stop};
pub use edge::Edge;
pub use lists::Lists;
pub use partial_dfa::PartialDfa;
pub use query_cache::{QueryCache, WordTeacher};
pub use run::{Algorithm, Branch, Node, Run, Stats};
pub use sparse::Learner;
pub use table::{Observer, Split, Step, Table};
pub use teacher::Teacher;
pub use word_tree::{Suffix, WordTree};

/// A letter of the learner's alphabet, counted from 0.
pub type Letter = u32;

/// A state of an automaton, counted from 0.
pub type StateId = u32;

/// A teacher's number for a word that queries begin with, such as the state that the word reaches.
///
/// Handles index arrays, so they should be small. Two words may share one if each suffix gives
/// the same answer after both.
pub type Handle = u32;

/// The handle of words that the teacher knows to be rejected, whatever follows them.
pub const DEAD: Handle = Handle::MAX;

/// A suffix in E, by the order in which it was added. Column 0 is the empty word.
pub type Column = u32;

/// A set of rows that no column has told apart, by the order in which it was split off.
pub type Class = u32;

/// Learns the teacher's language.
pub fn learn<'a, T: Teacher>(
    teacher: &mut T,
    algorithm: Algorithm,
    budget: &'a Budget,
    observer: Observer<'a>,
) -> Result<Run, T::Error> {
    match algorithm {
        Algorithm::Fast => sparse::learn(teacher, budget, observer),
        Algorithm::Angluin => angluin::learn(teacher, budget, observer),
    }
}
