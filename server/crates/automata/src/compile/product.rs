//! Learned automata run side by side: intersection, difference, composition and interleaving.

use crate::interner::Interner;
use crate::nfa::Nfa;
use crate::{Budget, Edge, Letter, Lists, PartialDfa, StateId, Stop};

/// Automata whose states, one from each, make the states of another.
pub(super) struct Product<'a> {
    factors: Vec<Factor<'a>>,
    moves: Moves,
    letters: Letter,
}

/// Which factors a letter moves.
pub(super) enum Moves {
    /// Any one that has an edge for it.
    One,
    /// All of them. The first is not excluded.
    All,
    /// Those that are listed for the letter.
    Listed(Lists<u32>),
}

struct Factor<'a> {
    dfa: &'a PartialDfa,
    /// Whether its words are taken away. It then follows along, and accepts by rejecting.
    is_excluded: bool,
    /// The state in which it ends the run: its dead one, or if excluded, one that accepts everything.
    fatal: Option<StateId>,
    /// Where its state stands in a tuple, which is packed into 64-bit words.
    word: usize,
    shift: u32,
    mask: u64,
}

impl<'a> Product<'a> {
    /// Each factor comes with whether it is excluded.
    pub(super) fn new(
        factors: impl IntoIterator<Item = (&'a PartialDfa, bool)>,
        moves: Moves,
        letters: Letter,
    ) -> Self {
        let (mut word, mut used) = (0, 0);
        let place = |(dfa, is_excluded): (&'a PartialDfa, bool)| {
            let dead = dfa.live_count() as StateId;
            let bits = u32::BITS - dead.max(1).leading_zeros();
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            let fatal = if is_excluded { universal_state(dfa) } else { Some(dead) };
            Factor { dfa, is_excluded, fatal, word, shift: used - bits, mask: (1 << bits) - 1 }
        };
        Self { factors: factors.into_iter().map(place).collect(), moves, letters }
    }

    /// The tuples that words reach, unless the budget counts past `deadline` first.
    pub(super) fn build(&self, budget: &Budget, deadline: u64) -> Result<Option<Nfa>, Stop> {
        let width = self.factors.last().map_or(0, |last| last.word + 1);
        let (mut tuple, mut next) = (vec![0; width], vec![0; width]);
        let mut tuples = Interner::default();
        tuples.intern(&tuple);
        let (mut edges, mut accepting) = (Lists::default(), Vec::new());
        let (mut leaving, mut own_edges) = (Vec::new(), Vec::new());
        let leaders = if matches!(self.moves, Moves::All) { 1 } else { self.factors.len() };
        while edges.len() < tuples.len() {
            if budget.work_done() > deadline {
                return Ok(None);
            }
            tuple.copy_from_slice(&tuples[edges.len() as u32]);
            leaving.clear();
            leaving.extend(self.factors.iter().map(|it| it.dfa.edges(it.state(&tuple))));
            let accepts = |it: &Factor| it.dfa.is_accepting(it.state(&tuple)) != it.is_excluded;
            accepting.push(self.factors.iter().all(accepts));
            let mut work = 20 + 3 * self.factors.len();
            for leader in 0..leaders {
                for &edge in leaving[leader] {
                    next.copy_from_slice(&tuple);
                    if self.step(leader, edge, &leaving, &mut next, &mut work) {
                        own_edges.push(Edge { target: tuples.intern(&next), ..edge });
                    }
                }
            }
            budget.work(work + 20 * own_edges.len())?;
            budget.allocate(32 + size_of_val(&*tuple) + size_of_val(&*own_edges))?;
            budget.show_progress(tuples.len());
            edges.push(own_edges.drain(..));
        }
        drop(tuples);
        Ok(Some(Nfa::of_edges(self.letters, Some(0), accepting, edges)))
    }

    /// Moves `tuple` along the leader's edge. False if a factor blocks it, or another one leads it.
    #[inline]
    fn step(
        &self,
        leader: usize,
        edge: Edge,
        leaving: &[&[Edge]],
        tuple: &mut [u64],
        work: &mut usize,
    ) -> bool {
        self.factors[leader].set(tuple, edge.target);
        *work += 3;
        let mut follows = |at: usize| {
            let factor = &self.factors[at];
            let state = Edge::follow(leaving[at], edge.letter);
            let state = state.unwrap_or(factor.dfa.live_count() as StateId);
            factor.set(tuple, state);
            *work += 3;
            Some(state) != factor.fatal
        };
        match &self.moves {
            Moves::One => true,
            Moves::All => (1..self.factors.len()).all(follows),
            Moves::Listed(movers) => {
                movers[edge.letter].split_first().is_some_and(|(first, rest)| {
                    *first as usize == leader && rest.iter().all(|&at| follows(at as usize))
                })
            }
        }
    }
}

impl Factor<'_> {
    #[inline]
    fn state(&self, tuple: &[u64]) -> StateId {
        (tuple[self.word] >> self.shift & self.mask) as StateId
    }

    #[inline]
    fn set(&self, tuple: &mut [u64], state: StateId) {
        let word = &mut tuple[self.word];
        *word = *word & !(self.mask << self.shift) | u64::from(state) << self.shift;
    }
}

/// The state of a minimal DFA that accepts every word.
fn universal_state(dfa: &PartialDfa) -> Option<StateId> {
    (0..dfa.live_count() as StateId).find(|&state| {
        let edges = dfa.edges(state);
        dfa.is_accepting(state)
            && edges.len() == dfa.letters as usize
            && edges.iter().all(|edge| edge.target == state)
    })
}
