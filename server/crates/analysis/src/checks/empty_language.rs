//! A definition with no words, unless it says so or takes that from another.

use nerode_automata::Term;

use super::{Found, Subject};
use crate::{Code, Diagnostic, Failure};

pub(super) fn check(subject: &Subject, found: &mut Found) -> Result<(), Failure> {
    let Some((_, definition, learned)) = &subject.definition else { return Ok(()) };
    let Some(language) = definition.language().filter(|_| learned.dfa.is_empty()) else {
        return Ok(());
    };
    let operands = subject.analysis.operands(language, subject.effort)?;
    let has_empty_operand = operands.learned.iter().any(|operand| operand.dfa.is_empty());
    if language.term == Term::NOTHING || has_empty_operand || definition.name_span.is_empty() {
        return Ok(());
    }
    let help = match &definition.machine {
        Some(machine) if machine.graph.accepting.is_empty() => "it has no `accept` line",
        Some(_) => "no word leads to an accepting state",
        None => "if that is the point, state it with `assert … == nothing`",
    };
    let (spec, span) = (subject.spec, definition.name_span);
    let message = format!("{} has no words", spec.quote(span));
    found.push(Diagnostic::new(Code::EmptyLanguage, &spec.source, span, message).help(help));
    Ok(())
}
