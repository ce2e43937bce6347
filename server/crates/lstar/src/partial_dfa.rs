//! A DFA over letters, without its dead state: the form of every hypothesis.

use crate::{Class, Edge, Letter, Lists, StateId};

/// The live states of a DFA, numbered breadth first in letter order from the start, 0.
///
/// A missing edge leads to the dead state, which has the next number. The empty language has no
/// live state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PartialDfa {
    /// The size of the alphabet.
    pub letters: u32,
    /// The edges of each live state, in letter order.
    pub edges: Lists<Edge>,
    /// Whether each live state accepts.
    pub accepting: Vec<bool>,
}

impl PartialDfa {
    /// Line L7: the DFA whose states are the classes of a closed and consistent table, and the state
    /// of each class. `edges` may leave out those that lead to the dead state.
    pub(crate) fn of_classes<I: ExactSizeIterator<Item = Edge>>(
        letters: u32,
        (start, classes): (Class, usize),
        accepts: impl Fn(Class) -> bool,
        edges: impl Fn(Class) -> I,
    ) -> (Self, Vec<StateId>) {
        const UNSEEN: StateId = StateId::MAX;
        let is_dead = |&class: &Class| edges(class).all(|it| it.target == class) && !accepts(class);
        let dead = (0..classes as Class).find(is_dead);
        let live = classes - usize::from(dead.is_some());
        let most_edges = (0..classes as Class).map(|class| edges(class).len()).sum();
        let (mut all_edges, mut states) =
            (Lists::with_capacity(live, most_edges), vec![UNSEEN; classes]);
        let mut queue = Vec::with_capacity(live);
        queue.extend((dead != Some(start)).then_some(start));
        states[start as usize] = 0;
        while let Some(&class) = queue.get(all_edges.len()) {
            all_edges.push(edges(class).filter(|edge| Some(edge.target) != dead).map(|edge| {
                let state = &mut states[edge.target as usize];
                if *state == UNSEEN {
                    *state = queue.len() as StateId;
                    queue.push(edge.target);
                }
                Edge { target: *state, ..edge }
            }));
        }
        if let Some(dead) = dead {
            states[dead as usize] = queue.len() as StateId;
        }
        let accepting = queue.into_iter().map(accepts).collect();
        (Self { letters, edges: all_edges, accepting }, states)
    }

    /// The number of live states.
    #[inline]
    pub fn live_count(&self) -> usize {
        self.accepting.len()
    }

    /// The number of states, with the dead one if a word reaches it.
    pub fn state_count(&self) -> usize {
        let is_complete = self.edges.items().len() == self.live_count() * self.letters as usize;
        self.live_count() + usize::from(self.live_count() == 0 || !is_complete)
    }

    /// The edges of a state; none for the dead state, or any number past it.
    #[inline]
    pub fn edges(&self, state: StateId) -> &[Edge] {
        if (state as usize) < self.live_count() { &self.edges[state] } else { &[] }
    }

    /// Whether a state accepts.
    #[inline]
    pub fn is_accepting(&self, state: StateId) -> bool {
        self.accepting.get(state as usize) == Some(&true)
    }

    /// The state after a letter, which may be the dead one.
    #[inline]
    pub fn step(&self, state: StateId, letter: Letter) -> StateId {
        Edge::follow(self.edges(state), letter).unwrap_or(self.live_count() as StateId)
    }

    /// The state after some letters.
    #[inline]
    pub fn run(&self, from: StateId, word: impl IntoIterator<Item = Letter>) -> StateId {
        word.into_iter().fold(from, |state, letter| self.step(state, letter))
    }

    /// Whether a word is accepted.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.is_accepting(self.run(0, word.iter().copied()))
    }

    /// For each state but the start, the state and letter before it on the first of the shortest
    /// ways there.
    pub fn shortest_ways(&self) -> Vec<Option<(StateId, Letter)>> {
        let mut ways = vec![None; self.state_count()];
        for state in 0..self.live_count() as StateId {
            let edges = self.edges(state);
            let missing = Edge::first_missing(edges, self.letters);
            let to_dead = missing.map(|letter| Edge { letter, target: self.step(state, letter) });
            for edge in edges.iter().copied().chain(to_dead).filter(|edge| edge.target != 0) {
                ways[edge.target as usize].get_or_insert((state, edge.letter));
            }
        }
        ways
    }
}
