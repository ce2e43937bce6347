//! The lines that can be folded away.

use nerode_analysis::Spec;
use nerode_analysis::layout::indent_before;
use nerode_syntax::Span;
use nerode_syntax::ast::StatementKind;

/// What a fold holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoldKind {
    /// One statement. A closing bracket on a line of its own stays in sight.
    Statement,
    /// Comment lines in a row.
    Comments,
    /// Imports in a row.
    Imports,
}

/// Two or more lines, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fold {
    /// The line that stays in sight.
    pub first: u32,
    /// The last line that is hidden.
    pub last: u32,
    /// What it holds.
    pub kind: FoldKind,
}

/// The folds of a file, by first line.
pub fn folds(spec: &Spec) -> Vec<Fold> {
    let (text, tree, lines) = (spec.text(), spec.tree(), spec.source().lines());
    let fold = |span: Span, kind| Fold {
        first: lines.line_of(span.start),
        last: lines.line_of(span.end),
        kind,
    };
    let statements = tree.statements().iter().map(|statement| match statement.kind {
        StatementKind::Import(_) => fold(statement.span, FoldKind::Imports),
        _ => {
            let whole = fold(statement.span, FoldKind::Statement);
            let closes_alone = text[statement.span].ends_with(['}', ')'])
                && indent_before(text, statement.span.end - 1).is_some();
            Fold { last: whole.last.saturating_sub(u32::from(closes_alone)), ..whole }
        }
    });
    let alone = tree.comments().iter().filter(|it| indent_before(text, it.start).is_some());
    let comments = alone.map(|&comment| fold(comment, FoldKind::Comments));
    let mut folds: Vec<Fold> = statements.chain(comments).collect();
    folds.dedup_by(|next, run| {
        let joins = run.kind != FoldKind::Statement && next.kind == run.kind;
        let joins = joins && next.first <= run.last + 1;
        run.last = if joins { next.last } else { run.last };
        joins
    });
    folds.retain(|fold| fold.first < fold.last);
    folds.sort_by_key(|fold| fold.first);
    folds
}

#[cfg(test)]
mod tests {
    use super::FoldKind::*;
    use super::*;
    use crate::fixture::Fixture;

    #[test]
    fn statements_and_runs_of_comments_and_imports_fold() {
        let text = "import A from \"a\"\nimport B from \"b\"\n// one\n// two\ndfa M {\n  start s // no\n  // no\n}\nlet C = A\n  | B\nnfa Open {\n  start s";
        let found = folds(Fixture::new(text).spec());
        assert_eq!(
            found.iter().map(|fold| (fold.first, fold.last, fold.kind)).collect::<Vec<_>>(),
            [
                (0, 1, Imports),
                (2, 3, Comments),
                (4, 6, Statement),
                (8, 9, Statement),
                (10, 11, Statement)
            ]
        );
    }
}
