//! What is known of one target.

use nerode_analysis::{Analysis, DefinitionId, Diagnostic, Effort};
use nerode_automata::{Dfa, SymbolSet, Word, shortest_word};
use nerode_notation::Speller;

use super::arguments::{Argument, Opened};
use super::reference::Reference;
use crate::cli::parallel::Attempt;
use crate::cli::report::{Place, place};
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
    /// That it imports the reference, that its definition was guessed, and then each doubt.
    pub warnings: Vec<Remark>,
}

/// An error or a warning in one line.
pub struct Remark {
    pub place: Option<Place>,
    pub text: String,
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
        argument: &Argument,
        opened: Result<Opened, Error>,
        reference: &Reference,
        requires_dfa: bool,
        attempt: &Attempt,
    ) -> Row {
        let name = opened.as_ref().ok().map(|it| it.spec[it.id].name.to_string());
        let imported = opened.iter().filter_map(|Opened { spec, .. }| {
            let place = Some(place(spec.source(), reference.import_in(spec)?));
            Some(Remark { place, text: "it imports the file of the reference".into() })
        });
        let guessed =
            opened.iter().filter_map(|opened| opened.doubt.as_deref().map(Remark::without_place));
        let (mut warnings, mut doubts) = (Vec::from_iter(imported.chain(guessed)), Vec::new());
        let comparison = opened.and_then(|Opened { spec, id, .. }| {
            attempt.analyse(spec, |analysis, effort| {
                doubts = analysis.doubts(id, effort)?;
                Comparison::new(analysis, id, reference.dfa(), effort, attempt)
            })
        });
        warnings.extend(doubts.iter().map(Remark::with_help));
        let passed = (comparison.as_ref())
            .is_ok_and(|found| found.is_equal() && (found.is_deterministic || !requires_dfa));
        Row {
            file: argument.origin(),
            label: argument.label(name.as_deref()),
            name,
            passed,
            comparison,
            doubts,
            warnings,
        }
    }

    /// Why there is no comparison.
    pub fn error(&self) -> Option<Remark> {
        match self.comparison.as_ref().err()? {
            Error::Trouble(message) | Error::Refused(message) => {
                Some(Remark::without_place(message))
            }
            Error::Invalid(errors) => errors.first().map(Remark::of),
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

impl Remark {
    fn without_place(text: &str) -> Remark {
        Remark { place: None, text: text.into() }
    }

    fn of(found: &Diagnostic) -> Remark {
        Remark { place: Some(place(&found.source, found.span)), text: found.message.clone() }
    }

    /// The help of a doubt names the option that gives the other reading.
    fn with_help(doubt: &Diagnostic) -> Remark {
        let mut remark = Remark::of(doubt);
        remark.text.extend(doubt.help.iter().map(|help| format!(" ({help})")));
        remark
    }

    pub fn line(&self) -> String {
        self.place.as_ref().map_or(String::new(), |place| format!("{place}: ")) + &self.text
    }
}

/// A word as a spec would have it, with names bare or in quotes.
pub fn spell(word: &Word, has_bare_names: bool) -> String {
    let symbols: SymbolSet = word.iter().cloned().collect();
    Speller::new(&symbols).with_bare_names(|_| has_bare_names).short_word(word)
}
