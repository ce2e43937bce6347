//! Which written states are equivalent, in that the same words are accepted from them.

use std::sync::Arc;

use nerode_automata::{Dfa, Learned, Monitor, StateId, Walker, Word};
use rustc_hash::FxHashMap;

use super::MachineAnalysis;
use crate::{Effort, Failure};

/// Each state of a nondeterministic machine takes a run of L* to compare, so it must have few.
const MOST_STATES_TO_LEARN: usize = 64;

/// A deterministic machine beside its minimal DFA, whose states are its equivalence classes.
pub struct Quotient {
    walker: Arc<Walker>,
    learned: Arc<Learned>,
}

impl MachineAnalysis<'_> {
    /// `None` unless the machine is deterministic.
    pub fn quotient(&self, effort: &Effort) -> Result<Option<Quotient>, Failure> {
        if !self.walker.is_deterministic() {
            return Ok(None);
        }
        let learned = self.analysis.learn(self.id, effort)?;
        Ok(Some(Quotient { walker: Arc::clone(&self.walker), learned }))
    }

    /// A shortest word that leads from a state to acceptance. Equivalent states of a deterministic
    /// machine get the same one.
    pub fn word_from(&self, state: StateId, effort: &Effort) -> Option<Word> {
        if let Ok(Some(quotient)) = self.quotient(effort)
            && let Some(minimal) = quotient.minimal_states()[state as usize]
        {
            return quotient.dfa().shortest_path(minimal, |end| quotient.dfa().is_accepting(end));
        }
        self.walker.word_from(state)
    }

    /// For each state, a number that it shares with just the states that are equivalent to it.
    /// An unreachable state of a deterministic machine has none. `None` if it takes long to tell.
    pub fn classes(&self, effort: &Effort) -> Option<Vec<Option<u32>>> {
        if let Some(quotient) = self.quotient(effort).ok()? {
            return Some(quotient.minimal_states().to_vec());
        }
        (self.written.state_count() <= MOST_STATES_TO_LEARN).then_some(())?;
        let (quick, mut numbers) = (Effort::quick(&Monitor::default()), FxHashMap::default());
        let class = |state| {
            let (future, next) = (self.learn_from(state, &quick).ok()?, numbers.len() as u32);
            Some(Some(*numbers.entry(future.dfa.fingerprint()).or_insert(next)))
        };
        self.written.states().map(class).collect()
    }
}

impl Quotient {
    /// The minimal DFA.
    pub fn dfa(&self) -> &Dfa {
        &self.learned.dfa
    }

    /// For each written state, its state in the minimal DFA, unless it is unreachable.
    pub fn minimal_states(&self) -> &[Option<StateId>] {
        self.walker.minimal_states(self.dfa())
    }

    /// For each state of the minimal DFA, the written state that stands for it: the start state,
    /// or else the first. Only the dead state can lack one.
    pub fn representatives(&self) -> Vec<Option<StateId>> {
        let mut representatives = vec![None; self.dfa().state_count()];
        representatives[0] = self.walker.graph.starts.first().copied();
        for (state, &minimal) in (0..).zip(self.minimal_states()) {
            if let Some(minimal) = minimal {
                representatives[minimal as usize].get_or_insert(state);
            }
        }
        representatives
    }

    /// The first reachable state from which nothing is accepted.
    pub fn written_dead(&self) -> Option<StateId> {
        // Each live state of the minimal DFA needs a written one, which may leave none to look at.
        let has_spare_states = self.walker.graph.states as usize > self.dfa().live_count();
        let dead = Some(self.dfa().dead().filter(|_| has_spare_states)?);
        self.minimal_states().iter().position(|&minimal| minimal == dead).map(|at| at as StateId)
    }

    /// How many of the minimal DFA's states the machine spells out.
    pub fn count(&self) -> usize {
        self.dfa().live_count() + usize::from(self.written_dead().is_some())
    }

    /// Whether all states are reachable, and no two are equivalent.
    pub fn is_minimal(&self) -> bool {
        self.count() == self.walker.graph.states as usize
    }
}
