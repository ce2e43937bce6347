//! Matching and suites, against plain transition tables.

mod matching;
mod suite;
