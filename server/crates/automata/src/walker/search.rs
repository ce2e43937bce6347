//! Which states lead to which, and by what words.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Label, Walker};
use crate::{Dfa, Lists, StateId, Transition, Word};

/// In [`ShortestPaths`], the length of no path, and the transition into a source.
const NONE: u32 = u32::MAX;

/// A path with the fewest symbols from some sources to each state.
#[derive(Debug)]
pub(super) struct ShortestPaths {
    /// The states that have one, the nearest first.
    order: Vec<StateId>,
    /// For each state, the length of its path and the last transition on it.
    ends: Vec<(u32, u32)>,
}

/// For each of this many states, whether `edges` lead to it from one of `sources`.
pub fn reachable(
    states: usize,
    sources: &[StateId],
    edges: impl Iterator<Item = (StateId, StateId)> + Clone,
) -> Vec<bool> {
    let targets = Lists::group(states, edges);
    let (mut is_reached, mut waiting) = (vec![false; states], sources.to_vec());
    while let Some(state) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[state as usize], true) {
            waiting.extend(&targets[state]);
        }
    }
    is_reached
}

impl Walker {
    /// The transitions that some word takes.
    pub fn usable_transitions(&self) -> impl Iterator<Item = &Transition> + Clone {
        self.graph.transitions.iter().filter(|it| !self.labels[it.label as usize].is_empty())
    }

    /// Whether some word leads to a state.
    pub fn is_reachable(&self, state: StateId) -> bool {
        self.paths_from_start().ends[state as usize].0 != NONE
    }

    /// For each state, whether some word leads from it to acceptance.
    pub fn live_states(&self) -> Vec<bool> {
        let backwards = self.usable_transitions().map(|it| (it.to, it.from));
        reachable(self.graph.states as usize, &self.graph.accepting, backwards)
    }

    /// A shortest word that leads to a state.
    pub fn word_to(&self, state: StateId) -> Option<Word> {
        self.is_reachable(state).then(|| self.word_along(self.paths_from_start(), state))
    }

    /// A shortest word that leads from a state to acceptance.
    pub fn word_from(&self, state: StateId) -> Option<Word> {
        let paths = self.shortest_paths(&[state], |other| self.graph.is_accepting(other));
        let end = paths.order.last().filter(|&&end| self.graph.is_accepting(end))?;
        Some(self.word_along(&paths, *end))
    }

    /// For each reachable state of a deterministic machine, its state in `minimal`, which must be
    /// the machine's own minimal DFA. That is where the same word leads there.
    pub fn minimal_states(&self, minimal: &Dfa) -> &[Option<StateId>] {
        self.minimal_states.get_or_init(|| {
            let letter = |label: &Label| minimal.classes().letter(&label.symbols()?.iter().next()?);
            let letters: Vec<_> = self.labels.iter().map(letter).collect();
            let ShortestPaths { order, ends } = self.paths_from_start();
            let (mut states, dead) = (vec![None; ends.len()], minimal.live_count() as StateId);
            states[order[0] as usize] = Some(0);
            for &state in &order[1..] {
                let Transition { from, label, .. } = self.transition(ends[state as usize].1);
                let step = states[from as usize].zip(letters[label as usize]);
                states[state as usize] =
                    step.map(|(from, letter)| minimal.step(from, letter).unwrap_or(dead));
            }
            states
        })
    }

    fn paths_from_start(&self) -> &ShortestPaths {
        self.from_start.get_or_init(|| self.shortest_paths(&self.graph.starts, |_| false))
    }

    /// Dijkstra's search, up to the first state that `is_goal`. Steps of one symbol, which are most,
    /// come in the order of their lengths, so they wait in a queue and only the others in a heap.
    fn shortest_paths(
        &self,
        sources: &[StateId],
        is_goal: impl Fn(StateId) -> bool,
    ) -> ShortestPaths {
        let length = |label: &Label| label.shortest_word().map_or(NONE, |word| word.len() as u32);
        let lengths: Vec<u32> = self.labels.iter().map(length).collect();
        let (mut order, mut ends) = (Vec::new(), vec![(NONE, NONE); self.graph.states as usize]);
        sources.iter().for_each(|&state| ends[state as usize].0 = 0);
        let mut queue: VecDeque<(u32, StateId)> = sources.iter().map(|&state| (0, state)).collect();
        let mut heap = BinaryHeap::new();
        loop {
            let next = match heap.peek() {
                Some(&Reverse(first)) if queue.front().is_none_or(|&other| first < other) => {
                    heap.pop().map(|Reverse(first)| first)
                }
                _ => queue.pop_front(),
            };
            let Some((so_far, state)) = next else { break };
            if so_far > ends[state as usize].0 {
                continue;
            }
            order.push(state);
            if is_goal(state) {
                break;
            }
            for &index in self.leaving(state) {
                let Transition { label, to, .. } = self.transition(index);
                let length = so_far.saturating_add(lengths[label as usize]);
                if length < ends[to as usize].0 {
                    ends[to as usize] = (length, index);
                    match lengths[label as usize] {
                        1 => queue.push_back((length, to)),
                        _ => heap.push(Reverse((length, to))),
                    }
                }
            }
        }
        ShortestPaths { order, ends }
    }

    fn word_along(&self, paths: &ShortestPaths, end: StateId) -> Word {
        let last =
            |state: StateId| self.graph.transitions.get(paths.ends[state as usize].1 as usize);
        let backwards = Vec::from_iter(std::iter::successors(last(end), |it| last(it.from)));
        let words = backwards.iter().rev().map(|it| self.labels[it.label as usize].shortest_word());
        words.flatten().flatten().collect()
    }
}
