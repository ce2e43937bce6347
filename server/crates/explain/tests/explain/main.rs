//! Explanations of machines whose languages the oracle knows.

mod certificates;
mod formats;
mod large;
mod machines;
mod steps;
mod textbook;
