//! The options that would settle a problem in another tool's file.

use nerode_automata::Term;
use nerode_notation::{Problem, cite, list_up_to};

use super::{Labels, ReadOptions};

/// How many states are offered as the start.
const MOST_STARTS: usize = 8;

/// What a reader proposes in place of edits, since the file belongs to another tool.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remedies {
    /// Each has the beginning of a sentence that ends by naming the option.
    choices: Vec<(String, Choice)>,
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
    Start(Vec<String>),
}

impl Asker {
    /// The problem as this asker is told it: its help goes on to name the options.
    pub fn word(self, problem: &Problem<Remedies>) -> Problem {
        let (verb, dashes) = match self {
            Asker::CommandLine => ("pass", "--"),
            Asker::Import => ("import it with", ""),
        };
        let sentence = |(lead, choice): &(String, Choice)| match choice {
            Choice::Labels(labels) => format!("{lead} {verb} `{dashes}labels {}`", labels.name()),
            Choice::Start(names) => {
                let names = list_up_to(MOST_STARTS, names.iter().map(|name| cite(name)));
                format!("{lead} {verb} `{dashes}start` and choose from {names}")
            }
        };
        let options = problem.fixes.choices.iter().map(sentence);
        let help = problem.help.iter().cloned().chain(options).collect::<Vec<_>>().join("; ");
        let worded = Problem::new(problem.span, &problem.message).with_kind(problem.kind);
        if help.is_empty() { worded } else { worded.with_help(help.trim_start()) }
    }
}

impl Remedies {
    /// The options to try, each alone.
    pub fn options(&self) -> Vec<ReadOptions> {
        let start = |name: &String| ReadOptions { start: Some(name.clone()), labels: None };
        let options = |(_, choice): &(String, Choice)| match choice {
            Choice::Labels(labels) => vec![ReadOptions { start: None, labels: Some(*labels) }],
            Choice::Start(names) => names.iter().take(MOST_STARTS).map(start).collect(),
        };
        self.choices.iter().flat_map(options).collect()
    }

    /// Whether there is a reading for [`Reader::read_as_meant`](super::Reader::read_as_meant).
    pub fn proposes_reading(&self) -> bool {
        !self.guesses.is_empty() || self.first_reading().is_some()
    }

    pub(super) fn first_reading(&self) -> Option<Labels> {
        self.options().iter().find_map(|options| options.labels)
    }
}

/// Adds remedies to a problem.
pub(super) trait WithRemedies {
    /// Help that begins with `lead`, and goes on to name this reading.
    fn with_labels(self, lead: &str, labels: Labels) -> Self;

    /// Help that begins with `lead`, and goes on to offer these states as the start.
    fn with_starts<'a>(self, lead: &str, names: impl Iterator<Item = &'a str>) -> Self;

    /// Notes what `label` probably means, if there is a guess.
    fn with_guess(self, label: &str, meant: Option<Term>) -> Self;
}

impl WithRemedies for Problem<Remedies> {
    fn with_labels(mut self, lead: &str, labels: Labels) -> Self {
        self.fixes.choices.push((lead.into(), Choice::Labels(labels)));
        self
    }

    fn with_starts<'a>(mut self, lead: &str, names: impl Iterator<Item = &'a str>) -> Self {
        self.fixes.choices.push((lead.into(), Choice::Start(names.map(String::from).collect())));
        self
    }

    fn with_guess(mut self, label: &str, meant: Option<Term>) -> Self {
        self.fixes.guesses.extend(meant.map(|meant| (label.into(), meant)));
        self
    }
}
