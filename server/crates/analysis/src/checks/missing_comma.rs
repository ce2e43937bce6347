//! `accepts "a" "b"`, which is the one word `"ab"`.

use nerode_syntax::TextEdit;
use nerode_syntax::ast::{Expr, ExprKind};

use super::{Found, MOST_MARKS};
use crate::{Claim, Code, Item, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let is_string = |expr: &Expr| matches!(expr.kind, ExprKind::String);
    for (id, assertion) in spec.assertions() {
        if !assertion.claim.as_ref().is_ok_and(Claim::is_list) {
            continue;
        }
        let Some(statement) = spec.statement(Item::Assertion(id)) else { continue };
        let pairs = spec.sides(statement).skip(1).flat_map(|side| match side.kind {
            ExprKind::Concat(parts) => spec.tree[parts].windows(2),
            _ => [].windows(2),
        });
        for pair in pairs.filter(|pair| pair.iter().all(is_string)).take(MOST_MARKS) {
            let message = "these two strings are joined into one word";
            let warning = spec
                .diagnostic(Code::MissingComma, pair[0].span.to(pair[1].span), message)
                .help("put a comma between them, or write one string");
            found.push(
                warning.changing_fix("Add the comma", TextEdit::insert(pair[0].span.end, ",")),
            );
        }
    }
}
