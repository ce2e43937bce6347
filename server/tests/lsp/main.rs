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
mod transport;
mod typing;
