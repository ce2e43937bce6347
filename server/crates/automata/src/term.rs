//! A language as it was written, with names resolved: what [`crate::learn`] takes.

use std::sync::Arc;

use crate::{StateId, Symbol, SymbolSet, Word};

/// A regular language. Symbols outside the alphabet that it is learned over match nothing.
///
/// Passes over a term recurse, so its depth must be bounded; its width need not be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// One symbol.
    Symbol(Symbol),
    /// Any one symbol of a set.
    Symbols(Arc<SymbolSet>),
    /// Any one symbol of the alphabet.
    Any,
    /// These characters in turn.
    Text(Box<str>),
    /// Each in turn. With no parts, the empty word.
    Concat(Vec<Term>),
    /// Any of them. With no parts, the empty language.
    Union(Vec<Term>),
    /// From `min` to `max` words of `term` in turn.
    Repeat {
        /// What is repeated.
        term: Box<Term>,
        /// The fewest times.
        min: u32,
        /// The most times, if there is a bound.
        max: Option<u32>,
    },
    /// The words that are in each of `all` and in none of `none`. With `all` empty, a complement.
    Filter {
        /// Languages to intersect.
        all: Vec<Term>,
        /// Languages to take away.
        none: Vec<Term>,
    },
    /// The language of a DFA, by its place in the operands that come with the term.
    Operand(usize),
    /// The language of a machine.
    Machine(Arc<Machine>),
    /// Words backwards.
    Reverse(Box<Term>),
    /// All prefixes of words.
    Prefixes(Box<Term>),
    /// The words of `term`, with the symbols erased that are words of `symbols`.
    Hide {
        /// The language to erase from.
        term: Box<Term>,
        /// Its one-symbol words are erased.
        symbols: Box<Term>,
    },
    /// All interleavings of one word from each. It needs at least one.
    Shuffle(Vec<Term>),
    /// Parallel composition of operands, each of which sees the symbols of its own alphabet.
    Sync(Vec<usize>),
    /// A regex with [`Term::Look`]s, for which its own words are the whole text.
    Anchored(Box<Term>),
    /// An anchor or a word boundary, inside [`Term::Anchored`], as `regex_syntax`'s `Look::as_repr`.
    Look(u32),
}

/// A machine, deterministic or not, whose transitions read any language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Machine {
    /// How many states there are.
    pub states: u32,
    /// The start states.
    pub starts: Vec<StateId>,
    /// The accepting states, in order.
    pub accepting: Vec<StateId>,
    /// What transitions read. Many may share one.
    pub labels: Vec<Term>,
    /// The transitions, in any order.
    pub transitions: Vec<Transition>,
}

/// A transition of a [`Machine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    /// The source.
    pub from: StateId,
    /// An index into [`Machine::labels`].
    pub label: u32,
    /// The target.
    pub to: StateId,
}

impl Machine {
    /// Whether a state accepts.
    pub fn is_accepting(&self, state: StateId) -> bool {
        self.accepting.binary_search(&state).is_ok()
    }
}

impl Term {
    /// The language whose only word is empty.
    pub const EMPTY_WORD: Self = Self::Concat(Vec::new());
    /// The language with no words.
    pub const NOTHING: Self = Self::Union(Vec::new());

    /// Any one symbol of a set.
    pub fn symbols(set: SymbolSet) -> Self {
        Self::Symbols(Arc::new(set))
    }

    /// From `min` to `max` words of this language in turn.
    pub fn repeat(self, min: u32, max: Option<u32>) -> Self {
        Self::Repeat { term: Box::new(self), min, max }
    }

    /// The words over the alphabet that this language lacks.
    pub fn complement(self) -> Self {
        Self::Filter { all: Vec::new(), none: vec![self] }
    }

    /// Its only word, if it is written as one.
    pub fn literal_word(&self) -> Option<Word> {
        fn push(term: &Term, word: &mut Word) -> Option<()> {
            match term {
                Term::Symbol(symbol) => word.push(symbol.clone()),
                Term::Text(text) => word.extend(text.chars().map(Symbol::Char)),
                Term::Concat(parts) => parts.iter().try_for_each(|part| push(part, word))?,
                _ => return None,
            }
            Some(())
        }
        let mut word = Word::new();
        push(self, &mut word).map(|()| word)
    }

    /// Calls `visit` for this term and each one inside it, outer ones first.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.visit(visit));
    }

    /// Whether this term or one inside it `is_wanted`.
    pub fn has_part(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self) || self.children().any(|child| child.has_part(is_wanted))
    }

    /// The terms directly inside this one, a machine's labels included.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        use std::slice::from_ref;
        let (first, second): (&[Self], &[Self]) = match self {
            Self::Concat(parts) | Self::Union(parts) | Self::Shuffle(parts) => (parts, &[]),
            Self::Filter { all, none } => (all, none),
            Self::Machine(machine) => (&machine.labels, &[]),
            Self::Hide { term, symbols } => (from_ref(term), from_ref(symbols)),
            Self::Repeat { term, .. }
            | Self::Reverse(term)
            | Self::Prefixes(term)
            | Self::Anchored(term) => (from_ref(term), &[]),
            Self::Symbol(_)
            | Self::Symbols(_)
            | Self::Any
            | Self::Text(_)
            | Self::Operand(_)
            | Self::Sync(_)
            | Self::Look(_) => (&[], &[]),
        };
        first.iter().chain(second)
    }
}
