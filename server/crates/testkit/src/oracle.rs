//! What a term means, by the textbook: products, the subset construction and minimization.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::io::{Write, stderr};

use nerode_automata::{Dfa, Symbol, SymbolSet, Term};

use crate::plain_dfa::TooLarge;
use crate::{PlainDfa, word};

/// Gives the minimal DFAs of terms over a few symbols.
pub struct Oracle {
    /// The symbol of each letter.
    pub symbols: Vec<Symbol>,
    /// What [`Term::Operand`] and [`Term::Sync`] refer to: minimal DFAs, each with its alphabet.
    pub operands: Vec<(PlainDfa, SymbolSet)>,
}

type Built = Result<PlainDfa, TooLarge>;

/// A place in a machine whose transitions read whole languages.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Place {
    State(u32),
    /// A transition, and a state of its label's DFA.
    Inside(usize, usize),
}

impl Default for Oracle {
    /// Over the symbols of random terms.
    fn default() -> Self {
        Self::over(&crate::random::SYMBOLS)
    }
}

impl Oracle {
    /// Over the symbols with these names.
    pub fn over(names: &[&str]) -> Self {
        Self { symbols: word(names), operands: Vec::new() }
    }

    /// The symbols as a set.
    pub fn alphabet(&self) -> SymbolSet {
        self.symbols.iter().cloned().collect()
    }

    /// A word as the letters that a [`PlainDfa`] reads.
    pub fn letters(&self, word: &[Symbol]) -> Vec<u32> {
        let letter = |symbol| self.symbols.iter().position(|own| own == symbol).unwrap() as u32;
        word.iter().map(letter).collect()
    }

    /// A learned DFA as it is, not minimized. It equals the oracle's if it is right and minimal.
    pub fn read(&self, dfa: &Dfa) -> PlainDfa {
        let step = |&[state]: &[Option<u32>; 1], letter| {
            [state.and_then(|state| dfa.run(state, &self.symbols[letter..=letter]))]
        };
        let accepts = |&[state]: &[Option<u32>; 1]| state.is_some_and(|it| dfa.is_accepting(it));
        PlainDfa::explore(self.symbols.len(), [dfa.run(0, &[])], step, accepts).unwrap()
    }

    /// The minimal DFA of a term. Panics if that takes too much memory.
    pub fn dfa(&self, term: &Term) -> PlainDfa {
        self.build(term).unwrap_or_else(|TooLarge| panic!("too large for the oracle: {term:?}"))
    }

    /// A random term with its minimal DFA. A rare term is too large: this says so and draws
    /// another. It panics at the third in a row, which means that the generator is at fault.
    pub fn draw(&self, mut generate: impl FnMut() -> Term) -> (Term, PlainDfa) {
        for _ in 0..3 {
            let term = generate();
            match self.build(&term) {
                Ok(dfa) => return (term, dfa),
                #[expect(clippy::explicit_write, reason = "the test runner hides `eprintln!`")]
                Err(TooLarge) => {
                    writeln!(stderr(), "replacing a term too large for the oracle").unwrap()
                }
            }
        }
        panic!("three terms in a row are too large for the oracle");
    }

    fn build(&self, term: &Term) -> Built {
        let each =
            |terms: &[Term]| terms.iter().map(|it| self.build(it)).collect::<Result<Vec<_>, _>>();
        let constant = |accepts| PlainDfa::new(1, self.symbols.len(), |_, _| 0, |_| accepts);
        match term {
            Term::Symbol(symbol) => Ok(self.one_of(|other| other == symbol)),
            Term::Symbols(set) => Ok(self.one_of(|symbol| set.contains(symbol))),
            Term::Any => Ok(self.one_of(|_| true)),
            Term::Text(text) => {
                let one = |c| self.one_of(|symbol| *symbol == Symbol::Char(c));
                self.concat(&Vec::from_iter(text.chars().map(one)))
            }
            Term::Concat(parts) => self.concat(&each(parts)?),
            Term::Union(parts) => product(constant(false), &each(parts)?, |p, q| p || q),
            Term::Filter { all, none } => {
                let kept = product(constant(true), &each(all)?, |p, q| p && q)?;
                product(kept, &each(none)?, |p, q| p && !q)
            }
            Term::Repeat { term, min, max } => {
                let (body, last) = (self.build(term)?, max.unwrap_or(*min));
                let mut transitions = Vec::from_iter((0..last).map(|at| (at, &body, at + 1)));
                transitions.extend(max.is_none().then_some((last, &body, last)));
                self.machine(&[0], &Vec::from_iter(*min..=last), &transitions)
            }
            Term::Operand(index) => Ok(self.operands[*index].0.clone()),
            Term::Machine(machine) => {
                let labels = each(&machine.labels)?;
                let transitions = machine
                    .transitions
                    .iter()
                    .map(|it| (it.from, &labels[it.label as usize], it.to));
                self.machine(&machine.starts, &machine.accepting, &Vec::from_iter(transitions))
            }
            Term::Reverse(term) => {
                let PlainDfa { next, accepting } = self.build(term)?;
                let sources = |to, letter: Option<usize>| {
                    let leads_here = |&from: &usize| letter.is_some_and(|at| next[from][at] == to);
                    (0..next.len()).filter(leads_here).collect()
                };
                self.subsets((0..next.len()).filter(|&state| accepting[state]), sources, |it| {
                    it == 0
                })
            }
            Term::Prefixes(term) => {
                let inner = self.build(term)?;
                let accepting = (0..inner.states()).map(|state| !inner.is_dead(state)).collect();
                Ok(PlainDfa { accepting, ..inner }.minimal())
            }
            Term::Hide { term, symbols } => {
                let (inner, hidden) = (self.build(term)?, self.build(symbols)?);
                let shown = |letter: usize| (!hidden.accepts(&[letter as u32])).then_some(letter);
                let moves = |state: usize, seen| {
                    let letters = (0..inner.letters()).filter(|&letter| shown(letter) == seen);
                    letters.map(|letter| inner.next[state][letter]).collect()
                };
                self.subsets([0], moves, |state| inner.accepting[state])
            }
            Term::Shuffle(parts) => each(parts)?
                .iter()
                .try_fold(self.concat(&[])?, |all, part| self.shuffle(&all, part)),
            Term::Sync(indexes) => self.sync(indexes),
            Term::Anchored(term) => self.build(term),
            Term::Look(_) => unimplemented!("anchors are checked against a regex engine"),
        }
    }

