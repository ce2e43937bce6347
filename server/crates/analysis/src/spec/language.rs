//! An expression or machine with its names resolved.

use std::sync::Arc;

use nerode_automata::{Symbol, Term};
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

impl Language {
    /// One that uses no definition.
    pub(crate) fn new(term: Term, alphabet: &Arc<Alphabet>) -> Language {
        Language {
            span: Span::at(0),
            term,
            alphabet: Arc::clone(alphabet),
            operands: Vec::new(),
            hidden: Vec::new(),
            wildcard_range: None,
            contents: Contents::default(),
        }
    }

    /// The definitions that it names.
    pub fn uses(&self) -> impl Iterator<Item = DefinitionId> {
        self.operands.iter().map(|&(id, _)| id)
    }

    /// The definition, if it is only the name of one.
    pub(crate) fn lone_name(&self) -> Option<DefinitionId> {
        if let Term::Operand(index) = self.term { Some(self.operands[index].0) } else { None }
    }

    /// Whether it names an event itself, or ranges over an alphabet that lists some.
    pub(crate) fn is_over_events(&self) -> bool {
        self.contents.has_wildcard && !self.alphabet.has_all_chars && self.alphabet.has_events()
            || self.term.has_part(&|term| match term {
                Term::Symbol(symbol) => matches!(symbol, Symbol::Event(_)),
                Term::Symbols(set) => !set.events().is_empty(),
                _ => false,
            })
    }

    /// Whether it has an operator that drops or hides words of its operands.
    pub(crate) fn filters(&self) -> bool {
        use Term::*;
        self.term.has_part(&|term| match term {
            Filter { .. } | Sync(_) | Hide { .. } => true,
            Symbol(_) | Symbols(_) | Any | Text(_) | Operand(_) | Machine(_) | Look(_) => false,
            Concat(_) | Union(_) | Repeat { .. } | Reverse(_) | Prefixes(_) | Shuffle(_) => false,
            Anchored(_) => false,
        })
    }
}

/// Which operators a language has, itself or in what it uses. They tell whether an assertion about it
/// needs a second check.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contents {
    /// A `.`, `~`, `else` or `@events`, or a class that its alphabet cuts down.
    pub(crate) has_wildcard: bool,
    /// One of those, in a definition that has another alphabet than this language.
    pub(crate) has_wildcard_elsewhere: bool,
    pub(crate) has_sync: bool,
}
