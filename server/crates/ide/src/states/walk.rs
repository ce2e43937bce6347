//! Following the transitions of a written machine, whatever its labels are.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use nerode_analysis::{Effort, Failure, Moves, leaving};
use nerode_automata::{Learned, Lists, Machine, StateId, Symbol, Transition, Word};
use rustc_hash::FxHashSet;

use super::Written;

/// A machine whose labels can be read symbol by symbol.
pub(crate) struct Walker {
    graph: Arc<Machine>,
    labels: Labels,
}

enum Labels {
    Symbols(Arc<Moves>),
    Languages { dfas: Vec<Arc<Learned>>, leaving: Lists<u32> },
}

/// Everywhere that a machine can be after some word.
#[derive(Default)]
pub(crate) struct Position {
    /// The states, in order.
    pub(crate) states: Vec<StateId>,
    /// The transitions that read the last symbol, and the empty moves after it.
    pub(crate) taken: Vec<Transition>,
    /// Transitions that are partly read, each with the state of its label's DFA.
    underway: FxHashSet<(u32, StateId)>,
}

impl Written<'_> {
    /// A shortest word that leads to a state, and one that leads on from it to acceptance.
    pub(crate) fn shortest_words(
        &self,
        state: StateId,
        effort: &Effort,
    ) -> Result<[Option<Word>; 2], Failure> {
        let groups = self.groups(effort).ok().flatten();
        if let Some(groups) = &groups
            && let Some(minimal) = groups.minimal_states()[state as usize]
        {
            let dfa = groups.dfa();
            let suffix = dfa.shortest_path(minimal, |other| dfa.is_accepting(other));
            return Ok([groups.moves.word_to(state, dfa), suffix]);
        }
        let (walker, accepting) = (self.walker(effort)?, self.accepting());
        let prefix = match groups {
            Some(_) => None,
            None => walker.shortest_word(&self.graph().starts, |other| other == state),
        };
        Ok([prefix, walker.shortest_word(&[state], |other| accepting[other as usize])])
    }

    pub(crate) fn walker(&self, effort: &Effort) -> Result<Walker, Failure> {
        let graph = Arc::clone(self.graph());
        if let Some(moves) = self.moves.clone() {
            return Ok(Walker { graph, labels: Labels::Symbols(moves) });
        }
        let dfas = graph.labels.iter().map(|label| self.learn(label.clone(), effort));
        let dfas = dfas.collect::<Result<_, _>>()?;
        let leaving = leaving(&graph);
        Ok(Walker { graph, labels: Labels::Languages { dfas, leaving } })
    }
}

impl Walker {
    /// Where the machine is before it has read anything.
    pub(crate) fn start(&self) -> Position {
        self.close(Position { states: self.graph.starts.clone(), ..Position::default() })
    }

    /// Where it is one symbol later.
    pub(crate) fn step(&self, from: &Position, symbol: &Symbol) -> Position {
        let entered = from.states.iter().flat_map(|&state| self.leaving(state)).map(|&at| (at, 0));
        let mut next = Position::default();
        for (at, progress) in entered.chain(from.underway.iter().copied()) {
            let transition = self.graph.transitions[at as usize];
            let is_over = match &self.labels {
                Labels::Symbols(moves)
                    if moves.symbols[transition.label as usize].contains(symbol) =>
                {
                    true
                }
                Labels::Symbols(_) => continue,
                Labels::Languages { dfas, .. } => {
                    let dfa = &dfas[transition.label as usize].dfa;
                    let Some(progress) = dfa.run(progress, std::slice::from_ref(symbol)) else {
                        continue;
                    };
                    next.underway
                        .extend((!dfa.edges(progress).is_empty()).then_some((at, progress)));
                    dfa.is_accepting(progress)
                }
            };
            next.taken.push(transition);
            next.states.extend(is_over.then_some(transition.to));
        }
        self.close(next)
    }

