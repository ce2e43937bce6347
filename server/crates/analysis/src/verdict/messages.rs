//! An assertion that fails, or that holds for an empty reason.

use nerode_automata::{Symbol, Term, Word};
use nerode_formats::Reader;
use nerode_notation::{cite, cite_source};
use nerode_syntax::Span;
use nerode_syntax::ast::{Relation, StatementKind};

use super::Fault;
use super::as_meant::Slip;
use crate::{
    Analysis, AssertionId, Claim, Code, Diagnostic, Effort, Failure, Item, Language, Spec, Witness,
    checks,
};

/// A long list that fails all along has one cause.
const MOST_FAULTS: usize = 20;

impl Analysis {
    /// The errors and warnings of an assertion that has a meaning.
    pub(crate) fn assertion_findings(
        &self,
        id: AssertionId,
        effort: &Effort,
    ) -> Result<Vec<Diagnostic>, Failure> {
        let faults = self.faults(id, effort)?;
        // The error for a slip says more than the warning about a narrow wildcard would.
        let has_slip = matches!(faults[..], [Fault::FailsAsMeant(..)]);
        let is_wanted = |code| !has_slip || code != Code::NarrowWildcard;
        let warnings = checks::with_learning(self, Item::Assertion(id), is_wanted, effort)?;
        Ok([errors(self, id, faults, effort)?, warnings].concat())
    }
}

fn errors(
    analysis: &Analysis,
    id: AssertionId,
    faults: Vec<Fault>,
    effort: &Effort,
) -> Result<Vec<Diagnostic>, Failure> {
    let spec = analysis.spec();
    let Ok(claim) = &spec[id].claim else { return Ok(Vec::new()) };
    let vacuous = |side: &Language, reason: String| {
        spec.diagnostic(
            Code::VacuousAssertion,
            side.span,
            format!("the assertion checks nothing: {reason}"),
        )
    };
    let empty = |side: &Language| {
        vacuous(side, format!("{} has no words", spec.quote(side.span)))
            .help("to say that it is empty, write `== nothing`")
    };
    let describe = |fault| match fault {
        Fault::Fails(witness) => failed(analysis, claim, witness, effort),
        Fault::FailsAsMeant(slip, word) => Ok(failed_as_meant(spec, claim, slip, word)),
        Fault::EmptyLeft => Ok(with_emptiness_fix(spec, id, empty(&claim.left))),
        Fault::EmptyRight(index) => Ok(empty(&claim.right[index])),
        Fault::NeedsCharacters(index) => {
            let side = &claim.right[index];
            let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
            Ok(vacuous(
                side,
                format!("{left} is over named events, and {right} needs other characters"),
            )
            .help("a string is one symbol for each character; write an event as its name"))
        }
    };
    faults.into_iter().take(MOST_FAULTS).map(describe).collect()
}

/// Offers `A == nothing` for an assertion whose left side is empty.
fn with_emptiness_fix(spec: &Spec, id: AssertionId, error: Diagnostic) -> Diagnostic {
    let kind = spec.statement(Item::Assertion(id)).map(|statement| statement.kind);
    let Some(StatementKind::Assert(assert)) = kind else { return error };
    match assert.relation.map(|(_, relation)| Span::new(relation.start, spec[id].span.end)) {
        Some(claim) if spec.tree.comments_in(claim).is_empty() => {
            error.rewrite(claim, "== nothing")
        }
        _ => error,
    }
}

/// The events that a string spells, as in `"open close"`.
fn events_meant(spec: &Spec, side: &Language) -> Option<String> {
    let Term::Text(text) = &side.term else { return None };
    spec.scope_at(side.span.start).events_spelled_by(text)
}

fn failed(
    analysis: &Analysis,
    claim: &Claim,
    witness: Witness,
    effort: &Effort,
) -> Result<Diagnostic, Failure> {
    let (spec, side) = (analysis.spec(), &claim.right[witness.right]);
    let word = spec.scope_at(side.span.start).quote_word(&witness.word);
    let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
    let (span, message) = match claim.relation {
        Relation::Accepts | Relation::Rejects => {
            let verb = if witness.in_left { "accepts" } else { "rejects" };
            let origin = if side.term.literal_word().is_some() {
                String::new()
            } else {
                format!(", a word of {right}")
            };
            (side.span, format!("{left} {verb} {word}{origin}"))
        }
        Relation::Equal | Relation::Subset => {
            let (has, lacks) = if witness.in_left { (left, right) } else { (right, left) };
            (claim.left.span.to(side.span), format!("{word} is in {has} but not in {lacks}"))
        }
    };
    let mut error =
        spec.diagnostic(Code::AssertionFailed, span, format!("assertion failed: {message}"));
    if claim.relation == Relation::Accepts {
        error = error.suggest(events_meant(spec, side).as_deref());
    }
    for side in [&claim.left, side] {
        error = with_path_note(error, analysis, side, &witness.word, effort)?;
    }
    Ok(Diagnostic { witness: Some(witness.word), ..error })
}

