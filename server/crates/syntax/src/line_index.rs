//! Converts between byte offsets and lines and columns.

use crate::Span;

/// The lines of a text, which end at LF, CRLF or a lone CR. Each conversion is a binary search, however long the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineIndex {
    lines: Vec<Span>,
    wide: Vec<WideChar>,
}

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnUnit {
    /// UTF-8 bytes.
    Bytes,
    /// Unicode scalar values.
    Chars,
    /// UTF-16 code units.
    Utf16,
}

/// A place in a text, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineColumn {
    /// The line.
    pub line: u32,
    /// The column, in some [`ColumnUnit`].
    pub column: u32,
}

/// A character of several bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct WideChar {
    /// The length of the text up to this character's end, in each unit.
    end: [u32; 3],
    bytes: u8,
}

impl WideChar {
    fn start(self, unit: ColumnUnit) -> u32 {
        let width = [u32::from(self.bytes), 1, if self.bytes == 4 { 2 } else { 1 }];
        self.end[unit as usize] - width[unit as usize]
    }
}

impl LineIndex {
    /// Indexes `text`.
    pub fn new(text: &str) -> LineIndex {
        let bytes = text.as_bytes();
        let mut lines = Vec::new();
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            if end >= start {
                lines.push(Span::from(start..end));
                start = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
            }
        }
        lines.push(Span::from(start..text.len()));
        LineIndex { lines, wide: if text.is_ascii() { Vec::new() } else { wide_chars(text) } }
    }

    /// The line that holds `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.lines.partition_point(|line| line.start <= offset) as u32 - 1
    }

    /// A line without its line end. Past the last line it is the empty span at the end of the text.
    pub fn line_span(&self, line: u32) -> Span {
        let end = Span::at(self.lines[self.lines.len() - 1].end);
        self.lines.get(line as usize).copied().unwrap_or(end)
    }

    /// Where `offset` is. One inside a character or a line end, or past the text, moves back.
    pub fn line_column(&self, offset: u32, unit: ColumnUnit) -> LineColumn {
        let line = self.line_of(offset);
        let span = self.line_span(line);
        let measure = |offset| self.convert(offset, ColumnUnit::Bytes, unit);
        LineColumn { line, column: measure(offset.min(span.end)) - measure(span.start) }
    }

    /// The offset of `position`, always between characters. A position past its line or the text moves back.
    pub fn offset(&self, position: LineColumn, unit: ColumnUnit) -> u32 {
        let span = self.line_span(position.line);
        let measure = |offset| self.convert(offset, ColumnUnit::Bytes, unit);
        let distance = measure(span.start).saturating_add(position.column).min(measure(span.end));
        self.convert(distance, unit, ColumnUnit::Bytes)
    }

    /// Restates a distance from the start of the text in another unit.
    fn convert(&self, distance: u32, from: ColumnUnit, to: ColumnUnit) -> u32 {
        let passed = self.wide.partition_point(|wide| wide.end[from as usize] <= distance);
        let distance =
            self.wide.get(passed).map_or(distance, |next| distance.min(next.start(from)));
        let base = self.wide[..passed].last().map_or([0; 3], |wide| wide.end);
        base[to as usize] + (distance - base[from as usize])
    }
}

fn wide_chars(text: &str) -> Vec<WideChar> {
    let mut end = [0; 3];
    let mut wide = Vec::new();
    for character in text.chars() {
        let bytes = character.len_utf8() as u8;
        end = [end[0] + u32::from(bytes), end[1] + 1, end[2] + character.len_utf16() as u32];
        if bytes > 1 {
            wide.push(WideChar { end, bytes });
        }
    }
    wide
}

/// The line end that `text` uses first, or `"\n"` if it has none.
pub fn line_ending(text: &str) -> &'static str {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()).map(|end| &text.as_bytes()[end..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}