    /// For each state, whether some word leads to it.
    pub(crate) fn reachable(&self) -> Vec<bool> {
        let (_, arrivals) = self.search(&self.graph.starts, &self.examples(), |_| false);
        arrivals.iter().map(|arrival| arrival.length != u32::MAX).collect()
    }

    /// A shortest word that leads from one of `sources` to a state that is wanted.
    pub(crate) fn shortest_word(
        &self,
        sources: &[StateId],
        is_wanted: impl Fn(StateId) -> bool,
    ) -> Option<Word> {
        let examples = self.examples();
        let (found, arrivals) = self.search(sources, &examples, is_wanted);
        let arrive =
            |state: StateId| self.graph.transitions.get(arrivals[state as usize].by as usize);
        let backwards = std::iter::successors(arrive(found?), |transition| arrive(transition.from));
        let labels: Vec<u32> = backwards.map(|transition| transition.label).collect();
        let parts = labels.iter().rev().filter_map(|&label| examples[label as usize].as_ref());
        Some(parts.flatten().cloned().collect())
    }

    /// Dijkstra's search. Steps of one symbol, which are most, arrive in order and need no heap.
    fn search(
        &self,
        sources: &[StateId],
        examples: &[Option<Word>],
        is_wanted: impl Fn(StateId) -> bool,
    ) -> (Option<StateId>, Vec<Arrival>) {
        let mut arrivals =
            vec![Arrival { length: u32::MAX, by: u32::MAX }; self.graph.states as usize];
        sources.iter().for_each(|&state| arrivals[state as usize].length = 0);
        let mut queue: VecDeque<(u32, StateId)> = sources.iter().map(|&state| (0, state)).collect();
        let mut heap = BinaryHeap::new();
        loop {
            let next = match heap.peek() {
                Some(&Reverse(first)) if queue.front().is_none_or(|&other| first < other) => {
                    heap.pop().map(|Reverse(first)| first)
                }
                _ => queue.pop_front(),
            };
            let Some((so_far, state)) = next else { return (None, arrivals) };
            for &by in self.leaving(state) {
                let Transition { label, to, .. } = self.graph.transitions[by as usize];
                let Some(word) = &examples[label as usize] else { continue };
                let length = so_far.saturating_add(word.len() as u32);
                if length < arrivals[to as usize].length {
                    arrivals[to as usize] = Arrival { length, by };
                    match word.len() {
                        1 => queue.push_back((length, to)),
                        _ => heap.push(Reverse((length, to))),
                    }
                }
            }
            if is_wanted(state) {
                return (Some(state), arrivals);
            }
        }
    }

    /// A shortest word of each label, if it has any.
    fn examples(&self) -> Vec<Option<Word>> {
        match &self.labels {
            Labels::Symbols(moves) => {
                moves.symbols.iter().map(|set| set.example().map(|symbol| vec![symbol])).collect()
            }
            Labels::Languages { dfas, .. } => {
                dfas.iter().map(|it| it.dfa.shortest_accepted()).collect()
            }
        }
    }

    #[inline]
    fn leaving(&self, state: StateId) -> &[u32] {
        match &self.labels {
            Labels::Symbols(moves) => moves.leaving(state),
            Labels::Languages { leaving, .. } => &leaving[state],
        }
    }

    /// Adds what empty moves lead to.
    fn close(&self, mut position: Position) -> Position {
        let mut waiting = std::mem::take(&mut position.states);
        let mut seen = FxHashSet::default();
        while let Some(state) = waiting.pop() {
            if !seen.insert(state) {
                continue;
            }
            position.states.push(state);
            let Labels::Languages { dfas, .. } = &self.labels else { continue };
            for transition in
                self.leaving(state).iter().map(|&at| self.graph.transitions[at as usize])
            {
                if dfas[transition.label as usize].dfa.is_accepting(0) {
                    position.taken.push(transition);
                    waiting.push(transition.to);
                }
            }
        }
        position.states.sort_unstable();
        position
    }
}

/// The best way to a state so far: its length, and its last transition.
#[derive(Clone, Copy)]
struct Arrival {
    length: u32,
    by: u32,
}
