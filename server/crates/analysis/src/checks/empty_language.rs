//! A definition with no words, unless the spec asserts that, or one that it uses has none.

use nerode_automata::Term;
use nerode_syntax::ast::Relation;

use super::{Checked, Found};
use crate::{Code, DefinitionId, Failure, Spec};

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
    let span = definition.name_span;
    found.push(checked.spec.diagnostic_about(Code::EmptyLanguage, span, "has no words").help(help));
    Ok(())
}

fn is_asserted_empty(spec: &Spec, id: DefinitionId) -> bool {
    let claims = spec.assertions.iter().flat_map(|assertion| &assertion.claim);
    claims.filter(|claim| claim.relation == Relation::Equal).any(|claim| {
        let sides = [&claim.left, &claim.right[0]];
        sides.iter().any(|side| side.lone_name() == Some(id))
            && sides.iter().any(|side| side.term == Term::NOTHING)
    })
}
