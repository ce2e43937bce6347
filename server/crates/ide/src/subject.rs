//! Which definition a request is about, and why there may be no answer.

use nerode_analysis::{DefinitionId, Failure, Item, Referent, Spec};
use nerode_syntax::Span;

/// What a cursor is about: the item on its line or below its comment, or else the definition
/// whose name it is on.
pub fn subject_at(spec: &Spec, offset: u32) -> Option<Item> {
    let holder = spec.item_at(offset).or_else(|| item_beside(spec, offset));
    match (holder, spec.reference_at(offset).map(|reference| reference.referent)) {
        (None, Some(Referent::Definition(id))) => Some(Item::Definition(id)),
        _ => holder,
    }
}

/// The item that ends on the cursor's line, or starts on it, or below its comment.
fn item_beside(spec: &Spec, offset: u32) -> Option<Item> {
    let (statements, lines) = (spec.tree().statements(), spec.source().lines());
    let line = lines.line_span(lines.line_of(offset));
    let next = statements.get(statements.partition_point(|it| it.span.end < line.start))?;
    let comments = spec.tree().comments_above(spec.text(), next.span.start);
    let Span { start, .. } = comments.first().copied().unwrap_or(next.span);
    spec.item_at(next.span.start).filter(|_| start <= line.end)
}

/// The definition to show for an item: itself, or the first machine that an assertion names, or
/// else the first definition that it names.
pub fn definition_of(spec: &Spec, item: Item) -> Option<DefinitionId> {
    match item {
        Item::Definition(id) => Some(id),
        Item::Assertion(_) => spec.uses(item).min_by_key(|&id| !is_machine(spec, id)),
    }
}

/// Whether a definition is a machine, in whichever file it is written.
pub(crate) fn is_machine(spec: &Spec, id: DefinitionId) -> bool {
    let (spec, id) = spec.origin(id);
    spec[id].machine.is_some()
}

/// One line for a user, with code in backticks.
pub fn failure_message(failure: &Failure) -> String {
    match failure {
        Failure::Errors(errors) => errors[0].message.clone(),
        Failure::Deferred => "still being learned".into(),
        Failure::Cancelled => "cancelled".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    fn shown(text: &str) -> Option<String> {
        let fixture = Fixture::new(text);
        let id = definition_of(fixture.spec(), subject_at(fixture.spec(), fixture.offset())?)?;
        Some(fixture.spec()[id].name.to_string())
    }

    #[test]
    fn a_definition_reaches_from_its_comment_to_the_end_of_its_line() {
        assert_eq!(shown("let A = .\n// Abo$0ut B.\nlet B = A").unwrap(), "B");
        assert_eq!(shown("let A = . // no$0te\nlet B = A").unwrap(), "A");
        assert_eq!(shown("let A = .\nlet B = $0A").unwrap(), "B");
        assert_eq!(shown("let A = .\n$0\nlet B = A"), None);
    }

    #[test]
    fn an_assertion_shows_its_machine() {
        assert_eq!(shown("let A = .\ndfa M { start s }\n$0assert A == M").unwrap(), "M");
        assert_eq!(shown("$0assert . == ."), None);
    }
}
