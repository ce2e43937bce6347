//! Edits that keep every language and every comment.
//!
//! Each is one file and one line of [`RULES`]. The file starts with an example, which is a test.

mod add_dead_state;
mod extract;
mod keep_witness;
mod merge_states;
#[cfg(test)]
mod minimal_form;
mod minimize;
#[cfg(test)]
mod properties;
mod remove_unreachable;
#[cfg(test)]
mod tests;
mod to_expression;

use nerode_analysis::layout::replace_lines;
use nerode_analysis::{
    Analysis, DefinitionId, Effort, Failure, Item, MachineAnalysis, Quotient, Spec,
};
use nerode_syntax::ast::Statement;
use nerode_syntax::{Span, TextEdit};

use crate::failure_message;

/// In the order of the menu.
const RULES: &[Rule] = &[
    merge_states::RULE,
    remove_unreachable::RULE,
    minimize::RULE,
    add_dead_state::RULE,
    to_expression::RULE,
    keep_witness::EXPECTED,
    keep_witness::ACTUAL,
    extract::RULE,
];

/// An entry for the menu of code actions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refactoring {
    /// What [`refactoring_edits`] knows it by.
    pub id: &'static str,
    /// Its kind, such as `refactor.rewrite.minimize`.
    pub kind: &'static str,
    /// What the menu shows.
    pub title: String,
}

/// The refactorings for a selection, without their edits. One that needs more than `effort` to be
/// sure of is left out.
pub fn refactorings(analysis: &Analysis, selection: Span, effort: &Effort) -> Vec<Refactoring> {
    let context = Context { analysis, selection, effort };
    let offer = |rule: &Rule| {
        let Offer { title, .. } = (rule.offer)(context)?;
        Some(Refactoring { id: rule.id, kind: rule.kind, title })
    };
    RULES.iter().filter_map(offer).collect()
}

/// The edits of a refactoring that was offered for this selection, or why there are none.
pub fn refactoring_edits(
    analysis: &Analysis,
    id: &str,
    selection: Span,
    effort: &Effort,
) -> Result<Vec<TextEdit>, String> {
    let rule = RULES.iter().find(|rule| rule.id == id);
    let offer = rule.and_then(|rule| (rule.offer)(Context { analysis, selection, effort }));
    let offer = offer.ok_or("this action does not apply here any more")?;
    (offer.edits)().map_err(|Refusal(reason)| reason)
}

struct Rule {
    id: &'static str,
    kind: &'static str,
    /// It runs whenever the cursor moves, so it leaves all that it can to [`Offer::edits`].
    offer: for<'a> fn(Context<'a>) -> Option<Offer<'a>>,
}

struct Offer<'a> {
    title: String,
    edits: Box<dyn FnOnce() -> Edits + 'a>,
}

type Edits = Result<Vec<TextEdit>, Refusal>;

/// Why a refactoring that was offered has no edits after all.
struct Refusal(String);

#[derive(Clone, Copy)]
struct Context<'a> {
    analysis: &'a Analysis,
    selection: Span,
    effort: &'a Effort,
}

impl<'a> Offer<'a> {
    fn new(title: impl Into<String>, edits: impl FnOnce() -> Edits + 'a) -> Option<Self> {
        Some(Offer { title: title.into(), edits: Box::new(edits) })
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Refusal(failure_message(&failure))
    }
}

impl<'a> Context<'a> {
    fn spec(self) -> &'a Spec {
        self.analysis.spec()
    }

    /// The `let`, `dfa` or `nfa` where the selection starts.
    fn definition(self) -> Option<(DefinitionId, &'a Statement)> {
        let item = self.spec().item_at(self.selection.start)?;
        let Item::Definition(id) = item else { return None };
        Some((id, self.spec().statement(item).filter(|it| it.name().is_some())?))
    }

    /// The machine there, if it has no errors.
    fn machine(self) -> Option<MachineAnalysis<'a>> {
        self.analysis.machine(self.definition()?.0, self.effort).ok()?
    }

    /// The machine there, if it is deterministic.
    fn deterministic_machine(self) -> Option<(MachineAnalysis<'a>, Quotient)> {
        let machine = self.machine()?;
        let quotient = machine.quotient(self.effort).ok()??;
        Some((machine, quotient))
    }

    /// The edit that gives a definition this text.
    fn replace(self, id: DefinitionId, statement: &str) -> Vec<TextEdit> {
        vec![replace_lines(self.spec().text(), self.spec()[id].span, statement)]
    }
}
