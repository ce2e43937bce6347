//! A run of L*, step by step, and why its result is minimal.
//!
//! [`explain`] records the steps of the real learner. The recording becomes a [`Document`] of
//! sentences, tables and hypotheses, which each [`Format`] only lays out. JSON gives the recording
//! itself. This crate knows no spec and no editor.
//!
//! ```
//! use nerode_automata::{Budget, SymbolSet, Term};
//! use nerode_explain::{Format, Options, Task, explain};
//!
//! let alphabet = SymbolSet::from_ranges(['a'..='b']);
//! let term = Term::Concat(vec![Term::Any.repeat(0, None), Term::Text("ab".into())]);
//! let task = Task::new("EndsInAb", &term, &alphabet);
//! let explanation = explain(&task, &Options::default(), &Budget::default())?;
//! assert!(Format::TEXT.text(&explanation).contains("counterexample `ab`"));
//! # Ok::<(), nerode_explain::Error>(())
//! ```

mod certificate;
mod cost;
mod document;
mod letters;
mod recording;
mod render;

use std::fmt;

pub use document::Document;
use nerode_automata::{Algorithm, Budget, Dfa, Stop, SymbolSet, Term, Word};
pub use render::{FORMATS, Format};

use crate::certificate::Certificate;
use crate::letters::Letters;
use crate::recording::Recording;

/// A language to learn, as [`nerode_automata::learn`] takes it, and what its author calls things.
#[derive(Clone, Copy, Debug)]
pub struct Task<'a> {
    /// The name of the definition.
    pub name: &'a str,
    /// Its language.
    pub term: &'a Term,
    /// Its alphabet.
    pub alphabet: &'a SymbolSet,
    /// The languages that the term uses.
    pub operands: &'a [&'a Dfa],
    /// Classes that the spec wrote, with their brackets, to be used again where they fit.
    pub classes: &'a [&'a str],
    /// What the minimal form of the definition calls the first states.
    pub state_names: &'a [String],
}

/// Which run to show, and how much of it.
#[derive(Clone, Debug)]
pub struct Options {
    /// The variant of L*.
    pub algorithm: Algorithm,
    /// The answers to the first equivalence queries. The teacher answers the rest.
    pub counterexamples: Vec<Word>,
    /// Whether to show each step of a run that would be summarised by rounds.
    pub every_step: bool,
}

/// A finished run, ready for any [`Format`].
#[derive(Debug)]
pub struct Explanation {
    name: String,
    state_names: Vec<String>,
    letters: Letters,
    recording: Recording,
    /// The last hypothesis.
    dfa: Dfa,
    /// Whether the run is told by rounds, not by steps.
    is_summary: bool,
    certificate: Certificate,
}

/// Why there is no explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A limit was passed, or the run was cancelled. It displays as a phrase to follow the name.
    Stopped(Stop),
    /// The [`Options`] ask for the impossible, for this reason.
    Refused(String),
}

/// Learns a language, and keeps what is needed to tell how.
pub fn explain(task: &Task, options: &Options, budget: &Budget) -> Result<Explanation, Error> {
    let target = letters::target(task, options, budget)?;
    let letters = Letters::new(target.classes.clone(), task.classes);
    let name = nerode_notation::printable(task.name).into_owned();
    let recording = recording::record(&name, target, &letters, options, budget)?;
    if options.every_step {
        recording.check_every_step_fits().map_err(Error::Refused)?;
    }
    let dfa = Dfa::from_hypothesis(recording.result().clone(), letters.classes.clone());
    Ok(Explanation {
        name,
        state_names: task.state_names.to_vec(),
        certificate: Certificate::new(&recording.run),
        is_summary: !options.every_step && recording.is_large(),
        letters,
        recording,
        dfa,
    })
}

impl<'a> Task<'a> {
    /// A term that uses no other language.
    pub fn new(name: &'a str, term: &'a Term, alphabet: &'a SymbolSet) -> Self {
        Self { name, term, alphabet, operands: &[], classes: &[], state_names: &[] }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Angluin, counterexamples: Vec::new(), every_step: false }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => stop.fmt(formatter),
            Self::Refused(reason) => formatter.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}
