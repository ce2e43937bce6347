//! Gives the selected expression a name, above the statement that holds it.
//!
//! ```text
//! // A decimal number.
//! let Number = [0-9]+ $0"." [0-9]+$0
//! ```
//! becomes
//! ```text
//! let Part = "." [0-9]+
//! // A decimal number.
//! let Number = [0-9]+ Part
//! ```

use nerode_analysis::Spec;
use nerode_analysis::layout::{Layout, indent_before};
use nerode_automata::Symbol;
use nerode_notation::is_name_char;
use nerode_syntax::ast::{Expr, ExprKind, Function};
use nerode_syntax::{List, Span, TextEdit, is_line_end};

use super::{Context, Offer, Rule};
use crate::selection::enclosing;

pub(super) const RULE: Rule = Rule { id: "extract", kind: "refactor.extract", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (spec, text) = (context.spec(), context.spec().text());
    let expr = selected(spec, context.selection)?;
    let statement = spec.tree().statement_at(expr.span.start).filter(|it| !it.broken)?;
    let language = spec.language_of(&expr).ok()?;
    Offer::new("Extract as a `let`", move || {
        // A part can pass a limit that the whole does not.
        context.analysis.learn_language(&language, context.effort)?;
        let name = unused_name(spec);
        let source = &text[expr.span];
        let value = match expr.kind {
            // Only parentheses carry every expression over a line end.
            ExprKind::Group(_) if source.contains(is_line_end) => source.into(),
            _ if source.contains(is_line_end) => format!("({source})"),
            ExprKind::Group(inner) => text[spec.tree()[inner].span].to_owned(),
            _ => source.into(),
        };
        let comments = spec.tree().comments_above(text, statement.span.start);
        let top = comments.first().unwrap_or(&statement.span).start;
        let separator = match indent_before(text, top) {
            Some(_) => Layout::of(spec, Some(statement)).outer_break,
            None => "; ".into(),
        };
        Ok(vec![
            TextEdit::insert(top, format!("let {name} = {value}{separator}")),
            TextEdit::replace(expr.span, set_apart(text, expr.span, &name)),
        ])
    })
}

/// The expression, or the run of operands, that is selected with any blanks around it.
fn selected(spec: &Spec, selection: Span) -> Option<Expr> {
    let source = spec.text().get(selection.range()).filter(|source| !source.trim().is_empty())?;
    let start = selection.end - source.trim_start().len() as u32;
    let span = Span::new(start, start + source.trim().len() as u32);
    let path = enclosing(spec, span);
    let run = |operands: List<Expr>| {
        let first = spec.tree()[operands].iter().position(|it| it.span.start == span.start)?;
        let last = spec.tree()[operands].iter().position(|it| it.span.end == span.end)?;
        Some(operands.slice(first..last + 1))
    };
    let kind = match path[..] {
        [.., Expr { kind: ExprKind::Call { function: Function::Events, .. }, .. }, _] => {
            return None;
        }
        [.., Expr { kind: ExprKind::Name | ExprKind::Else, .. }] => return None,
        [.., whole] if whole.span == span => whole.kind,
        [.., &Expr { kind: ExprKind::Concat(operands), .. }] => ExprKind::Concat(run(operands)?),
        [.., &Expr { kind: ExprKind::Union(operands), .. }] => ExprKind::Union(run(operands)?),
        _ => return None,
    };
    Some(Expr { span, kind })
}

/// A name that the text does not have, and that is no imported event.
fn unused_name(spec: &Spec) -> String {
    let is_taken = |name: &String| {
        let (statements, symbol) = (spec.tree().statements(), Symbol::named(name));
        spec.text().split(|character| !is_name_char(character)).any(|word| word == name)
            || statements.iter().any(|it| spec.alphabet_at(it.span.start).symbols.contains(&symbol))
    };
    let mut names = (1..).map(|at| if at == 1 { "Part".into() } else { format!("Part{at}") });
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// `name` for `span`, such that it neither joins a neighbour nor reads as `a+b`, `a-z` or `a..z`.
fn set_apart(text: &str, span: Span, name: &str) -> String {
    let (before, after) = (&text[..span.start as usize], &text[span.end as usize..]);
    let is_tight =
        |rest: &str| rest.starts_with(|it| is_name_char(it) || matches!(it, '\'' | '∅' | '.'));
    let gap = |is_needed| if is_needed { " " } else { "" };
    let is_tight_left =
        before.ends_with(|it| is_name_char(it) || matches!(it, '+' | '-' | '.' | '/' | '\''));
    match after.strip_prefix(['+', '-', '.']) {
        Some(rest) if is_tight(rest) => format!("({name})"),
        _ => format!("{}{name}{}", gap(is_tight_left), gap(is_tight(after))),
    }
}
