//! Applies the client's changes to a text.

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::{ColumnUnit, Span, TextEdit, apply_edits};
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, Url};

use super::convert::span_in;
use super::uri::file_path;

/// The text of the document at `uri`.
pub fn source_at(uri: &Url, text: String) -> Arc<Source> {
    match file_path(uri) {
        Some(path) => Source::new(path, text),
        None => Source::unsaved(uri.as_str(), text),
    }
}

/// The text after `changes`, each of which refers to the text that the one before it leaves.
pub fn changed(
    uri: &Url,
    mut source: Arc<Source>,
    changes: Vec<TextDocumentContentChangeEvent>,
    unit: ColumnUnit,
) -> Arc<Source> {
    // Editors list many changes back to front. Then no change moves the next, and one pass does all.
    let mut batch: Vec<TextEdit> = Vec::new();
    let applied =
        |source: &Source, batch: &[TextEdit]| source_at(uri, apply_edits(source.text(), batch));
    for change in changes {
        let span = |source: &Source| match change.range {
            Some(range) => span_in(source, range, unit),
            None => Span::from(0..source.text().len()),
        };
        if batch.last().is_some_and(|last| span(&source).end >= last.span.start) {
            source = applied(&source, &std::mem::take(&mut batch));
        }
        batch.push(TextEdit::replace(span(&source), change.text));
    }
    applied(&source, &batch)
}
