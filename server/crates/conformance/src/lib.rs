//! Does a system do what its spec says?
//!
//! [`match_lines`] runs what a system did through the spec's DFA. A [`Suite`] is the other way
//! round: words to run through the system, which together find every fault up to a stated size.
//! This crate knows no definitions and no terminal, and opens no files.

mod matching;
mod suite;

pub use matching::{Found, LineFormat, LineSink, MatchError, Outcome, Rejection, match_lines};
pub use suite::{Suite, SuiteOptions, SuiteSize, Symbols};

/// How the first line of a suite in text begins. [`match_lines`] knows a suite by it.
/// A colon and the number of tests follow, by which it knows one that is cut short.
pub const SUITE_MARK: &str = "// nerode tests";

/// The last line of a suite, which its first line announces. It shows that the last test is whole.
pub const SUITE_END: &str = "// end";

/// The word before a test in such a suite.
pub const fn verdict_word(accepts: bool) -> &'static str {
    if accepts { "accept" } else { "reject" }
}
