//! What the tests of all crates share.
//!
//! - To know the right answer, ask the [`Oracle`]. It turns a term into a [`PlainDfa`] by the
//!   textbook's constructions, and shares no logic with the product.
//! - To get many inputs, loop over [`seeds`] and draw from [`random`]. For a longer search, run
//!   the tests with `NERODE_TEST_ROUNDS=10`.
//! - To get one input, use [`regex`], [`machine`], [`set`] or [`word`]. [`learned`] and
//!   [`from_regex`] run the product's learner, so their DFAs are inputs, and no right answers.
//!
//! Test `lstar` and `automata` with this crate from their `tests` folders only. Their unit tests
//! are compiled into a second copy of the crate, whose types differ from those here.

mod inputs;
mod oracle;
mod plain_dfa;
pub mod random;

pub use fastrand::Rng;
pub use inputs::{chars, class, from_regex, learned, machine, regex, session, set, word, words};
pub use oracle::Oracle;
pub use plain_dfa::PlainDfa;
pub use random::seeds;
