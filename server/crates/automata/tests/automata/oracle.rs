//! The textbook way: the subset construction, then Moore's refinement, over three symbols.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use nerode_automata::{Dfa, Symbol, Term};

pub fn symbols() -> [Symbol; 3] {
    ["a", "b", "go"].map(Symbol::named)
}

/// A minimal complete DFA, numbered breadth first.
#[derive(Clone, Debug, PartialEq)]
pub struct Oracle {
    pub next: Vec<[usize; 3]>,
    pub accepting: Vec<bool>,
}

/// A language, and which symbols its alphabet has.
pub type Operand = (Oracle, [bool; 3]);

impl Oracle {
    fn explore<S: Clone + Eq + Hash>(
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Self {
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len()).cloned() {
            next.push([0, 1, 2].map(|symbol| {
                *numbers.entry(step(&state, symbol)).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() - 1
                })
            }));
        }
        Self { next, accepting: states.iter().map(accepts).collect() }
    }

    fn minimal(self) -> Self {
        let mut classes: Vec<usize> = self.accepting.iter().map(|&yes| yes.into()).collect();
        loop {
            let mut firsts = HashMap::new();
            let first = |state: usize| {
                *firsts
                    .entry((classes[state], self.next[state].map(|to| classes[to])))
                    .or_insert(state)
            };
            let refined: Vec<usize> = (0..classes.len()).map(first).collect();
            if refined == classes {
                return Self::explore(0, |&s, a| classes[self.next[s][a]], |&s| self.accepting[s]);
            }
            classes = refined;
        }
    }

    /// Determinizes states whose moves are `None` for the empty word, or a symbol.
    fn subsets<S: Copy + Ord + Hash>(
        starts: impl IntoIterator<Item = S>,
        moves: impl Fn(S, Option<usize>) -> Vec<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let close = |mut pending: Vec<S>| {
            let mut set = BTreeSet::new();
            while let Some(state) = pending.pop() {
                if set.insert(state) {
                    pending.extend(moves(state, None));
                }
            }
            set
        };
        Self::explore(
            close(starts.into_iter().collect()),
            |set, symbol| close(set.iter().flat_map(|&state| moves(state, Some(symbol))).collect()),
            |set| set.iter().any(|&state| accepts(state)),
        )
        .minimal()
    }

    /// A machine whose transitions read whole languages.
    fn machine(starts: &[usize], accepting: &[usize], paths: &[(usize, &Self, usize)]) -> Self {
        let moves =
            |state: Result<usize, (usize, usize)>, symbol: Option<usize>| match (state, symbol) {
                (Ok(at), None) => {
                    (0..paths.len()).filter(|&p| paths[p].0 == at).map(|p| Err((p, 0))).collect()
                }
                (Err((p, at)), None) if paths[p].1.accepting[at] => vec![Ok(paths[p].2)],
                (Err((p, at)), Some(a)) if !paths[p].1.is_dead(paths[p].1.next[at][a]) => {
                    vec![Err((p, paths[p].1.next[at][a]))]
                }
                _ => vec![],
            };
        Self::subsets(starts.iter().map(|&s| Ok(s)), moves, |s| {
            s.is_ok_and(|s| accepting.contains(&s))
        })
    }

    fn is_dead(&self, state: usize) -> bool {
        !self.accepting[state] && self.next[state] == [state; 3]
    }

    fn one_of(wanted: impl Fn(&Symbol) -> bool) -> Self {
        let step = |&state: &u8, a: usize| if state == 0 && wanted(&symbols()[a]) { 1 } else { 2 };
        Self::explore(0, step, |&state| state == 1).minimal()
    }

    pub fn combine(&self, other: &Self, keep: impl Fn(bool, bool) -> bool) -> Self {
        let step = |&(p, q): &(usize, usize), a: usize| (self.next[p][a], other.next[q][a]);
        Self::explore((0, 0), step, |&(p, q)| keep(self.accepting[p], other.accepting[q])).minimal()
    }

    fn constant(accepts: bool) -> Self {
        Self { next: vec![[0; 3]], accepting: vec![accepts] }
    }

    fn chain(parts: &[Self]) -> Self {
        let paths: Vec<_> = parts.iter().enumerate().map(|(at, part)| (at, part, at + 1)).collect();
        Self::machine(&[0], &[parts.len()], &paths)
    }

    fn shuffle(self, other: Self) -> Self {
        let moves = |(p, q): (usize, usize), a: Option<usize>| {
            let pairs = a.into_iter().flat_map(|a| [(self.next[p][a], q), (p, other.next[q][a])]);
            pairs.filter(|&(p, q)| !self.is_dead(p) && !other.is_dead(q)).collect()
        };
        Self::subsets([(0, 0)], moves, |(p, q)| self.accepting[p] && other.accepting[q])
    }

    pub fn of(term: &Term, operands: &[Operand]) -> Self {
        let of = |term: &Term| Self::of(term, operands);
        let union = |parts: &[Term]| {
            parts
                .iter()
                .fold(Self::constant(false), |all, part| all.combine(&of(part), |a, b| a || b))
        };
        match term {
            Term::Symbol(symbol) => Self::one_of(|other| other == symbol),
            Term::Symbols(set) => Self::one_of(|symbol| set.contains(symbol)),
            Term::Any => Self::one_of(|_| true),
            Term::Text(text) => Self::chain(&Vec::from_iter(
                text.chars().map(|c| of(&Term::Symbol(Symbol::Char(c)))),
            )),
            Term::Concat(parts) => Self::chain(&Vec::from_iter(parts.iter().map(of))),
            Term::Union(parts) => union(parts),
            Term::Repeat { term, min, max } => {
                let (body, last) = (of(term), max.unwrap_or(*min) as usize);
                let mut paths: Vec<_> = (0..last).map(|at| (at, &body, at + 1)).collect();
                paths.extend(max.is_none().then_some((last, &body, last)));
                Self::machine(&[0], &Vec::from_iter(*min as usize..=last), &paths)
            }
            Term::Filter { all, none } => all
                .iter()
                .fold(Self::constant(true), |kept, part| kept.combine(&of(part), |a, b| a && b))
                .combine(&union(none), |kept, excluded| kept && !excluded),
            Term::Operand(index) => operands[*index].0.clone(),
            Term::Machine(machine) => {
                let labels: Vec<_> = machine.labels.iter().map(of).collect();
                let paths = machine.transitions.iter();
                let paths =
                    paths.map(|t| (t.from as usize, &labels[t.label as usize], t.to as usize));
                let list = |states: &[u32]| Vec::from_iter(states.iter().map(|&s| s as usize));
                Self::machine(
                    &list(&machine.starts),
                    &list(&machine.accepting),
                    &Vec::from_iter(paths),
                )
            }
            Term::Reverse(term) => {
                let Self { next, accepting } = of(term);
                let sources = |to, a: Option<usize>| {
                    (0..next.len()).filter(|&from| a.is_some_and(|a| next[from][a] == to)).collect()
                };
                Self::subsets((0..next.len()).filter(|&s| accepting[s]), sources, |s| s == 0)
            }
            Term::Prefixes(term) => {
                let inner = of(term);
                Self::explore(0, |&s, a| inner.next[s][a], |&s| !inner.is_dead(s)).minimal()
            }
            Term::Hide { term, symbols } => {
                let (inner, hidden) = (of(term), of(symbols));
                let shown = |a: usize| (!hidden.accepting[hidden.next[0][a]]).then_some(a);
                let moves = |s: usize, seen| {
                    (0..3).filter(|&a| shown(a) == seen).map(|a| inner.next[s][a]).collect()
                };
                Self::subsets([0], moves, |s| inner.accepting[s])
            }
            Term::Shuffle(parts) => parts.iter().map(of).fold(Self::chain(&[]), Self::shuffle),
            Term::Sync(indexes) => {
                let joint = |a: usize| indexes.iter().any(|&index| operands[index].1[a]);
                let within = Self::explore(true, |&fine, a| fine && joint(a), |&fine| fine);
                indexes.iter().map(|&index| &operands[index]).fold(within, |all, (part, own)| {
                    let step = |&s: &usize, a: usize| if own[a] { part.next[s][a] } else { s };
                    all.combine(&Self::explore(0, step, |&s| part.accepting[s]), |a, b| a && b)
                })
            }
            Term::Anchored(_) | Term::Look(_) => unreachable!("checked against a regex engine"),
        }
    }

    /// A learned DFA as it is, not minimized.
    pub fn read(dfa: &Dfa) -> Self {
        let step = |state: &Option<u32>, a: usize| dfa.run((*state)?, &symbols()[a..=a]);
        Self::explore(dfa.run(0, &[]), step, |state| state.is_some_and(|s| dfa.is_accepting(s)))
    }

    pub fn shortest_length(&self) -> Option<usize> {
        let mut level = BTreeSet::from([0]);
        (0..self.next.len()).find(|_| {
            let found = level.iter().any(|&state| self.accepting[state]);
            level = level.iter().flat_map(|&state| self.next[state]).collect();
            found
        })
    }
}
