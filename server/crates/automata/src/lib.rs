//! Regular languages over Unicode and named events, learned with L*.
//!
//! A [`Term`] is compiled to an NFA over symbol [`Classes`]. That NFA is L*'s teacher, and the
//! last hypothesis is the [`Dfa`]. Nothing else makes one.
//!
//! ```
//! use nerode_automata::{Algorithm, Budget, Symbol, SymbolSet, Term, learn};
//!
//! let alphabet = SymbolSet::from_ranges(['a'..='z']);
//! let ends_in_ab = Term::Concat(vec![Term::Any.repeat(0, None), Term::Text("ab".into())]);
//! let learned = learn(&ends_in_ab, &alphabet, &[], Algorithm::Fast, &Budget::default())?;
//! assert_eq!(learned.dfa.state_count(), 3);
//! assert!(learned.dfa.accepts(&"cab".chars().map(Symbol::Char).collect::<Vec<_>>()));
//! # Ok::<(), nerode_automata::Stop>(())
//! ```

mod classes;
mod compile;
mod content_hash;
mod count;
mod dfa;
mod interner;
mod nfa;
mod regex;
mod relabel;
mod search;
mod symbol;
mod target;
mod teacher;
mod term;
mod walker;

pub use classes::Classes;
pub use content_hash::content_hash;
pub use count::WordCount;
pub use dfa::Dfa;
pub use nerode_lstar::{
    Algorithm, Budget, Edge, Letter, Limits, Lists, Monitor, PartialDfa, StateId, Stats, Stop,
};
pub use search::shortest_word;
pub use symbol::{Symbol, SymbolSet, Word};
pub use target::{Learned, Target, learn};
pub use teacher::NfaTeacher;
pub use term::{Machine, Term, Transition};
pub use walker::{Configuration, Conflict, Path, Walker, reachable};
