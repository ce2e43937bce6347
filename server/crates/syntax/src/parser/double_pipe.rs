//! `P || Q`: "or" in programming languages, and parallel composition in process algebras.

use nerode_notation::cite;

use super::Parser;
use super::ambiguity::ambiguous;
use crate::ast::{Expr, ExprKind, StatementKind};
use crate::{List, Span, TextEdit};

impl Parser<'_> {
    /// Reports the `||` at `doubled`, which stand between `operands` of a union.
    pub(super) fn report_double_pipes(&mut self, doubled: &[Span], operands: List<Expr>) {
        let mut error = ambiguous(doubled[0], "`||` could mean side by side, or a choice")
            .with_help("definitions run side by side in `@sync(P, Q)`; a choice is `P | Q`");
        let operands = &self.tree[operands];
        let whole = operands[0].span.to(operands[operands.len() - 1].span);
        let fits_sync = !self.errors_are_full()
            && doubled.len() == operands.len() - 1
            && self.tree.comments_in(whole).is_empty()
            && operands.iter().all(|operand| self.names_definition(operand));
        if fits_sync {
            let names: Vec<&str> = operands.iter().map(|it| &self.source[it.span]).collect();
            let call = format!("@sync({})", names.join(", "));
            let title = format!("Run them side by side: {}", cite(&call));
            error = error.with_edit(title, whole, call);
        }
        let unions = doubled.iter().map(|&pipes| TextEdit::replace(pipes, "|"));
        self.report(error.with_fix("Take the words of either: write `|` for union", unions));
    }

    /// `@sync` takes nothing else. The definitions of a lone expression are out of sight.
    fn names_definition(&self, operand: &Expr) -> bool {
        let mut defined = self.tree.statements.iter().flat_map(|statement| {
            let imported = match statement.kind {
                StatementKind::Import(import) => &self.tree[import.items],
                _ => &[],
            };
            imported.iter().map(|item| item.local_name()).chain(statement.name())
        });
        matches!(operand.kind, ExprKind::Name)
            && defined.any(|name| self.source[name.span] == self.source[operand.span])
    }
}
