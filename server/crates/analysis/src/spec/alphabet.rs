//! The symbols that are in force at a place in a spec.

use std::sync::Arc;

use nerode_automata::{SymbolSet, content_hash};
use nerode_syntax::Span;

use crate::Errors;

/// The symbols of an `alphabet` line, or those in force before the first.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// All of its symbols.
    pub symbols: SymbolSet,
    /// The symbols that can be written as bare names.
    pub listed: SymbolSet,
    /// The `alphabet` statement, if there is one.
    pub statement: Option<Span>,
    /// What is wrong with it. Then nothing under it has a meaning.
    pub(crate) errors: Option<Errors>,
    /// The errors because of which it may lack symbols, such as those of an import.
    pub(crate) gaps: Option<Errors>,
    /// A hash of `symbols`.
    pub(crate) hash: u128,
    /// The number of `symbols`.
    pub(crate) size: usize,
    pub(crate) has_all_chars: bool,
}

impl Alphabet {
    pub(crate) fn new(symbols: SymbolSet, listed: SymbolSet, statement: Option<Span>) -> Alphabet {
        let hash = content_hash(&symbols);
        let has_all_chars = SymbolSet::all_chars().is_subset(&symbols);
        let size = symbols.len();
        Alphabet { symbols, listed, statement, errors: None, gaps: None, hash, size, has_all_chars }
    }

    /// The alphabet of something that could not be read.
    pub(crate) fn unknown(errors: &Errors) -> Alphabet {
        let empty = Alphabet::new(SymbolSet::default(), SymbolSet::default(), None);
        Alphabet { errors: Some(Arc::clone(errors)), gaps: Some(Arc::clone(errors)), ..empty }
    }

    /// Whether it has a named event.
    pub(crate) fn has_events(&self) -> bool {
        !self.symbols.events().is_empty()
    }

    pub(crate) fn event(&self, name: &str) -> Option<&Arc<str>> {
        let events = self.symbols.events();
        events.binary_search_by(|event| (**event).cmp(name)).ok().map(|at| &events[at])
    }
}
