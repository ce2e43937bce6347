//! What names mean at one place in a spec.

use std::sync::Arc;

use nerode_automata::Symbol;
use nerode_notation::{Speller, cite, spell_name};
use nerode_syntax::Span;
use nerode_syntax::ast::StatementKind;

use crate::{Alphabet, DefinitionId, Spec};

/// The definitions and symbols that an expression can use.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) spec: &'a Spec,
    pub(crate) alphabet: &'a Arc<Alphabet>,
    /// How many definitions stand above.
    pub(crate) visible: usize,
}

impl Spec {
    pub(crate) fn scope_at(&self, offset: u32) -> Scope<'_> {
        let visible = self.definitions_above(offset).len();
        Scope { spec: self, alphabet: self.alphabet_at(offset), visible }
    }

    /// Where `name` is declared, if that is in or below the statement that holds `place`.
    pub(crate) fn declaration_from(&self, name: &str, place: Span) -> Option<Span> {
        let declared = self.declarations.get_or_init(|| {
            let names = self.tree.statements().iter().flat_map(|statement| {
                let items = match statement.kind {
                    StatementKind::Import(import) => &self.tree[import.items],
                    _ => &[],
                };
                items.iter().map(|item| item.local_name()).chain(statement.name())
            });
            names.rev().map(|name| (name.text(self.text()).into(), name.span)).collect()
        });
        let statement = self.tree.statement_at(place.start)?;
        declared.get(name).copied().filter(|span| span.start >= statement.span.start)
    }

    /// Spells symbols so that they can be pasted at `offset`.
    pub fn speller_at(&self, offset: u32) -> Speller<'_> {
        self.scope_at(offset).speller()
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn definition(&self, name: &str) -> Option<DefinitionId> {
        self.spec.definition_named(name).filter(|id| (id.0 as usize) < self.visible)
    }

    /// The symbol of the alphabet with this name.
    pub(crate) fn symbol(&self, name: &str) -> Option<Symbol> {
        let mut chars = name.chars();
        match (chars.next(), chars.next()) {
            (Some(only), None) => {
                self.alphabet.symbols.contains_char(only).then_some(Symbol::Char(only))
            }
            _ => self.alphabet.event(name).cloned().map(Symbol::Event),
        }
    }

    /// The symbol that a bare name stands for.
    pub(crate) fn listed_symbol(&self, name: &str) -> Option<Symbol> {
        self.symbol(name).filter(|symbol| match symbol {
            Symbol::Char(character) => self.alphabet.listed.contains_char(*character),
            Symbol::Event(_) => true,
        })
    }

    /// The events as an expression, if `text` is their names with only spaces or commas between.
    pub(crate) fn events_spelled_by(self, text: &str) -> Option<String> {
        let event = |name| self.alphabet.event(name).cloned().map(Symbol::Event);
        let names = text.split([' ', ',']).filter(|name| !name.is_empty());
        let word: Vec<Symbol> = match event(text) {
            Some(only) => vec![only],
            None => names.map(event).collect::<Option<_>>()?,
        };
        (!word.is_empty()).then(|| self.speller().word(&word))
    }

    /// What a class would mean if it held names, if it spells only events and definitions.
    pub(crate) fn names_in_class(self, class: Span) -> Option<String> {
        let inside = self.spec.text()[class].strip_prefix('[')?.strip_suffix(']')?;
        let (is_negated, inside) =
            inside.strip_prefix('^').map_or((false, inside), |rest| (true, rest));
        let names = inside.split([',', '|', ' ']).filter(|name| !name.is_empty());
        let is_known = |name: &str| {
            name.chars().nth(1).is_some()
                && (self.definition(name).is_some() || self.symbol(name).is_some())
        };
        if !names.clone().all(is_known) {
            return None;
        }
        let names: Vec<_> = names.map(spell_name).collect();
        match (&names[..], is_negated) {
            ([], _) => None,
            ([only], false) => Some(only.to_string()),
            (_, false) => Some(format!("({})", names.join(" | "))),
            (_, true) => Some(format!("(. - {})", names.join(" - "))),
        }
    }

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
