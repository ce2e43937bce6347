//! Automata in and out of other tools' files, and the spelling of symbols.
//!
//! A [`Reader`] turns the text of a DOT, JFLAP or AT&T file into a [`Drawing`]. A [`Format`] writes
//! an [`Export`], by way of a [`Block`] for spec source or a [`Diagram`] for pictures. A [`Speller`]
//! gives words and labels for all of them. This crate knows no definitions and opens no files.

mod escape;
mod expression;
mod read;
mod spell;
mod wording;
mod write;

pub use escape::{escape_latex, escape_xml, markdown_code, printable};
pub use expression::readable_term;
pub use read::{
    Asker, Drawing, DrawnState, Labels, MOST_TRANSITIONS, Problem, READERS, ReadOptions, Reader,
};
pub use spell::{Speller, alphabet_item, display_symbol};
pub use wording::{list, plural, shorten, shorten_to_line, state_count};
pub use write::block::{Block, Line, Role, definition_name};
pub use write::diagram::{Arrow, Diagram, Node};
pub use write::pictures::{PICTURE_FORMATS, PictureFormat};
pub use write::tikz::TIKZ_PREAMBLE;
pub use write::{Export, FORMATS, Format, WriteError};
