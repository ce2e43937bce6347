//! What DOT's names and labels say, once quotes, escapes and markup are gone.

use std::borrow::Cow;

use html_escape::decode_html_entities;
use nerode_notation::closing_quote;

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
    while let Some(length) = closing_quote(rest.as_bytes(), b'"') {
        text += &replace_escapes(&rest[..length].replace("\r\n", "\n"), |c, text| match c {
            '"' => text.push(c),
            '\n' => {}
            _ => text.extend(['\\', c]),
        });
        rest = rest[length + 1..].split_once('"').map_or("", |(_, next)| next);
    }
    text.into()
}

/// A label's value with names in place of escapes such as `\N`. `name_for` has those that apply.
pub(super) fn with_names<'a>(
    value: Cow<'a, str>,
    name_for: impl Fn(char) -> Option<String>,
) -> Cow<'a, str> {
    if !value.contains('\\') {
        return value;
    }
    let push_name = |letter, text: &mut String| match name_for(letter) {
        Some(name) => *text += &name,
        None => text.extend(['\\', letter]),
    };
    replace_escapes(&value, push_name).into()
}

/// The text that Graphviz shows for a label's value, with `\n` between its lines.
pub(super) fn shown(value: &str, is_html: bool) -> String {
    if is_html {
        return decode_html_entities(without_markup(value).trim()).into();
    }
    let text =
        replace_escapes(value, |c, text| text.push(if "nlr".contains(c) { '\n' } else { c }));
    decode_html_entities(&text).into()
}

/// A copy of `written`, in which `replace` writes what each character after a backslash stands for.
fn replace_escapes(written: &str, replace: impl Fn(char, &mut String)) -> String {
    let (mut text, mut chars) = (String::new(), written.chars());
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()).flatten() {
            Some(escaped) => replace(escaped, &mut text),
            None => text.push(c),
        }
    }
    text
}

fn without_markup(html: &str) -> String {
    let mut text = String::new();
    for piece in html.split_inclusive('>') {
        let (content, tag) = piece.split_once('<').unwrap_or((piece, ""));
        text.extend(content.chars().filter(|c| !c.is_ascii_control()));
        let tag = tag.to_ascii_lowercase();
        if tag.starts_with("br") || tag.starts_with("/tr") {
            text.push('\n');
        } else if tag.starts_with("/td") {
            text.push(' ');
        }
    }
    text
}
