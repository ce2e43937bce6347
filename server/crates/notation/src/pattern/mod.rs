//! The pieces of a regex in the syntax of `regex-syntax`: classes, characters and counts.

mod class;
mod named;

use nerode_automata::{Symbol, SymbolSet};
use regex_syntax::hir::{Class, HirKind};

use crate::quote::{escape_char, is_bare_name, is_invisible, is_name_char};

pub use class::ClassSpeller;

/// Whether people think of an alphabet's characters as a list, and not as ranges.
pub fn has_few_chars(alphabet: &SymbolSet) -> bool {
    alphabet.char_count() <= 16
}

/// The characters of a class such as `[a-z]` or `\w`.
pub fn parse_class(class: &str) -> Option<SymbolSet> {
    match regex_syntax::parse(class).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some((&class).into()),
        HirKind::Literal(literal) => match Symbol::named(str::from_utf8(&literal.0).ok()?) {
            Symbol::Event(_) => None,
            only => Some(only.into()),
        },
        _ => None,
    }
}

/// `\w` for `[\w]`; any class that is not one name stays as it is.
pub fn without_brackets(class: &str) -> &str {
    let body = &class[1..class.len() - 1];
    let is_name = match body.as_bytes() {
        [b'\\', letter] => b"dswDSW".contains(letter),
        [b'\\', b'p' | b'P', b'{', ..] => body.find('}') == Some(body.len() - 1),
        _ => false,
    };
    if is_name { body } else { class }
}

/// Writes a character of a pattern, with a backslash if it is one of `special`.
pub fn push_char(text: &mut String, c: char, special: &str) {
    // The Kelvin sign, for one, looks like a letter, and normalizing would turn it into that.
    let is_lookalike = is_name_char(c) && c != 'ε' && !is_bare_name(c.encode_utf8(&mut [0; 4]));
    let is_hard_to_see =
        is_invisible(c) || !c.is_ascii() && (is_lookalike || c.escape_debug().len() > 1);
    match c {
        '\n' | '\r' | '\t' => *text += &escape_char(c),
        '\0'..='\u{ff}' if is_hard_to_see => *text += &format!(r"\x{:02X}", u32::from(c)),
        _ if is_hard_to_see => *text += &escape_char(c),
        _ if special.contains(c) => text.extend(['\\', c]),
        _ => text.push(c),
    }
}

/// The operator for from `min` to `max` times, the same in a spec and in a regex.
pub fn repetition(min: u32, max: Option<u32>) -> String {
    match (min, max) {
        (0, None) => "*".into(),
        (1, None) => "+".into(),
        (0, Some(1)) => "?".into(),
        (_, None) => format!("{{{min},}}"),
        (_, Some(max)) if max == min => format!("{{{min}}}"),
        (_, Some(max)) => format!("{{{min},{max}}}"),
    }
}
