//! Reading a word, symbol by symbol, along every path at once.

use rustc_hash::FxHashSet;

use super::Walker;
use crate::{Budget, Lists, StateId, Stop, Symbol};

/// Everywhere that a machine can be after some word.
///
/// With `p -> q: a` and `p -> r: a b`, after `a` the machine is in `q`, and also halfway through
/// the second transition.
#[derive(Debug, Default)]
pub struct Configuration {
    /// The transitions that read the last symbol, and the empty moves after it.
    pub taken: Vec<u32>,
    /// The states that it is in, each once, in the order in which they were found.
    arrivals: Vec<Arrival>,
    /// The transitions that it is in, each with the state of its label.
    inside: Vec<(Entry, StateId)>,
    /// How many symbols have been read.
    read: usize,
}

#[derive(Clone, Copy, Debug)]
struct Arrival {
    state: StateId,
    /// `None` for a start state.
    by: Option<Entry>,
}

/// A transition, and how many symbols had been read when it was entered.
#[derive(Clone, Copy, Debug)]
struct Entry {
    transition: u32,
    read: usize,
}

/// The way that a word takes through a machine: an accepting one if there is any, and otherwise one
/// that reads as much as possible.
#[derive(Clone, Debug)]
pub struct Path {
    /// The state before the first step.
    pub start: StateId,
    /// The index of each transition taken, with the number of symbols read after it.
    pub steps: Vec<(u32, usize)>,
    /// The state after the last step.
    pub end: StateId,
    /// How many symbols the steps read. If that is not all, `end` has no transition for what follows.
    pub read: usize,
    /// A transition from `end` whose label what follows only begins, as `a` or `a c` does for `a b`.
    pub unfinished: Option<u32>,
    /// Whether the machine accepts the word.
    pub accepted: bool,
}

impl Configuration {
    /// The states that the machine is in, in order.
    pub fn states(&self) -> Vec<StateId> {
        let mut states: Vec<StateId> = self.arrivals.iter().map(|it| it.state).collect();
        states.sort_unstable();
        states
    }
}

impl Walker {
    /// Where the machine is before it has read anything.
    pub fn start(&self) -> Configuration {
        let arrivals = self.graph.starts.iter().map(|&state| Arrival { state, by: None });
        self.with_empty_moves(Configuration { arrivals: arrivals.collect(), ..Default::default() })
    }

    /// Where it is one symbol later.
    pub fn step(&self, from: &Configuration, symbol: &Symbol) -> Configuration {
        let leaving = from.arrivals.iter().flat_map(|arrival| self.leaving(arrival.state));
        let entered = leaving.map(|&transition| (Entry { transition, read: from.read }, 0));
        let mut next = Configuration { read: from.read + 1, ..Configuration::default() };
        let mut seen = FxHashSet::default();
        for (entry, state) in from.inside.iter().copied().chain(entered) {
            let transition = self.transition(entry.transition);
            let label = &self.labels[transition.label as usize];
            if let Some(state) = label.step(state, symbol)
                && seen.insert((entry.transition, state))
            {
                next.taken.push(entry.transition);
                next.inside.push((entry, state));
                let arrival = Arrival { state: transition.to, by: Some(entry) };
                next.arrivals.extend(label.is_accepting(state).then_some(arrival));
            }
        }
        self.with_empty_moves(next)
    }

    /// The path of a word, unless the machine has no start state.
    pub fn path(&self, word: &[Symbol], budget: &Budget) -> Result<Option<Path>, Stop> {
        let mut now = self.start();
        let (mut history, mut unfinished) = (Lists::default(), None);
        history.push(now.arrivals.iter().copied());
        for symbol in word {
            let leaving = now.arrivals.iter().map(|it| self.leaving(it.state).len());
            budget.work(4 * leaving.sum::<usize>())?;
            now = self.step(&now, symbol);
            if let Some(&(entry, _)) = now.inside.first() {
                unfinished = now.arrivals.is_empty().then_some(entry);
            }
            budget.work(16 * now.inside.len())?;
            budget.allocate(size_of_val(&now.arrivals[..]))?;
            history.push(now.arrivals.iter().copied());
        }
        let after = |read: usize| &history[read as u32];
        let Some(read) = (0..=word.len()).rfind(|&read| !after(read).is_empty()) else {
            return Ok(None);
        };
        let source_of = |entry: Entry| {
            let source = self.transition(entry.transition).from;
            let arrival = after(entry.read).iter().find(|it| it.state == source);
            (*arrival.expect("the transition was entered there"), entry.read)
        };
        let accepting = now.arrivals.iter().find(|it| self.graph.is_accepting(it.state));
        let (last, read) =
            unfinished.map_or((*accepting.unwrap_or(&after(read)[0]), read), source_of);
        let (mut arrival, mut read_here, mut steps) = (last, read, Vec::new());
        while let Some(entry) = arrival.by {
            steps.push((entry.transition, read_here));
            (arrival, read_here) = source_of(entry);
        }
        steps.reverse();
        let (accepted, unfinished) = (accepting.is_some(), unfinished.map(|it| it.transition));
        Ok(Some(Path { start: arrival.state, steps, end: last.state, read, unfinished, accepted }))
    }

    /// Adds the states that empty moves lead to, and keeps only the first arrival at each state.
    fn with_empty_moves(&self, mut configuration: Configuration) -> Configuration {
        let Configuration { taken, arrivals, read, .. } = &mut configuration;
        let mut seen = FxHashSet::default();
        arrivals.retain(|arrival| seen.insert(arrival.state));
        for next in 0.. {
            let Some(&Arrival { state, .. }) = arrivals.get(next) else { break };
            for &index in self.leaving(state) {
                let transition = self.transition(index);
                if self.labels[transition.label as usize].is_accepting(0) {
                    taken.push(index);
                    let by = Some(Entry { transition: index, read: *read });
                    arrivals.extend(
                        seen.insert(transition.to).then_some(Arrival { state: transition.to, by }),
                    );
                }
            }
        }
        configuration
    }
}
