//! An assertion that fails, or that holds for an empty reason.

use nerode_automata::{Symbol, Term, Word};
use nerode_formats::Reader;
use nerode_notation::{cite, cite_source};
use nerode_syntax::Span;
use nerode_syntax::ast::{Relation, StatementKind};

use super::as_meant::Slip;
use super::{Decider, Fault};
use crate::learn::catch_errors;
use crate::{
    Analysis, AssertionId, Code, Diagnostic, Effort, Failure, Item, Language, Related, Witness,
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
        let decider = Decider::new(self, id, effort)?;
        let faults = decider.faults()?;
        // The error for a slip says more than the warning about a narrow wildcard would.
        let has_slip = matches!(faults[..], [Fault::FailsAsMeant(..)]);
        let is_wanted = |code| !has_slip || code != Code::NarrowWildcard;
        let warnings = checks::with_learning(self, Item::Assertion(id), is_wanted, effort)?;
        let errors = faults.into_iter().take(MOST_FAULTS).map(|fault| decider.error(fault));
        errors.chain(warnings.into_iter().map(Ok)).collect()
    }
}

impl Decider<'_> {
    fn error(self, fault: Fault) -> Result<Diagnostic, Failure> {
        let Decider { spec, claim, .. } = self;
        let vacuous = |side: &Language, reason: String| {
            let message = format!("the assertion checks nothing: {reason}");
            spec.diagnostic(Code::VacuousAssertion, side.span, message)
        };
        let empty = |side: &Language| {
            vacuous(side, format!("{} has no words", spec.quote(side.span)))
                .help("to say that it is empty, write `== nothing`")
        };
        Ok(match fault {
            Fault::Fails(witness) => self.failed(witness)?,
            Fault::FailsAsMeant(slip, word) => self.failed_as_meant(slip, word),
            Fault::EmptyLeft => self.with_emptiness_fix(empty(&claim.left)),
            Fault::EmptyRight(index) => empty(&claim.right[index]),
            Fault::NeedsCharacters(index) => {
                let side = &claim.right[index];
                let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
                let reason =
                    format!("{left} is over named events, and {right} needs other characters");
                vacuous(side, reason)
                    .help("a string is one symbol for each character; write an event as its name")
            }
        })
    }

    /// Offers `A == nothing` for an assertion whose left side is empty.
    fn with_emptiness_fix(self, error: Diagnostic) -> Diagnostic {
        if let Some(statement) = self.spec.statement(Item::Assertion(self.id))
            && let StatementKind::Assert(assert) = statement.kind
            && let Some((_, relation)) = assert.relation
            && let claim = Span::new(relation.start, statement.span.end)
            && self.spec.tree.comments_in(claim).is_empty()
        {
            return error.rewrite(claim, "== nothing");
        }
        error
    }

    fn failed(self, witness: Witness) -> Result<Diagnostic, Failure> {
        let (spec, claim, side) = (self.spec, self.claim, &self.claim.right[witness.right]);
        let scope = spec.scope_at(side.span.start);
        let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
        let fact =
            witness.describe(claim.relation, &scope.quote_word(&witness.word), [&left, &right]);
        let mut message = format!("assertion failed: {fact}");
        if claim.is_list() && side.term.literal_word().is_none() {
            message += &format!(", a word of {right}");
        }
        let span = if claim.is_list() { side.span } else { claim.left.span.to(side.span) };
        let mut error = spec.diagnostic(Code::AssertionFailed, span, message);
        if let (Relation::Accepts, Term::Text(text)) = (claim.relation, &side.term) {
            error = error.suggest(scope.events_spelled_by(text).as_deref());
        }
        for side in [&claim.left, side] {
            // A note that is too costly to find is left out.
            error.related.extend(catch_errors(self.path_note(side, &witness.word))?.ok().flatten());
        }
        Ok(Diagnostic { witness: Some(witness.word), ..error })
    }

    fn failed_as_meant(self, slip: Slip, word: Word) -> Diagnostic {
        let span = self.claim.sides().fold(self.claim.left.span, |span, side| span.to(side.span));
        let shown = self.spec.scope_at(span.start).quote_word(&word);
        let error = |code: Code, condition: &str, remedy: &str| {
            let message = format!("assertion failed: {shown} is a counterexample once {condition}");
            let help = format!("{remedy}, or allow `{code}` if it is meant as written");
            self.spec.diagnostic(Code::AssertionFailed, span, message).help(help)
        };
        let error = match slip {
            Slip::NarrowWildcard(source, span) => {
                let name = cite(&source.text()[span]);
                let condition = format!("the wildcards in {name} range over the alphabet here");
                let remedy =
                    "they were written under a narrower one; define the pattern under this one";
                error(Code::NarrowWildcard, &condition, remedy).note_in(
                    &source,
                    span,
                    "the pattern",
                )
            }
            Slip::BlockedSymbol => error(
                Code::SyncBlocksSymbol,
                "no operand of `@sync` blocks a symbol that it never uses",
                "define each operand under an alphabet of only its own symbols",
            ),
            Slip::Warned(warnings) => {
                let (condition, remedy) = mending(&warnings);
                error(warnings[0].code, &condition, &remedy).caused_by(&warnings)
            }
        };
        Diagnostic { witness: Some(word), ..error }
    }

    /// If `side` names a machine, the place where that accepts the word, or where it goes wrong.
    fn path_note(self, side: &Language, word: &[Symbol]) -> Result<Option<Related>, Failure> {
        let Some(id) = side.lone_name() else { return Ok(None) };
        let Some(machine) = self.analysis.machine(id, self.effort)? else { return Ok(None) };
        let Some(path) = machine.path(word, self.effort)? else { return Ok(None) };
        let dfa = &self.analysis.learn(id, self.effort)?.dfa;
        // How many symbols can be read before no continuation is accepted any more.
        let alive = word
            .chunks(1)
            .scan(0, |state, next| dfa.run(*state, next).map(|to| *state = to))
            .count();
        let fatal_step = path.steps.iter().find(|&&(_, read)| read > alive);

        let scope = self.spec.scope_at(side.span.start);
        let (end, end_span) =
            (machine.written.quote(path.end), machine.written.state_span(path.end));
        let after = |read: usize| match read {
            0 => "at the start".into(),
            _ => format!("after {}", scope.quote_word(&word[..read])),
        };
        let last_place = path.steps.last().map_or(end_span, |step| machine.label_span(step.0));
        let (span, outcome) = if path.accepted {
            (last_place, format!("accepts it, ending in state {end}"))
        } else if let Some(&(index, read)) = fatal_step {
            let state = machine.written.quote(machine.walker.transition(index).to);
            let outcome = format!("is in state {state} {}, and can no longer accept", after(read));
            (machine.label_span(index), outcome)
        } else if let Some(index) = path.unfinished {
            let when = after(path.read);
            let outcome =
                format!("is in state {end} {when}, and then reads only a part of this label");
            (machine.label_span(index), outcome)
        } else if let Some(next) = word.get(path.read) {
            let (when, next) = (after(path.read), scope.quote_symbol(next));
            (end_span, format!("is in state {end} {when}, and has no way on with {next}"))
        } else {
            (last_place, format!("ends in state {end}, which does not accept"))
        };
        let message = format!("{} {outcome}", self.spec.quote(side.span));
        Ok(Some(Related { source: machine.spec().source().clone(), span, message }))
    }
}

/// What it means that these warnings are mended, and how to mend them.
fn mending(warnings: &[Diagnostic]) -> (String, String) {
    let Diagnostic { code, source, span, .. } = &warnings[0];
    if *code == Code::DoubtfulReading {
        let kept = Reader::for_path(source.name().as_ref()).and_then(|reader| reader.labels);
        let keep = kept.map(|it| format!(", keep this reading with `labels {}`", it.name()));
        let condition =
            format!("the labels of {} are read in the other way", cite(source.file_name()));
        return (condition, format!("do as the warning says{}", keep.unwrap_or_default()));
    }
    let verb = if warnings.len() == 1 { "is" } else { "and the other marked places are" };
    let first = cite_source(&source.text()[*span]);
    (format!("{first} {verb} mended"), "apply the warning's fix".into())
}
