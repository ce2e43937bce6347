//! Between symbols and the text that people read and type.
//!
//! A [`Speller`] writes symbols, words and sets, and [`read_word`] reads a word back. A [`Problem`]
//! says what is wrong at a [`Span`] of a text, and [`cite`], [`list`] and [`plural`] word its
//! message. This crate knows no specs and no file formats.

mod escape;
pub mod markdown;
mod names;
pub mod pattern;
mod problem;
mod quote;
mod span;
mod spell;
mod word;
mod wording;

pub use escape::{escape_latex, printable};
pub use names::Names;
pub use problem::{Fix, Problem, ProblemKind};
pub use quote::{
    CONTEXTUAL_KEYWORDS, closing_quote, composes, escape_char, is_bare_name, is_invisible,
    is_name_char, name_text, quote_name, read_escape, spell_name, spell_string, unescape,
};
pub use span::{Span, TextEdit, apply_edits};
pub use spell::{Shown, Speller, alphabet_item, display_alphabet, display_symbol, read_display};
pub use word::{WordReader, WordSink, read_word, valid_start};
pub use wording::{
    LONGEST_CITATION, cite, cite_source, join, list, list_up_to, plural, shorten, shorten_to_line,
    state_count,
};
