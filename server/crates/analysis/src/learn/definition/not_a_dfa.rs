//! A `dfa` with two targets for one symbol, or with a label that is not single symbols.

use std::collections::BTreeSet;

use nerode_automata::{Conflict, Walker};
use nerode_formats::WrittenMachine;
use nerode_syntax::ast::{Expr, ExprKind, Line, LineKind};
use nerode_syntax::{Span, TextEdit};

use crate::{Code, Diagnostic, Errors, Spec};

/// Marking more labels than this in one machine helps nobody.
const MOST_WIDE_LABELS: usize = 20;

/// The errors of the `dfa` whose statement is at `span`.
pub(super) fn not_a_dfa(
    spec: &Spec,
    span: Span,
    machine: &WrittenMachine,
    walker: &Walker,
) -> Errors {
    let wide = walker.wide_labels().take(MOST_WIDE_LABELS);
    let wide = wide.map(|label| wide_label(spec, machine, label as usize));
    let conflicts = walker.conflicts().iter().map(|it| nondeterminism(spec, machine, it));
    let mut errors: Vec<Diagnostic> = wide.chain(conflicts).collect();
    errors.sort_by_key(|error| error.span);
    // Two transitions of one line with several sources are marked at the same label.
    errors.dedup_by_key(|error| error.span);
    let to_nfa = to_nfa(spec, span, machine, walker);
    errors.into_iter().map(|error| error.fix("Make it an `nfa`", to_nfa.clone())).collect()
}

fn nondeterminism(spec: &Spec, machine: &WrittenMachine, conflict: &Conflict) -> Diagnostic {
    let [first, second] =
        conflict.transitions.map(|index| machine.graph.transitions[index as usize]);
    let [first_span, span] = conflict.transitions.map(|index| spec.label_span(machine, index));
    let symbol = spec.scope_at(span.start).quote_symbol(&conflict.symbol);
    let [from, one, other] = [first.from, first.to, second.to].map(|state| machine.quote(state));
    let message = format!("on {symbol}, state {from} goes to both {one} and {other}");
    spec.diagnostic(Code::Nondeterministic, span, message)
        .note(first_span, format!("here it goes to {one}"))
        .help("a `dfa` has one target for each state and symbol; an `nfa` can have several")
}

fn wide_label(spec: &Spec, machine: &WrittenMachine, label: usize) -> Diagnostic {
    let (expr, term) = (&machine.label_exprs[label], &machine.graph.labels[label]);
    let label = spec.quote(expr.span);
    let message = format!("a label of a `dfa` reads one symbol, but {label} has other words");
    let error = spec
        .diagnostic(Code::NotSingleSymbols, expr.span, message)
        .help("an `nfa` can have any expression as a label");
    if let ExprKind::Complement(inner) = expr.kind {
        return error.suggest(Some(&format!(". - {}", &spec.text()[spec.tree[inner].span])));
    }
    match term.literal_word().filter(|word| (2..=20).contains(&word.len())) {
        Some(word) if spec.tree.comments_in(expr.span).is_empty() => {
            let speller = spec.speller_at(expr.span.start);
            let symbols: Vec<String> = word.iter().map(|symbol| speller.symbol(symbol)).collect();
            error.suggest(Some(&symbols.join(", ")))
        }
        _ => error,
    }
}

/// Changes the keyword, and spells out each `else`, which an `nfa` does not have.
fn to_nfa(spec: &Spec, span: Span, machine: &WrittenMachine, walker: &Walker) -> Vec<TextEdit> {
    let mut edits = vec![TextEdit::replace(spec.keyword_of(span), "nfa")];
    let Some((otherwise, block)) = machine.else_label.zip(machine.block) else { return edits };
    let rest_at = |state| {
        let label = |&index: &u32| machine.graph.transitions[index as usize].label;
        let labels: BTreeSet<u32> = walker.leaving(state).iter().map(label).collect();
        let others = labels.into_iter().filter(|&label| label != otherwise);
        everything_but(spec, others.map(|label| &machine.label_exprs[label as usize]))
    };
    for line in spec.lines(block) {
        let LineKind::Transition(transition) = line.kind else { continue };
        let labels = spec.tree[transition.labels].iter();
        let elses = labels.filter(|label| matches!(label.kind, ExprKind::Else));
        if elses.clone().next().is_none() {
            continue;
        }
        let sources = spec.tree[transition.sources].iter();
        let states = sources.filter_map(|name| machine.state_named(&name.text(spec.text())));
        let meanings: Vec<String> = states.map(rest_at).collect();
        if meanings.iter().all(|meaning| *meaning == meanings[0]) {
            edits.extend(elses.map(|label| TextEdit::replace(label.span, &meanings[0])));
        } else {
            edits.extend(split_by_source(spec, line, &meanings));
        }
    }
    edits
}

fn everything_but<'a>(spec: &Spec, labels: impl Iterator<Item = &'a Expr>) -> String {
    let operand = |label: &Expr| match label.kind {
        ExprKind::Union(_) | ExprKind::Chain { .. } => format!(" - ({})", &spec.text()[label.span]),
        _ => format!(" - {}", &spec.text()[label.span]),
    };
    format!(".{}", labels.map(operand).collect::<String>())
}

/// A line for each source of a transition, with its own meaning of `else`.
fn split_by_source(spec: &Spec, line: &Line, meanings: &[String]) -> Option<TextEdit> {
    let LineKind::Transition(transition) = line.kind else { return None };
    let text = |span: Span| &spec.text()[span];
    let comments = spec.tree.comments_in(line.span).iter().map(|&comment| text(comment).to_owned());
    let lines = spec.tree[transition.sources].iter().zip(meanings).map(|(source, meaning)| {
        let label =
            |label: &Expr| if let ExprKind::Else = label.kind { meaning } else { text(label.span) };
        let labels: Vec<&str> = spec.tree[transition.labels].iter().map(label).collect();
        format!("{} -> {}: {}", text(source.span), text(transition.target.span), labels.join(", "))
    });
    let all: Vec<String> = comments.chain(lines).collect();
    Some(TextEdit::replace(line.span, all.join(&spec.line_break_at(line.span.start))))
}
