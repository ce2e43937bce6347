//! `alphabet` statements, and the alphabet before the first.

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet};
use nerode_notation::unescape;
use nerode_syntax::ast::{AlphabetItem, AlphabetItemKind};
use nerode_syntax::{List, Span};

use super::Resolver;
use super::lower::{StatementErrors, not_a_definition, read_class};
use crate::{Alphabet, Code, Errors};

/// How many events `..Name` may copy in one file, since their number can grow with the square of its length.
const MOST_SPREAD_EVENTS: usize = 5_000_000;

impl Resolver {
    pub(super) fn alphabet(&mut self, span: Span, items: List<AlphabetItem>) {
        self.offer_declarations();
        let (spec, text) = (&self.spec, self.spec.text());
        let scope = spec.scope_at(u32::MAX);
        let mut errors = StatementErrors::default();
        let (mut named, mut classes, mut spread) = (Vec::new(), Vec::new(), Vec::new());
        for item in &spec.tree[items] {
            match item.kind {
                AlphabetItemKind::Symbol(name) => named.push(Symbol::named(&name.text(text))),
                AlphabetItemKind::String => {
                    named.extend(unescape(&text[item.span]).chars().map(Symbol::Char));
                }
                AlphabetItemKind::Class => match read_class(&spec.source, item.span) {
                    Ok(class) => classes.push(class),
                    Err(error) => errors.report(|| *error),
                },
                AlphabetItemKind::Spread(name) => match scope.definition(&name.text(text)) {
                    Some(id) => spread.push(&*spec[id].alphabet),
                    None => errors.report(|| not_a_definition(scope, name)),
                },
            }
        }
        errors.inherited = spread.iter().find_map(|alphabet| alphabet.gaps.clone());
        let copied: usize = spread.iter().map(|other| other.symbols.events().len()).sum();
        if self.spread_events + copied > MOST_SPREAD_EVENTS {
            let message = format!(
                "`..` copies more than {MOST_SPREAD_EVENTS} events in this file, the limit"
            );
            if errors.inherited.is_none() {
                errors.report(|| spec.diagnostic(Code::Limit, span, message));
            }
            spread.clear();
        } else {
            self.spread_events += copied;
        }
        let named: SymbolSet = named.into_iter().collect();
        let listed = SymbolSet::union_of(spread.iter().map(|other| &other.listed).chain([&named]));
        let all = spread.iter().map(|other| &other.symbols).chain(&classes).chain([&named]);
        let alphabet = Alphabet::new(SymbolSet::union_of(all), listed, Some(span));
        let errors = self.report(errors);
        let alphabet = Alphabet { gaps: errors.clone(), errors, ..alphabet };
        self.spec.alphabets.push((span.end, Arc::new(alphabet)));
    }

    /// Before the first `alphabet` line, adds what an import brings. `failure` is why some of it is unknown.
    pub(super) fn import_events(&mut self, from: u32, events: SymbolSet, failure: Option<Errors>) {
        let current = self.spec.alphabet_at(u32::MAX);
        if current.statement.is_none() && (failure.is_some() || !events.is_subset(&current.symbols))
        {
            let (symbols, listed) = (current.symbols.union(&events), current.listed.union(&events));
            let gaps = current.gaps.clone().or(failure);
            let alphabet = Alphabet { gaps, ..Alphabet::new(symbols, listed, None) };
            self.spec.alphabets.push((from, Arc::new(alphabet)));
        }
    }
}
