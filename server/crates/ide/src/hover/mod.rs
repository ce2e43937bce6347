//! What the learned DFA says about the thing under the cursor.

mod assertion;
mod definition;
mod expression;
mod state;
#[cfg(test)]
mod tests;

use nerode_analysis::{Analysis, Code, Effort, Failure, Item, Referent, Spec};
use nerode_automata::{Budget, Dfa, Limits, Monitor, Symbol, WordCount};
use nerode_notation::Speller;
use nerode_notation::markdown::{code, prose};
use nerode_syntax::Span;

/// The steps that one hover may spend on searches that it can do without.
const SPARE_WORK: u64 = 300_000;

/// A tooltip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    /// What it is about.
    pub span: Span,
    /// Its text.
    pub markdown: String,
}

/// The hover for a definition, a state, an expression or an assertion. What needs more than
/// `effort` is shown as still being learned.
pub fn hover(analysis: &Analysis, offset: u32, effort: &Effort) -> Option<Hover> {
    let spec = analysis.spec();
    let expression = expression::expression_at(spec, offset);
    // A cursor just past a name is on what follows it, if that is an operator.
    let reference = spec.reference_at(offset).filter(|reference| {
        offset < reference.span.end || expression.is_none_or(|it| it.span == reference.span)
    });
    let (span, markdown) = match (reference.map(|it| (it.span, it.referent)), expression) {
        (Some((span, Referent::Definition(id) | Referent::AliasedImport(id))), _) => {
            (span, definition::describe(analysis, id, effort))
        }
        (Some((span, Referent::State(id, state))), _) => {
            (span, state::describe(analysis, id, state, effort))
        }
        (_, Some(expr)) => (expr.span, expression::describe(analysis, expr, effort)?),
        (_, None) => match spec.item_at(offset)? {
            Item::Assertion(id) => (spec[id].span, assertion::describe(analysis, id, effort)),
            Item::Definition(id) => {
                let head = Span::new(spec[id].span.start, spec[id].name_span.end);
                let is_on_head =
                    head.touches(offset) && spec.statement(Item::Definition(id))?.name().is_some();
                is_on_head.then(|| (head, definition::describe(analysis, id, effort)))?
            }
        },
    };
    Some(Hover { span, markdown })
}

/// Why there is nothing to show, and where to look if that is on another line than `span`.
fn failure(spec: &Spec, span: Span, failure: &Failure) -> String {
    let Failure::Errors(errors) = failure else { return "Still being learned…".into() };
    let error = &errors[0];
    let line = error.source.lines().line_of(error.span.start);
    let place = if !std::sync::Arc::ptr_eq(&error.source, spec.source()) {
        format!(" in {}", code(error.source.file_name()))
    } else if line != spec.source().lines().line_of(span.start) {
        format!(" on line {}", line + 1)
    } else {
        String::new()
    };
    let cause = if error.code == Code::Limit { "Too large" } else { "Error" };
    format!("{cause}{place}: {}", prose(&error.message))
}

fn word(speller: &Speller, word: &[Symbol]) -> String {
    let note = if word.is_empty() { " (the empty word)" } else { "" };
    format!("{}{note}", code(&speller.short_word(word)))
}

fn shortest_rejected(speller: &Speller, dfa: &Dfa) -> String {
    match dfa.shortest_rejected() {
        Some(rejected) => format!("Shortest rejected: {}", word(speller, &rejected)),
        None => "Accepts every word".into(),
    }
}

fn size(dfa: &Dfa) -> String {
    match dfa.word_count() {
        WordCount::Exactly(0) => "Empty: accepts no word".into(),
        WordCount::Exactly(1) => "Finite: 1 word".into(),
        WordCount::Exactly(count) => format!("Finite: {} words", grouped(count)),
        WordCount::BeyondCounting => "Finite: more than 10³⁸ words".into(),
        WordCount::Infinite => "Infinitely many words".into(),
    }
}

/// A number with commas between its thousands.
fn grouped(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn spare_budget() -> Budget {
    Budget::new(Limits { work: SPARE_WORK, ..Limits::default() }, Monitor::default())
}
