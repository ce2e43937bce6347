//! What is wrong with a spec, in one form for terminals and editors.

use std::sync::Arc;

use nerode_automata::Word;
use nerode_formats::ReadOptions;
use nerode_notation::{Fix, Problem, ProblemKind, Span, TextEdit, cite, cite_source};

use crate::{Code, Severity, Source};

/// An error or a warning. Its texts are single lines that are safe to print, with code in backticks.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    /// The kind of mistake.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// The file that `span` refers to.
    pub source: Arc<Source>,
    /// The text at fault.
    pub span: Span,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places that are involved.
    pub related: Vec<Related>,
    /// Alternative repairs, the likeliest first. They edit the importer if there is `via_import`.
    pub fixes: Vec<Fix>,
    /// For a failed assertion, a shortest word that shows it.
    pub witness: Option<Word>,
    /// For a warning that lies in an imported file, the import's path in the file that was analysed.
    pub via_import: Option<Span>,
    /// For a problem in another tool's file, the options that its help names.
    pub remedies: Vec<ReadOptions>,
    /// For a warning in another tool's file, whether it proposes another reading of the labels.
    pub proposes_reading: bool,
}

/// The errors that leave something without a meaning. There is at least one.
pub type Errors = Arc<[Diagnostic]>;

/// A value, or the one error that there is in its place.
pub(crate) type OrError<T> = Result<T, Box<Diagnostic>>;

/// A place that helps to understand a diagnostic.
#[derive(Clone, Debug)]
pub struct Related {
    /// The file, which need not be the diagnostic's.
    pub source: Arc<Source>,
    /// The place in it.
    pub span: Span,
    /// What happens there.
    pub message: String,
}

impl Diagnostic {
    /// A diagnostic with only a message.
    pub fn new(code: Code, source: &Arc<Source>, span: Span, message: impl Into<String>) -> Self {
        Diagnostic {
            code,
            message: message.into(),
            source: Arc::clone(source),
            span,
            help: None,
            related: Vec::new(),
            fixes: Vec::new(),
            witness: None,
            via_import: None,
            remedies: Vec::new(),
            proposes_reading: false,
        }
    }

    /// The diagnostic for what a parser or reader found.
    pub fn from_problem(source: &Arc<Source>, problem: &Problem) -> Self {
        let code = match problem.kind {
            ProblemKind::Syntax => Code::Syntax,
            ProblemKind::AmbiguousNotation => Code::AmbiguousNotation,
            ProblemKind::ConfusingCharacter => Code::ConfusingCharacter,
            ProblemKind::HiddenCharacter => Code::HiddenCharacter,
            ProblemKind::Limit => Code::Limit,
            ProblemKind::UnreadableAutomaton => Code::UnreadableAutomaton,
            ProblemKind::DoubtfulReading => Code::DoubtfulReading,
        };
        Diagnostic {
            help: problem.help.clone(),
            fixes: problem.fixes.clone(),
            ..Diagnostic::new(code, source, problem.span, &problem.message)
        }
    }

    /// The severity of its code.
    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    /// Whether it makes a check fail.
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// Where it shows in the file that was analysed, to sort by.
    pub fn place(&self) -> (Span, Span) {
        (self.via_import.unwrap_or(self.span), self.span)
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a related place in the same file.
    pub(crate) fn note(self, span: Span, message: impl AsRef<str>) -> Self {
        let source = Arc::clone(&self.source);
        self.note_in(&source, span, message.as_ref())
    }

    pub(crate) fn note_in(mut self, source: &Arc<Source>, span: Span, message: &str) -> Self {
        self.related.push(Related { source: Arc::clone(source), span, message: message.into() });
        self
    }

    /// Adds the places and messages of other diagnostics as related ones.
    pub(crate) fn caused_by(self, causes: &[Diagnostic]) -> Self {
        causes.iter().fold(self, |this, it| this.note_in(&it.source, it.span, &it.message))
    }

    /// Adds a fix that removes text without effect, if there is such an edit.
    pub(crate) fn removal(mut self, what: &str, edit: Option<TextEdit>) -> Self {
        self.fixes.extend(edit.map(|edit| Fix::new(format!("Remove the {what}"), [edit])));
        self
    }

    /// Adds a fix that gives a meaning to text that had none, or keeps the meaning that it has.
    pub(crate) fn fix(mut self, title: impl Into<String>, edits: impl Into<Vec<TextEdit>>) -> Self {
        self.fixes.push(Fix::new(title, edits.into()));
        self
    }

    /// Adds a fix that gives another meaning to text that has one.
    pub(crate) fn changing_fix(mut self, title: &str, edit: TextEdit) -> Self {
        self.fixes.push(Fix { changes_language: true, ..Fix::new(title, [edit]) });
        self
    }

    /// Offers `meant`, if there is such a guess, in place of the marked text.
    pub(crate) fn suggest(self, meant: Option<&str>) -> Diagnostic {
        let (Some(meant), span) = (meant, self.span) else { return self };
        self.help(format!("did you mean {}?", cite(meant))).rewrite(span, meant)
    }

    /// Adds a fix that writes `text` for the marked text. After a warning, that is a new meaning.
    pub(crate) fn rewrite(mut self, span: Span, text: &str) -> Self {
        self.fixes.push(Fix {
            title: format!("Change to {}", cite_source(text)),
            edits: vec![TextEdit::replace(span, text)],
            changes_language: !self.is_error(),
        });
        self
    }
}