    fn one_of(&self, is_member: impl Fn(&Symbol) -> bool) -> PlainDfa {
        let step =
            |state, at: usize| if state == 0 && is_member(&self.symbols[at]) { 1 } else { 2 };
        PlainDfa::new(3, self.symbols.len(), step, |state| state == 1).minimal()
    }

    fn concat(&self, parts: &[PlainDfa]) -> Built {
        let transitions = Vec::from_iter((0..).zip(parts).map(|(at, part)| (at, part, at + 1)));
        self.machine(&[0], &[parts.len() as u32], &transitions)
    }

    fn machine(&self, starts: &[u32], accepting: &[u32], all: &[(u32, &PlainDfa, u32)]) -> Built {
        let moves = |place, letter: Option<usize>| match (place, letter) {
            (Place::State(state), None) => {
                let leaving = (0..all.len()).filter(|&at| all[at].0 == state);
                leaving.map(|at| Place::Inside(at, 0)).collect()
            }
            (Place::State(_), Some(_)) => vec![],
            (Place::Inside(at, state), None) => {
                let (_, label, to) = all[at];
                Vec::from_iter(label.accepting[state].then_some(Place::State(to)))
            }
            (Place::Inside(at, state), Some(letter)) => {
                let (label, to) = (all[at].1, all[at].1.next[state][letter]);
                Vec::from_iter((!label.is_dead(to)).then_some(Place::Inside(at, to)))
            }
        };
        let accepts = |place| matches!(place, Place::State(state) if accepting.contains(&state));
        self.subsets(starts.iter().map(|&state| Place::State(state)), moves, accepts)
    }

    fn shuffle(&self, one: &PlainDfa, other: &PlainDfa) -> Built {
        let moves = |(p, q): (usize, usize), letter: Option<usize>| {
            let either = |letter: usize| [(one.next[p][letter], q), (p, other.next[q][letter])];
            let pairs = letter.into_iter().flat_map(either);
            pairs.filter(|&(p, q)| !one.is_dead(p) && !other.is_dead(q)).collect()
        };
        self.subsets([(0, 0)], moves, |(p, q)| one.accepting[p] && other.accepting[q])
    }

    /// Each operand ignores the symbols that it lacks, and a symbol that all lack is refused.
    fn sync(&self, indexes: &[usize]) -> Built {
        let has =
            |index: usize, letter: usize| self.operands[index].1.contains(&self.symbols[letter]);
        let is_known = |letter| indexes.iter().any(|&index| has(index, letter));
        let step = |state, letter| if is_known(letter) { state } else { 1 };
        let known = PlainDfa::new(2, self.symbols.len(), step, |state| state == 0);
        let ignoring = indexes.iter().map(|&index| {
            let part = &self.operands[index].0;
            let step = |state: usize, at| if has(index, at) { part.next[state][at] } else { state };
            PlainDfa::new(part.states(), part.letters(), step, |state| part.accepting[state])
        });
        product(known, &Vec::from_iter(ignoring), |p, q| p && q)
    }

    /// The subset construction. `moves` gives the targets on a letter, or on the empty word.
    fn subsets<S: Copy + Ord + Hash>(
        &self,
        starts: impl IntoIterator<Item = S>,
        moves: impl Fn(S, Option<usize>) -> Vec<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Built {
        let close = |mut pending: Vec<S>| {
            let mut set = BTreeSet::new();
            while let Some(state) = pending.pop() {
                if set.insert(state) {
                    pending.extend(moves(state, None));
                }
            }
            Vec::from_iter(set)
        };
        let dfa = PlainDfa::explore(
            self.symbols.len(),
            close(starts.into_iter().collect()),
            |set, letter| close(set.iter().flat_map(|&state| moves(state, Some(letter))).collect()),
            |set| set.iter().any(|&state| accepts(state)),
        );
        Ok(dfa?.minimal())
    }
}

/// Combines `first` with each of the others in turn.
fn product(first: PlainDfa, others: &[PlainDfa], keep: fn(bool, bool) -> bool) -> Built {
    others.iter().try_fold(first, |one, other| {
        let step = |&[p, q]: &[usize; 2], at: usize| [one.next[p][at], other.next[q][at]];
        let accepts = |&[p, q]: &[usize; 2]| keep(one.accepting[p], other.accepting[q]);
        Ok(PlainDfa::explore(one.letters(), [0, 0], step, accepts)?.minimal())
    })
}

#[cfg(test)]
mod tests {
    use super::Oracle;
    use crate::regex;

    #[test]
    fn a_term_with_too_many_states_is_replaced() {
        let mut patterns = [".*a.{60}", ".*a.{3}"].into_iter();
        let (_, dfa) = Oracle::over(&["a", "b"]).draw(|| regex(patterns.next().unwrap()));
        assert_eq!(dfa.states(), 16);
    }
}
