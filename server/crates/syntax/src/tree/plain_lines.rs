//! Generated machines have up to millions of lines like `p -> q: a`. These are read without tokens,
//! and the tree keeps only where each run of them stands. Their nodes are made by the first
//! call of [`Tree::lines`]. This only saves time and memory: the parser would read them alike.

use crate::ast::{Expr, ExprKind, Line, LineKind, Machine, Name, Transition};
use crate::lexer::{TokenKind, name_kind};
use crate::{List, Span, Tree};

/// `p -> q: a` alone on its line, with exactly these spaces, in ASCII with no escapes.
#[derive(Clone, Copy, Debug)]
pub struct PlainLine {
    /// The state before the arrow.
    pub source: Name,
    /// The state after it.
    pub target: Name,
    /// A name, bare or quoted, or a string.
    pub label: Expr,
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
    pub fn lines(&self, machine: Machine, source: &str) -> &[Line] {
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
        machine: Machine,
        source: &str,
        visit: impl FnMut(CompactLine<'a>),
    ) {
        merge(&self[machine.other_lines], &self[machine.plain_runs], source, visit);
    }

    /// How many transitions a machine has: one for each source and label of each line.
    pub fn transition_count(&self, machine: Machine) -> usize {
        let count = |line: &Line| match line.kind {
            LineKind::Transition(it) => it.sources.len() * it.labels.len(),
            _ => 0,
        };
        machine.plain_count as usize + self[machine.other_lines].iter().map(count).sum::<usize>()
    }

    /// Where the first line of a machine starts.
    pub fn first_line_start(&self, machine: Machine) -> Option<u32> {
        let others = self[machine.other_lines].iter().map(|line| &line.span);
        others.take(1).chain(self[machine.plain_runs].first()).map(|span| span.start).min()
    }

    fn expand(&self, source: &str) -> Expanded {
        let mut all = Expanded::default();
        merge(&self.lines, &self.plain_runs, source, |line| {
            all.lines.push(match line {
                CompactLine::Other(line) => *line,
                CompactLine::Plain(PlainLine { source, target, label }) => {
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
    let mut next = plain_name(text, start as usize);
    while let Some(span) = next
        && let Some((target, label, following)) = rest_of_plain_line(text, span)
    {
        visit(PlainLine { source: Name { span }, target: Name { span: target }, label });
        next = Some(following);
    }
}

/// The target, the label, and the name that starts the next line.
#[inline(always)]
fn rest_of_plain_line(text: &[u8], source: Span) -> Option<(Span, Expr, Span)> {
    fn after<const N: usize>(text: &[u8], name: Span, mark: &[u8; N]) -> Option<usize> {
        (text.get(name.end as usize..)?.first_chunk() == Some(mark))
            .then_some(name.end as usize + N)
    }
    let target = plain_name(text, after(text, source, b" -> ")?)?;
    let label = plain_label(text, after(text, target, b": ")?)?;
    let line = after(text, label.span, b"\n").or_else(|| after(text, label.span, b"\r\n"))?;
    let indent = text[line..].iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
    Some((target, label, plain_name(text, line + indent)?))
}

#[inline(always)]
fn plain_label(text: &[u8], start: usize) -> Option<Expr> {
    let (quote, kind) = match text.get(start)? {
        b'\'' => (b'\'', ExprKind::QuotedName),
        b'"' => (b'"', ExprKind::String),
        _ => return Some(Expr { span: plain_name(text, start)?, kind: ExprKind::Name }),
    };
    let is_special = |&byte: &u8| byte == quote || byte == b'\\' || !byte.is_ascii_graphic();
    let end = start + 1 + text[start + 1..].iter().position(is_special)?;
    (end > start + 1 && text[end] == quote).then(|| Expr { span: (start..end + 1).into(), kind })
}

/// The ASCII name at `start`, unless it is reserved.
#[inline(always)]
fn plain_name(text: &[u8], start: usize) -> Option<Span> {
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
