//! Transitions with the source, label and target of an earlier one.

use nerode_syntax::ast::LineKind;
use nerode_syntax::{Span, TextEdit};
use rustc_hash::FxHashMap;

use super::{Found, MOST_MARKS, States};
use crate::learn::leaving;
use crate::{Code, Diagnostic};

pub(super) fn check(states: &States, found: &mut Found) {
    let (spec, machine) = (states.spec, states.machine);
    let duplicates = duplicates(states);
    let describe = |index: usize| {
        let transition = machine.graph.transitions[index];
        let (from, to) = (machine.quote(transition.from), machine.quote(transition.to));
        format!("from {from} to {to} on {}", spec.quote(machine.label_span(spec, index)))
    };
    if let [(first, _), ..] = duplicates[..]
        && duplicates.len() > MOST_MARKS
    {
        let (name, count) = (states.name(), duplicates.len());
        let message =
            format!("{name} repeats {count} transitions, such as the one {}", describe(first));
        return found.push(states.summary(Code::DuplicateTransition, message));
    }
    for (repeat, original) in duplicates {
        let span = machine.label_span(spec, repeat);
        let message = format!("the transition {} is already there", describe(repeat));
        let warning = Diagnostic::new(Code::DuplicateTransition, &spec.source, span, message)
            .note(machine.label_span(spec, original), "it is first written here");
        found.push(match removal(states, span) {
            Some(edit) => warning.fix("Remove the duplicate", [edit]),
            None => warning,
        });
    }
}

/// Each transition that repeats another, with that other, in written order.
fn duplicates(states: &States) -> Vec<(usize, usize)> {
    let graph = &states.machine.graph;
    let mut numbers = FxHashMap::default();
    let number = |(label, term)| {
        *numbers.entry((term, Some(label) == states.machine.else_label)).or_insert(label)
    };
    let labels: Vec<u32> = (0..).zip(&graph.labels).map(number).collect();
    let own_index = states.moves().is_none().then(|| leaving(graph));
    let (mut duplicates, mut moves) = (Vec::new(), Vec::new());
    for state in states.all() {
        let indices = own_index
            .iter()
            .map(|index| &index[state])
            .chain(states.moves().map(|moves| moves.leaving(state)));
        moves.clear();
        moves.extend(indices.flatten().map(|&index| {
            let transition = graph.transitions[index as usize];
            ((labels[transition.label as usize], transition.to), index as usize)
        }));
        moves.sort_unstable();
        for same in moves.chunk_by(|one, other| one.0 == other.0) {
            duplicates.extend(same[1..].iter().map(|&(_, index)| (index, same[0].1)));
        }
    }
    duplicates.sort_unstable();
    duplicates
}

/// Removes a label, or its line if it is the only one. With several sources, others may need it.
fn removal(states: &States, label: Span) -> Option<TextEdit> {
    let (spec, tree) = (states.spec, states.spec.tree());
    let line = tree.line_at(spec.text(), label.start)?;
    let LineKind::Transition(transition) = line.kind else { return None };
    let labels: Vec<Span> = tree[transition.labels].iter().map(|label| label.span).collect();
    match (transition.sources.len(), labels.len()) {
        (1, 1) => spec.remove_statement(line.span),
        (1, _) => spec.remove_item(&labels, labels.binary_search(&label).ok()?),
        _ => None,
    }
}
