//! Finding expressions in the tree.

use nerode_analysis::Spec;
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, Line, LineKind, Statement, StatementKind};

/// The expressions that cover `span`, outermost first.
pub(crate) fn enclosing(spec: &Spec, span: Span) -> Vec<&Expr> {
    let tree = spec.tree();
    let Some(statement) = tree.statement_at(span.start) else { return Vec::new() };
    let covers = |expr: &&Expr| expr.span.covers(span);
    let outermost = roots(spec, statement, span).find(covers);
    std::iter::successors(outermost, |expr| tree.children(expr).find(covers)).collect()
}

/// The outermost expressions of a statement; of a machine, those on lines that touch `within`.
pub(crate) fn roots<'a>(
    spec: &'a Spec,
    statement: &'a Statement,
    within: Span,
) -> impl Iterator<Item = &'a Expr> {
    let tree = spec.tree();
    let (first, rest, lines): (Option<&Expr>, &[Expr], &[Line]) = match &statement.kind {
        StatementKind::Let(definition) => (Some(&definition.value), &[], &[]),
        StatementKind::Assert(assert) => (Some(&assert.left), &tree[assert.right], &[]),
        StatementKind::Machine(machine) => (None, &[], spec.lines(*machine)),
        _ => (None, &[], &[]),
    };
    let lines = &lines[lines.partition_point(|line| line.span.end < within.start)..];
    let lines = lines.iter().take_while(move |line| line.span.start <= within.end);
    let labels = lines.flat_map(|line| match line.kind {
        LineKind::Transition(transition) => &tree[transition.labels],
        _ => &[],
    });
    first.into_iter().chain(rest).chain(labels)
}
