//! A definition with no words, unless the spec says so or it takes that from another.

use nerode_automata::Term;
use nerode_syntax::ast::Relation;

use super::{Checked, Found};
use crate::{Code, DefinitionId, Failure, Language, Spec};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let Some(id) = checked.definition() else { return Ok(()) };
    let (definition, learned) = (&checked.spec[id], checked.analysis.learn(id, checked.effort)?);
    let Some(language) = definition.language().filter(|_| learned.dfa.is_empty()) else {
        return Ok(());
    };
    let operands = checked.analysis.environment(language, checked.effort)?;
    let has_empty_operand = operands.learned.iter().any(|operand| operand.dfa.is_empty());
    if language.term == Term::NOTHING
        || has_empty_operand
        || is_asserted_empty(checked.spec, id)
        || definition.name_span.is_empty()
    {
        return Ok(());
    }
    let help = match &definition.machine {
        Some(machine) if machine.graph.accepting.is_empty() => "it has no `accept` line",
        Some(_) => "no word leads to an accepting state",
        None => "if that is the point, state it with `assert … == nothing`",
    };
    let (spec, span) = (checked.spec, definition.name_span);
    let message = format!("{} has no words", spec.quote(span));
    found.push(spec.diagnostic(Code::EmptyLanguage, span, message).help(help));
    Ok(())
}

fn is_asserted_empty(spec: &Spec, id: DefinitionId) -> bool {
    let is_it = |side: &Language| matches!(side.term, Term::Operand(_)) && side.operands[0].0 == id;
    let claims = spec.assertions.iter().flat_map(|assertion| &assertion.claim);
    claims.filter(|claim| claim.relation == Relation::Equal).any(|claim| {
        let sides = [&claim.left, &claim.right[0]];
        sides.into_iter().any(is_it) && sides.iter().any(|side| side.term == Term::NOTHING)
    })
}
