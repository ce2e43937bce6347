//! Angluin's L* behind a [`Teacher`] trait.
//!
//! The learner knows its target only through membership and equivalence queries. When the
//! teacher's equivalence answers are exact, the result is the target's minimal DFA.
//!
//! To learn from a system of your own, implement [`WordTeacher`] and wrap it in [`Words`]. A
//! teacher that can answer many queries at once implements [`Teacher`] itself.
//!
//! ```
//! use nerode_lstar::{Algorithm, Budget, Hypothesis, Letter, WordTeacher, Words, learn};
//!
//! /// Binary numbers that are multiples of three.
//! struct MultiplesOfThree;
//!
//! impl WordTeacher for MultiplesOfThree {
//!     fn letters(&self) -> u32 {
//!         2
//!     }
//!
//!     fn accepts(&mut self, word: &[Letter]) -> bool {
//!         word.iter().fold(0, |rest, bit| (rest * 2 + bit) % 3) == 0
//!     }
//!
//!     // Exact: two DFAs of at most three states that differ do so on a word of at most four letters.
//!     fn counterexample(&mut self, hypothesis: &Hypothesis) -> Option<Vec<Letter>> {
//!         let word = |length: u32, bits: u32| (0..length).map(|at| bits >> at & 1).collect();
//!         (0..=4)
//!             .flat_map(|length| (0..1 << length).map(move |bits| word(length, bits)))
//!             .find(|word: &Vec<Letter>| hypothesis.accepts(word) != self.accepts(word))
//!     }
//! }
//!
//! let mut teacher = Words::new(MultiplesOfThree);
//! let run = learn(&mut teacher, Algorithm::Angluin, &Budget::default(), &mut ())?;
//! assert_eq!(run.hypothesis().state_count(), 3);
//! assert!(run.hypothesis().accepts(&[1, 0, 0, 1]));
//! # Ok::<(), nerode_lstar::Stop>(())
//! ```

mod answers;
mod budget;
mod edge;
mod hypothesis;
mod learner;
mod observer;
mod table;
mod teacher;
mod words;

pub use answers::{Answers, BLOCK};
pub use budget::{Budget, Limits, Monitor, Stop};
pub use edge::Edge;
pub use hypothesis::Hypothesis;
pub use learner::{Algorithm, Run, Stats, learn};
pub use observer::{Observer, Step};
pub use table::Table;
pub use teacher::{Counterexample, Teacher};
pub use words::{WordTeacher, Words};

/// A letter of the learner's alphabet, counted from 0.
pub type Letter = u32;

/// A state of a hypothesis, counted from 0, the start.
pub type StateId = u32;

/// A teacher's handle for a word at the head of a query.
///
/// Handles index arrays, so they should be small. Words may share one if the same suffixes
/// complete them.
pub type Prefix = u32;

/// The handle for words that the teacher knows no suffix completes.
pub const DEAD: Prefix = 0;

/// A suffix in E, by the order in which it was added. Column 0 is the empty word.
pub type Column = u32;
