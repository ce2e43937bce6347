//! Pieces of messages. A user's text goes through here, so that it is short and safe to print.

use nerode_automata::{StateId, Symbol};
use nerode_formats::Speller;
use nerode_syntax::{Span, is_invisible, spell_name};

use crate::scope::Scope;
use crate::{Spec, WrittenMachine};

/// The most characters of a user's text that a message quotes.
const LONGEST_QUOTE: usize = 60;

/// `text` in backticks, on one line, shortened if it is long.
pub fn code(text: &str) -> String {
    let mut quoted = String::from("`");
    let mut characters = text.chars();
    for character in characters.by_ref().take(LONGEST_QUOTE) {
        match character {
            '\n' | '\r' | '\t' if quoted.ends_with(' ') => {}
            '\n' | '\r' | '\t' => quoted.push(' '),
            _ if is_invisible(character) => quoted.extend(character.escape_unicode()),
            _ => quoted.push(character),
        }
    }
    quoted.extend(characters.next().map(|_| '…'));
    quoted + "`"
}

impl Spec {
    /// Spells symbols so that they can be pasted at `offset`.
    pub fn speller_at(&self, offset: u32) -> Speller<'_> {
        self.scope_at(offset).speller()
    }

    /// The text of a span, for a message.
    pub(crate) fn quote(&self, span: Span) -> String {
        code(&self.text()[span])
    }
}

impl WrittenMachine {
    /// A state, for a message.
    pub(crate) fn quote(&self, state: StateId) -> String {
        code(&spell_name(self.state_name(state)))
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
        code(&self.speller().symbol(symbol))
    }

    /// A word, for a message. It is whole, so that it can be pasted, unless it is very long.
    pub(crate) fn quote_word(self, word: &[Symbol]) -> String {
        format!("`{}`", self.speller().short_word(word))
    }
}
