//! A learned DFA over letters, before its letters mean symbols.

use nerode_lstar::Hypothesis;

use crate::lists::Lists;
use crate::nfa::Nfa;
use crate::{Budget, Edge, Letter, StateId, Stop};

/// The live states of a minimal DFA, numbered breadth first in letter order. A missing edge leads
/// to the dead state. The empty language has no live state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Graph {
    pub(crate) edges: Lists<Edge>,
    pub(crate) accepting: Vec<bool>,
}

impl Graph {
    /// Renumbers a hypothesis, leaving out its dead state.
    pub(crate) fn new(hypothesis: &Hypothesis, letters: usize) -> Self {
        const UNSEEN: StateId = StateId::MAX;
        let default = hypothesis.default_target();
        let is_dead = |&state: &StateId| {
            !hypothesis.is_accepting(state)
                && hypothesis.extensions(state).iter().all(|e| hypothesis.target(e.target) == state)
        };
        let dead = (0..hypothesis.state_count() as StateId).find(is_dead);
        let mut graph = Self::default();
        let mut numbers = vec![UNSEEN; hypothesis.state_count()];
        let mut queue = Vec::from_iter((dead != Some(0)).then_some(0));
        numbers[0] = 0;
        while let Some(&state) = queue.get(graph.accepting.len()) {
            graph.accepting.push(hypothesis.is_accepting(state));
            let number = |(letter, target): (Letter, StateId)| {
                (Some(target) != dead).then(|| {
                    if numbers[target as usize] == UNSEEN {
                        numbers[target as usize] = queue.len() as StateId;
                        queue.push(target);
                    }
                    Edge { letter, target: numbers[target as usize] }
                })
            };
            // Only in a hypothesis that is still wrong can the letters left out lead to a live state.
            if default.is_some() && default != dead {
                let all = (0..letters as Letter).map(|at| (at, hypothesis.step(state, at)));
                graph.edges.push(all.filter_map(number));
            } else {
                let listed = hypothesis.extensions(state).iter();
                let listed = listed.map(|edge| (edge.letter, hypothesis.target(edge.target)));
                graph.edges.push(listed.filter_map(number));
            }
        }
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.accepting.len()
    }

    /// The edges of a state; none for the dead state, which is any number past the live ones.
    #[inline]
    pub(crate) fn edges(&self, state: StateId) -> &[Edge] {
        if (state as usize) < self.len() { &self.edges[state] } else { &[] }
    }

    #[inline]
    pub(crate) fn is_accepting(&self, state: StateId) -> bool {
        self.accepting.get(state as usize) == Some(&true)
    }

    pub(crate) fn into_nfa(self, letters: Letter) -> Nfa {
        let no_moves = Lists::group(self.len(), std::iter::empty());
        Nfa::new(letters, (self.len() > 0).then_some(0), self.accepting, self.edges, no_moves)
    }

    /// [`Self::relabel`] for finer letters, which can take much memory.
    pub(crate) fn split_letters<'a>(
        &self,
        new_letters: impl Fn(Letter) -> &'a [Letter],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let edges: usize = self.edges.items().iter().map(|e| new_letters(e.letter).len()).sum();
        budget.allocate(size_of::<Edge>() * edges + 5 * self.len())?;
        Ok(self.relabel(new_letters))
    }

    /// The same automaton with each letter replaced by any number of new ones.
    pub(crate) fn relabel<'a>(&self, new_letters: impl Fn(Letter) -> &'a [Letter]) -> Self {
        let mut edges = Lists::default();
        for state in 0..self.len() as StateId {
            edges.push(self.edges[state].iter().flat_map(|&Edge { letter, target }| {
                new_letters(letter).iter().map(move |&letter| Edge { letter, target })
            }));
        }
        Self { edges: edges.sorted(), accepting: self.accepting.clone() }
    }
}
