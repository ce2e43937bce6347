//! Tests of spelling and reading symbols.

mod spelling;
