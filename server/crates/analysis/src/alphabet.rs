//! The symbols that are in force at a place in a spec.

use nerode_automata::{SymbolSet, content_hash};
use nerode_syntax::Span;

use crate::Errors;

/// The symbols of an `alphabet` line, or those in force before the first.
#[derive(Debug)]
pub struct Alphabet {
    /// All of its symbols.
    pub symbols: SymbolSet,
    /// The symbols that can be written as bare names.
    pub listed: SymbolSet,
    /// The `alphabet` statement, if there is one.
    pub statement: Option<Span>,
    /// What is wrong with it. Then it may lack symbols, and nothing under it has a meaning.
    pub(crate) errors: Option<Errors>,
    /// A hash of `symbols`.
    pub(crate) hash: u128,
    pub(crate) has_all_chars: bool,
}

impl Alphabet {
    pub(crate) fn new(symbols: SymbolSet, listed: SymbolSet, statement: Option<Span>) -> Alphabet {
        let hash = content_hash(&symbols);
        let has_all_chars = SymbolSet::all_chars().is_subset(&symbols);
        Alphabet { symbols, listed, statement, errors: None, hash, has_all_chars }
    }

    pub(crate) fn has_event(&self, name: &str) -> bool {
        self.event(name).is_some()
    }

    pub(crate) fn event(&self, name: &str) -> Option<&std::sync::Arc<str>> {
        let events = self.symbols.events();
        events.binary_search_by(|event| (**event).cmp(name)).ok().map(|at| &events[at])
    }
}
