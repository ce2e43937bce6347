//! Automata in other tools' formats. Each format is one file, and one line of [`FORMATS`].

mod att;
pub(crate) mod block;
mod convert;
pub(crate) mod diagram;
pub(crate) mod dot;
mod jflap;
mod json;
mod layout;
mod mermaid;
mod regex;
mod svg;
mod table;
pub(crate) mod tikz;

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufWriter, Write};

use nerode_automata::{Dfa, StateId, Stats};
use nerode_notation::Speller;

use diagram::{Diagram, TooLarge};

/// Every format, the default first.
pub static FORMATS: &[Format] = &[
    block::FORMAT,
    json::FORMAT,
    table::FORMAT,
    dot::FORMAT,
    svg::FORMAT,
    mermaid::FORMAT,
    tikz::FORMAT,
    jflap::FORMAT,
    att::FORMAT,
    regex::FORMAT,
];

/// A way to write an automaton.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The value of `--format`.
    pub name: &'static str,
    /// The usual extension of such a file, without the dot.
    pub extension: &'static str,
    /// A few words for a menu.
    pub description: &'static str,
    /// What it is written from, and how.
    pub writer: Writer,
}

/// The kinds of [`Format`]. A writer that refuses does so before it writes anything.
#[derive(Clone, Copy, Debug)]
pub enum Writer {
    /// Spec source. It keeps the comments and spellings of a definition, which this crate does not
    /// know, so the caller puts it together around a [`Block`](block::Block).
    Spec,
    /// Writes a minimal DFA with numbers for its states, so nobody need work out their names.
    Numbered(WriteDfa),
    /// Writes a minimal DFA with [`Export::names`].
    Named(WriteDfa),
    /// Draws any machine that is small enough, with one arrow for each pair of states.
    Picture(Draw),
    /// A picture that is written as DOT, from which the caller has Graphviz make the SVG.
    Graphviz,
    /// Writes any machine of any size for programs to read, so its arrows are not joined.
    Exact {
        /// For a minimal DFA.
        minimal: WriteDfa,
        /// For a machine as written.
        written: Draw,
    },
}

type WriteDfa = fn(&Export, &mut Out) -> Result<(), WriteError>;
type Draw = fn(&Diagram) -> Result<String, WriteError>;
type Out<'a> = BufWriter<&'a mut dyn Write>;

/// A DFA to write, and how to show it.
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    /// The name of the definition.
    pub name: &'a str,
    /// Its minimal DFA.
    pub dfa: &'a Dfa,
    /// Distinct names for the first states, unquoted. The rest are `q0`, `q1`, … and `dead`.
    pub state_names: &'a [String],
    /// Classes that the spec wrote, with their brackets, to be used again where they fit.
    pub classes: &'a [&'a str],
    /// The run that learned the DFA, for JSON.
    pub stats: Option<Stats>,
    /// Whether to spell out the dead state and the transitions into it.
    pub show_dead: bool,
}

/// Why nothing, or not everything, was written.
#[derive(Debug)]
pub enum WriteError {
    /// The format cannot hold this automaton, or a program that it needs failed. Nothing was written.
    Refused(String),
    /// The destination failed.
    Io(io::Error),
}

impl Format {
    /// The format with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        FORMATS.iter().find(|format| format.name == name)
    }

    /// Whether it writes DOT that Graphviz must still lay out.
    pub fn needs_layout(&self) -> bool {
        matches!(self.writer, Writer::Graphviz)
    }

    /// Whether it can [`draw`](Self::draw) any machine, and not only a minimal DFA.
    pub fn can_draw(&self) -> bool {
        matches!(self.writer, Writer::Picture(_) | Writer::Graphviz | Writer::Exact { .. })
    }

    /// Writes a minimal DFA as a whole file. The destination needs no buffer.
    pub fn write(&self, export: &Export, destination: &mut dyn Write) -> Result<(), WriteError> {
        match self.writer {
            Writer::Numbered(write)
            | Writer::Named(write)
            | Writer::Exact { minimal: write, .. } => {
                let mut out = BufWriter::with_capacity(1 << 16, destination);
                write(export, &mut out)?;
                Ok(out.flush()?)
            }
            Writer::Picture(_) | Writer::Graphviz => {
                TooLarge::check(export.shown_states(), 0)?;
                self.draw(Diagram::of_dfa(export), destination)
            }
            Writer::Spec => refuse("a spec is written from a definition, not from its DFA alone"),
        }
    }

    /// Writes a diagram as a whole file.
    pub fn draw(&self, diagram: Diagram, destination: &mut dyn Write) -> Result<(), WriteError> {
        let text = match self.writer {
            Writer::Picture(draw) => draw(&diagram.into_picture()?)?,
            Writer::Graphviz => diagram.into_picture()?.to_dot(),
            Writer::Exact { written, .. } => written(&diagram)?,
            Writer::Spec | Writer::Numbered(_) | Writer::Named(_) => {
                return refuse(format!("the format `{}` cannot draw", self.name));
            }
        };
        Ok(destination.write_all(text.as_bytes())?)
    }
}

impl<'a> Export<'a> {
    /// With numbered states, and the dead one left out.
    pub fn new(name: &'a str, dfa: &'a Dfa) -> Self {
        Self { name, dfa, state_names: &[], classes: &[], stats: None, show_dead: false }
    }

    /// The name of each state, the dead one included.
    pub fn names(&self) -> Vec<Cow<'a, str>> {
        let given = &self.state_names[..self.state_names.len().min(self.dfa.state_count())];
        let taken: rustc_hash::FxHashSet<&str> = given.iter().map(String::as_str).collect();
        let dead = self.dfa.dead();
        let invent = |state: StateId| {
            let number = || ["q", itoa::Buffer::new().format(state)].concat();
            let mut name = if Some(state) == dead { "dead".into() } else { number() };
            while taken.contains(&*name) {
                name.push('_');
            }
            Cow::Owned(name)
        };
        let invented = (given.len() as StateId..self.dfa.state_count() as StateId).map(invent);
        given.iter().map(|name| Cow::Borrowed(name.as_str())).chain(invented).collect()
    }

    /// The number of states to show. The empty language has only the dead one.
    pub fn shown_states(&self) -> usize {
        if self.show_dead { self.dfa.state_count() } else { self.dfa.live_count().max(1) }
    }

    pub(crate) fn speller(&self) -> Speller<'a> {
        Speller::new(self.dfa.alphabet()).with_classes(self.classes.iter().copied())
    }
}

fn refuse<T>(message: impl Into<String>) -> Result<T, WriteError> {
    Err(WriteError::Refused(message.into()))
}

/// Writes a number without the formatting machinery, which would take most of the time.
#[inline]
fn write_number(out: &mut Out, number: StateId) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<TooLarge> for WriteError {
    fn from(error: TooLarge) -> Self {
        Self::Refused(format!("{error}; the format `dot` has no limit"))
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(message) => formatter.write_str(message),
            Self::Io(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for WriteError {}

/// Items with commas between them, in as few lines of about `width` bytes as will hold them.
fn fill(items: impl IntoIterator<Item = impl AsRef<str>>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match (lines.last_mut(), item.as_ref()) {
            (Some(line), item) if line.len() + 2 + item.len() <= width => line.extend([", ", item]),
            (_, item) => lines.push(item.into()),
        }
    }
    lines
}
