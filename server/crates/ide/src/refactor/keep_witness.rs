//! Keeps the witness of a failed assertion as an assertion of its own: either what the left side
//! should do with it, which fails until that is mended, or what it does now.
//!
//! ```text
//! let Old = "a"* "b"?
//! let New = "a"*
//! assert$0 New == Old // the same tokens
//! ```
//! becomes
//! ```text
//! let Old = "a"* "b"?
//! let New = "a"*
//! assert New == Old // the same tokens
//! assert New accepts "b"
//! ```

use nerode_analysis::layout::{Layout, insert_after};
use nerode_analysis::{DefinitionId, Item, Verdict};
use nerode_notation::cite_source;

use super::{Context, Offer, Rule};

const KIND: &str = "refactor.rewrite.keepWitness";
pub(super) const EXPECTED: Rule =
    Rule { id: "keep-witness", kind: KIND, offer: |context| offer(context, Stance::Expected) };
pub(super) const ACTUAL: Rule =
    Rule { id: "pin-witness", kind: KIND, offer: |context| offer(context, Stance::Actual) };

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    Expected,
    Actual,
}

fn offer(context: Context<'_>, stance: Stance) -> Option<Offer<'_>> {
    let (spec, text) = (context.spec(), context.spec().text());
    let item @ Item::Assertion(id) = spec.item_at(context.selection.start)? else { return None };
    let Verdict::Fails(witness) = context.analysis.verdict(id, context.effort).ok()? else {
        return None;
    };
    let (claim, span) = (spec[id].claim.as_ref().ok()?, spec[id].span);
    let word = spec.speller_at(span.start).word(&witness.word);
    let accepts = witness.in_left == (stance == Stance::Actual);

    // Repeating or contradicting a word that the assertion lists would add nothing.
    let is_listed = text[claim.right[witness.right].span] == word;
    // Nor may the new assertion be vacuous.
    let left = context.analysis.learn_language(&claim.left, context.effort).ok()?;
    let is_outside =
        |id: DefinitionId| !witness.word.iter().all(|it| spec[id].alphabet.symbols.contains(it));
    if is_listed || !accepts && (left.dfa.is_empty() || claim.left.uses().any(is_outside)) {
        return None;
    }
    let relation = if accepts { "accepts" } else { "rejects" };
    let new = format!("assert {} {relation} {word}", &text[claim.left.span]);
    let below = spec.assertions().skip(id.0 as usize + 1);
    if below.take(8).any(|(_, other)| text[other.span] == new) {
        return None;
    }
    let title = match stance {
        Stance::Expected => format!("Keep the witness as an assertion: {}", cite_source(&new)),
        Stance::Actual => format!("Assert what holds now: {}", cite_source(&new)),
    };
    Offer::new(title, move || {
        let line_break = Layout::of(spec, spec.statement(item)).outer_break;
        Ok(vec![insert_after(text, span.end, &line_break, &[new])])
    })
}
