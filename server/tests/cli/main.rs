//! The command line, through the real binary.

mod check;
mod compare;
mod docs;
mod encodings;
#[cfg(target_os = "linux")]
mod endings;
mod explain;
mod fmt;
#[cfg(target_os = "linux")]
mod limits;
mod matching;
mod minimize;
mod sandbox;
mod stray;
mod suite;
