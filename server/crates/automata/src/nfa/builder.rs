//! Putting an NFA together, and taking out the empty moves that only join its parts.

use super::Nfa;
use crate::{Budget, Edge, Letter, Lists, StateId, Stop};

/// The state where a word starts.
pub(crate) const START: StateId = 0;
/// The state where a word is accepted.
pub(crate) const END: StateId = 1;

/// What a state and an edge cost here, in the finished NFA and in its teacher.
const STATE_BYTES: usize = 100;
const EDGE_BYTES: usize = 36;

/// An NFA that is being built. No edge may enter [`START`] or leave [`END`].
pub(crate) struct Builder<'a> {
    letters: Letter,
    states: StateId,
    edges: Vec<(StateId, Edge)>,
    empty_moves: Vec<(StateId, StateId)>,
    budget: &'a Budget,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(letters: Letter, budget: &'a Budget) -> Self {
        Self { letters, states: 2, edges: Vec::new(), empty_moves: Vec::new(), budget }
    }

    /// Adds states, and gives the number of the first.
    pub(crate) fn add_states(&mut self, count: usize) -> Result<StateId, Stop> {
        self.budget.allocate(count.saturating_mul(STATE_BYTES))?;
        let first = self.states;
        let states = u32::try_from(count).ok().and_then(|count| first.checked_add(count));
        self.states = states.ok_or(Stop::PartStates(StateId::MAX as usize))?;
        Ok(first)
    }

    #[inline]
    pub(crate) fn add_edge(
        &mut self,
        from: StateId,
        letter: Letter,
        to: StateId,
    ) -> Result<(), Stop> {
        self.edges.push((from, Edge { letter, target: to }));
        self.budget.allocate(EDGE_BYTES)
    }

    pub(crate) fn add_empty_move(&mut self, from: StateId, to: StateId) -> Result<(), Stop> {
        self.empty_moves.push((from, to));
        self.budget.allocate(EDGE_BYTES)
    }

    /// Adds a path from `from` to `to` for each word of `nfa`.
    pub(crate) fn embed(&mut self, nfa: &Nfa, from: StateId, to: StateId) -> Result<(), Stop> {
        self.embed_with(nfa, from, to, Direction::Forward, Some)
    }

    /// Likewise, with letters changed, or erased where `change` gives none.
    pub(crate) fn embed_with(
        &mut self,
        nfa: &Nfa,
        from: StateId,
        to: StateId,
        direction: Direction,
        change: impl Fn(Letter) -> Option<Letter>,
    ) -> Result<(), Stop> {
        let first = self.add_states(nfa.len())?;
        let is_forward = direction == Direction::Forward;
        let (entry, exit) = if is_forward { (from, to) } else { (to, from) };
        let mut add = |one: StateId, letter: Option<Letter>, other: StateId| {
            let (source, target) = if is_forward { (one, other) } else { (other, one) };
            match letter {
                Some(letter) => self.add_edge(source, letter, target),
                None => self.add_empty_move(source, target),
            }
        };
        nfa.start.map_or(Ok(()), |start| add(entry, None, first + start))?;
        nfa.accepting_states().try_for_each(|state| add(first + state, None, exit))?;
        nfa.empty_moves
            .entries()
            .try_for_each(|(one, other)| add(first + one, None, first + other))?;
        nfa.edges.entries().try_for_each(|(source, edge)| {
            add(first + source, change(edge.letter), first + edge.target)
        })
    }

    pub(crate) fn finish(self) -> Nfa {
        let (numbers, count, end_is_sink) = self.merge_joined_states();
        let number = |state: StateId| numbers[state as usize];
        let mut accepting = vec![false; count];
        accepting[number(END) as usize] = true;
        let mut empty_moves = Vec::new();
        for (from, to) in self.empty_moves.iter().map(|&(from, to)| (number(from), number(to))) {
            if end_is_sink && to == number(END) {
                accepting[from as usize] = true;
            } else if from != to {
                empty_moves.push((from, to));
            }
        }
        let renumber = |&(from, edge): &(StateId, Edge)| {
            (number(from), Edge { target: number(edge.target), ..edge })
        };
        let edges = Lists::group(count, self.edges.iter().map(renumber)).sorted();
        drop(self.edges);
        let empty_moves = Lists::group(count, empty_moves.into_iter()).sorted();
        Nfa::new(self.letters, Some(number(START)), accepting, edges, empty_moves)
            .trimmed_unless_deterministic()
    }

    /// Makes one state of the two ends of an empty move that is the only way out of its source or into
    /// its target. Gives the new numbers, how many there are, and whether nothing leaves the end.
    fn merge_joined_states(&self) -> (Vec<StateId>, usize, bool) {
        let mut parents: Vec<StateId> = (0..self.states).collect();
        let (mut ways_in, mut ways_out) = (vec![0_u32; parents.len()], vec![0_u32; parents.len()]);
        (ways_in[START as usize], ways_out[END as usize]) = (1, 1);
        let edges = self.edges.iter().map(|&(from, edge)| (from, edge.target));
        edges.chain(self.empty_moves.iter().copied()).for_each(|(from, to)| {
            ways_out[from as usize] += 1;
            ways_in[to as usize] += 1;
        });
        for &(from, to) in &self.empty_moves {
            let (from, to) = (root(&mut parents, from), root(&mut parents, to));
            if from != to && (ways_out[from] == 1 || ways_in[to] == 1) {
                let (kept, gone) = (from.min(to), from.max(to));
                parents[gone] = kept as StateId;
                ways_in[kept] += ways_in[gone];
                ways_out[kept] += ways_out[gone];
                ways_in[kept] -= 1;
                ways_out[kept] -= 1;
            }
        }
        let end_is_sink = ways_out[root(&mut parents, END)] == 1;
        // A parent comes before its child, so it has its number by then.
        let mut count = 0;
        for state in 0..parents.len() {
            let is_root = parents[state] as usize == state;
            parents[state] = if is_root { count } else { parents[parents[state] as usize] };
            count += u32::from(is_root);
        }
        (parents, count as usize, end_is_sink)
    }
}

/// Which way round the words of an embedded NFA are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

/// The root of a node in a union-find forest.
pub(crate) fn root(parents: &mut [StateId], state: StateId) -> usize {
    let mut state = state as usize;
    while parents[state] as usize != state {
        parents[state] = parents[parents[state] as usize];
        state = parents[state] as usize;
    }
    state
}
