//! The parsed file: flat arenas of nodes, with its comments and errors.

pub(crate) mod plain_lines;

use std::ops::Index;
use std::sync::OnceLock;

use crate::ast::{
    AlphabetItem, Expr, ExprId, ExprKind, ImportItem, Line, Link, List, Name, Statement,
    StatementKind,
};
use crate::lexer::{is_blank, is_line_end};
use crate::{Problem, Span};
use plain_lines::Expanded;

/// A parsed file. It owns no text, so most questions also need the source that it came from.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub(crate) statements: Vec<Statement>,
    pub(crate) comments: Vec<Span>,
    pub(crate) errors: Vec<Problem>,
    pub(crate) warnings: Vec<Problem>,
    pub(crate) exprs: Vec<Expr>,
    links: Vec<Link>,
    pub(crate) names: Vec<Name>,
    pub(crate) lines: Vec<Line>,
    pub(crate) plain_runs: Vec<Span>,
    expanded: OnceLock<Expanded>,
    alphabet_items: Vec<AlphabetItem>,
    import_items: Vec<ImportItem>,
}

impl Tree {
    /// The statements in source order, broken ones too.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The syntax errors in source order.
    pub fn errors(&self) -> &[Problem] {
        &self.errors
    }

    /// Places in source order where the text is valid, but may not be what it looks like.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every comment in source order, from its `//` up to its line end.
    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    /// The comments that start inside `span`.
    pub fn comments_in(&self, span: Span) -> &[Span] {
        let first = self.comments.partition_point(|comment| comment.start < span.start);
        let count = self.comments[first..].partition_point(|comment| comment.start < span.end);
        &self.comments[first..first + count]
    }

    /// The comments on lines of their own directly above the statement or line that starts at `offset`.
    pub fn comments_above(&self, source: &str, offset: u32) -> &[Span] {
        let before = self.comments_in(Span::new(0, offset));
        let mut first = before.len();
        let mut below = offset as usize;
        while let Some(comment) = before[..first].last() {
            let Some(line_above) = without_line_start(&source[..below]) else { break };
            let head = &source[..comment.start as usize];
            let alone =
                without_line_start(head).is_some() || head.trim_end_matches(is_blank).is_empty();
            if line_above.len() != comment.end as usize || !alone {
                break;
            }
            first -= 1;
            below = comment.start as usize;
        }
        &before[first..]
    }

    /// The text of the comments directly above `statement`, without their slashes.
    pub fn documentation(&self, source: &str, statement: &Statement) -> Option<String> {
        let comments = self.comments_above(source, statement.span.start);
        let lines = comments.iter().map(|&comment| {
            let text = source[comment].trim_start_matches('/').trim_end();
            text.strip_prefix(' ').unwrap_or(text)
        });
        (!comments.is_empty()).then(|| lines.collect::<Vec<_>>().join("\n"))
    }

    /// The statement that a cursor at `offset` is in, or at either end of.
    pub fn statement_at(&self, offset: u32) -> Option<&Statement> {
        let started = self.statements.partition_point(|statement| statement.span.start <= offset);
        self.statements[..started].last().filter(|statement| statement.span.touches(offset))
    }

    /// The items of the `alphabet` statement at `statement`; none if another is there.
    pub fn alphabet_items(&self, statement: Span) -> &[AlphabetItem] {
        match self.statement_at(statement.start).map(|found| found.kind) {
            Some(StatementKind::Alphabet(items)) => &self[items],
            _ => &[],
        }
    }

    /// The line of a machine that holds the character at `offset`.
    pub fn line_at(&self, source: &str, offset: u32) -> Option<&Line> {
        let StatementKind::Machine(machine) = self.statement_at(offset)?.kind else { return None };
        holding(self.lines(machine, source), offset)
    }

    /// Like [`Self::line_at`], but `None` for a [`PlainLine`](crate::PlainLine), so it makes no nodes.
    pub fn other_line_at(&self, offset: u32) -> Option<&Line> {
        let StatementKind::Machine(machine) = self.statement_at(offset)?.kind else { return None };
        holding(&self[machine.other_lines], offset)
    }

    /// Calls `visit` for `expr` and all that is inside it, outer ones first and from left to right.
    pub fn visit<'a>(&'a self, expr: &'a Expr, visit: &mut impl FnMut(&'a Expr)) {
        visit(expr);
        self.children(expr).for_each(|child| self.visit(child, visit));
    }

    /// The direct subexpressions of `expr`, left to right.
    pub fn children(&self, expr: &Expr) -> impl DoubleEndedIterator<Item = &Expr> + use<'_> {
        let only = |id: ExprId| std::slice::from_ref(&self[id]);
        let (operands, links): (&[Expr], &[Link]) = match expr.kind {
            ExprKind::Group(id) | ExprKind::Complement(id) => (only(id), &[]),
            ExprKind::Repeat { operand, .. } => (only(operand), &[]),
            ExprKind::Union(list) | ExprKind::Concat(list) => (&self[list], &[]),
            ExprKind::Call { arguments, .. } => (&self[arguments], &[]),
            ExprKind::Chain { first, rest } => (only(first), &self[rest]),
            _ => (&[], &[]),
        };
        operands.iter().chain(links.iter().map(|link| &link.operand))
    }
}

fn holding(lines: &[Line], offset: u32) -> Option<&Line> {
    let line = lines.get(lines.partition_point(|line| line.span.end <= offset))?;
    (line.span.start <= offset).then_some(line)
}

/// Strips the indentation and one line end from the end of `text`, if that is how it ends.
fn without_line_start(text: &str) -> Option<&str> {
    let text = text.trim_end_matches(is_blank);
    text.strip_suffix("\r\n").or_else(|| text.strip_suffix(is_line_end))
}

impl Index<ExprId> for Tree {
    type Output = Expr;

    #[inline]
    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize]
    }
}

/// A kind of node that has an arena.
pub(crate) trait Node: Sized {
    fn arena(tree: &mut Tree) -> &mut Vec<Self>;
}

macro_rules! arenas {
    ($($node:ty => $field:ident $(or $expanded:ident)?),*) => {$(
        impl Node for $node {
            #[inline]
            fn arena(tree: &mut Tree) -> &mut Vec<$node> {
                &mut tree.$field
            }
        }

        impl Index<List<$node>> for Tree {
            type Output = [$node];

            #[inline]
            fn index(&self, list: List<$node>) -> &[$node] {
                let (start, end) = (list.start as usize, list.end as usize);
                $(if end > self.$field.len() && let Some(expanded) = self.expanded.get() {
                    return &expanded.$expanded[start - self.$field.len()..end - self.$field.len()];
                })?
                &self.$field[start..end]
            }
        }
    )*};
}

arenas!(
    Expr => exprs or exprs, Name => names or names, Link => links, Line => lines, Span => plain_runs,
    AlphabetItem => alphabet_items, ImportItem => import_items
);
