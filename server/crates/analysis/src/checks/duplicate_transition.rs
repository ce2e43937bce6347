//! Transitions with the source, label and target of an earlier one.

use nerode_syntax::ast::LineKind;
use nerode_syntax::{Span, TextEdit};
use rustc_hash::FxHashMap;

use super::states::summary;
use super::{Checked, Found, MOST_MARKS};
use crate::{Code, Failure, MachineAnalysis, Spec};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let (spec, Some(machine)) = (checked.spec, checked.machine()?) else { return Ok(()) };
    let duplicates = duplicates(&machine);
    let describe = |index: u32| {
        let transition = machine.walker.transition(index);
        let [from, to] = [transition.from, transition.to].map(|it| machine.written.quote(it));
        format!("from {from} to {to} on {}", spec.quote(machine.label_span(index)))
    };
    if duplicates.len() > MOST_MARKS {
        let (count, first) = (duplicates.len(), describe(duplicates[0].0));
        let rest = format!("repeats {count} transitions, such as the one {first}");
        found.push(summary(&machine, Code::DuplicateTransition, &rest));
        return Ok(());
    }
    for (repeat, original) in duplicates {
        let span = machine.label_span(repeat);
        let message = format!("the transition {} is already there", describe(repeat));
        let warning = spec
            .diagnostic(Code::DuplicateTransition, span, message)
            .note(machine.label_span(original), "it is first written here");
        found.push(warning.removal("duplicate", removal(spec, span)));
    }
    Ok(())
}

/// Each transition that repeats another, with that other, in written order.
fn duplicates(MachineAnalysis { written, walker, .. }: &MachineAnalysis) -> Vec<(u32, u32)> {
    // `a` and `"a"` are two labels with one term.
    let mut numbers = FxHashMap::default();
    let number =
        |(label, term)| *numbers.entry((term, Some(label) == written.else_label)).or_insert(label);
    let labels: Vec<u32> = (0..).zip(&written.graph.labels).map(number).collect();
    let (mut duplicates, mut row) = (Vec::new(), Vec::new());
    for state in written.states() {
        row.clear();
        row.extend(walker.leaving(state).iter().map(|&index| {
            let transition = written.graph.transitions[index as usize];
            ((labels[transition.label as usize], transition.to), index)
        }));
        row.sort_unstable();
        for same in row.chunk_by(|one, other| one.0 == other.0) {
            duplicates.extend(same[1..].iter().map(|&(_, index)| (index, same[0].1)));
        }
    }
    duplicates.sort_unstable();
    duplicates
}

/// Removes a label, or its line if it is the only one. With several sources, others may need it.
fn removal(spec: &Spec, label: Span) -> Option<TextEdit> {
    let tree = spec.tree();
    let line = tree.line_at(spec.text(), label.start)?;
    let LineKind::Transition(transition) = line.kind else { return None };
    let labels: Vec<Span> = tree[transition.labels].iter().map(|label| label.span).collect();
    match (transition.sources.len(), labels.len()) {
        (1, 1) => spec.remove_statement(line.span),
        (1, _) => spec.remove_item(&labels, labels.binary_search(&label).ok()?),
        _ => None,
    }
}
