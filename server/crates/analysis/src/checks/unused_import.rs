//! Imported definitions that nothing names, and whose events nothing needs.

use nerode_automata::{Symbol, Term};
use nerode_syntax::ast::StatementKind;
use nerode_syntax::{Span, TextEdit};
use rustc_hash::FxHashSet;

use super::Found;
use crate::{Body, Code, Definition, Referent, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    // A file of only imports passes them on, or is there to look at them.
    let is_import = |definition: &Definition| matches!(definition.body, Body::Imported(..));
    if spec.imports.is_empty()
        || spec.assertions.is_empty() && spec.definitions.iter().all(is_import)
    {
        return;
    }
    let mut is_used = vec![false; spec.definitions.len()];
    let mut events = Events::default();
    let mut unresolved: Vec<Span> =
        spec.alphabets.iter().filter_map(|(_, alphabet)| alphabet.statement).collect();
    for item in spec.items() {
        let Some(languages) = spec.languages(item) else {
            unresolved.push(spec.span_of(item));
            continue;
        };
        for language in languages {
            language.operands.iter().for_each(|(id, _)| is_used[id.0 as usize] = true);
            if language.alphabet.statement.is_none() {
                events.collect(&language.term);
            }
        }
    }
    unresolved.dedup();
    for span in unresolved {
        spec.visit_references(span, |reference| match reference.referent {
            Referent::Definition(id) if !reference.is_declaration => is_used[id.0 as usize] = true,
            Referent::Symbol(event) if !reference.is_declaration => {
                events.collect(&Term::Symbol(event))
            }
            _ => {}
        });
    }
    let used = spec.definitions.iter().zip(&is_used).filter(|(_, is_used)| **is_used);
    let mut alphabets: Vec<_> =
        used.filter(|(it, _)| is_import(it)).map(|(it, _)| &it.alphabet).collect();
    alphabets.dedup_by_key(|alphabet| alphabet.hash);
    events.0.retain(|event| alphabets.iter().all(|alphabet| !alphabet.symbols.contains(event)));

    for (definition, _) in
        spec.definitions.iter().zip(is_used).filter(|(it, is_used)| is_import(it) && !is_used)
    {
        if events.0.iter().all(|event| !definition.alphabet.symbols.contains(event)) {
            let message =
                format!("{} is imported but never used", spec.quote(definition.name_span));
            let mut warning = spec.diagnostic(Code::UnusedImport, definition.name_span, message);
            if let Some(edit) = removal(spec, definition) {
                warning = warning.fix("Remove the import", [edit]);
                // Its events leave the alphabet with it.
                warning.fixes[0].changes_language =
                    spec.alphabet_at(definition.span.end).statement.is_none()
                        && !definition.alphabet.symbols.events().is_empty();
            }
            found.push(warning);
        }
    }
}

/// The events that are named where only imports bring any.
#[derive(Default)]
struct Events(FxHashSet<Symbol>);

impl Events {
    fn collect(&mut self, term: &Term) {
        match term {
            Term::Symbol(event @ Symbol::Event(_)) => self.0.extend([event.clone()]),
            Term::Symbols(set) => self.0.extend(set.event_symbols()),
            _ => term.children().for_each(|child| self.collect(child)),
        }
    }
}

fn removal(spec: &Spec, definition: &Definition) -> Option<TextEdit> {
    let StatementKind::Import(import) = spec.tree.statement_at(definition.span.start)?.kind else {
        return None;
    };
    let items = &spec.tree[import.items];
    let index = items.partition_point(|item| item.local_name().span < definition.name_span);
    let around = &items[index.saturating_sub(1)..items.len().min(index + 2)];
    let spans: Vec<Span> =
        around.iter().map(|item| item.name.span.to(item.local_name().span)).collect();
    if items.len() == 1 {
        spec.remove_statement(definition.span)
    } else {
        spec.remove_item(&spans, index.min(1))
    }
}
