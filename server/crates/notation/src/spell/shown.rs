//! Reads back what [`Speller::display`](super::Speller::display) writes.

use nerode_automata::{Symbol, SymbolSet};

use super::{ANY, ANY_BUT};
use crate::pattern::parse_class;
use crate::quote::{closing_quote, unescape};

/// The parts of a text such as `any but [0-9], 'a, b'`.
pub struct Shown {
    /// The symbols that it names.
    pub symbols: SymbolSet,
    /// The characters of its classes, which may reach beyond the alphabet.
    pub classes: SymbolSet,
    /// Whether it stands for the rest of the alphabet.
    pub is_negated: bool,
}

/// Reads a set as it is displayed. An error is the rest of the text, from the item at fault.
pub fn read_display(text: &str) -> Result<Shown, &str> {
    let negated = if text == ANY { Some("") } else { text.strip_prefix(ANY_BUT) };
    let (mut symbols, mut classes, mut rest) = (Vec::new(), Vec::new(), negated.unwrap_or(text));
    while !rest.is_empty() {
        let mut ends = rest.match_indices(", ").map(|(at, _)| at).chain([rest.len()]);
        let end = if rest.starts_with(['[', '\\']) {
            // A class may hold a comma and a space of its own.
            let class = ends.take(8).find_map(|end| Some((end, parse_class(&rest[..end])?)));
            let (end, class) = class.ok_or(rest)?;
            classes.push(class);
            end
        } else if let Some(quoted) = rest.strip_prefix('\'') {
            let end = closing_quote(quoted.as_bytes(), b'\'').ok_or(rest)? + 2;
            symbols.push(Symbol::named(&unescape(&rest[..end])));
            end
        } else {
            let end = ends.next().unwrap_or(rest.len());
            symbols.push(Symbol::named(&rest[..end]));
            end
        };
        rest = rest[end..].strip_prefix(", ").or((end == rest.len()).then_some("")).ok_or(rest)?;
    }
    let (symbols, classes) = (symbols.into_iter().collect(), SymbolSet::union_of(&classes));
    Ok(Shown { symbols, classes, is_negated: negated.is_some() })
}
