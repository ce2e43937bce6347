//! Talks to the real binary through the real protocol.

mod actions;
mod capabilities;
mod client;
mod diagnostics;
mod documents;
mod explain;
mod helpers;
mod learning;
mod navigation;
#[cfg(unix)]
mod pictures;
mod transport;
mod typing;
