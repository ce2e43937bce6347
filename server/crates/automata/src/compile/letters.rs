//! The symbol classes of a term, and the letters of each set that it names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::anchors;
use crate::relabel::split_letters;
use crate::{Budget, Classes, Dfa, Letter, Lists, PartialDfa, Stop, Symbol, SymbolSet, Term};

pub(super) struct Letters<'a> {
    pub(super) classes: Classes,
    operands: &'a [&'a Dfa],
    numbers: FxHashMap<&'a SymbolSet, u32>,
    of_set: Lists<Letter>,
}

impl<'a> Letters<'a> {
    pub(super) fn new(
        term: &'a Term,
        alphabet: &SymbolSet,
        operands: &'a [&'a Dfa],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut named = Named::default();
        named.collect(term);
        for &operand in &named.operands {
            named.sets.extend(operands[operand].classes().sets());
        }
        let symbols =
            named.chars.into_iter().map(Symbol::Char).chain(named.events.into_iter().cloned());
        let singles: Vec<SymbolSet> = symbols.map(SymbolSet::from).collect();
        let numbers = named.sets.iter().copied().zip(0..).collect();
        let sets: Vec<&SymbolSet> = named.sets.into_iter().chain(&singles).collect();
        let (classes, of_set) = Classes::refine(alphabet, &sets, budget)?;
        Ok(Self { classes, operands, numbers, of_set })
    }

    pub(super) fn count(&self) -> Letter {
        self.classes.len() as Letter
    }

    /// The letters of a set that the term names.
    pub(super) fn of(&self, set: &SymbolSet) -> &[Letter] {
        &self.of_set[self.numbers[set]]
    }

    /// An operand's automaton over the term's letters, and the letters of its alphabet.
    pub(super) fn operand(
        &self,
        index: usize,
        budget: &Budget,
    ) -> Result<(PartialDfa, Vec<Letter>), Stop> {
        let dfa = self.operands[index];
        let finer: Vec<&[Letter]> = dfa.classes().sets().iter().map(|set| self.of(set)).collect();
        let partial =
            split_letters(&dfa.partial, self.classes.len(), |at| finer[at as usize], budget)?;
        let mut letters = finer.concat();
        letters.sort_unstable();
        Ok((partial, letters))
    }
}

/// Everything in a term that tells symbols apart.
#[derive(Default)]
struct Named<'a> {
    chars: FxHashSet<char>,
    events: FxHashSet<&'a Symbol>,
    sets: FxHashSet<&'a SymbolSet>,
    operands: FxHashSet<usize>,
}

impl<'a> Named<'a> {
    fn collect(&mut self, term: &'a Term) {
        match term {
            Term::Symbol(Symbol::Char(c)) => self.chars.extend([c]),
            Term::Symbol(event) => self.events.extend([event]),
            Term::Symbols(set) => self.sets.extend([&**set]),
            Term::Text(text) => self.chars.extend(text.chars()),
            Term::Operand(operand) => self.operands.extend([operand]),
            Term::Sync(operands) => self.operands.extend(operands),
            Term::Look(look) => self.sets.extend(anchors::sets_seen_by(*look)),
            _ => term.children().for_each(|child| self.collect(child)),
        }
    }
}
