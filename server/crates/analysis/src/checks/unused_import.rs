//! Imported definitions that nothing names, and whose events nothing needs.

use nerode_automata::{Symbol, Term};
use nerode_syntax::ast::StatementKind;
use nerode_syntax::{Span, TextEdit};
use rustc_hash::FxHashSet;

use super::Found;
use crate::{Code, Definition, Referent, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    // A file of only imports passes them on, or is there to look at them.
    if spec.imports.is_empty()
        || spec.assertions.is_empty() && spec.definitions.iter().all(Definition::is_import)
    {
        return;
    }
    let mut is_used = vec![false; spec.definitions.len()];
    // The events that are named where there is no `alphabet` line, so that only imports bring any.
    let mut events = FxHashSet::default();
    let mut unresolved: Vec<Span> =
        spec.alphabets.iter().filter_map(|(_, alphabet)| alphabet.statement).collect();
    for item in spec.items() {
        let Some(languages) = spec.languages(item) else {
            unresolved.push(spec.span_of(item));
            continue;
        };
        for language in languages {
            language.uses().for_each(|id| is_used[id.0 as usize] = true);
            if language.alphabet.statement.is_none() {
                language.term.visit(&mut |term| match term {
                    Term::Symbol(event @ Symbol::Event(_)) => _ = events.insert(event.clone()),
                    Term::Symbols(set) => events.extend(set.event_symbols()),
                    _ => {}
                });
            }
        }
    }
    unresolved.dedup();
    for span in unresolved {
        spec.visit_references(span, |reference| match reference.referent {
            _ if reference.is_declaration => {}
            Referent::Definition(id) => is_used[id.0 as usize] = true,
            Referent::Symbol(event @ Symbol::Event(_)) => _ = events.insert(event),
            _ => {}
        });
    }
    let imports = spec.definitions.iter().zip(is_used).filter(|(it, _)| it.is_import());
    let (used, unused): (Vec<_>, Vec<_>) = imports.partition(|&(_, is_used)| is_used);
    let mut alphabets = Vec::from_iter(used.iter().map(|(it, _)| &it.alphabet));
    alphabets.dedup_by_key(|alphabet| alphabet.hash);
    events.retain(|event| alphabets.iter().all(|alphabet| !alphabet.symbols.contains(event)));

    for (definition @ Definition { name_span, span, alphabet, .. }, _) in unused {
        if events.iter().all(|event| !alphabet.symbols.contains(event)) {
            let mut warning = spec
                .diagnostic_about(Code::UnusedImport, *name_span, "is imported but never used")
                .removal("import", removal(spec, definition));
            // Its events leave the alphabet with it.
            let narrows = spec.alphabet_at(span.end).statement.is_none() && alphabet.has_events();
            warning.fixes.iter_mut().for_each(|fix| fix.changes_language = narrows);
            found.push(warning);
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
