//! How a file is laid out, so that an edit can follow it.

use nerode_syntax::ast::{Statement, StatementKind};
use nerode_syntax::{INDENT, Span, TextEdit, is_line_end, line_ending};

use crate::Spec;

/// What starts a new line in or after one statement: a line end, and indentation.
pub struct Layout {
    /// For a line that is indented like the statement.
    pub outer_break: String,
    /// For a line inside it.
    pub inner_break: String,
}

impl Layout {
    /// Lines are indented as in this block, or else as in the file's first.
    pub fn of(spec: &Spec, statement: Option<&Statement>) -> Self {
        let (text, tree) = (spec.text(), spec.tree());
        let outer = |statement: &Statement| indent_before(text, statement.span.start).unwrap_or("");
        let step = |statement: &Statement| {
            let StatementKind::Machine(block) = statement.kind else { return None };
            let inner = indent_before(text, tree.first_line_start(block)?)?;
            inner.strip_prefix(outer(statement))
        };
        let step = statement.into_iter().chain(tree.statements()).find_map(step).unwrap_or(INDENT);
        let outer_break = [line_ending(text), statement.map_or("", outer)].concat();
        Layout { inner_break: format!("{outer_break}{step}"), outer_break }
    }
}

/// The blanks before `offset`, if nothing else is before it on its line.
pub fn indent_before(text: &str, offset: u32) -> Option<&str> {
    let before = &text[..offset as usize];
    let rest = before.trim_end_matches(is_blank);
    (matches!(rest, "" | "\u{feff}") || rest.ends_with(is_line_end)).then(|| &before[rest.len()..])
}

/// What follows a statement on its line.
pub(crate) struct Tail {
    /// Where the blanks and semicolons after it end.
    pub code_end: u32,
    /// The comment beside it.
    pub comment: Option<Span>,
    /// The line end, unless more code comes first. It is empty at the end of the text.
    pub line_end: Option<Span>,
}

impl Tail {
    /// That of the statement that ends at `offset`.
    pub fn after(text: &str, offset: u32) -> Tail {
        let place = |rest: &str| (text.len() - rest.len()) as u32;
        let rest = text[offset as usize..].trim_start_matches(|it| is_blank(it) || it == ';');
        let has_comment = rest.starts_with("//");
        let end = if has_comment { rest.trim_start_matches(|it| !is_line_end(it)) } else { rest };
        let next = end.strip_prefix("\r\n").or_else(|| end.strip_prefix(is_line_end));
        Tail {
            code_end: place(rest),
            comment: has_comment.then(|| Span::new(place(rest), place(end))),
            line_end: next
                .or(end.is_empty().then_some(end))
                .map(|next| Span::new(place(end), place(next))),
        }
    }
}

/// Adds `lines` after the statement or line that ends at `offset`: each after a `line_break`, or after
/// a `;` if more code follows there.
pub fn insert_after(text: &str, offset: u32, line_break: &str, lines: &[String]) -> TextEdit {
    let line_end = Tail::after(text, offset).line_end;
    let (offset, separator) = line_end.map_or((offset, "; "), |end| (end.start, line_break));
    TextEdit::insert(offset, format!("{separator}{}", lines.join(separator)))
}

/// Puts `new` in place of `span`, but leaves the lines at both ends that do not change.
pub fn replace_lines(text: &str, span: Span, new: &str) -> TextEdit {
    fn shared<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    }
    let old = &text[span];
    let head = shared(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let (old, new) = (&old[head..], &new[head..]);
    let tail = shared(old.split_inclusive('\n').rev(), new.split_inclusive('\n').rev());
    let span = Span::new(span.start + head as u32, span.end - tail as u32);
    TextEdit::replace(span, &new[..new.len() - tail])
}

/// White space within a line. A byte-order mark is none, since it must not be copied as indentation.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() && !is_line_end(character)
}
