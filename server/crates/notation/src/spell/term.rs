//! Plain regular expressions as spec source.

use nerode_automata::{Symbol, Term};

use super::{Speller, join};
use crate::pattern::repetition;
use crate::quote::spell_string;

/// How tightly a piece of source binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Difference,
    Union,
    Sequence,
    Repeat,
    Atom,
}

impl Speller<'_> {
    /// A term as an expression.
    ///
    /// # Panics
    /// If it is made of anything but symbols, text, sequences, unions, repetitions and complements.
    pub fn term(&self, term: &Term) -> String {
        self.with_binding(term).0
    }

    fn with_binding(&self, term: &Term) -> (String, Binding) {
        match term {
            Term::Symbol(symbol) => (self.symbol(symbol), Binding::Atom),
            Term::Text(text) => (spell_string(text), Binding::Atom),
            Term::Symbols(set) => {
                let (alternatives, binding) = self.alternatives_with_binding(set);
                (alternatives.join(" | "), binding)
            }
            Term::Union(parts) if parts.is_empty() => ("nothing".into(), Binding::Atom),
            Term::Union(parts) => {
                let parts = parts.iter().map(|part| self.operand(part, Binding::Union));
                (join(parts, " | "), Binding::Union)
            }
            Term::Concat(parts) => self.sequence(parts),
            Term::Repeat { term, min, max } => {
                (self.operand(term, Binding::Atom) + &repetition(*min, *max), Binding::Repeat)
            }
            Term::Filter { all, none } if all.is_empty() && none.len() == 1 => {
                (format!("~{}", self.operand(&none[0], Binding::Atom)), Binding::Sequence)
            }
            _ => panic!("only plain regular expressions are spelled"),
        }
    }

    /// Characters that would each need quotes share one string.
    fn sequence(&self, parts: &[Term]) -> (String, Binding) {
        let quoted = |term: &Term| match term {
            Term::Symbol(symbol @ Symbol::Char(c)) if self.symbol(symbol).starts_with('"') => {
                Some(*c)
            }
            _ => None,
        };
        let runs = parts.chunk_by(|a, b| quoted(a).is_some() && quoted(b).is_some());
        let spell = |run: &[Term]| match run.iter().map(quoted).collect::<Option<String>>() {
            Some(text) => spell_string(&text),
            None => self.operand(&run[0], Binding::Sequence),
        };
        match runs.map(spell).collect::<Vec<_>>() {
            texts if texts.is_empty() => (spell_string(""), Binding::Atom),
            mut texts if texts.len() == 1 && parts.len() > 1 => (texts.remove(0), Binding::Atom),
            texts => (texts.join(" "), Binding::Sequence),
        }
    }

    fn operand(&self, term: &Term, least: Binding) -> String {
        let (text, binding) = self.with_binding(term);
        if binding < least { format!("({text})") } else { text }
    }
}
