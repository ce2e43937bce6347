//! Edits that several quick fixes need. None of them drops a comment.

use nerode_syntax::{Span, TextEdit, line_ending};

use crate::Spec;

impl Spec {
    /// A line end, and the indentation of the line that holds `offset`.
    pub(crate) fn line_break_at(&self, offset: u32) -> String {
        let lines = self.source.lines();
        let line = &self.text()[lines.line_span(lines.line_of(offset))];
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        format!("{}{indent}", line_ending(self.text()))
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
        let (text, lines) = (self.text(), self.source.lines());
        let blanks = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
        let mut end = span.end as usize + blanks(&text[span.end as usize..]);
        if text[end..].starts_with(';') {
            end += 1 + blanks(&text[end + 1..]);
        }
        let (first, last) = (lines.line_of(span.start), lines.line_of(span.end));
        let head = Span::new(lines.line_span(first).start, span.start);
        let is_alone = text[head].trim().is_empty() && end as u32 == lines.line_span(last).end;
        self.remove(if is_alone {
            Span::new(head.start, lines.line_span(last + 1).start)
        } else {
            Span::new(span.start, end as u32)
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
