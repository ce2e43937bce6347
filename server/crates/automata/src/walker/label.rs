//! The words of one label. Each kind reads like a DFA whose start is 0.

use std::sync::Arc;

use crate::{Algorithm, Budget, Dfa, StateId, Stop, Symbol, SymbolSet, Term, Word, learn};

#[derive(Debug)]
pub(super) enum Label {
    /// Any one symbol of a set, which may be empty.
    Symbols(Arc<SymbolSet>),
    /// One word that is not one symbol long. It needs no learning.
    Word(Word),
    /// Any other language.
    Language(Box<Dfa>),
}

impl Label {
    pub(super) fn new(
        term: &Term,
        alphabet: &SymbolSet,
        operands: &[&Dfa],
        budget: &Budget,
    ) -> Result<Label, Stop> {
        let symbols = |set: SymbolSet| Label::Symbols(Arc::new(set));
        let language = |dfa: Dfa| dfa.single_symbols().map_or(Label::Language(dfa.into()), symbols);
        let label = match (term, term.literal_word()) {
            (_, Some(word)) if word.len() == 1 => symbols(word.into_iter().collect()),
            (_, Some(word)) => Label::Word(word),
            (Term::Symbols(set), _) => symbols(set.intersection(alphabet)),
            (Term::Any, _) => symbols(alphabet.clone()),
            (Term::Union(parts), _) if parts.is_empty() => symbols(SymbolSet::default()),
            (Term::Operand(index), _) => language(operands[*index].clone()),
            _ => language(learn(term, alphabet, operands, Algorithm::Fast, budget)?.dfa),
        };
        budget.allocate(label.memory()).map(|()| label)
    }

    #[inline]
    pub(super) fn symbols(&self) -> Option<&SymbolSet> {
        if let Label::Symbols(set) = self { Some(set) } else { None }
    }

    pub(super) fn shortest_word(&self) -> Option<Word> {
        match self {
            Label::Symbols(set) => set.example().map(|symbol| vec![symbol]),
            Label::Word(word) => Some(word.clone()),
            Label::Language(dfa) => dfa.shortest_accepted(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.symbols().is_some_and(SymbolSet::is_empty)
    }

    /// The state after one more symbol, unless no word of the label goes on like that.
    pub(super) fn step(&self, state: StateId, symbol: &Symbol) -> Option<StateId> {
        match self {
            Label::Symbols(set) => (state == 0 && set.contains(symbol)).then_some(1),
            Label::Word(word) => (word.get(state as usize) == Some(symbol)).then_some(state + 1),
            Label::Language(dfa) => dfa.run(state, std::slice::from_ref(symbol)),
        }
    }

    pub(super) fn is_accepting(&self, state: StateId) -> bool {
        match self {
            Label::Symbols(_) => state == 1,
            Label::Word(word) => state as usize == word.len(),
            Label::Language(dfa) => dfa.is_accepting(state),
        }
    }

    pub(super) fn memory(&self) -> usize {
        match self {
            Label::Symbols(set) => set.memory(),
            Label::Word(word) => size_of_val(&word[..]),
            Label::Language(dfa) => dfa.memory(),
        }
    }
}
