//! Checks of the parser and the formatter.

use nerode_syntax::ast::{Expr, ExprKind, LineKind, StatementKind};
use nerode_syntax::{
    ColumnUnit, LineIndex, Span, TokenKind, Tree, apply_edits, format, parse, parse_expression,
    tokens,
};

use crate::{check_message, check_span};

/// Every node lies inside its parent, every gap in the tree has an error, and every fix applies.
pub fn check_parser(source: &str) {
    let tree = parse(source);
    let mut end = 0;
    for statement in tree.statements() {
        check_span(source, statement.span);
        assert!(end <= statement.span.start, "statements overlap");
        assert!(!statement.broken || !tree.errors().is_empty(), "broken without an error");
        end = statement.span.end;
        tree.documentation(source, statement);
        for expr in expressions(source, &tree, statement.kind) {
            let is_whole = check_expression(source, &tree, expr, statement.span);
            assert!(is_whole || statement.broken, "an error node in a sound statement");
        }
    }
    check_errors(source, &tree);

    let (tree, expr) = parse_expression(source);
    let is_whole = check_expression(source, &tree, expr, Span::from(0..source.len()));
    assert!(is_whole || !tree.errors().is_empty(), "an error node without an error");
    check_errors(source, &tree);
}

fn expressions(source: &str, tree: &Tree, statement: StatementKind) -> Vec<Expr> {
    match statement {
        StatementKind::Let(definition) => vec![definition.value],
        StatementKind::Assert(assertion) => [&[assertion.left], &tree[assertion.right]].concat(),
        StatementKind::Machine(machine) => {
            let labels = tree.lines(machine, source).iter().flat_map(|line| match line.kind {
                LineKind::Transition(transition) => &tree[transition.labels],
                _ => &[],
            });
            labels.copied().collect()
        }
        _ => Vec::new(),
    }
}

/// Returns whether the expression is free of error nodes.
fn check_expression(source: &str, tree: &Tree, expr: Expr, parent: Span) -> bool {
    check_span(source, expr.span);
    assert!(parent.covers(expr.span), "{expr:?} is outside {parent:?}");
    if let ExprKind::Regex { pattern, .. } = expr.kind {
        check_span(source, pattern);
    }
    let children = tree.children(&expr);
    let gaps = children.filter(|&&child| !check_expression(source, tree, child, expr.span));
    gaps.count() == 0 && !matches!(expr.kind, ExprKind::Error)
}

fn check_errors(source: &str, tree: &Tree) {
    let lines = LineIndex::new(source);
    for error in tree.errors().iter().chain(tree.warnings()) {
        check_span(source, error.span);
        check_message(&error.message);
        error.help.as_deref().map(check_message);
        let position = lines.line_column(error.span.end, ColumnUnit::Utf16);
        assert!(lines.offset(position, ColumnUnit::Utf16) <= error.span.end);
        for fix in &error.fixes {
            check_message(&fix.title);
            assert_ne!(apply_edits(source, &fix.edits), source, "a fix that changes nothing");
        }
    }
}

/// Formatting changes only layout, keeps the statements apart, and is idempotent.
pub fn check_formatter(source: &str) {
    let Ok(formatted) = format(source) else { return };
    assert_eq!(format(&formatted).as_ref(), Ok(&formatted));
    assert_eq!(content(source), content(&formatted));
    assert_eq!(shape(source), shape(&formatted));
}

fn content(source: &str) -> Vec<&str> {
    let is_layout = |kind| matches!(kind, TokenKind::LineEnd | TokenKind::Semicolon);
    let tokens = tokens(source).filter(|token| !is_layout(token.kind));
    tokens.map(|token| source[token.span].trim_end()).collect()
}

/// The tokens of each statement, and of each line of a machine.
fn shape(source: &str) -> Vec<Vec<&str>> {
    let tree = parse(source);
    let mut spans = Vec::new();
    for statement in tree.statements() {
        spans.push(statement.span);
        if let StatementKind::Machine(machine) = statement.kind {
            spans.extend(tree.lines(machine, source).iter().map(|line| line.span));
        }
    }
    spans.into_iter().map(|span| content(&source[span])).collect()
}
