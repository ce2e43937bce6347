//! Syntax errors, and the text edits that mend them.

use std::fmt;

use crate::Span;

/// A place where the text is not Nerode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The kind of mistake.
    pub code: ErrorCode,
    /// One line that says what is wrong. Source text in it is safe to print.
    pub message: String,
    /// The text at fault; empty where something is missing.
    pub span: Span,
    /// What to write instead.
    pub help: Option<String>,
    /// Alternative repairs, the likeliest first.
    pub fixes: Vec<Fix>,
}

impl SyntaxError {
    pub(crate) fn new(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError {
            code: ErrorCode::Syntax,
            message: message.into(),
            span,
            help: None,
            fixes: Vec::new(),
        }
    }

    pub(crate) fn with_code(self, code: ErrorCode) -> SyntaxError {
        SyntaxError { code, ..self }
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> SyntaxError {
        SyntaxError { help: Some(help.into()), ..self }
    }

    pub(crate) fn with_fix(
        mut self,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = TextEdit>,
    ) -> SyntaxError {
        self.fixes.push(Fix { title: title.into(), edits: edits.into_iter().collect() });
        self
    }
}

/// The kinds of syntax error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorCode {
    /// The text breaks the grammar.
    Syntax,
    /// Another notation would read the text differently, as with `a+b` or `0-9`.
    AmbiguousNotation,
    /// A character that came from pasting or saving, such as a curly quote or a zero-width space.
    ConfusingCharacter,
    /// A literal holds more characters than it shows. This is the code of every [warning](crate::Tree::warnings).
    HiddenCharacter,
    /// The text nests too deeply, or has too many errors to list.
    Limit,
}

impl ErrorCode {
    /// The code as diagnostics show it.
    pub const fn as_str(self) -> &'static str {
        match self {
            ErrorCode::Syntax => "syntax",
            ErrorCode::AmbiguousNotation => "ambiguous-notation",
            ErrorCode::ConfusingCharacter => "confusing-character",
            ErrorCode::HiddenCharacter => "hidden-character",
            ErrorCode::Limit => "limit",
        }
    }
}

/// A quick fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// What a menu shows.
    pub title: String,
    /// Edits that do not overlap, in source order.
    pub edits: Vec<TextEdit>,
}

/// Replaces a span of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    /// What is replaced; empty for an insertion.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

impl TextEdit {
    /// Puts `text` in place of `span`.
    pub fn replace(span: Span, text: impl Into<String>) -> TextEdit {
        TextEdit { span, text: text.into() }
    }

    /// Puts `text` at `offset`.
    pub fn insert(offset: u32, text: impl Into<String>) -> TextEdit {
        TextEdit::replace(Span::at(offset), text)
    }

    /// Removes `span`.
    pub fn delete(span: Span) -> TextEdit {
        TextEdit::replace(span, "")
    }
}

/// Returns `source` after `edits`, which may come in any order but must not overlap.
pub fn apply_edits(source: &str, edits: &[TextEdit]) -> String {
    let mut ordered: Vec<&TextEdit> = edits.iter().collect();
    ordered.sort_by_key(|edit| edit.span);
    let mut result = String::with_capacity(source.len());
    let mut copied = 0;
    for edit in ordered {
        result.push_str(&source[copied..edit.span.start as usize]);
        result.push_str(&edit.text);
        copied = edit.span.end as usize;
    }
    result + &source[copied..]
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
