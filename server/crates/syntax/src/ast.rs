//! The nodes of a [`Tree`](crate::Tree).
//!
//! Nodes hold spans, never text. Children live in the tree's arenas: `tree[list]` is a slice, and `tree[id]` an
//! expression. Expressions nest at most [`MAX_NESTING`](crate::MAX_NESTING) parentheses, calls and complements
//! deep, and a repetition never holds another directly, so a consumer may recurse on them.

use std::borrow::Cow;
use std::marker::PhantomData;

use crate::Span;

/// A statement at the top of a file.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    /// From the keyword to the last token, without comments around it or a closing `;`.
    pub span: Span,
    /// Whether it holds a syntax error. If so, parts may be missing and its language is unknown.
    pub broken: bool,
    /// What it says.
    pub kind: StatementKind,
}

/// The forms of statement. A part is `None` or [`ExprKind::Error`] only in a broken statement.
#[derive(Clone, Copy, Debug)]
pub enum StatementKind {
    /// `alphabet { ITEM, ... }`
    Alphabet(List<AlphabetItem>),
    /// `let Name = EXPR`
    Let(Let),
    /// `dfa Name { ... }` or `nfa Name { ... }`
    Machine(MachineBlock),
    /// `import A, B as C from "path"`
    Import(Import),
    /// `assert A == B` and the like
    Assert(Assert),
    /// Text that is no statement.
    Error,
}

impl Statement {
    /// The name that a `let`, `dfa` or `nfa` defines.
    pub fn name(&self) -> Option<Name> {
        match self.kind {
            StatementKind::Let(definition) => definition.name,
            StatementKind::Machine(machine) => machine.name,
            _ => None,
        }
    }
}

/// A bare or quoted name of a definition, state or symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name with its quotes, if it has any.
    pub span: Span,
}

impl Name {
    /// The name itself: unescaped if quoted, with accents composed if bare. Plain names are borrowed.
    #[inline]
    pub fn text(self, source: &str) -> Cow<'_, str> {
        nerode_notation::name_text(&source[self.span])
    }
}

/// An item between the braces of `alphabet`.
#[derive(Clone, Copy, Debug)]
pub struct AlphabetItem {
    /// The whole item, without its comma.
    pub span: Span,
    /// What it lists.
    pub kind: AlphabetItemKind,
}

/// The forms of alphabet item.
#[derive(Clone, Copy, Debug)]
pub enum AlphabetItemKind {
    /// A bare or quoted name.
    Symbol(Name),
    /// A string; [`unescape`](nerode_notation::unescape) of the item's text gives its characters.
    String,
    /// A class; the item's text includes the brackets.
    Class,
    /// `..Name`
    Spread(Name),
}

/// `let Name = EXPR`
#[derive(Clone, Copy, Debug)]
pub struct Let {
    /// The name defined; always bare.
    pub name: Option<Name>,
    /// The language that it names.
    pub value: Expr,
}

/// A `dfa` or `nfa` block. [`Tree::lines`](crate::Tree::lines) gives its lines. How many `start` lines
/// and states there are, and where `else` stands, is left to analysis.
#[derive(Clone, Copy, Debug)]
pub struct MachineBlock {
    /// Its keyword, which is the first three bytes of the statement.
    pub kind: MachineKind,
    /// The name defined; always bare.
    pub name: Option<Name>,
    /// From `{` to `}`, both included.
    pub body: Span,
    pub(crate) plain_runs: List<Span>,
    /// The lines of all those runs.
    pub(crate) plain_count: u32,
    pub(crate) other_lines: List<Line>,
}

/// The keyword of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MachineKind {
    /// `dfa`
    Dfa,
    /// `nfa`
    Nfa,
}

/// A statement inside a machine.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// From its first token to its last, without a closing `;`.
    pub span: Span,
    /// What it says.
    pub kind: LineKind,
}

/// The forms of line in a machine.
#[derive(Clone, Copy, Debug)]
pub enum LineKind {
    /// `start s, t`
    Start(List<Name>),
    /// `accept s, t`
    Accept(List<Name>),
    /// `s, t -> u: LABEL, LABEL`
    Transition(Transition),
    /// A line that ends before its target state, with the source states that it got to.
    Incomplete(List<Name>),
}

/// `s, t -> u: LABEL, LABEL`
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    /// The states before the arrow.
    pub sources: List<Name>,
    /// The state after the arrow.
    pub target: Name,
    /// The labels; empty only in a broken machine.
    pub labels: List<Expr>,
}

/// `import A, B as C from "path"`, or `import M from "path" with start q0, labels list`
#[derive(Clone, Copy, Debug)]
pub struct Import {
    /// What is imported.
    pub items: List<ImportItem>,
    /// The path with its quotes; see [`unescape`](nerode_notation::unescape).
    pub path: Option<Span>,
    /// The state after `start`.
    pub start: Option<Name>,
    /// The reading after `labels`.
    pub labels: Option<Name>,
}

/// `A`, or `B as C`
#[derive(Clone, Copy, Debug)]
pub struct ImportItem {
    /// The name in the other file.
    pub name: Name,
    /// The name after `as`.
    pub alias: Option<Name>,
}

impl ImportItem {
    /// The name that the importing file uses.
    pub fn local_name(self) -> Name {
        self.alias.unwrap_or(self.name)
    }
}

