//! What DOT's names and labels say, once quotes, escapes and markup are gone.

use std::borrow::Cow;

use super::lexer::length_before;
use crate::escape::GREEK;

/// The value of an identifier as written: bare, HTML, or quoted strings joined by `+`.
pub(super) fn value(written: &str) -> Cow<'_, str> {
    if written.starts_with('<') {
        return written[1..written.len() - 1].into();
    }
    let Some(mut rest) = written.strip_prefix('"') else { return written.into() };
    if !rest[..rest.len() - 1].contains(['"', '\\', '\r']) {
        return rest[..rest.len() - 1].into();
    }
    let mut text = String::new();
    while let Some(length) = length_before(rest, b'"') {
        let part = rest[..length].replace("\r\n", "\n");
        let mut chars = part.chars();
        while let Some(c) = chars.next() {
            match (c == '\\').then(|| chars.next()).flatten() {
                Some('"') => text.push('"'),
                Some('\n') => {}
                Some(other) => text.extend(['\\', other]),
                None => text.push(c),
            }
        }
        rest = rest[length + 1..].split_once('"').map_or("", |(_, next)| next);
    }
    text.into()
}

/// The text that Graphviz shows for a label, with `\n` between its lines.
pub(super) fn shown(written: &str) -> String {
    let value = value(written);
    if written.starts_with('<') {
        return decode_entities(without_markup(&value).trim());
    }
    let mut text = String::new();
    let mut chars = value.chars();
    while let Some(c) = chars.next() {
        text.push(match (c == '\\').then(|| chars.next()).flatten() {
            Some('n' | 'l' | 'r') => '\n',
            other => other.unwrap_or(c),
        });
    }
    decode_entities(&text)
}

fn without_markup(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split_inclusive('>') {
        let (content, tag) = piece.split_once('<').unwrap_or((piece, ""));
        text.extend(content.chars().filter(|c| !c.is_ascii_control()));
        let tag = tag.to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/tr") {
            text.push('\n');
        }
    }
    text
}

fn decode_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (first, rest) = known.unwrap_or(('&', piece));
        decoded.push(first);
        decoded.push_str(rest);
    }
    decoded
}

fn entity(name: &str) -> Option<char> {
    if let Some(number) = name.strip_prefix('#') {
        let hex = number.strip_prefix(['x', 'X']);
        let code = hex.map_or(number.parse(), |digits| u32::from_str_radix(digits, 16));
        return char::from_u32(code.ok()?);
    }
    Some(match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        "rarr" => '→',
        _ => {
            let at = GREEK.split(' ').position(|letter| letter.eq_ignore_ascii_case(name))?;
            let first = if name.starts_with(char::is_uppercase) { 'Α' } else { 'α' };
            char::from_u32(u32::from(first) + at as u32)?
        }
    })
}
