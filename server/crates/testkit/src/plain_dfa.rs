//! A DFA as a table, with Moore's minimization.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use nerode_automata::{Symbol, Term};

use crate::machine;

/// The most members that all the states of one [`PlainDfa::explore`] may have together.
const MOST_MEMBERS: usize = 1 << 21;

/// A construction went past [`MOST_MEMBERS`].
#[derive(Debug, PartialEq)]
pub(crate) struct TooLarge;

/// A complete DFA over the letters 0, 1 and so on. State 0 is the start.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainDfa {
    /// For each state, its target on each letter.
    pub next: Vec<Vec<usize>>,
    /// For each state, whether it accepts.
    pub accepting: Vec<bool>,
}

impl PlainDfa {
    /// Fills the table from two functions.
    pub fn new(
        states: usize,
        letters: usize,
        mut step: impl FnMut(usize, usize) -> usize,
        accepts: impl FnMut(usize) -> bool,
    ) -> Self {
        let next = (0..states).map(|from| (0..letters).map(|at| step(from, at)).collect());
        Self { next: next.collect(), accepting: (0..states).map(accepts).collect() }
    }

    /// Numbers, breadth first, the tuples or sets that words lead to. Every construction of the
    /// oracle goes through here, so this limit bounds its memory.
    pub(crate) fn explore<T, S: AsRef<[T]> + Clone + Eq + Hash>(
        letters: usize,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self, TooLarge> {
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
        let (mut next, mut members) = (Vec::new(), 0);
        while let Some(state) = states.get(next.len()).cloned() {
            if members > MOST_MEMBERS {
                return Err(TooLarge);
            }
            next.push(Vec::from_iter((0..letters).map(|letter| {
                *numbers.entry(step(&state, letter)).or_insert_with_key(|new| {
                    members += new.as_ref().len();
                    states.push(new.clone());
                    states.len() - 1
                })
            })));
        }
        Ok(Self { next, accepting: states.iter().map(accepts).collect() })
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.next.len()
    }

    /// The number of letters.
    pub fn letters(&self) -> usize {
        self.next[0].len()
    }

    /// The state that a word leads to.
    pub fn run(&self, word: &[u32]) -> usize {
        word.iter().fold(0, |state, &letter| self.next[state][letter as usize])
    }

    /// Whether a word is accepted.
    pub fn accepts(&self, word: &[u32]) -> bool {
        self.accepting[self.run(word)]
    }

    /// Whether a state rejects, and no letter leaves it.
    pub fn is_dead(&self, state: usize) -> bool {
        !self.accepting[state] && self.next[state].iter().all(|&to| to == state)
    }

    /// For each state, the first state that accepts the same words, by Moore's refinement.
    pub fn classes(&self) -> Vec<usize> {
        let mut classes: Vec<usize> = self.accepting.iter().map(|&yes| yes.into()).collect();
        loop {
            let mut firsts = HashMap::new();
            let refined = Vec::from_iter((0..self.states()).map(|state| {
                let after = Vec::from_iter(self.next[state].iter().map(|&to| classes[to]));
                *firsts.entry((classes[state], after)).or_insert(state)
            }));
            if refined == classes {
                return classes;
            }
            classes = refined;
        }
    }

    /// The minimal DFA, numbered breadth first, so that equal languages give equal values.
    pub fn minimal(&self) -> Self {
        let classes = self.classes();
        let step = |&[state]: &[usize; 1], letter: usize| [classes[self.next[state][letter]]];
        Self::explore(self.letters(), [0], step, |&[state]| self.accepting[state]).unwrap()
    }

    /// The states that words lead to.
    pub fn reachable(&self) -> HashSet<usize> {
        let (mut seen, mut pending) = (HashSet::from([0]), vec![0]);
        while let Some(state) = pending.pop() {
            pending.extend(self.next[state].iter().filter(|&&to| seen.insert(to)));
        }
        seen
    }

    /// The length of a shortest word that is wanted, given whether each DFA accepts it.
    pub fn shortest(&self, other: &Self, is_wanted: fn(bool, bool) -> bool) -> Option<usize> {
        let (mut seen, mut level, mut length) = (HashSet::from([(0, 0)]), vec![(0, 0)], 0);
        while !level.is_empty() {
            if level.iter().any(|&(p, q)| is_wanted(self.accepting[p], other.accepting[q])) {
                return Some(length);
            }
            let after = level.iter().flat_map(|&(p, q)| self.next[p].iter().zip(&other.next[q]));
            level = after.map(|(&p, &q)| (p, q)).filter(|&pair| seen.insert(pair)).collect();
            length += 1;
        }
        None
    }

    /// Whether both accept the same words.
    pub fn has_language_of(&self, other: &Self) -> bool {
        self.shortest(other, |one, other| one != other).is_none()
    }

    /// The same machine for the product, given the symbol of each letter.
    pub fn term(&self, symbols: &[Symbol]) -> Term {
        let accepting = (0..).zip(&self.accepting).filter_map(|(state, yes)| yes.then_some(state));
        let transitions = (0..).zip(&self.next).flat_map(|(from, row)| {
            (0..).zip(row).map(move |(letter, &to)| (from, letter, to as u32))
        });
        let labels = symbols.iter().cloned().map(Term::Symbol);
        machine(self.states() as u32, [0], accepting, labels, transitions)
    }
}
