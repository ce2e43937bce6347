//! Nondeterministic automata over letters.

mod builder;
mod intersection;

use std::cell::OnceCell;

pub(crate) use builder::{Builder, Direction, END, START, root};
pub(crate) use intersection::intersection;

use crate::{Edge, Letter, Lists, PartialDfa, StateId};

/// An NFA with empty moves. If it is not deterministic, every state is on a path to acceptance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nfa {
    pub(crate) letters: Letter,
    /// `None` if it has no state.
    pub(crate) start: Option<StateId>,
    pub(crate) accepting: Vec<bool>,
    /// Each state's edges, in order and each once.
    pub(crate) edges: Lists<Edge>,
    pub(crate) empty_moves: Lists<StateId>,
    pub(crate) is_deterministic: bool,
    backward_edges: OnceCell<Lists<Edge>>,
    backward_empty_moves: OnceCell<Lists<StateId>>,
}

impl Nfa {
    pub(crate) fn new(
        letters: Letter,
        start: Option<StateId>,
        accepting: Vec<bool>,
        edges: Lists<Edge>,
        empty_moves: Lists<StateId>,
    ) -> Self {
        let has_choice = |state| edges[state].windows(2).any(|two| two[0].letter == two[1].letter);
        let is_deterministic =
            empty_moves.items().is_empty() && !(0..edges.len() as StateId).any(has_choice);
        Self { letters, start, accepting, edges, empty_moves, is_deterministic, ..Self::default() }
    }

    /// An automaton with no empty moves, whose edges are in any order.
    pub(crate) fn of_edges(
        letters: Letter,
        start: Option<StateId>,
        accepting: Vec<bool>,
        edges: Lists<Edge>,
    ) -> Self {
        let no_moves = Lists::group(accepting.len(), std::iter::empty());
        Self::new(letters, start, accepting, edges.sorted(), no_moves)
            .trimmed_unless_deterministic()
    }

    /// Its states, edges and empty moves together.
    pub(crate) fn size(&self) -> usize {
        self.len() + self.edges.items().len() + self.empty_moves.items().len()
    }

    pub(crate) fn len(&self) -> usize {
        self.accepting.len()
    }

    pub(crate) fn states(&self) -> std::ops::Range<StateId> {
        0..self.len() as StateId
    }

    pub(crate) fn accepting_states(&self) -> impl Iterator<Item = StateId> {
        self.states().filter(|&state| self.accepting[state as usize])
    }

    pub(crate) fn has_empty_moves(&self) -> bool {
        !self.empty_moves.items().is_empty()
    }

    /// The edges into each state, with their sources as targets, in order.
    pub(crate) fn backward_edges(&self) -> &Lists<Edge> {
        self.backward_edges.get_or_init(|| {
            let turn = |(from, edge): (_, Edge)| (edge.target, Edge { target: from, ..edge });
            Lists::group(self.len(), self.edges.entries().map(turn)).sorted()
        })
    }

    pub(crate) fn backward_empty_moves(&self) -> &Lists<StateId> {
        self.backward_empty_moves.get_or_init(|| {
            Lists::group(self.len(), self.empty_moves.entries().map(|(from, to)| (to, from)))
        })
    }

    /// The states from which a word is accepted, those nearest to acceptance first.
    pub(crate) fn live_states(&self) -> Vec<StateId> {
        let mut live = StateSet::new(self.len());
        live.extend(self.accepting_states());
        live.close(|state| {
            let sources = self.backward_edges()[state].iter().map(|edge| edge.target);
            sources.chain(self.backward_empty_moves()[state].iter().copied())
        });
        live.members
    }

    /// The states that can be reached, each after those that it leads to, cycles aside.
    pub(crate) fn postorder(&self) -> Vec<StateId> {
        let (mut order, mut seen) = (Vec::new(), StateSet::new(self.len()));
        let mut stack = Vec::from_iter(self.start.map(|start| (start, false)));
        while let Some((state, is_done)) = stack.pop() {
            if is_done {
                order.push(state);
            } else if !seen.contains(state) {
                seen.insert(state);
                stack.push((state, true));
                let next = self.edges[state]
                    .iter()
                    .map(|edge| &edge.target)
                    .chain(&self.empty_moves[state]);
                stack.extend(next.map(|&next| (next, false)));
            }
        }
        order
    }

    /// States that accept nothing would multiply the sets of states. In a DFA they do no harm.
    fn trimmed_unless_deterministic(self) -> Self {
        if self.is_deterministic { self } else { self.trimmed() }
    }

    /// The same language, without the states from which no word is accepted.
    pub(crate) fn trimmed(self) -> Self {
        let mut live = self.live_states();
        if live.len() == self.len() {
            return self;
        }
        live.sort_unstable();
        let mut numbers = vec![None; self.len()];
        (0..).zip(&live).for_each(|(number, &state)| numbers[state as usize] = Some(number));
        let number = |state: StateId| numbers[state as usize];
        let (mut edges, mut empty_moves) = (Lists::default(), Lists::default());
        for &state in &live {
            let renumber = |edge: &Edge| Some(Edge { target: number(edge.target)?, ..*edge });
            edges.push(self.edges[state].iter().filter_map(renumber));
            empty_moves.push(self.empty_moves[state].iter().filter_map(|&to| number(to)));
        }
        let accepting = live.iter().map(|&state| self.accepting[state as usize]).collect();
        Self::new(self.letters, self.start.and_then(number), accepting, edges, empty_moves)
    }
}

impl From<PartialDfa> for Nfa {
    fn from(dfa: PartialDfa) -> Self {
        Self::of_edges(dfa.letters, (dfa.live_count() > 0).then_some(0), dfa.accepting, dfa.edges)
    }
}

/// A set of states that is cleared in time proportional to its size.
#[derive(Debug, Default)]
pub(crate) struct StateSet {
    /// In the order in which they were added.
    pub(crate) members: Vec<StateId>,
    is_member: Vec<bool>,
}

impl StateSet {
    pub(crate) fn new(states: usize) -> Self {
        Self { members: Vec::new(), is_member: vec![false; states] }
    }

    #[inline]
    pub(crate) fn contains(&self, state: StateId) -> bool {
        self.is_member[state as usize]
    }

    #[inline]
    pub(crate) fn insert(&mut self, state: StateId) {
        if !std::mem::replace(&mut self.is_member[state as usize], true) {
            self.members.push(state);
        }
    }

    #[inline]
    pub(crate) fn extend(&mut self, states: impl IntoIterator<Item = StateId>) {
        states.into_iter().for_each(|state| self.insert(state));
    }

    /// Adds all that can be reached from a member by `next`. Gives the number of steps taken.
    pub(crate) fn close<I: IntoIterator<Item = StateId>>(
        &mut self,
        next: impl Fn(StateId) -> I,
    ) -> usize {
        let (mut at, mut steps) = (0, 0);
        while let Some(&state) = self.members.get(at) {
            self.extend(next(state).into_iter().inspect(|_| steps += 1));
            at += 1;
        }
        at + steps
    }

    pub(crate) fn clear(&mut self) {
        self.members.drain(..).for_each(|state| self.is_member[state as usize] = false);
    }
}
