//! Which written states are the same state.

use std::sync::Arc;

use nerode_analysis::{Effort, Failure, Moves};
use nerode_automata::{Dfa, Learned, Monitor, StateId};
use rustc_hash::FxHashMap;

use super::Written;

/// Each state of a nondeterministic machine takes a run of L* to compare, so it must have few.
const MOST_STATES_TO_LEARN: usize = 64;

/// A deterministic machine beside its minimal DFA.
pub(crate) struct Groups {
    pub(crate) moves: Arc<Moves>,
    learned: Arc<Learned>,
}

impl Written<'_> {
    /// `None` unless the machine is deterministic.
    pub(crate) fn groups(&self, effort: &Effort) -> Result<Option<Groups>, Failure> {
        let Some(moves) = self.moves.clone() else { return Ok(None) };
        Ok(Some(Groups { moves, learned: self.analysis.learn(self.id, effort)? }))
    }

    /// For each state, whether some word leads to it.
    pub(crate) fn reachable(&self, effort: &Effort) -> Result<Vec<bool>, Failure> {
        Ok(match self.groups(effort)? {
            Some(groups) => groups.minimal_states().iter().map(Option::is_some).collect(),
            None => self.walker(effort)?.reachable(),
        })
    }

    /// For each state, a number that it shares with just the states that accept the same words.
    /// An unreachable state of a deterministic machine has none. `None` if it takes long to tell.
    pub(crate) fn classes(&self, effort: &Effort) -> Option<Vec<Option<u32>>> {
        if let Some(groups) = self.groups(effort).ok()? {
            return Some(groups.minimal_states().to_vec());
        }
        (self.machine.state_count() <= MOST_STATES_TO_LEARN).then_some(())?;
        let (quick, mut numbers) = (Effort::quick(&Monitor::default()), FxHashMap::default());
        let class = |state| {
            let (future, next) = (self.learn_from(state, &quick).ok()?, numbers.len() as u32);
            Some(Some(*numbers.entry(future.dfa.fingerprint()).or_insert(next)))
        };
        self.states().map(class).collect()
    }
}

impl Groups {
    pub(crate) fn dfa(&self) -> &Dfa {
        &self.learned.dfa
    }

    /// For each written state, its state in the minimal DFA, unless it is unreachable.
    pub(crate) fn minimal_states(&self) -> &[Option<StateId>] {
        self.moves.minimal_states(self.dfa())
    }

    /// For each state of the minimal DFA, the written state that stands for it: the start state,
    /// or else the first. Only the dead state can lack one.
    pub(crate) fn leaders(&self) -> Vec<Option<StateId>> {
        let mut leaders = vec![None; self.dfa().state_count()];
        leaders[0] = self.moves.graph.starts.first().copied();
        for (state, &minimal) in (0..).zip(self.minimal_states()) {
            if let Some(minimal) = minimal {
                leaders[minimal as usize].get_or_insert(state);
            }
        }
        leaders
    }

    /// The first reachable state from which nothing is accepted.
    pub(crate) fn written_dead(&self) -> Option<StateId> {
        let dead = Some(self.dfa().dead()?);
        self.minimal_states().iter().position(|&minimal| minimal == dead).map(|at| at as StateId)
    }

    /// How many of the minimal DFA's states the machine spells out.
    pub(crate) fn count(&self) -> usize {
        self.dfa().live_count() + usize::from(self.written_dead().is_some())
    }

    /// Whether all states are reachable, and no two are the same.
    pub(crate) fn is_minimal(&self) -> bool {
        self.count() == self.minimal_states().len()
    }
}
