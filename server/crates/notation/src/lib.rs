//! Between symbols and the text that people read and type.
//!
//! A [`Speller`] writes symbols, words and sets. The rest quotes names, words counts and lists, and
//! keeps users' text as text in other languages. This crate knows no specs and no file formats.

mod escape;
pub mod markdown;
mod quote;
mod spell;
mod wording;

pub use escape::{escape_latex, escape_xml, markdown_code, printable};
pub use quote::{
    CONTEXTUAL_KEYWORDS, cite, composes, is_bare_name, is_invisible, is_name_char, name_text,
    push_code_point, quote_name, read_escape, spell_name, spell_string, unescape,
};
pub use spell::{
    ANY, ANY_BUT, ClassSpeller, FEW_CHARS, Speller, alphabet_item, char_count, chars,
    display_alphabet, display_symbol, fill, join, parse_class, push_pattern_char, repetition,
    without_brackets,
};
pub use wording::{list, plural, shorten, shorten_to_line, state_count};
