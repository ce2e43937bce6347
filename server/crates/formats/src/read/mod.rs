//! Other tools' files as machines. Each format is one folder, and one line of [`READERS`].

pub(crate) mod att;
pub(crate) mod builder;
pub(crate) mod dot;
mod guess;
mod jflap;
mod label;
mod remedies;

use std::path::Path;

use nerode_automata::{SymbolSet, Term};
use nerode_notation::ProblemKind;

use remedies::WithRemedies;
pub use remedies::{Asker, Remedies};

/// What is wrong or doubtful in a file, with the options that would settle it.
pub type Problem = nerode_notation::Problem<Remedies>;

use crate::WrittenMachine;

/// The most that a machine may have. Lists multiply, in DOT as in a spec, so a small file can ask for
/// more than any memory holds.
pub const MOST_TRANSITIONS: usize = 20_000_000;

/// Every format that can be read.
pub static READERS: &[Reader] = &[dot::READER, jflap::READER, att::READER];

/// A format that can be read.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    /// What people call it.
    pub name: &'static str,
    /// The extensions of its files, in lower case and without the dot.
    pub extensions: &'static [&'static str],
    /// The value of the option that reads labels as the format does without it.
    pub labels: Option<Labels>,
    parse: fn(&str, &ReadOptions) -> Result<Drawing, Problem>,
}

/// Choices that a file leaves open, which flags or an `import` make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    /// The start state, in place of any that the file marks.
    pub start: Option<String>,
    /// How to read labels, in place of the format's own way and its warnings.
    pub labels: Option<Labels>,
}

/// The readings of a label such as `ab,c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Labels {
    /// Its characters in turn, as in JFLAP.
    Sequence,
    /// Any one of the names between commas, as in DOT.
    List,
    /// One event with that name, as in AT&T text.
    Event,
}

/// An automaton as another tool's file gives it.
#[derive(Debug)]
pub struct Drawing {
    /// Its language.
    pub term: Term,
    /// The symbols in the file.
    pub alphabet: SymbolSet,
    /// Its states and transitions, unless the file holds an expression.
    pub machine: Option<Box<WrittenMachine>>,
    /// Places where the author may have meant something else.
    pub warnings: Vec<Problem>,
}

impl Reader {
    /// The reader for a file, by its extension in any case.
    pub fn for_path(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        READERS.iter().find(|reader| reader.extensions.contains(&&*extension))
    }

    /// Reads a file's text, with or without a byte-order mark.
    pub fn read(&self, text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
        let mut drawing = (self.parse)(text, options)
            .map_err(|problem| problem.with_kind(ProblemKind::UnreadableAutomaton))?;
        drawing.warnings.iter_mut().for_each(|it| it.kind = ProblemKind::DoubtfulReading);
        Ok(drawing)
    }
}

impl Labels {
    /// Every reading.
    pub const ALL: [Self; 3] = [Self::Sequence, Self::List, Self::Event];

    /// Its name as the value of the option.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sequence => "sequence",
            Self::List => "list",
            Self::Event => "event",
        }
    }
}
