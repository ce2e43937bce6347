//! Automata in and out of other tools' files.
//!
//! A [`Reader`] turns the text of a DOT, JFLAP or AT&T file into a [`Drawing`]. A [`Format`] writes
//! an [`Export`], by way of a [`Block`] for spec source or a [`Diagram`] for pictures.
//! This crate knows no definitions and opens no files.

mod expression;
mod merged;
mod read;
mod write;
mod written;

pub use expression::readable_term;
pub use read::{
    Asker, Drawing, Labels, MOST_TRANSITIONS, Problem, READERS, ReadOptions, Reader, Remedies,
};
pub use write::block::{Block, Line, Role, definition_name};
pub use write::diagram::{Arrow, Diagram, Node, TooLarge};
pub use write::tikz::TIKZ_PREAMBLE;
pub use write::{Export, FORMATS, Format, WriteError, Writer};
pub use written::WrittenMachine;
