//! Generated machines have up to millions of lines like `p -> q: a`. These are read without tokens,
//! and the tree keeps only where each run of them stands. Their nodes are made by the first
//! call of [`Tree::lines`]. This only saves time and memory: the parser would read them alike.

use crate::ast::{Expr, ExprKind, Line, LineKind, MachineBlock, Name, Transition};
use crate::lexer::{TokenKind, name_kind};
use crate::{List, Span, Tree};

/// `p -> q: a` with no more than a comment beside it, in ASCII with no escapes.
#[derive(Clone, Copy, Debug)]
pub struct PlainLine {
    /// The state before the arrow.
    pub source: Name,
    /// The state after it.
    pub target: Name,
    /// A name, bare or quoted, or a string.
    pub label: Expr,
    /// Empty if there is none.
    pub(crate) comment: Span,
}

/// A line of a machine, as the tree keeps it.
#[derive(Clone, Copy, Debug)]
pub enum CompactLine<'a> {
    /// One that has no node.
    Plain(PlainLine),
    /// Any other.
    Other(&'a Line),
}

/// The lines of all machines, and the nodes that the plain ones need. In a [`List`], these nodes are
/// numbered as if they followed the tree's own.
#[derive(Clone, Debug, Default)]
pub(super) struct Expanded {
    lines: Vec<Line>,
    pub(super) names: Vec<Name>,
    pub(super) exprs: Vec<Expr>,
}

impl Tree {
    /// The lines of a machine. `source` is the text of this tree.
    pub fn lines(&self, machine: MachineBlock, source: &str) -> &[Line] {
        if machine.plain_runs.is_empty() {
            return &self[machine.other_lines];
        }
        let all = &self.expanded.get_or_init(|| self.expand(source)).lines;
        let before = |offset| all.partition_point(|line| line.span.start < offset);
        &all[before(machine.body.start)..before(machine.body.end)]
    }

    /// Visits the same lines without making nodes for them.
    pub fn for_each_line<'a>(
        &'a self,
        machine: MachineBlock,
        source: &str,
        visit: impl FnMut(CompactLine<'a>),
    ) {
        merge(&self[machine.other_lines], &self[machine.plain_runs], source, visit);
    }

    /// How many transitions a machine has: one for each source and label of each line.
    pub fn transition_count(&self, machine: MachineBlock) -> usize {
        let count = |line: &Line| match line.kind {
            LineKind::Transition(it) => it.sources.len() * it.labels.len(),
            _ => 0,
        };
        machine.plain_count as usize + self[machine.other_lines].iter().map(count).sum::<usize>()
    }

    /// Where the first line of a machine starts.
    pub fn first_line_start(&self, machine: MachineBlock) -> Option<u32> {
        let others = self[machine.other_lines].iter().map(|line| &line.span);
        others.take(1).chain(self[machine.plain_runs].first()).map(|span| span.start).min()
    }

    fn expand(&self, source: &str) -> Expanded {
        let mut all = Expanded::default();
        merge(&self.lines, &self.plain_runs, source, |line| {
            all.lines.push(match line {
                CompactLine::Other(line) => *line,
                CompactLine::Plain(PlainLine { source, target, label, .. }) => {
                    let [names, exprs] =
                        [self.names.len(), self.exprs.len()].map(|own| own + all.names.len());
                    all.names.push(source);
                    all.exprs.push(label);
                    let (sources, labels) =
                        (List::new(names, names + 1), List::new(exprs, exprs + 1));
                    let kind = LineKind::Transition(Transition { sources, target, labels });
                    Line { span: source.span.to(label.span), kind }
                }
            });
        });
        all
    }
}

