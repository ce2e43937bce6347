//! What lies around a cursor, for expanding a selection.

use nerode_analysis::Spec;
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, StatementKind};

/// Ever smaller spans around a cursor, from the whole text on. Each lies inside the one before.
pub fn selection_spans(spec: &Spec, offset: u32) -> Vec<Span> {
    let tree = spec.tree();
    let mut spans = vec![Span::from(0..spec.text().len())];
    if let Some(statement) = tree.statement_at(offset) {
        spans.push(statement.span);
        match statement.kind {
            StatementKind::Machine(machine) => {
                spans.push(machine.body);
                let lines = spec.lines(machine);
                let line = lines.get(lines.partition_point(|line| line.span.end < offset));
                spans.extend(line.map(|line| line.span));
            }
            StatementKind::Alphabet(items) => {
                spans.extend(tree[items].iter().map(|item| item.span))
            }
            StatementKind::Import(import) => spans.extend(import.path),
            _ => {}
        }
    }
    spans.extend(enclosing(spec, Span::at(offset)).iter().map(|expr| expr.span));
    spans.extend(spec.reference_at(offset).map(|reference| reference.span));
    let comment = tree.comments_in(Span::new(0, offset + 1)).last();
    spans.extend(comment);
    spans.retain(|span| span.touches(offset));
    spans.dedup_by(|inner, outer| inner == outer || !outer.covers(*inner));
    spans
}

/// The expressions that cover `span`, outermost first.
pub(crate) fn enclosing(spec: &Spec, span: Span) -> Vec<&Expr> {
    let covers = |expr: &&Expr| expr.span.covers(span);
    let statement = spec.tree().statement_at(span.start);
    let outermost = statement.and_then(|it| spec.outermost_expressions(it, span).find(covers));
    std::iter::successors(outermost, |expr| spec.tree().children(expr).find(covers)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    fn selected(text: &str) -> Vec<String> {
        let fixture = Fixture::new(text);
        let spans = selection_spans(fixture.spec(), fixture.offset());
        spans.iter().rev().map(|&span| fixture.spec().text()[span].into()).collect()
    }

    #[test]
    fn a_selection_grows_through_the_tree() {
        assert_eq!(
            selected("nfa M { s -> t: (a b$0b)* }\n"),
            [
                "bb",
                "a bb",
                "(a bb)",
                "(a bb)*",
                "s -> t: (a bb)*",
                "{ s -> t: (a bb)* }",
                "nfa M { s -> t: (a bb)* }",
                "nfa M { s -> t: (a bb)* }\n"
            ]
        );
        assert_eq!(selected("let A$0b = // c"), ["Ab", "let Ab =", "let Ab = // c"]);
    }
}
