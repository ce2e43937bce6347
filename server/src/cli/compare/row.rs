//! What is known of one target.

use nerode_analysis::{Analysis, DefinitionId, Diagnostic, Effort};
use nerode_automata::{Dfa, SymbolSet, Word, shortest_word};
use nerode_notation::Speller;

use super::operands::{Opened, Operand};
use super::reference::Reference;
use crate::cli::parallel::Attempt;
use crate::cli::report::{one_line, place};
use crate::cli::{Error, Status};

pub struct Row {
    pub file: String,
    /// The definition that was taken.
    pub name: Option<String>,
    pub label: String,
    pub passed: bool,
    pub comparison: Result<Comparison, Error>,
    /// Places where the file may not mean what its author meant.
    pub doubts: Vec<Diagnostic>,
    /// A line for each of those, after any for an import of the reference or a guessed definition.
    pub warnings: Vec<String>,
}

pub struct Comparison {
    pub wrongly_accepted: Option<Word>,
    pub wrongly_rejected: Option<Word>,
    /// As written or drawn, if the target is a machine.
    pub drawn_states: Option<usize>,
    /// Of the target's own minimal DFA.
    pub minimal_states: usize,
    pub live_states: usize,
    pub is_deterministic: bool,
}

impl Row {
    pub fn new(
        operand: &Operand,
        opened: Result<Opened, Error>,
        reference: &Reference,
        requires_dfa: bool,
        attempt: &Attempt,
    ) -> Row {
        let name = opened.as_ref().ok().map(|it| it.spec[it.id].name.to_string());
        let borrowed = opened.iter().filter_map(|Opened { spec, .. }| {
            let place = place(spec.source(), reference.import_in(spec)?);
            Some(format!("{place}: it imports the file of the reference"))
        });
        let guessed = opened.iter().filter_map(|opened| opened.doubt.clone());
        let (mut warnings, mut doubts) = (Vec::from_iter(borrowed.chain(guessed)), Vec::new());
        let comparison = opened.and_then(|Opened { spec, id, .. }| {
            attempt.analyse(spec, |analysis, effort| {
                doubts = analysis.doubts(id, effort)?;
                Comparison::new(analysis, id, reference.dfa(), effort, attempt)
            })
        });
        warnings.extend(doubts.iter().map(with_help));
        let passed = (comparison.as_ref())
            .is_ok_and(|found| found.is_equal() && (found.is_deterministic || !requires_dfa));
        Row {
            file: operand.origin(),
            label: operand.label(name.as_deref()),
            name,
            passed,
            comparison,
            doubts,
            warnings,
        }
    }

    /// Why there is no comparison, in one line.
    pub fn error(&self) -> Option<String> {
        match self.comparison.as_ref().err()? {
            Error::Trouble(message) | Error::Refused(message) => Some(message.clone()),
            Error::Invalid(errors) => errors.first().map(one_line),
            Error::ClosedPipe => None,
        }
    }

    /// One word for the outcome.
    pub fn verdict(&self) -> &'static str {
        match &self.comparison {
            Err(_) => "error",
            Ok(_) if self.passed => "equal",
            Ok(found) if found.is_equal() => "not-dfa",
            Ok(_) => "differs",
        }
    }

    pub fn status(&self) -> Status {
        self.comparison.as_ref().map_or_else(Error::status, |_| Status::faults_if(!self.passed))
    }
}

impl Comparison {
    fn new(
        analysis: &Analysis,
        id: DefinitionId,
        reference: &Dfa,
        effort: &Effort,
        attempt: &Attempt,
    ) -> Result<Comparison, Error> {
        let dfa = &analysis.learn(id, effort)?.dfa;
        let only_in = |one, other| {
            shortest_word(
                one,
                other,
                |in_one, in_other| in_one && !in_other,
                &analysis.budget(effort),
            )
            .inspect_err(|&stop| attempt.note(stop))
            .map_err(|stop| Error::Refused(format!("the comparison {stop}")))
        };
        let (origin, written) = analysis.spec().origin(id);
        Ok(Comparison {
            wrongly_accepted: only_in(dfa, reference)?,
            wrongly_rejected: only_in(reference, dfa)?,
            drawn_states: origin[written].machine.as_ref().map(|machine| machine.state_count()),
            minimal_states: dfa.state_count(),
            live_states: dfa.live_count(),
            is_deterministic: analysis
                .machine(id, effort)?
                .is_some_and(|it| it.walker.is_deterministic()),
        })
    }

    pub fn is_equal(&self) -> bool {
        self.wrongly_accepted.is_none() && self.wrongly_rejected.is_none()
    }
}

/// A doubt in one line. Its help names the option that gives the other reading.
fn with_help(doubt: &Diagnostic) -> String {
    one_line(doubt) + &doubt.help.as_ref().map_or(String::new(), |help| format!(" ({help})"))
}

/// A word as a spec would have it, with names bare or in quotes.
pub fn spell(word: &Word, has_bare_names: bool) -> String {
    let symbols: SymbolSet = word.iter().cloned().collect();
    Speller::new(&symbols).with_bare_names(|_| has_bare_names).short_word(word)
}
