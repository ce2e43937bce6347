//! What is wrong or doubtful in a file, and the options that would settle it.

use std::fmt;

use nerode_automata::Term;
use nerode_notation::{cite, printable};
use nerode_syntax::Span;

use super::{Labels, ReadOptions};
use crate::write::join;

const MOST_STARTS: usize = 8;

/// An error or a warning about a place in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// One line, safe to print.
    pub message: String,
    /// Bytes of the text that was read.
    pub span: Span,
    /// Each is a sentence, or the beginning of one that ends by naming the option.
    advice: Vec<(String, Option<Choice>)>,
    /// Labels, each with what it was probably meant as, where no option reads it so.
    pub(super) guesses: Vec<(String, Term)>,
}

/// Who has a file read, which decides how its options are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// A command, with `--start` and `--labels`.
    CommandLine,
    /// An `import`, with `start` and `labels`.
    Import,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Choice {
    Labels(Labels),
    /// One more than [`MOST_STARTS`] shows that the list goes on.
    Start(Vec<String>),
}

impl Problem {
    /// What to do about it, in one line that is safe to print.
    pub fn help(&self, asker: Asker) -> Option<String> {
        let (verb, dashes) = match asker {
            Asker::CommandLine => ("pass", "--"),
            Asker::Import => ("import it with", ""),
        };
        let sentence = |(text, choice): &(String, Option<Choice>)| match choice {
            None => text.clone(),
            Some(Choice::Labels(labels)) => {
                format!("{text} {verb} `{dashes}labels {}`", labels.name())
            }
            Some(Choice::Start(names)) => {
                let shown = names.iter().take(MOST_STARTS).map(|name| cite(name));
                let more = names.get(MOST_STARTS).map(|_| "…".into());
                let names = join(shown.chain(more), ", ");
                format!("{text} {verb} `{dashes}start` and choose from {names}")
            }
        };
        let help = join(self.advice.iter().map(sentence), "; ");
        (!help.is_empty()).then(|| printable(help.trim_start()).into())
    }

    /// The options that its help names, each alone.
    pub fn remedies(&self) -> Vec<ReadOptions> {
        let start = |name: &String| ReadOptions { start: Some(name.clone()), labels: None };
        let options = |choice: &Choice| match choice {
            Choice::Labels(labels) => vec![ReadOptions { start: None, labels: Some(*labels) }],
            Choice::Start(names) => names.iter().take(MOST_STARTS).map(start).collect(),
        };
        self.advice.iter().flat_map(|(_, choice)| choice).flat_map(options).collect()
    }

    /// Whether it has a reading for [`Reader::read_as_meant`](super::Reader::read_as_meant).
    pub fn proposes_reading(&self) -> bool {
        !self.guesses.is_empty() || self.first_reading().is_some()
    }

    pub(super) fn first_reading(&self) -> Option<Labels> {
        self.remedies().iter().find_map(|options| options.labels)
    }

    pub(super) fn new(span: impl Into<Span>, message: impl AsRef<str>) -> Self {
        let message = printable(message.as_ref()).into();
        Self { message, span: span.into(), advice: Vec::new(), guesses: Vec::new() }
    }

    pub(super) fn with_guess(mut self, label: &str, meant: Option<Term>) -> Self {
        self.guesses.extend(meant.map(|meant| (label.into(), meant)));
        self
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        self.with(help.into(), None)
    }

    /// Help that begins with `lead`, and goes on to name this reading.
    pub(super) fn with_labels(self, lead: &str, labels: Labels) -> Self {
        self.with(lead.into(), Some(Choice::Labels(labels)))
    }

    /// Help that begins with `lead`, and goes on to offer these states as the start.
    pub(super) fn with_starts<'a>(self, lead: &str, names: impl Iterator<Item = &'a str>) -> Self {
        let names = names.take(MOST_STARTS + 1).map(String::from).collect();
        self.with(lead.into(), Some(Choice::Start(names)))
    }

    fn with(mut self, text: String, choice: Option<Choice>) -> Self {
        self.advice.push((text, choice));
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
