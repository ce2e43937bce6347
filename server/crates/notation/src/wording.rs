//! Counts, lists and abridged text, worded the same way in every message.

use std::fmt::Display;

use nerode_automata::Dfa;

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
    const MOST_ITEMS: usize = 6;
    let count = items.len();
    let shown = if count > MOST_ITEMS { MOST_ITEMS - 1 } else { count };
    let mut items: Vec<String> = items.take(shown).map(|item| item.to_string()).collect();
    items.extend((shown < count).then(|| format!("{} more", count - shown)));
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The first `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// [`shorten`], with each run of white space as one space.
pub fn shorten_to_line(text: &str, most: usize) -> String {
    shorten(&text.split_whitespace().take(most).collect::<Vec<_>>().join(" "), most)
}
