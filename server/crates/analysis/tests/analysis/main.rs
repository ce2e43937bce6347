//! Tests of analysis through its public API, from text to diagnostics and DFAs.

mod as_meant;
mod assertions;
mod cache;
mod docs;
mod fixture;
mod imports;
mod machines;
mod meaning;
mod names;
mod patterns;
mod queries;
mod random;
mod scale;
mod slips;
mod store;
mod warnings;
