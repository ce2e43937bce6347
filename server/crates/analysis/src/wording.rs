//! Pieces of messages. A user's text goes through here, so that it is short and safe to print.

use nerode_automata::{StateId, Symbol};
use nerode_formats::READERS;
use nerode_notation::{Speller, cite, cite_source, list, spell_name};
use nerode_syntax::Span;

use crate::scope::Scope;
use crate::{Spec, WrittenMachine};

/// A clause that lists the formats that can be read.
pub(crate) fn known_formats() -> String {
    let others = READERS.iter().map(|it| format!("{} (.{})", it.name, it.extensions.join(", .")));
    let all: Vec<String> = ["specs (.nerode)".into()].into_iter().chain(others).collect();
    format!("Nerode reads {}", list(all.iter()))
}

impl Spec {
    /// Spells symbols so that they can be pasted at `offset`.
    pub fn speller_at(&self, offset: u32) -> Speller<'_> {
        self.scope_at(offset).speller()
    }

    /// The text of a span, for a message.
    pub(crate) fn quote(&self, span: Span) -> String {
        cite_source(&self.text()[span])
    }
}

impl WrittenMachine {
    /// A state, for a message.
    pub(crate) fn quote(&self, state: StateId) -> String {
        cite(&spell_name(self.state_name(state)))
    }
}

impl<'a> Scope<'a> {
    /// Spells symbols so that they can be pasted here.
    pub(crate) fn speller(self) -> Speller<'a> {
        Speller::new(&self.alphabet.symbols).with_bare_names(move |name| {
            self.listed_symbol(name).is_some() && self.definition(name).is_none()
        })
    }

    /// A symbol, for a message.
    pub(crate) fn quote_symbol(self, symbol: &Symbol) -> String {
        cite(&self.speller().symbol(symbol))
    }

    /// A word, for a message. It is whole, so that it can be pasted, unless it is very long.
    pub(crate) fn quote_word(self, word: &[Symbol]) -> String {
        format!("`{}`", self.speller().short_word(word))
    }
}