fn failed_as_meant(spec: &Spec, claim: &Claim, slip: Slip, word: Word) -> Diagnostic {
    let (kind, condition, remedy) = match &slip {
        Slip::NarrowWildcard(source, name) => (
            Code::NarrowWildcard,
            format!(
                "the wildcards in {} range over the alphabet here",
                cite(&source.text()[*name])
            ),
            "they were written under a narrower one; define the pattern under this one".into(),
        ),
        Slip::BlockedSymbol => (
            Code::SyncBlocksSymbol,
            "no operand of `@sync` blocks a symbol that it never uses".into(),
            "define each operand under an alphabet of only its own symbols".into(),
        ),
        Slip::Warned(warnings) => {
            let Diagnostic { code: kind, source, span, .. } = &warnings[0];
            if *kind == Code::DoubtfulReading {
                let condition =
                    format!("the labels of {} are read in the other way", cite(source.file_name()));
                let kept = Reader::for_path(source.name().as_ref()).and_then(|it| it.labels);
                let keep =
                    kept.map(|it| format!(", keep this reading with `labels {}`", it.name()));
                (*kind, condition, format!("do as the warning says{}", keep.unwrap_or_default()))
            } else {
                let verb =
                    if warnings.len() == 1 { "is" } else { "and the other marked places are" };
                let condition = format!("{} {verb} mended", cite_source(&source.text()[*span]));
                (*kind, condition, "apply the warning's fix".into())
            }
        }
    };
    let span = claim.right.iter().fold(claim.left.span, |span, side| span.to(side.span));
    let shown = spec.scope_at(span.start).quote_word(&word);
    let message = format!("assertion failed: {shown} is a counterexample once {condition}");
    let help = format!("{remedy}, or allow `{kind}` if it is meant as written");
    let error = spec.diagnostic(Code::AssertionFailed, span, message).help(help);
    let error = match slip {
        Slip::NarrowWildcard(source, name) => error.note_in(&source, name, "the pattern"),
        Slip::BlockedSymbol => error,
        Slip::Warned(warnings) => {
            warnings.iter().fold(error, |error, it| error.note_in(&it.source, it.span, &it.message))
        }
    };
    Diagnostic { witness: Some(word), ..error }
}

/// If `side` names a machine, marks where that accepts the word, or where it goes wrong.
fn with_path_note(
    error: Diagnostic,
    analysis: &Analysis,
    side: &Language,
    word: &[Symbol],
    effort: &Effort,
) -> Result<Diagnostic, Failure> {
    let Term::Operand(index) = side.term else { return Ok(error) };
    let id = side.operands[index].0;
    let found = analysis.machine(id, effort).and_then(|machine| match machine {
        Some(machine) => Ok(machine.path(word, effort)?.zip(Some(machine))),
        None => Ok(None),
    });
    let (path, machine) = match found {
        Ok(Some(found)) => found,
        Ok(None) | Err(Failure::Errors(_)) => return Ok(error),
        Err(interrupted) => return Err(interrupted),
    };
    let dfa = &analysis.learn(id, effort)?.dfa;
    let alive =
        word.chunks(1).scan(0, |state, next| dfa.run(*state, next).map(|to| *state = to)).count();
    let fatal_step = path.steps.iter().find(|&&(_, read)| read > alive);

    let scope = analysis.spec().scope_at(side.span.start);
    let (name, end) = (analysis.spec().quote(side.span), machine.written.quote(path.end));
    let after = |read: usize| match read {
        0 => "at the start".into(),
        _ => format!("after {}", scope.quote_word(&word[..read])),
    };
    let last_place = path
        .steps
        .last()
        .map_or(machine.written.state_span(path.end), |&(index, _)| machine.label_span(index));
    let (span, message) = if path.accepted {
        (last_place, format!("{name} accepts it, ending in state {end}"))
    } else if let Some(&(index, read)) = fatal_step {
        let state = machine.written.quote(machine.walker.transition(index).to);
        (
            machine.label_span(index),
            format!("{name} is in state {state} {}, and can no longer accept", after(read)),
        )
    } else if let Some(next) = word.get(path.read) {
        let (when, next) = (after(path.read), scope.quote_symbol(next));
        (
            machine.written.state_span(path.end),
            format!("{name} is in state {end} {when}, and has no way on with {next}"),
        )
    } else {
        (last_place, format!("{name} ends in state {end}, which does not accept"))
    };
    Ok(error.note_in(machine.spec().source(), span, message))
}
