//! Changing and removing the lines of a block, without losing a comment.
//!
//! A row is a line of the text. It holds several of the block's lines if they have `;` between.

use std::collections::BTreeMap;

use nerode_syntax::ast::{Line, Statement};
use nerode_syntax::{Span, is_line_end, line_ending};

use crate::Spec;
use crate::spec::layout::{Layout, Tail, indent_before, is_blank};

/// What becomes of a line.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Keep,
    /// `copied` is the part of the old line that `text` has word for word, with any comments.
    Replace {
        text: String,
        copied: Span,
    },
    /// Its comments go to the line `comments_to`, or else stay where they are.
    Remove {
        comments_to: Option<usize>,
    },
}

/// Comments on their way to a row.
#[derive(Default)]
struct Incoming {
    above: Vec<Span>,
    beside: Option<Span>,
}

/// The text of `statement` with a change for each of its `lines`.
pub(super) fn apply(
    spec: &Spec,
    statement: &Statement,
    lines: &[Line],
    changes: &[Change],
) -> String {
    let text = spec.text();
    // For each line, the first line of its row.
    let mut firsts = Vec::with_capacity(lines.len());
    for (at, line) in lines.iter().enumerate() {
        let is_joined = at > 0
            && !text[Span::new(lines[at - 1].span.end, line.span.start)].contains(is_line_end);
        firsts.push(if is_joined { firsts[at - 1] } else { at });
    }
    let row = |first: usize| {
        let end = first + firsts[first..].iter().take_while(|&&other| other == first).count();
        Row::new(spec, &lines[first..end], &changes[first..end])
    };
    let is_changed = |&at: &usize| !matches!(changes[at], Change::Keep);
    let mut changed: Vec<usize> =
        (0..lines.len()).filter(is_changed).map(|at| firsts[at]).collect();
    changed.dedup();
    let mut rows: BTreeMap<usize, Incoming> =
        changed.iter().map(|&it| (it, Incoming::default())).collect();
    for removed in changed.into_iter().map(row) {
        let Some(comments_to) = removed.comments_to() else { continue };
        let incoming = rows.entry(firsts[comments_to]).or_default();
        incoming.above.extend(removed.above().iter().chain(spec.tree().comments_in(removed.span)));
        match (removed.tail.comment, incoming.beside) {
            (comment, None) => incoming.beside = comment,
            (comment, Some(_)) => incoming.above.extend(comment),
        }
    }

    let (line_end, layout) = (line_ending(text), Layout::of(spec, Some(statement)));
    let mut writer = Writer { text, out: String::new(), copied: statement.span.start };
    for (first, incoming) in rows {
        let row = row(first);
        let line_break = row.indent.map(|indent| format!("{line_end}{indent}"));
        let line_break = line_break.as_ref().unwrap_or(&layout.inner_break);
        match row.is_removed() {
            true => writer.remove(&row, line_break),
            false => writer.rewrite(&row, incoming, line_break),
        }
    }
    writer.copy_to(statement.span.end);
    writer.out
}

struct Row<'a> {
    spec: &'a Spec,
    lines: &'a [Line],
    changes: &'a [Change],
    span: Span,
    /// `None` if the row starts after the `{`.
    indent: Option<&'a str>,
    tail: Tail,
}

impl<'a> Row<'a> {
    fn new(spec: &'a Spec, lines: &'a [Line], changes: &'a [Change]) -> Self {
        let span = lines[0].span.to(lines[lines.len() - 1].span);
        let (indent, tail) =
            (indent_before(spec.text(), span.start), Tail::after(spec.text(), span.end));
        Row { spec, lines, changes, span, indent, tail }
    }

    fn is_removed(&self) -> bool {
        self.changes.iter().all(|change| matches!(change, Change::Remove { .. }))
    }

    /// The line that gets the comments, if the whole row goes and has no brace on it.
    fn comments_to(&self) -> Option<usize> {
        (self.is_removed() && self.indent.is_some() && self.tail.line_end.is_some())
            .then_some(())?;
        self.changes.iter().find_map(|change| match change {
            Change::Remove { comments_to } => *comments_to,
            _ => None,
        })
    }

    fn above(&self) -> &'a [Span] {
        self.spec.tree().comments_above(self.spec.text(), self.span.start)
    }
}

struct Writer<'a> {
    text: &'a str,
    out: String,
    copied: u32,
}

impl Writer<'_> {
    fn copy_to(&mut self, offset: u32) {
        self.out.push_str(&self.text[Span::new(self.copied, offset)]);
        self.copied = offset;
    }

    fn comment_lines(&mut self, comments: impl IntoIterator<Item = Span>, line_break: &str) {
        comments.into_iter().for_each(|comment| self.out.extend([&self.text[comment], line_break]));
    }

    fn rewrite(&mut self, row: &Row, Incoming { above, beside }: Incoming, line_break: &str) {
        let has_room_beside = row.tail.comment.is_none() && row.tail.line_end.is_some();
        self.copy_to(row.span.start);
        let above = above.into_iter().chain(beside.filter(|_| !has_room_beside));
        self.comment_lines(above, line_break);
        let mut parts = Vec::new();
        for (line, change) in row.lines.iter().zip(row.changes) {
            let (text, copied) = match change {
                Change::Keep => (Some(&self.text[line.span]), line.span),
                Change::Replace { text, copied } => (Some(&**text), *copied),
                Change::Remove { .. } => (None, Span::default()),
            };
            let inside = row.spec.tree().comments_in(line.span).iter().copied();
            self.comment_lines(inside.filter(|&comment| !copied.covers(comment)), line_break);
            parts.extend(text);
        }
        self.out.push_str(&parts.join("; "));
        self.copied = row.span.end;
        if let Some(comment) = beside.filter(|_| has_room_beside) {
            self.out.extend([" ", &self.text[comment]]);
            self.copied = row.tail.code_end;
        }
    }

    fn remove(&mut self, row: &Row, line_break: &str) {
        let inside = row.spec.tree().comments_in(row.span);
        let passes_comments_on = row.comments_to().is_some();
        let keeps_comments =
            !passes_comments_on && (!inside.is_empty() || row.tail.comment.is_some());
        let Some(line_end) = row.tail.line_end.filter(|_| row.indent.is_some() && !keeps_comments)
        else {
            self.copy_to(row.span.start);
            self.comment_lines(inside.iter().copied(), line_break);
            self.copied = row.tail.code_end;
            // What is left must not be indented like the row, or end in blanks.
            if row.tail.comment.is_none() {
                self.out.truncate(self.out.trim_end_matches(is_blank).len());
            }
            return;
        };
        let top = row.above().first().filter(|_| passes_comments_on).unwrap_or(&row.span).start;
        self.copy_to(top - indent_before(self.text, top).map_or(0, str::len) as u32);
        self.copied = line_end.end;
        self.close_gap();
    }

    /// Leaves no blank line beside another one, or beside a brace.
    fn close_gap(&mut self) {
        let before = self.out.trim_end();
        let gap = &self.out[before.len()..];
        let first_break = Tail::after(gap, 0).line_end.map_or(gap.len(), |it| it.end as usize);
        let follows_blank = gap[first_break..].contains(is_line_end);
        let next = Tail::after(self.text, self.copied);
        match next.line_end.filter(|_| next.comment.is_none()) {
            Some(blank) if follows_blank || before.ends_with('{') => self.copied = blank.end,
            None if self.text[next.code_end as usize..].starts_with('}') => {
                self.out.truncate(before.len() + first_break);
            }
            _ => {}
        }
    }
}
