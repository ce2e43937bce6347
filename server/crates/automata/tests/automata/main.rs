//! The learner and its teacher against oracles that share no code with them.

mod anchors;
mod learning;
mod oracle;
mod random;
mod scale;
mod sets;

use nerode_automata::{Algorithm, Budget, Dfa, Symbol, SymbolSet, Term, Word, learn};

fn learned(term: &Term, alphabet: &SymbolSet) -> Dfa {
    learn(term, alphabet, &[], Algorithm::Fast, &Budget::default()).unwrap().dfa
}

fn word(text: &str) -> Word {
    text.chars().map(Symbol::Char).collect()
}

fn regex(pattern: &str) -> Term {
    Term::from_regex(&regex_syntax::parse(pattern).unwrap())
}
