//! `[^close]` or `[Digit]`, which is one of those letters and not what has that name.

use nerode_notation::spell_name;
use nerode_syntax::Span;
use nerode_syntax::ast::ExprKind;

use super::{Found, expressions_in};
use crate::scope::Scope;
use crate::{Code, Diagnostic, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    for item in spec.items().filter(|&item| spec.languages(item).is_some()) {
        for class in expressions_in(spec, item, |expr| matches!(expr.kind, ExprKind::Class)) {
            if let Some(meant) = names_in_class(spec.scope_at(class.span.start), class.span) {
                let message = format!(
                    "{} is a class of single characters, though it spells a name",
                    spec.quote(class.span)
                );
                found.push(
                    Diagnostic::new(Code::ClassSpellsName, &spec.source, class.span, message)
                        .suggest(Some(&meant)),
                );
            }
        }
    }
}

/// What a class would mean if it held names, if it spells only events and definitions.
pub(crate) fn names_in_class(scope: Scope, class: Span) -> Option<String> {
    let inside = scope.spec.text()[class].strip_prefix('[')?.strip_suffix(']')?;
    let (is_negated, inside) =
        inside.strip_prefix('^').map_or((false, inside), |rest| (true, rest));
    let names = inside.split([',', '|', ' ']).filter(|name| !name.is_empty());
    let is_known = |name: &str| {
        name.chars().nth(1).is_some()
            && (scope.definition(name).is_some() || scope.symbol(name).is_some())
    };
    if !names.clone().all(is_known) {
        return None;
    }
    let names: Vec<_> = names.map(spell_name).collect();
    match (&names[..], is_negated) {
        ([], _) => None,
        ([only], false) => Some(only.to_string()),
        (_, false) => Some(format!("({})", names.join(" | "))),
        (_, true) => Some(format!("(. - {})", names.join(" - "))),
    }
}
