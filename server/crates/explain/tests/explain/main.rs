//! Explanations of machines whose membership the tests decide by themselves.

mod certificates;
mod formats;
mod large;
mod machines;
mod steps;
mod textbook;
