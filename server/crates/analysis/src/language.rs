//! An expression or machine with its names resolved.

use std::sync::Arc;

use nerode_automata::Term;
use nerode_syntax::Span;

use crate::{Alphabet, DefinitionId};

/// What [`Analysis`](crate::Analysis) learns. It belongs to the spec that gave it.
#[derive(Clone, Debug)]
pub struct Language {
    /// Where it is written: the expression, or the name of the machine.
    pub span: Span,
    /// Its meaning. In a `dfa`, `else` is still the empty language here.
    pub term: Term,
    /// The alphabet in force.
    pub alphabet: Arc<Alphabet>,
    /// The definitions that [`Term::Operand`] and [`Term::Sync`] count, each with its first use.
    pub operands: Vec<(DefinitionId, Span)>,
    /// The second argument of each `@hide`, whose words must turn out one symbol long.
    pub(crate) hidden: Vec<(Span, Term)>,
    /// The smallest alphabet over which a `.` or `~` ranges, here or in what it uses.
    pub(crate) wildcard_range: Option<Arc<Alphabet>>,
    pub(crate) contents: Contents,
}

/// What a language has, itself or in what it uses, that could have been meant in another way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    /// A `.`, `~`, `else` or `@events`, or a class that its alphabet cuts down.
    pub(crate) has_range: bool,
    /// One of those under another alphabet than the language's own.
    pub(crate) has_other_range: bool,
    pub(crate) has_sync: bool,
}
