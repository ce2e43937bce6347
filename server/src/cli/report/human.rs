//! Diagnostics with source snippets.

use std::io::Write;
use std::sync::Arc;

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet,
};
use nerode_analysis::{Diagnostic, Source};
use nerode_formats::printable;
use nerode_syntax::Span;

use super::excerpt::Excerpt;
use super::{Format, Region};
use crate::cli::Error;
use crate::cli::output::to_stdout_styled;

pub const FORMAT: Format = Format { name: "human", description: "with source snippets", print };

/// How many diagnostics stand in the way of a command's real output.
const MOST_TOLD: usize = 20;

fn print(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    to_stdout_styled(|out| {
        diagnostics.iter().try_for_each(|found| Ok(writeln!(out, "{}\n", render(&[group(found)]))?))
    })
}

/// Writes a message to standard error.
pub fn tell(groups: &[Group]) {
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
    let mut elsewhere = Vec::new();
    for related in &diagnostic.related {
        let excerpt = Excerpt::new(&related.source, related.span);
        let mark =
            AnnotationKind::Context.span(excerpt.mark.clone()).label(printable(&related.message));
        let is_same_file = Arc::ptr_eq(&related.source, source);
        if is_same_file && (excerpt.line, &excerpt.text) == (primary.line, &primary.text) {
            marks.push(mark);
        } else {
            elsewhere.extend(snippet(&related.source, related.span, excerpt, vec![mark]));
        }
    }
    let fixes = diagnostic
        .fixes
        .iter()
        .map(|fix| Level::HELP.with_name("fix").message(printable(&fix.title)));
    title
        .elements(snippet(source, *span, primary, marks))
        .elements(elsewhere)
        .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))))
        .elements(fixes.filter(|_| diagnostic.help.is_none()))
}

fn snippet<'a>(
    source: &'a Source,
    span: Span,
    excerpt: Excerpt,
    marks: Vec<Annotation<'a>>,
) -> Vec<Element<'a>> {
    let path = printable(source.name());
    let snippet = Snippet::source(excerpt.text).line_start(excerpt.line).annotations(marks);
    if excerpt.has_line_start {
        return vec![snippet.path(path).into()];
    }
    // The renderer would count the column from the start of the excerpt.
    let column = Region::new(source, span).column as usize;
    vec![Origin::path(path).line(excerpt.line).char_column(column).into(), snippet.into()]
}
