//! The classes that have a short name, such as `\w` and `\p{Greek}`.

use std::sync::LazyLock;

use nerode_automata::SymbolSet;

use super::parse_class;

/// A class that can stand inside brackets.
#[derive(Clone, Debug)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) set: SymbolSet,
}

/// The Unicode properties to try. Of two that help equally, the earlier is used.
const PROPERTIES: &str = "L N P S M Z C Lu Ll Lt Lm Lo Nl No Mn Mc Pc Pd Sc Sm Zs Cc Cf Alphabetic \
    Uppercase Lowercase XID_Start XID_Continue Emoji Latin Greek Cyrillic Arabic Hebrew Devanagari \
    Thai Han Hiragana Katakana Hangul";

pub(super) static PERL: LazyLock<Vec<Named>> = LazyLock::new(|| {
    [r"\d", r"\s", r"\w"].map(String::from).into_iter().filter_map(named).collect()
});

pub(super) static COMMON: LazyLock<Vec<Named>> = LazyLock::new(|| {
    let properties = PROPERTIES.split(' ').map(|property| format!(r"\p{{{property}}}"));
    PERL.iter().cloned().chain(properties.filter_map(named)).collect()
});

/// The properties that a class mentions.
pub(super) fn mentioned_in(class: &str) -> impl Iterator<Item = Named> {
    let starts = class.match_indices(r"\p{").chain(class.match_indices(r"\P{"));
    let properties = starts.filter_map(|(at, _)| class[at + 3..].split_once('}'));
    properties.filter_map(|(property, _)| named(format!(r"\p{{{property}}}")))
}

fn named(name: String) -> Option<Named> {
    Some(Named { set: parse_class(&name)?, name })
}
