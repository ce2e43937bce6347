//! `[^close]` or `[Digit]`, which is one of those letters and not what has that name.

use nerode_syntax::ast::ExprKind;

use super::Found;
use crate::{Code, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    for item in spec.items().filter(|&item| spec.languages(item).is_some()) {
        for class in spec.find_expressions(item, |expr| matches!(expr.kind, ExprKind::Class)) {
            if let Some(meant) = spec.scope_at(class.span.start).names_in_class(class.span) {
                let rest = "is a class of single characters, though it spells a name";
                let warning = spec.diagnostic_about(Code::ClassSpellsName, class.span, rest);
                found.push(warning.suggest(Some(&meant)));
            }
        }
    }
}