/// `assert A == B`, `assert A <= B`, `assert A accepts X, Y` or `assert A rejects X, Y`
#[derive(Clone, Copy, Debug)]
pub struct Assert {
    /// The expression before the relation.
    pub left: Expr,
    /// The relation and where it is written.
    pub relation: Option<(Relation, Span)>,
    /// The expressions after it: exactly one for `==` and `<=`, unless the statement is broken.
    pub right: List<Expr>,
}

/// What an assertion claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `==`
    Equal,
    /// `<=`
    Subset,
    /// `accepts`
    Accepts,
    /// `rejects`
    Rejects,
}

/// An expression.
#[derive(Clone, Copy, Debug)]
pub struct Expr {
    /// All of its text.
    pub span: Span,
    /// Its form.
    pub kind: ExprKind,
}

impl Expr {
    /// The name that this expression is, if it is a bare or quoted name.
    #[inline]
    pub fn name(&self) -> Option<Name> {
        matches!(self.kind, ExprKind::Name | ExprKind::QuotedName)
            .then_some(Name { span: self.span })
    }

    /// The letters after the last slash of a regex literal. Other expressions have none.
    pub fn regex_flags(self, source: &str) -> &str {
        let ExprKind::Regex { pattern } = self.kind else { return "" };
        &source[Span::new(pattern.end + 1, self.span.end)]
    }
}

/// The forms of expression.
#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    /// A bare name: a definition or a symbol. See [`Expr::name`].
    Name,
    /// `'name'`: a symbol. See [`Expr::name`].
    QuotedName,
    /// `"text"`, the empty string too. See [`unescape`](nerode_notation::unescape).
    String,
    /// `[a-z]`; the expression's text includes the brackets.
    Class,
    /// `/pattern/flags`; see [`Expr::regex_flags`].
    Regex {
        /// The text between the slashes.
        pattern: Span,
    },
    /// `.`
    Any,
    /// `ε`
    Epsilon,
    /// `nothing` or `∅`
    Nothing,
    /// `else`, which only ever is a whole label of a transition.
    Else,
    /// `(A)`
    Group(ExprId),
    /// `A | B | ...`, with two or more operands.
    Union(List<Expr>),
    /// `A & B - C ...`, read left to right.
    Chain {
        /// The leftmost operand.
        first: ExprId,
        /// One or more further operands, each with the operator before it.
        rest: List<Link>,
    },
    /// `A B ...`, with two or more operands.
    Concat(List<Expr>),
    /// `~A`
    Complement(ExprId),
    /// `A*`, `A+`, `A?` or `A{m,n}`
    Repeat {
        /// What is repeated.
        operand: ExprId,
        /// The fewest repeats.
        min: u32,
        /// The most repeats, if there is a bound. It is at least `min`.
        max: Option<u32>,
    },
    /// `@name(A, ...)`. Unless the statement is broken, the arguments have the number and form that it takes.
    Call {
        /// The function, whose name follows the `@` that starts the expression.
        function: Function,
        /// What is between the parentheses.
        arguments: List<Expr>,
    },
    /// Missing or malformed text, for which there is a syntax error.
    Error,
}

/// An operand of a chain, with the operator before it.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    /// `&` or `-`
    pub operator: ChainOperator,
    /// Where the operator is written.
    pub operator_span: Span,
    /// The operand to its right.
    pub operand: Expr,
}

/// The operators of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChainOperator {
    /// `&`
    Intersect,
    /// `-`
    Subtract,
}

macro_rules! functions {
    ($($function:ident, $signature:literal;)*) => {
        /// The functions that follow `@`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $(#[doc = concat!("`", $signature, "`")] $function,)*
        }

        impl Function {
            /// Every function.
            pub const ALL: [Function; [$($signature),*].len()] = [$(Function::$function),*];

            /// How it is called, as in `@hide(A, X)`.
            pub const fn signature(self) -> &'static str {
                match self { $(Function::$function => $signature,)* }
            }
        }
    };
}

functions! {
    Reverse, "@reverse(A)";
    Prefixes, "@prefixes(A)";
    Hide, "@hide(A, X)";
    Events, "@events(/regex/)";
    Shuffle, "@shuffle(A, B, ...)";
    Sync, "@sync(P, Q, ...)";
}

impl Function {
    /// Its name, without the `@`.
    pub fn name(self) -> &'static str {
        let call = &self.signature()[1..];
        call.split_once('(').map_or(call, |(name, _)| name)
    }
}

/// An expression in a [`Tree`](crate::Tree); `tree[id]` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExprId(pub(crate) u32);

/// Sibling nodes in a [`Tree`](crate::Tree); `tree[list]` is their slice, in source order.
#[derive(Clone, Copy, Debug)]
pub struct List<T> {
    pub(crate) start: u32,
    pub(crate) end: u32,
    node: PhantomData<T>,
}

impl<T> List<T> {
    pub(crate) fn new(start: usize, end: usize) -> List<T> {
        List { start: start as u32, end: end as u32, node: PhantomData }
    }

    /// The number of nodes.
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// The nodes at these places in the list.
    pub fn slice(self, places: std::ops::Range<usize>) -> List<T> {
        assert!(places.start <= places.end && places.end <= (self.end - self.start) as usize);
        List::new(self.start as usize + places.start, self.start as usize + places.end)
    }

    /// Whether there are no nodes.
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}
