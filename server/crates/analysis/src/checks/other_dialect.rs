//! Parts of a pattern that `regex-syntax` takes without complaint, and other engines read differently.

use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};
use regex_syntax::ast::AssertionKind::{WordBoundaryEndAngle, WordBoundaryStartAngle};
use regex_syntax::ast::{Ast, ClassAsciiKind, RepetitionKind, Visitor, visit};

use super::{Found, MOST_MARKS};
use crate::resolve::{Regex, within};
use crate::{Code, Spec};

/// A pattern without any of these is not worth parsing again.
const SIGNS: [&str; 7] = ["*+", "++", "?+", "}+", "\\<", "\\>", ":]"];

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let is_pattern = |expr: &Expr| matches!(expr.kind, ExprKind::Class | ExprKind::Regex { .. });
    for item in spec.items() {
        for expr in spec.find_expressions(item, is_pattern) {
            if SIGNS.iter().any(|sign| spec.text()[expr.span].contains(sign))
                && let Ok(regex) = Regex::of(&spec.source, expr)
                && let Ok(warnings) =
                    visit(&regex.ast, Search { spec, pattern: regex.span, warnings: Vec::new() })
            {
                found.extend(warnings);
            }
        }
    }
}

struct Search<'a> {
    spec: &'a Spec,
    pattern: Span,
    warnings: Found,
}

impl Visitor for Search<'_> {
    type Output = Found;
    type Err = std::convert::Infallible;

    fn finish(self) -> Result<Found, Self::Err> {
        Ok(self.warnings)
    }

    fn visit_pre(&mut self, ast: &Ast) -> Result<(), Self::Err> {
        let span = within(self.pattern, ast.span());
        let text = &self.spec.text()[span];
        let is_angle = |kind: &_| matches!(kind, WordBoundaryStartAngle | WordBoundaryEndAngle);
        let (reading, help, meant) = match ast {
            Ast::Repetition(outer)
                if outer.op.kind == RepetitionKind::OneOrMore
                    && matches!(*outer.ast, Ast::Repetition(_)) =>
            {
                (
                    "is repeated twice over, not possessively",
                    "drop the last `+` if giving text back does no harm, or put a group before it",
                    None,
                )
            }
            Ast::Assertion(look) if is_angle(&look.kind) => (
                "is an edge of a word, not a bracket",
                "a bracket needs no backslash; the edges are also `\\b{start}` and `\\b{end}`",
                Some(text[1..].to_owned()),
            ),
            Ast::ClassBracketed(_) if is_posix_name(text) => (
                "is a class of the characters in its name",
                "a named class stands inside another, as in `[[:alpha:]]`",
                Some(format!("[{text}]")),
            ),
            _ => return Ok(()),
        };
        if self.warnings.len() < MOST_MARKS {
            let warning = self.spec.diagnostic_about(Code::OtherDialect, span, reading);
            self.warnings.push(warning.suggest(meant.as_deref()).help(help));
        }
        Ok(())
    }
}

fn is_posix_name(class: &str) -> bool {
    let name = class.strip_prefix("[:").and_then(|rest| rest.strip_suffix(":]"));
    name.map(|name| name.trim_start_matches('^')).and_then(ClassAsciiKind::from_name).is_some()
}
