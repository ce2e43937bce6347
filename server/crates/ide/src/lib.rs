//! Editor features for Nerode specs: plain functions on byte offsets that return plain structs.
//!
//! Navigation needs only a [`Spec`](nerode_analysis::Spec). What needs a learned DFA takes an
//! [`Analysis`](nerode_analysis::Analysis), and the [`Effort`](nerode_analysis::Effort) that it may
//! spend. This crate knows no protocol and does no I/O.

mod api_sketch;
#[cfg(test)]
mod fixture;

pub use api_sketch::*;
