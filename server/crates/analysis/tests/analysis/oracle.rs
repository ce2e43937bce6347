//! Complete DFAs by the textbook constructions and Moore's minimization. It shares no code with the product.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// The symbols, in the product's order.
pub const SYMBOLS: [&str; 3] = ["a", "b", "go"];

type Set<T> = BTreeSet<T>;

/// A minimal DFA, numbered breadth first, so that equal languages are equal values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oracle {
    pub next: Vec<[usize; 3]>,
    pub accepts: Vec<bool>,
}

impl Oracle {
    pub fn new<S: Clone + Eq + Hash>(
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Oracle {
        let raw = Oracle::explore(start, step, accepts);
        let mut blocks: Vec<usize> = raw.accepts.iter().map(|&accepts| accepts.into()).collect();
        loop {
            let mut numbers = HashMap::new();
            let refined = (0..blocks.len()).map(|state| {
                let fresh = numbers.len();
                *numbers
                    .entry((blocks[state], raw.next[state].map(|to| blocks[to])))
                    .or_insert(fresh)
            });
            let refined: Vec<usize> = refined.collect();
            if refined == blocks {
                break;
            }
            blocks = refined;
        }
        let first = |state: usize| blocks.iter().position(|&block| block == blocks[state]).unwrap();
        Oracle::explore(
            0,
            |&state, symbol| first(raw.next[state][symbol]),
            |&state| raw.accepts[state],
        )
    }

    fn explore<S: Clone + Eq + Hash>(
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Oracle {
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
        Oracle { next, accepts: states.iter().map(accepts).collect() }
    }

    /// The subset construction. `moves` gives the targets on a symbol, or on none.
    fn of_nfa<S: Copy + Ord + Hash>(
        starts: impl IntoIterator<Item = S>,
        moves: impl Fn(S, Option<usize>) -> Vec<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Oracle {
        let close = |mut pending: Vec<S>| {
            let mut set = Set::new();
            while let Some(state) = pending.pop() {
                pending.extend(if set.insert(state) { moves(state, None) } else { Vec::new() });
            }
            set
        };
        Oracle::new(
            close(starts.into_iter().collect()),
            |set, symbol| close(set.iter().flat_map(|&state| moves(state, Some(symbol))).collect()),
            |set| set.iter().any(|&state| accepts(state)),
        )
    }

    /// A machine whose transitions read whole languages.
    pub fn machine(
        starts: &[usize],
        accepting: &[usize],
        edges: &[(usize, &Oracle, usize)],
    ) -> Oracle {
        // A state is one of the machine's own, or one inside the label of an edge.
        let moves =
            |(edge, state): (Option<usize>, usize), symbol: Option<usize>| match (edge, symbol) {
                (None, Some(_)) => vec![],
                (None, None) => (0..edges.len())
                    .filter(|&at| edges[at].0 == state)
                    .map(|at| (Some(at), 0))
                    .collect(),
                (Some(at), Some(symbol)) => vec![(edge, edges[at].1.next[state][symbol])],
                (Some(at), None) => {
                    Vec::from_iter(edges[at].1.accepts[state].then_some((None, edges[at].2)))
                }
            };
        let accepts =
            |(edge, state): (Option<usize>, usize)| edge.is_none() && accepting.contains(&state);
        Oracle::of_nfa(starts.iter().map(|&state| (None, state)), moves, accepts)
    }

    pub fn symbols(members: &[usize]) -> Oracle {
        Oracle::new(
            0,
            |&state, symbol| if state == 0 && members.contains(&symbol) { 1 } else { 2 },
            |&state| state == 1,
        )
    }

    pub fn empty_word() -> Oracle {
        Oracle::new(true, |_, _| false, |&is_start| is_start)
    }

    pub fn concat(&self, other: &Oracle) -> Oracle {
        Oracle::machine(&[0], &[2], &[(0, self, 1), (1, other, 2)])
    }

    pub fn repeat(&self, min: usize, max: Option<usize>) -> Oracle {
        let last = max.unwrap_or(min);
        let edges = (0..last)
            .map(|done| (done, self, done + 1))
            .chain(max.is_none().then_some((last, self, last)));
        Oracle::machine(&[0], &Vec::from_iter(min..=last), &Vec::from_iter(edges))
    }

    pub fn combine(&self, other: &Oracle, accepts: impl Fn(bool, bool) -> bool) -> Oracle {
        self.sync(other, [&[0, 1, 2]; 2], accepts)
    }

    /// A product in which each side sees only its own symbols.
    pub fn sync(
        &self,
        other: &Oracle,
        alphabets: [&[usize]; 2],
        accepts: impl Fn(bool, bool) -> bool,
    ) -> Oracle {
        let step = |states: &Option<[usize; 2]>, symbol| {
            let states = states.filter(|_| alphabets.iter().any(|own| own.contains(&symbol)))?;
            let moved = |side: usize| [self, other][side].next[states[side]][symbol];
            Some([0, 1].map(|side| {
                if alphabets[side].contains(&symbol) { moved(side) } else { states[side] }
            }))
        };
        Oracle::new(Some([0, 0]), step, |states| {
            states.is_some_and(|[p, q]| accepts(self.accepts[p], other.accepts[q]))
        })
    }

    pub fn shuffle(&self, other: &Oracle) -> Oracle {
        let moves = |(p, q): (usize, usize), symbol: Option<usize>| {
            symbol.map_or(vec![], |symbol| {
                vec![(self.next[p][symbol], q), (p, other.next[q][symbol])]
            })
        };
        Oracle::of_nfa([(0, 0)], moves, |(p, q)| self.accepts[p] && other.accepts[q])
    }

    pub fn reverse(&self) -> Oracle {
        let all = || 0..self.next.len();
        let moves = |to, symbol: Option<usize>| {
            all().filter(|&from| symbol.is_some_and(|at| self.next[from][at] == to)).collect()
        };
        Oracle::of_nfa(all().filter(|&state| self.accepts[state]), moves, |state| state == 0)
    }

    pub fn prefixes(&self) -> Oracle {
        Oracle::new(
            0,
            |&state, symbol| self.next[state][symbol],
            |&state| self.accepts[state] || self.next[state] != [state; 3],
        )
    }

    pub fn hide(&self, hidden: &[usize]) -> Oracle {
        let moves = |state: usize, symbol: Option<usize>| match symbol {
            Some(symbol) if hidden.contains(&symbol) => vec![],
            Some(symbol) => vec![self.next[state][symbol]],
            None => hidden.iter().map(|&symbol| self.next[state][symbol]).collect(),
        };
        Oracle::of_nfa([0], moves, |state| self.accepts[state])
    }

    /// The length of a shortest word.
    pub fn shortest(&self) -> Option<usize> {
        let mut states = Set::from([0]);
        (0..self.next.len()).find(|_| {
            let is_found = states.iter().any(|&state| self.accepts[state]);
            states = states.iter().flat_map(|&state| self.next[state]).collect();
            is_found
        })
    }

    pub fn has(&self, word: impl IntoIterator<Item = usize>) -> bool {
        self.accepts[word.into_iter().fold(0, |state, symbol| self.next[state][symbol])]
    }
}
