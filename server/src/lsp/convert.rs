//! Between byte offsets and the protocol's positions.

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::{ColumnUnit, LineColumn, Span, TextEdit};
use tower_lsp::lsp_types::{self as lsp, Location, Position, Range, Url};

use super::snapshot::Snapshot;

/// The bytes of `range`, even if its ends are swapped or lie outside the text.
pub fn span_in(source: &Source, range: Range, unit: ColumnUnit) -> Span {
    let [start, end] = [range.start, range.end].map(|Position { line, character }| {
        Span::at(source.lines().offset(LineColumn { line, column: character }, unit))
    });
    start.to(end)
}

pub fn range_in(source: &Source, span: Span, unit: ColumnUnit) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let LineColumn { line, column } = source.lines().line_column(offset, unit);
        Position::new(line, column)
    });
    Range::new(start, end)
}

impl Snapshot {
    pub fn offset(&self, position: Position) -> u32 {
        self.span(Range::new(position, position)).start
    }

    pub fn span(&self, range: Range) -> Span {
        span_in(self.source(), range, self.context.abilities.unit())
    }

    pub fn position(&self, offset: u32) -> Position {
        self.range(Span::at(offset)).start
    }

    pub fn range(&self, span: Span) -> Range {
        self.range_in(self.source(), span)
    }

    pub fn range_in(&self, source: &Source, span: Span) -> Range {
        range_in(source, span, self.context.abilities.unit())
    }

    /// The URI of this document or of a file that it imports.
    pub fn uri_of(&self, source: &Arc<Source>) -> Option<Url> {
        if Arc::ptr_eq(source, self.source()) {
            return Some(self.buffer.uri.clone());
        }
        self.context.files.uri_of(source)
    }

    /// A place in this document or in another file.
    pub fn location(&self, source: &Arc<Source>, span: Span) -> Option<Location> {
        Some(Location::new(self.uri_of(source)?, self.range_in(source, span)))
    }

    pub fn text_edit(&self, source: &Source, edit: &TextEdit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range_in(source, edit.span), edit.text.clone())
    }
}
