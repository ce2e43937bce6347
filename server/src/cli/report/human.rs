//! Diagnostics with source snippets.

use std::io::Write;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use nerode_analysis::Diagnostic;
use nerode_notation::printable;

use super::excerpt::Excerpt;
use super::{Format, place};
use crate::cli::output::to_stdout_styled;
use crate::cli::{Error, Status};

pub const FORMAT: Format = Format { name: "human", description: "with source snippets", print };

/// The most diagnostics that a command other than `check` prints.
const MOST_TOLD: usize = 20;

fn print(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    to_stdout_styled(|out| {
        diagnostics.iter().try_for_each(|found| Ok(writeln!(out, "{}\n", render(&[group(found)]))?))
    })
}

/// Writes an error to standard error, and gives its exit status.
pub fn tell_error(error: Error) -> Status {
    match &error {
        Error::Trouble(message) | Error::Refused(message) => {
            tell(&[Group::with_title(Level::ERROR.primary_title(printable(message)))]);
        }
        Error::Invalid(errors) => tell_diagnostics(errors.iter()),
        Error::ClosedPipe => {}
    }
    error.status()
}

fn tell(groups: &[Group]) {
    let _ = writeln!(anstream::stderr(), "{}", render(groups));
}

/// Writes the first diagnostics to standard error.
pub fn tell_diagnostics<'a>(mut diagnostics: impl Iterator<Item = &'a Diagnostic>) {
    diagnostics.by_ref().take(MOST_TOLD).for_each(|found| tell(&[group(found)]));
    if let more @ 1.. = diagnostics.count() {
        let title = Level::NOTE.primary_title(format!("`nerode check` lists {more} more"));
        tell(&[Group::with_title(title)]);
    }
}

fn render(groups: &[Group]) -> String {
    Renderer::styled().render(groups)
}

fn group(diagnostic: &Diagnostic) -> Group<'_> {
    let Diagnostic { source, span, .. } = diagnostic;
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&diagnostic.message)).id(diagnostic.code.as_str());
    let primary = Excerpt::new(source, *span);
    let mut marks = vec![AnnotationKind::Primary.span(primary.mark.clone())];
    let (mut elsewhere, mut notes) = (Vec::new(), Vec::new());
    // The renderer counts columns from the start of an excerpt, so a cut line is placed by a note.
    let path = primary.has_line_start.then(|| printable(source.name()));
    notes.extend(path.is_none().then(|| format!("at {}", place(source, *span))));
    for related in &diagnostic.related {
        let excerpt = Excerpt::new(&related.source, related.span);
        let mark =
            AnnotationKind::Context.span(excerpt.mark.clone()).label(printable(&related.message));
        if Arc::ptr_eq(&related.source, source)
            && (excerpt.line, &excerpt.text) == (primary.line, &primary.text)
        {
            marks.push(mark);
        } else if excerpt.has_line_start {
            elsewhere
                .push(snippet(excerpt).path(printable(related.source.name())).annotation(mark));
        } else {
            notes.push(format!("{}: {}", place(&related.source, related.span), related.message));
        }
    }
    let fixes = diagnostic.fixes.iter().filter(|_| diagnostic.help.is_none());
    title
        .element(snippet(primary).path(path).annotations(marks))
        .elements(elsewhere)
        .elements(notes.iter().map(|note| Level::NOTE.message(printable(note).into_owned())))
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))))
        .elements(fixes.map(|fix| Level::HELP.with_name("fix").message(printable(&fix.title))))
}

fn snippet<'a>(excerpt: Excerpt) -> Snippet<'a, Annotation<'a>> {
    Snippet::source(excerpt.text).line_start(excerpt.line)
}