#[inline]
fn merge<'a>(
    mut others: &'a [Line],
    runs: &[Span],
    source: &str,
    mut visit: impl FnMut(CompactLine<'a>),
) {
    for run in runs {
        while let Some((line, rest)) = others.split_first().filter(|it| it.0.span.start < run.start)
        {
            visit(CompactLine::Other(line));
            others = rest;
        }
        for_each_in_run(source, run.start, |line| visit(CompactLine::Plain(line)));
    }
    others.iter().map(CompactLine::Other).for_each(visit);
}

/// Visits the plain lines from `start` on. A line counts only if the next starts with a name, since
/// an operator there would continue its label.
#[inline]
pub(crate) fn for_each_in_run(source: &str, start: u32, mut visit: impl FnMut(PlainLine)) {
    let text = source.as_bytes();
    let mut next = state(text, start as usize);
    while let Some(source) = next
        && let Some((line, following)) = rest_of_line(text, source)
    {
        visit(line);
        next = Some(following);
    }
}

/// The line that starts with `source`, and the name that starts the next.
#[inline(always)]
fn rest_of_line(text: &[u8], source: Name) -> Option<(PlainLine, Name)> {
    let target = state(text, after(text, source.span, b" -> ")?)?;
    let label = label(text, after(text, target.span, b": ")?)?;
    let mut end = label.span.end as usize;
    let mut comment = Span::default();
    if text.get(end) != Some(&b'\n') {
        end = skip(text, end, |byte| byte == b' ');
        if text[end..].starts_with(b"//") {
            comment = (end..skip(text, end, is_printable)).into();
            end = comment.end as usize;
        }
        end += usize::from(text.get(end) == Some(&b'\r'));
        text.get(end).filter(|&&byte| byte == b'\n')?;
    }
    let following = state(text, skip(text, end + 1, |byte| byte == b' ' || byte == b'\t'))?;
    Some((PlainLine { source, target, label, comment }, following))
}

/// Where the text goes on after a name and `mark`. The mark has its usual spaces, but any will do.
#[inline(always)]
fn after<const N: usize>(text: &[u8], name: Span, mark: &[u8; N]) -> Option<usize> {
    let end = name.end as usize;
    if let Some((found, [next, ..])) = text.get(end..)?.split_first_chunk()
        && found == mark
        && *next != b' '
    {
        return Some(end + N);
    }
    let spaces = |from| skip(text, from, |byte| byte == b' ');
    let (start, mark) = (spaces(end), mark.trim_ascii());
    text[start..].starts_with(mark).then(|| spaces(start + mark.len()))
}

#[inline(always)]
fn skip(text: &[u8], from: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
    from + text[from..].iter().take_while(|&&byte| is_skipped(byte)).count()
}

fn is_printable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

#[inline(always)]
fn state(text: &[u8], start: usize) -> Option<Name> {
    Some(Name { span: bare_name(text, start).or_else(|| quoted(text, start, b'\''))? })
}

#[inline(always)]
fn label(text: &[u8], start: usize) -> Option<Expr> {
    Some(match text.get(start)? {
        b'\'' => Expr { span: quoted(text, start, b'\'')?, kind: ExprKind::QuotedName },
        b'"' => Expr { span: quoted(text, start, b'"')?, kind: ExprKind::String },
        _ => Expr { span: bare_name(text, start)?, kind: ExprKind::Name },
    })
}

#[inline(always)]
fn quoted(text: &[u8], start: usize, quote: u8) -> Option<Span> {
    text.get(start).filter(|&&byte| byte == quote)?;
    let end = skip(text, start + 1, |byte| is_printable(byte) && byte != quote && byte != b'\\');
    (end > start + 1 && text.get(end) == Some(&quote)).then(|| (start..end + 1).into())
}

/// The ASCII name at `start`, unless it is reserved.
#[inline(always)]
fn bare_name(text: &[u8], start: usize) -> Option<Span> {
    const IS_NAME_BYTE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    let end = start + text[start..].iter().position(|&byte| !IS_NAME_BYTE[byte as usize])?;
    (end > start && name_kind(&text[start..end]) == TokenKind::Name).then(|| (start..end).into())
}
