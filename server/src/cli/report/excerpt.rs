//! A few lines of a file around a span: short and safe to print, however the file looks.

use std::ops::Range;

use nerode_analysis::Source;
use nerode_notation::is_invisible;
use nerode_syntax::Span;

/// The most bytes shown before a span, after it, and at each end of a long one.
const CONTEXT: usize = 160;
/// A span over more lines is marked only on its first.
const MOST_LINES: u32 = 4;
const GAP: &str = "…";

pub struct Excerpt {
    pub text: String,
    /// The number of its first line, counted from 1.
    pub line: usize,
    /// The span, as bytes of `text`.
    pub mark: Range<usize>,
    /// Whether it begins where its line does.
    pub has_line_start: bool,
}

impl Excerpt {
    pub fn new(source: &Source, span: Span) -> Excerpt {
        let (text, lines) = (source.text(), source.lines());
        let (first, mut last) = (lines.line_of(span.start), lines.line_of(span.end));
        if last - first >= MOST_LINES || span.len() as usize > 4 * CONTEXT {
            last = first;
        }
        let (line_start, line_end) = (lines.line_span(first).start, lines.line_span(last).end);
        let [start, end] = [span.start, span.end].map(|at| at.min(line_end) as usize);
        let before = &text[line_start as usize..start];
        let (marked, after) = (&text[start..end], &text[end..line_end as usize]);

        let mut shown = String::new();
        let has_line_start = before.len() <= CONTEXT;
        push(&mut shown, &[if has_line_start { "" } else { GAP }, tail(before)]);
        let mark_start = shown.len();
        if marked.len() > 4 * CONTEXT {
            push(&mut shown, &[head(marked), GAP, tail(marked)]);
        } else {
            push(&mut shown, &[&marked.replace("\r\n", "\n")]);
        }
        let mark = mark_start..shown.len();
        push(&mut shown, &[head(after), if after.len() > CONTEXT { GAP } else { "" }]);
        Excerpt { text: shown, line: first as usize + 1, mark, has_line_start }
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(CONTEXT)]
}

fn tail(text: &str) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(CONTEXT))..]
}

/// Each character stays one character, so that columns stay true.
fn push(shown: &mut String, parts: &[&str]) {
    shown.extend(parts.iter().flat_map(|part| part.chars()).map(|character| match character {
        '\n' | '\r' => '\n',
        '\t' => '\t',
        _ if character.is_whitespace() && !character.is_control() => ' ',
        _ if is_invisible(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }));
}
