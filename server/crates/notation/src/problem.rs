//! A problem at a place in a text, as every parser and reader reports it.

use std::fmt;

use crate::{Span, TextEdit, cite, printable};

/// An error or a warning. `F` holds the ways to mend it: edits of the text, unless the text is
/// another tool's file, which is mended by reading it with other options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem<F = Vec<Fix>> {
    /// The kind of mistake.
    pub kind: ProblemKind,
    /// What is wrong, in one line that is safe to print.
    pub message: String,
    /// The text at fault; empty where something is missing.
    pub span: Span,
    /// What to do about it, in one line that is safe to print.
    pub help: Option<String>,
    /// Alternative repairs, the likeliest first.
    pub fixes: F,
}

/// The kinds of problem. Each has a diagnostic code of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ProblemKind {
    /// The text breaks the grammar.
    Syntax,
    /// Another notation would read the text differently, as with `a+b` or `0-9`.
    AmbiguousNotation,
    /// A character that came from pasting or saving, such as a curly quote or a zero-width space.
    ConfusingCharacter,
    /// A warning that a literal holds more characters than it shows.
    HiddenCharacter,
    /// The text nests too deeply, or has too many errors to list.
    Limit,
    /// Another tool's file gives no automaton.
    UnreadableAutomaton,
    /// A warning that the author of another tool's file may have meant something else.
    DoubtfulReading,
}

/// A repair that an editor offers as a quick fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What a menu shows.
    pub title: String,
    /// Edits that do not overlap.
    pub edits: Vec<TextEdit>,
    /// Whether a language or assertion that had a meaning gets another one.
    pub changes_language: bool,
}

impl Fix {
    /// A fix that gives a meaning to text that had none, or keeps the meaning that it has.
    pub fn new(title: impl Into<String>, edits: impl IntoIterator<Item = TextEdit>) -> Self {
        Fix { title: title.into(), edits: edits.into_iter().collect(), changes_language: false }
    }
}

impl<F: Default> Problem<F> {
    /// A syntax error with only a message.
    pub fn new(span: impl Into<Span>, message: impl AsRef<str>) -> Self {
        let (span, message) = (span.into(), printable(message.as_ref()).into());
        Problem { kind: ProblemKind::Syntax, message, span, help: None, fixes: F::default() }
    }

    /// Sets the kind.
    pub fn with_kind(self, kind: ProblemKind) -> Self {
        Problem { kind, ..self }
    }

    /// Sets the help.
    pub fn with_help(self, help: impl AsRef<str>) -> Self {
        Problem { help: Some(printable(help.as_ref()).into()), ..self }
    }
}

impl Problem {
    /// Adds a fix.
    pub fn with_fix(
        mut self,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = TextEdit>,
    ) -> Self {
        self.fixes.push(Fix::new(title, edits));
        self
    }

    /// Adds a fix that writes `text` in place of `span`.
    pub fn with_edit(self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.with_fix(title, [TextEdit::replace(span, text)])
    }

    /// Adds the fix "Write `text`".
    pub fn with_replacement(self, span: Span, text: &str) -> Self {
        self.with_edit(format!("Write {}", cite(text)), span, text)
    }

    /// Adds the fix "Add `text`". The title leaves out any blanks around it.
    pub fn with_insertion(self, offset: u32, text: &str) -> Self {
        self.with_edit(format!("Add {}", cite(text.trim())), Span::at(offset), text)
    }
}

impl<F> fmt::Display for Problem<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
