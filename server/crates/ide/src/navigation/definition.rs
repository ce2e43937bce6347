//! Go to definition.

use std::sync::Arc;

use nerode_analysis::{DefinitionId, Referent, Spec, WrittenMachine};
use nerode_automata::{StateId, Symbol, Term};
use nerode_notation::unescape;
use nerode_syntax::Span;
use nerode_syntax::ast::{AlphabetItem, AlphabetItemKind, LineKind};

use super::Place;

/// Leads to where a definition is written, a state has its first transition, a symbol is listed,
/// or an imported file starts.
pub fn go_to_definition(spec: &Spec, offset: u32) -> Option<Place> {
    if let Some(import) = spec.imports().iter().find(|import| import.span.touches(offset)) {
        return Some(place(import.spec.as_ref()?, Span::at(0)));
    }
    let reference = spec.reference_at(offset)?;
    Some(match reference.referent {
        Referent::Definition(id) | Referent::AliasedImport(id) => {
            let (file, id) = spec.origin(id);
            place(file, file[id].name_span)
        }
        Referent::State(id, state) => place(spec, state_home(spec, id, state)?),
        Referent::Symbol(_) if reference.is_declaration => place(spec, reference.span),
        Referent::Symbol(symbol) => listing(spec, offset, &symbol)?,
    })
}

fn place(spec: &Spec, span: Span) -> Place {
    Place { source: Arc::clone(spec.source()), span }
}

/// Where a state is first the source of a transition, or else where it is first mentioned.
fn state_home(spec: &Spec, id: DefinitionId, state: StateId) -> Option<Span> {
    let (tree, machine) = (spec.tree(), spec[id].machine.as_ref()?);
    let mut sources = spec.lines(machine.block?).iter().flat_map(|line| match line.kind {
        LineKind::Transition(transition) => &tree[transition.sources],
        _ => &[],
    });
    let first = sources.find(|name| name.text(spec.text()) == machine.state_name(state));
    Some(first.map_or(machine.state_span(state), |name| name.span))
}

/// Follows `..Name` and imports to the alphabet that lists `symbol`.
fn listing(mut spec: &Spec, mut offset: u32, symbol: &Symbol) -> Option<Place> {
    loop {
        let brings = |&id: &DefinitionId| spec[id].alphabet.symbols.contains(symbol);
        let from = match spec.alphabet_at(offset).statement {
            Some(statement) => {
                let items = spec.tree().alphabet_items(statement);
                if let Some(item) = items.iter().find(|item| lists(item, spec.text(), symbol)) {
                    return Some(place(spec, item.span));
                }
                let spread = spec.spread_in(statement);
                spread.filter(|&id| spec[id].span.end <= statement.start).find(brings)?
            }
            None => {
                let above = spec.definitions().take(spec.definitions_above(offset).len());
                let imports = above.filter(|(_, it)| it.is_import());
                imports.map(|(id, _)| id).find(|id| spec[*id].alphabet.listed.contains(symbol))?
            }
        };
        let (file, id) = spec.origin(from);
        if file.is_foreign() {
            let label =
                file[id].machine.as_ref().and_then(|machine| first_label(file, machine, symbol));
            return Some(place(file, label.unwrap_or_default()));
        }
        (spec, offset) = (file, file[id].span.start);
    }
}

fn lists(item: &AlphabetItem, text: &str, symbol: &Symbol) -> bool {
    match (item.kind, symbol) {
        (AlphabetItemKind::Symbol(name), _) => Symbol::named(&name.text(text)) == *symbol,
        (AlphabetItemKind::String, Symbol::Char(wanted)) => {
            unescape(&text[item.span]).contains(*wanted)
        }
        _ => false,
    }
}

fn first_label(spec: &Spec, machine: &WrittenMachine, symbol: &Symbol) -> Option<Span> {
    let has_symbol = |label: u32| match &machine.graph.labels[label as usize] {
        Term::Symbol(only) => only == symbol,
        Term::Symbols(set) => set.contains(symbol),
        _ => false,
    };
    let first = machine.graph.transitions.iter().position(|it| has_symbol(it.label))?;
    Some(spec.label_span(machine, first as u32))
}
