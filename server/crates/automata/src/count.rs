//! How many words a language has.

use crate::{Dfa, StateId};

/// The size of a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordCount {
    /// This many words.
    Exactly(u128),
    /// Finitely many, but at least 2^128 − 1.
    BeyondCounting,
    /// Infinitely many.
    Infinite,
}

impl Dfa {
    /// How many words are accepted.
    pub fn word_count(&self) -> WordCount {
        let sizes: Vec<u128> = self.classes().sets().iter().map(|set| set.len() as u128).collect();
        // States are visited in topological order: each once no edge into it is waiting.
        let mut waiting = vec![0_u32; self.state_count()];
        self.partial.edges.items().iter().for_each(|edge| waiting[edge.target as usize] += 1);
        let mut paths = vec![0_u128; self.state_count()];
        paths[0] = 1;
        let mut ready: Vec<StateId> = Vec::from_iter((waiting[0] == 0).then_some(0));
        let mut total = 0_u128;
        while let Some(state) = ready.pop() {
            let here = paths[state as usize];
            total = total.saturating_add(if self.is_accepting(state) { here } else { 0 });
            for edge in self.edges(state) {
                let (target, more) = (edge.target as usize, sizes[edge.letter as usize]);
                paths[target] = paths[target].saturating_add(here.saturating_mul(more));
                waiting[target] -= 1;
                ready.extend((waiting[target] == 0).then_some(edge.target));
            }
        }
        // Edges that never became ready lie on a cycle or behind one.
        match total {
            _ if waiting.iter().any(|&edges| edges > 0) => WordCount::Infinite,
            u128::MAX => WordCount::BeyondCounting,
            total => WordCount::Exactly(total),
        }
    }
}
