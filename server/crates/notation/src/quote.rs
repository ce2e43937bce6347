//! Spells names and strings so that the parser reads them back, and reads their escapes.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark, is_nfc};

/// The words that are never a bare name.
const RESERVED_WORDS: [&str; 5] = ["accepts", "rejects", "else", "nothing", "ε"];

/// The words that are keywords only by their position, and names elsewhere.
pub const CONTEXTUAL_KEYWORDS: [&str; 10] =
    ["alphabet", "let", "dfa", "nfa", "import", "as", "from", "assert", "start", "accept"];

/// Whether `name` can be written without quotes, as the name of a definition must be.
pub fn is_bare_name(name: &str) -> bool {
    let spellable = if name.is_ascii() {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    } else {
        name.chars().all(is_name_char) && !name.starts_with(is_combining_mark) && is_nfc(name)
    };
    spellable && !name.is_empty() && !RESERVED_WORDS.contains(&name)
}

/// Whether `character` can be part of a bare name.
pub fn is_name_char(character: char) -> bool {
    unicode_ident::is_xid_continue(character) && !is_invisible(character)
}

/// Whether `character` shows as nothing, as a blank other than a space, or controls a terminal.
pub fn is_invisible(character: char) -> bool {
    character.is_control()
        || character.is_whitespace() && character != ' '
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{3164}' | '\u{e000}'..='\u{f8ff}' | '\u{fdd0}'..='\u{fdef}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..)
}

/// Spells a state or symbol: bare if it can be, and otherwise in single quotes.
pub fn spell_name(name: &str) -> Cow<'_, str> {
    if is_bare_name(name) { Cow::Borrowed(name) } else { Cow::Owned(quote_name(name)) }
}

/// Spells a state or symbol in single quotes, as a symbol needs when its bare name would mean something else.
pub fn quote_name(name: &str) -> String {
    quoted(name, '\'')
}

/// Spells `text` as a string, in double quotes.
pub fn spell_string(text: &str) -> String {
    quoted(text, '"')
}

fn quoted(text: &str, quote: char) -> String {
    let mut spelled = String::with_capacity(text.len() + 2);
    spelled.push(quote);
    for character in text.chars() {
        let previous = spelled.chars().next_back().unwrap_or(quote);
        let merges =
            composes(previous, character) || spelled.len() == 1 && is_combining_mark(character);
        if character == quote || character == '\\' {
            spelled.extend(['\\', character]);
        } else if merges || is_invisible(character) {
            spelled += &escape_char(character);
        } else {
            spelled.push(character);
        }
    }
    spelled.push(quote);
    spelled
}

/// Whether the two characters look like one that Unicode also has, as `e` and a combining accent do.
pub fn composes(base: char, mark: char) -> bool {
    !mark.is_ascii() && unicode_normalization::char::compose(base, mark).is_some()
}

/// A character as an escape: `\n`, `\r`, `\t`, or by its number, as in `\u{200B}`.
pub fn escape_char(character: char) -> String {
    match character {
        '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ => format!("\\u{{{:X}}}", u32::from(character)),
    }
}

/// Where the closing `quote` is in `bytes`, which follow the opening one.
pub fn closing_quote(bytes: &[u8], quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    bytes.iter().position(|&byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    })
}

/// The text of a string or quoted name, given with its quotes. A bad escape, which is a syntax error, stays as written.
pub fn unescape(literal: &str) -> Cow<'_, str> {
    let mut characters = literal.chars();
    let Some(quote) = characters.next() else { return Cow::Borrowed("") };
    let mut rest = characters.as_str().strip_suffix(quote).unwrap_or(characters.as_str());
    if !rest.contains('\\') {
        return Cow::Borrowed(rest);
    }
    let mut text = String::with_capacity(rest.len());
    while let Some(backslash) = rest.find('\\') {
        let (character, length) = read_escape(&rest[backslash..]).unwrap_or(('\\', 1));
        text.push_str(&rest[..backslash]);
        text.push(character);
        rest = &rest[backslash + length..];
    }
    Cow::Owned(text + rest)
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub fn read_escape(text: &str) -> Option<(char, usize)> {
    let simple = match *text.as_bytes().get(1)? {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        byte @ (b'\\' | b'\'' | b'"') => char::from(byte),
        _ => {
            let digits = text.strip_prefix("\\u{")?;
            let count = digits.bytes().take_while(u8::is_ascii_hexdigit).count();
            let code = u32::from_str_radix(&digits[..count], 16).ok()?;
            return char::from_u32(code)
                .filter(|_| digits[count..].starts_with('}'))
                .zip(Some(count + 4));
        }
    };
    Some((simple, 2))
}

/// The name that a bare or quoted name spells. A bare one is composed, and loses what is invisible.
#[inline]
pub fn name_text(written: &str) -> Cow<'_, str> {
    if written.starts_with('\'') {
        unescape(written)
    } else if written.is_ascii() || is_nfc(written) && !written.contains(is_invisible) {
        Cow::Borrowed(written)
    } else {
        Cow::Owned(written.chars().filter(|&character| !is_invisible(character)).nfc().collect())
    }
}
