//! `~a` in a sequence or repetition, where it also matches the empty word and all longer ones.

use nerode_notation::cite_source;
use nerode_syntax::Tree;
use nerode_syntax::ast::{Expr, ExprKind};

use super::{Checked, Found, MOST_MARKS};
use crate::{Code, Failure};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let (spec, tree) = (checked.spec, checked.spec.tree());
    let complement_in = |part: &Expr| {
        let inner = without_parentheses(tree, part);
        let ExprKind::Complement(operand) = inner.kind else { return None };
        let (operand, is_in_parentheses) = (&tree[operand], inner.span != part.span);
        may_be_symbols(tree, operand).then_some((inner.span, operand, is_in_parentheses))
    };
    let parents = spec.find_expressions(checked.item, |expr| {
        matches!(expr.kind, ExprKind::Concat(_) | ExprKind::Repeat { .. })
            && tree.children(expr).any(|part| complement_in(part).is_some())
    });
    let parts = parents.into_iter().flat_map(|parent| tree.children(parent));
    for (span, operand, is_in_parentheses) in parts.filter_map(complement_in).take(MOST_MARKS) {
        let language = spec.language_of(operand).map_err(Failure::Errors)?;
        let dfa = &checked.analysis.learn_side(&language, checked.effort)?.dfa;
        if dfa.single_symbols().is_some_and(|symbols| !symbols.is_empty()) {
            let difference = format!(". - {}", &spec.text()[operand.span]);
            let meant = if is_in_parentheses { difference } else { format!("({difference})") };
            let rest = "also matches the empty word and all longer words";
            let warning = spec.diagnostic_about(Code::ComplementOfSymbols, span, rest);
            let help = format!("for one other symbol, write {}", cite_source(&meant));
            found.push(warning.help(help).rewrite(span, &meant));
        }
    }
    Ok(())
}

fn without_parentheses(tree: &Tree, expr: &Expr) -> Expr {
    let ExprKind::Group(inner) = expr.kind else { return *expr };
    without_parentheses(tree, &tree[inner])
}

/// Only for speed: the other forms are seldom single symbols, and may be costly to learn.
fn may_be_symbols(tree: &Tree, expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Concat(_) | ExprKind::Repeat { .. } | ExprKind::Complement(_) => false,
        ExprKind::Group(_) | ExprKind::Union(_) => {
            tree.children(expr).all(|part| may_be_symbols(tree, part))
        }
        _ => true,
    }
}
