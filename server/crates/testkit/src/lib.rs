//! What the tests of all crates share.
//!
//! - To know the right answer, ask the [`Oracle`]. It turns a term into a [`PlainDfa`] by the
//!   textbook's constructions, and shares no logic with the product.
//! - To get many inputs, loop over [`seeds`] and draw from [`random`]. For a longer search, run
//!   the tests with `NERODE_TEST_ROUNDS=10`.
//! - To get one input, use [`regex`], [`machine`], [`set`] or [`word`]. [`learned`] and
//!   [`from_regex`] run the product's learner, so their DFAs are inputs, and no right answers.
//! - To analyse a spec and its imports in memory, use `Files`, with the feature `files`. To run
//!   another program on real files, use a [`Folder`].
//!
//! If this crate depends on the one that you test, use it from the `tests` folder. Unit tests are
//! compiled into a second copy of their crate, whose types differ from those here.

#[cfg(feature = "files")]
mod files;
mod folder;
mod inputs;
mod manual;
mod oracle;
mod plain_dfa;
pub mod random;

pub use fastrand::Rng;
#[cfg(feature = "files")]
pub use files::Files;
pub use folder::Folder;
pub use inputs::{
    chars, class, from_regex, learned, lines, machine, regex, session, set, word, words,
};
pub use manual::{Fence, fences, repository};
pub use oracle::Oracle;
pub use plain_dfa::PlainDfa;
pub use random::seeds;
