//! `"close"` or `/clos./` for the event `close`, and `/.*/` for any events. They match only characters.

use nerode_automata::Term;
use nerode_notation::unescape;
use nerode_syntax::ast::{Expr, ExprKind, Function};
use rustc_hash::FxHashSet;

use super::Found;
use crate::resolve::Lowering;
use crate::{Code, Item, Language, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    for item in spec.items() {
        let scope = spec.scope_at(spec.span_of(item).start);
        if !scope.alphabet.has_events() || spec.languages(item).is_none() {
            continue;
        }
        let mut warn = |expr: &Expr, meant: &str| {
            // An operator or a name right beside it would bind to a part of the new text.
            let (before, after) =
                (&spec.text()[..expr.span.start as usize], &spec.text()[expr.span.end as usize..]);
            let is_apart = before.ends_with([' ', '('])
                && after.chars().next().is_none_or(|c| c.is_whitespace() || ",;)".contains(c));
            let meant = if is_apart { meant.into() } else { format!("({meant})") };
            let rest = "matches characters, and no event";
            let warning = spec.diagnostic_about(Code::CharactersForEvents, expr.span, rest);
            found.push(warning.suggest(Some(&meant)));
        };
        // A wrong word after `accepts` makes the assertion fail, and needs no warning.
        let claim =
            if let Item::Assertion(id) = item { spec[id].claim.as_ref().ok() } else { None };
        let examples_from = claim.filter(|it| it.is_by_example()).map(|it| it.left.span.end);
        let (mut literals, mut selectors, mut has_dot) = (Vec::new(), FxHashSet::default(), false);
        for expr in spec.find_expressions(item, |it| !matches!(it.kind, ExprKind::Name)) {
            match expr.kind {
                ExprKind::String | ExprKind::Regex { .. }
                    if examples_from.is_none_or(|from| expr.span.start < from) =>
                {
                    literals.push(expr);
                }
                ExprKind::Call { function: Function::Events, arguments } => {
                    selectors.extend(spec.tree[arguments].iter().map(|it| it.span));
                }
                ExprKind::Any => has_dot = true,
                _ => {}
            }
        }
        let is_over_events = std::cell::LazyCell::new(|| {
            let used = spec.uses(item).filter_map(|id| spec.original_language(id));
            spec.languages(item).into_iter().flatten().chain(used).any(Language::is_over_events)
        });
        for expr in literals {
            if let ExprKind::Regex { pattern, .. } = expr.kind {
                // An `alphabet` line that lists characters beside events means to mix them.
                let pattern = &spec.text()[pattern];
                if scope.alphabet.statement.is_some() || selectors.contains(&expr.span) {
                    continue;
                }
                if matches!(pattern, "." | ".*" | ".+") {
                    if *is_over_events {
                        warn(expr, pattern);
                    }
                } else if (has_dot || *is_over_events)
                    && Lowering::new(scope).events(expr) != Term::NOTHING
                {
                    warn(expr, &format!("@events({})", &spec.text()[expr.span]));
                }
            } else if let Some(events) = scope.events_spelled_by(&unescape(&spec.text()[expr.span]))
            {
                warn(expr, &events);
            }
        }
    }
}
