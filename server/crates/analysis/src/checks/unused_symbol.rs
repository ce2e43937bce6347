//! Names in an `alphabet` line that nothing under it mentions or ranges over.

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::list;
use nerode_syntax::Span;
use nerode_syntax::ast::AlphabetItemKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Found, MOST_MARKS};
use crate::{Alphabet, Code, Definition, Item, Spec};

/// What the statements under one alphabet use of it.
#[derive(Default)]
struct Usage<'a> {
    chars: FxHashSet<char>,
    events: FxHashSet<&'a Symbol>,
    sets: FxHashMap<*const SymbolSet, &'a SymbolSet>,
    /// Whether every symbol counts as used: by `.`, `~` or `else`, or as an error hides what is used.
    is_whole: bool,
}

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let key = |alphabet: &Alphabet| std::ptr::from_ref(alphabet);
    let mut usages: FxHashMap<*const Alphabet, Usage> = FxHashMap::default();
    let mut passed_on = FxHashSet::default();
    for item in spec.items() {
        let alphabet = spec.alphabet_at(spec.span_of(item).start);
        let definition = if let Item::Definition(id) = item { Some(&spec[id]) } else { None };
        if definition.is_some_and(Definition::is_import) {
            continue;
        }
        let usage = usages.entry(key(alphabet)).or_default();
        let machine = definition.and_then(|definition| definition.machine.as_ref());
        usage.is_whole |= machine.is_some_and(|machine| machine.else_label.is_some())
            || spec.languages(item).is_none()
            || alphabet.statement.is_none();
        for language in spec.languages(item).into_iter().flatten() {
            if !usage.is_whole {
                usage.collect(&language.term);
            }
            let others = language.uses().map(|id| &*spec[id].alphabet);
            for other in others.filter(|&other| key(other) != key(alphabet)) {
                usage.sets.insert(&other.symbols, &other.symbols);
                passed_on.insert(key(other));
            }
        }
    }
    // An alphabet matters as a whole to `@sync` and `..Name` further down.
    for span in spec.alphabets.iter().filter_map(|(_, alphabet)| alphabet.statement) {
        passed_on.extend(spec.spread_in(span).map(|id| key(&spec[id].alphabet)));
    }
    for (_, alphabet) in spec.alphabets.iter().filter(|(_, it)| !passed_on.contains(&key(it))) {
        if let Some((span, usage)) = alphabet.statement.zip(usages.get(&key(alphabet))) {
            report(spec, span, usage, found);
        }
    }
}

fn report(spec: &Spec, alphabet: Span, usage: &Usage, found: &mut Found) {
    if usage.is_whole {
        return;
    }
    let in_sets = SymbolSet::union_of(usage.sets.values().copied());
    let unused = spec.tree.alphabet_items(alphabet).iter().filter_map(|item| {
        let AlphabetItemKind::Symbol(name) = item.kind else { return None };
        let symbol = Symbol::named(&name.text(spec.text()));
        let is_named = match symbol {
            Symbol::Char(c) => usage.chars.contains(&c),
            Symbol::Event(_) => usage.events.contains(&symbol),
        };
        (!is_named && !in_sets.contains(&symbol)).then_some(name.span)
    });
    let unused: Vec<Span> = unused.collect();
    if unused.len() > MOST_MARKS {
        let names = list(unused.iter().map(|&span| spec.quote(span)));
        let message = format!("{} symbols are never used: {names}", unused.len());
        return found.push(spec.diagnostic(Code::UnusedSymbol, spec.keyword_of(alphabet), message));
    }
    for span in unused {
        let message = format!("the symbol {} is never used", spec.quote(span));
        found.push(spec.diagnostic(Code::UnusedSymbol, span, message));
    }
}

impl<'a> Usage<'a> {
    fn collect(&mut self, term: &'a Term) {
        match term {
            Term::Symbol(Symbol::Char(c)) => self.chars.extend([c]),
            Term::Symbol(event) => self.events.extend([event]),
            Term::Text(text) => self.chars.extend(text.chars()),
            Term::Symbols(set) => self.sets.extend([(std::ptr::from_ref(&**set), &**set)]),
            Term::Any => self.is_whole = true,
            Term::Filter { all, .. } if all.is_empty() => self.is_whole = true,
            _ => term.children().for_each(|child| self.collect(child)),
        }
    }
}
