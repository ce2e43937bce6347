//! The spellings that a spec uses for sets of symbols, so that new labels can use them too.

use nerode_automata::SymbolSet;
use nerode_notation::Speller;

use crate::{Analysis, DefinitionId, Effort};

impl Analysis {
    /// Spells labels for a definition of this file that has been learned, with the classes and the
    /// names of sets that it uses.
    pub fn speller_for(&self, id: DefinitionId, effort: &Effort) -> Speller<'_> {
        Spellings::of(self, id, effort).apply(self.spec().speller_at(self.spec()[id].span.start))
    }
}

/// The classes and names that a definition has for sets of symbols.
pub(super) struct Spellings<'a> {
    classes: Vec<&'a str>,
    /// The definitions that it uses whose words are all one symbol long, in source order.
    pub(super) named: Vec<(&'a str, SymbolSet)>,
}

impl<'a> Spellings<'a> {
    /// `id` is written in the file of `analysis`, and has been learned.
    pub(super) fn of(analysis: &'a Analysis, id: DefinitionId, effort: &Effort) -> Self {
        let spec = analysis.spec();
        let mut used = spec.nearest_used(id).split_off(1);
        used.sort_unstable();
        let named = used.into_iter().filter_map(|id| {
            Some((&*spec[id].name, analysis.learn(id, effort).ok()?.dfa.single_symbols()?))
        });
        Spellings { classes: spec.written_classes(id), named: named.collect() }
    }

    pub(super) fn apply_classes(&self, speller: Speller<'a>) -> Speller<'a> {
        speller.with_classes(self.classes.iter().copied())
    }

    pub(super) fn apply(&self, speller: Speller<'a>) -> Speller<'a> {
        let name = |speller: Speller<'a>, (name, set): &(&'a str, SymbolSet)| {
            speller.with_named_set(name, set.clone())
        };
        self.named.iter().fold(self.apply_classes(speller), name)
    }
}
