//! Edits that several quick fixes need. None of them drops a comment.

use nerode_syntax::{Span, TextEdit, line_ending};

use super::layout::{Tail, indent_before, is_blank};
use crate::Spec;

impl Spec {
    /// The blanks at the start of the line that holds `offset`.
    pub(crate) fn indent_at(&self, offset: u32) -> Span {
        let line = self.source.lines().line_span(self.source.lines().line_of(offset));
        Span::new(
            line.start,
            line.end - self.text()[line].trim_start_matches(is_blank).len() as u32,
        )
    }

    /// A line end, and the indentation of the line that holds `offset`.
    pub(crate) fn line_break_at(&self, offset: u32) -> String {
        [line_ending(self.text()), &self.text()[self.indent_at(offset)]].concat()
    }

    /// The first word of a statement.
    pub(crate) fn keyword_of(&self, statement: Span) -> Span {
        let length = self.text()[statement].bytes().take_while(u8::is_ascii_lowercase).count();
        Span::new(statement.start, statement.start + length as u32)
    }

    /// Adds `text` to the items of an `alphabet` statement.
    pub(crate) fn add_to_alphabet(&self, statement: Span, text: &str) -> TextEdit {
        match self.tree.alphabet_items(statement).last() {
            Some(last) => TextEdit::insert(last.span.end, format!(", {text}")),
            None => TextEdit::insert(statement.end - 1, format!(" {text} ")),
        }
    }

    /// Removes a statement or a line of a machine, with its `;`, and with its line if that is then blank.
    pub(crate) fn remove_statement(&self, span: Span) -> Option<TextEdit> {
        let tail = Tail::after(self.text(), span.end);
        self.remove(match (indent_before(self.text(), span.start), tail.comment, tail.line_end) {
            (Some(indent), None, Some(end)) => Span::new(span.start - indent.len() as u32, end.end),
            _ => Span::new(span.start, tail.code_end),
        })
    }

    /// Removes one of several items of a list, and a separator beside it.
    pub(crate) fn remove_item(&self, items: &[Span], index: usize) -> Option<TextEdit> {
        let after = || self.remove(Span::new(items[index].start, items.get(index + 1)?.start));
        let before = || self.remove(Span::new(items[index.checked_sub(1)?].end, items[index].end));
        before().or_else(after)
    }

    fn remove(&self, span: Span) -> Option<TextEdit> {
        self.tree.comments_in(span).is_empty().then(|| TextEdit::delete(span))
    }
}
