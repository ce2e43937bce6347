//! Between byte offsets and the protocol's positions.

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::{ColumnUnit, LineColumn, Span, TextEdit};
use tower_lsp::lsp_types::{self as lsp, Location, Position, Range, Url};

use super::files::Buffer;
use super::snapshot::Snapshot;
use super::uri::file_uri;

/// The bytes of `range`, even if its ends are swapped or lie outside the text.
pub fn span_in(source: &Source, range: Range, unit: ColumnUnit) -> Span {
    let [start, end] = [range.start, range.end].map(|Position { line, character }| {
        Span::at(source.lines().offset(LineColumn { line, column: character }, unit))
    });
    start.to(end)
}

impl Snapshot {
    pub fn offset(&self, position: Position) -> u32 {
        self.span(Range::new(position, position)).start
    }

    pub fn span(&self, range: Range) -> Span {
        span_in(self.source(), range, self.context.unit)
    }

    pub fn position(&self, offset: u32) -> Position {
        self.position_in(self.source(), offset)
    }

    pub fn range(&self, span: Span) -> Range {
        self.range_in(self.source(), span)
    }

    fn position_in(&self, source: &Source, offset: u32) -> Position {
        let LineColumn { line, column } = source.lines().line_column(offset, self.context.unit);
        Position::new(line, column)
    }

    pub fn range_in(&self, source: &Source, span: Span) -> Range {
        Range::new(self.position_in(source, span.start), self.position_in(source, span.end))
    }

    /// The buffer of this document, or of another file that is open.
    pub fn buffer_of(&self, source: &Arc<Source>) -> Option<&Buffer> {
        if Arc::ptr_eq(source, self.source()) {
            return Some(&self.buffer);
        }
        self.context.files.buffer(source.path()?)
    }

    /// The URI of this document or of another file, as the client spells it if it has it open.
    pub fn uri_of(&self, source: &Arc<Source>) -> Option<Url> {
        self.buffer_of(source).map(|open| open.uri.clone()).or_else(|| file_uri(source.path()?))
    }

    /// A place in this document or in another file.
    pub fn location(&self, source: &Arc<Source>, span: Span) -> Option<Location> {
        Some(Location::new(self.uri_of(source)?, self.range_in(source, span)))
    }

    pub fn text_edit(&self, source: &Source, edit: &TextEdit) -> lsp::TextEdit {
        lsp::TextEdit::new(self.range_in(source, edit.span), edit.text.clone())
    }
}
