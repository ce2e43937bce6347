//! Citations, counts and lists, worded the same way in every message.

use std::fmt::Display;

use nerode_automata::Dfa;

use crate::printable;

/// The most characters of a user's text that a message shows.
pub const LONGEST_CITATION: usize = 60;

/// A user's text for a message: in backticks, safe to print, and cut short if it is long.
pub fn cite(text: &str) -> String {
    format!("`{}`", printable(&shorten(text, LONGEST_CITATION)))
}

/// [`cite`] for source text, whose line breaks are only layout.
pub fn cite_source(text: &str) -> String {
    cite(&shorten_to_line(text, LONGEST_CITATION))
}

/// `3 states (2 live, 1 dead)`, or `2 states` when none is dead.
pub fn state_count(dfa: &Dfa) -> String {
    let states = plural(dfa.state_count(), "state");
    match dfa.dead() {
        Some(_) => format!("{states} ({} live, 1 dead)", dfa.live_count()),
        None => states,
    }
}

/// `1 state`, `2 states`: a count with a noun whose plural ends in `s`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`, or `a, b, c, d, e and 7 more`.
pub fn list(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    list_up_to(6, items)
}

/// A [`list`] of at most `most` entries, of which the last may be `7 more`.
pub fn list_up_to(most: usize, items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let count = items.len();
    let shown = if count > most { most - 1 } else { count };
    let mut items: Vec<String> = items.take(shown).map(|item| item.to_string()).collect();
    items.extend((shown < count).then(|| format!("{} more", count - shown)));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The parts with `separator` between them.
pub fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// The first `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// [`shorten`], with one space for each line break or tab and the blanks around it.
pub fn shorten_to_line(text: &str, most: usize) -> String {
    let parts = text.split(['\n', '\r', '\t']).map(|part| part.trim_matches(' '));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).take(most).collect();
    shorten(&parts.join(" "), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_is_one_safe_line() {
        assert_eq!(cite("a\n\u{1b}b"), r"`a\n\u{1B}b`");
        assert_eq!(cite_source("\"a  b\"\r\n    | c"), r#"`"a  b" | c`"#);
        assert_eq!(cite_source(&"a\n".repeat(99)), format!("`{}…`", "a ".repeat(30)));
    }
}
