//! Prefixes as sets of states: the subset construction, done only where the learner looks.

use nerode_lstar::{DEAD, Prefix};

use super::simulation;
use crate::interner::Interner;
use crate::lists::Lists;
use crate::nfa::{Nfa, StateSet};
use crate::{Budget, Edge, Letter, StateId, Stop};

/// Up to 32 neighbouring states: which 32 in the high half, a bit for each in the low half.
pub(super) type Chunk = u64;

#[inline]
pub(super) fn chunk(index: u32, bits: u32) -> Chunk {
    u64::from(index) << 32 | u64::from(bits)
}

#[inline]
fn for_each_state(chunks: &[Chunk], mut visit: impl FnMut(StateId)) {
    for &chunk in chunks {
        let (first, mut bits) = ((chunk >> 32) as u32 * 32, chunk as u32);
        while bits != 0 {
            visit(first + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
}

const UNKNOWN: u32 = u32::MAX;

/// Handle 0 is the empty set, the next ones are the single states, and larger sets follow.
/// A set holds the states that a letter leads to, before any empty move.
#[derive(Debug)]
pub(super) struct Subsets<'a> {
    pub(super) nfa: &'a Nfa,
    budget: &'a Budget,
    sets: Interner<Chunk>,
    /// For each handle, which list of `extensions` is its own.
    extended: Vec<u32>,
    extensions: Lists<Edge>,
    /// Each letter and chunk index that an edge has, in order.
    slots: Vec<(Letter, u32)>,
    /// Each state's edges, as a slot and the bits of their targets.
    moves: Lists<(u32, u32)>,
    /// The targets found so far in each slot; zero between steps.
    reached: Vec<u32>,
    touched: Vec<u32>,
    sources: StateSet,
    target: Vec<Chunk>,
    pruning: Pruning,
}

/// Dropping states that another state of the set simulates keeps its language, and can save
/// exponentially many sets. Finding those states is put off until the sets have cost as much.
#[derive(Debug)]
enum Pruning {
    After { work: u64, spent: u64 },
    Never,
    Now { simulated: Lists<Chunk>, dropped: Vec<u32> },
}

impl<'a> Subsets<'a> {
    pub(super) fn new(nfa: &'a Nfa, budget: &'a Budget) -> Result<Self, Stop> {
        let (mut slots, mut moves) = (Vec::new(), Lists::default());
        let states = if nfa.is_deterministic { 0 } else { nfa.len() };
        if !nfa.is_deterministic {
            budget.work(30 * nfa.edges.items().len())?;
            let slot = |edge: &Edge| (edge.letter, edge.target / 32);
            slots.extend(nfa.edges.items().iter().map(slot));
            slots.sort_unstable();
            slots.dedup();
            for state in nfa.states() {
                moves.push(nfa.edges[state].chunk_by(|a, b| slot(a) == slot(b)).map(|edges| {
                    let bits = edges.iter().map(|edge| 1 << (edge.target % 32)).sum();
                    (slots.partition_point(|&other| other < slot(&edges[0])) as u32, bits)
                }));
            }
        }
        Ok(Self {
            nfa,
            budget,
            sets: Interner::default(),
            extended: vec![UNKNOWN; states + 1],
            extensions: Lists::default(),
            reached: vec![0; slots.len()],
            touched: vec![0; slots.len() + 1],
            slots,
            moves,
            sources: StateSet::new(states),
            target: Vec::new(),
            pruning: simulation::cost(nfa)
                .map_or(Pruning::Never, |work| Pruning::After { work: work / 2, spent: 0 }),
        })
    }

    pub(super) fn start(&self) -> Prefix {
        self.nfa.start.map_or(DEAD, |state| state + 1)
    }

    /// One more than the largest handle.
    pub(super) fn handles(&self) -> usize {
        1 + self.nfa.len() + self.sets.len()
    }

    /// The states of a handle that stands for several, if sets far outnumber states and those are few.
    #[inline]
    pub(super) fn one_of_many(&self, prefix: Prefix) -> Option<&[Chunk]> {
        let are_many = self.nfa.len() <= 512 && self.sets.len() > 8 * self.nfa.len();
        prefix
            .checked_sub(1 + self.nfa.len() as u32)
            .filter(|_| are_many)
            .map(|set| &self.sets[set])
    }

    /// The state of a handle that stands for just one.
    #[inline]
    pub(super) fn single(&self, prefix: Prefix) -> Option<StateId> {
        prefix.checked_sub(1).filter(|&state| (state as usize) < self.nfa.len())
    }

    #[inline]
    pub(super) fn for_each_member(&self, prefix: Prefix, visit: impl FnMut(StateId)) {
        for_each_member(&self.sets, self.nfa, prefix, visit);
    }

    /// Appends the handle that each letter leads to, leaving out those that lead nowhere.
    #[inline]
    pub(super) fn extend(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        let first = edges.len();
        if self.nfa.is_deterministic {
            let own = self.single(prefix).map_or(&[][..], |state| &self.nfa.edges[state]);
            edges.extend(own.iter().map(|edge| Edge { target: edge.target + 1, ..*edge }));
        } else if self.extended[prefix as usize] == UNKNOWN {
            self.step(prefix, edges)?;
            self.budget.allocate(8 + size_of_val(&edges[first..]))?;
            self.extended[prefix as usize] = self.extensions.len() as u32;
            self.extensions.push(edges[first..].iter().copied());
        } else {
            edges.extend_from_slice(&self.extensions[self.extended[prefix as usize]]);
        }
        self.budget.work(20 + 4 * (edges.len() - first))
    }

    fn step(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        let (mut work, mut count) = (0, 0);
        let mut follow = |state: StateId| {
            let moves = &self.moves[state];
            work += 2 + 2 * moves.len();
            for &(slot, bits) in moves {
                let reached = &mut self.reached[slot as usize];
                self.touched[count] = slot;
                count += usize::from(*reached == 0);
                *reached |= bits;
            }
        };
        if self.nfa.has_empty_moves() {
            self.sources.clear();
            for_each_member(&self.sets, self.nfa, prefix, |state| self.sources.insert(state));
            let steps = self.sources.close(|state| self.nfa.empty_moves[state].iter().copied());
            self.sources.members.iter().copied().for_each(&mut follow);
            work += 3 * steps;
        } else {
            for_each_member(&self.sets, self.nfa, prefix, follow);
        }
        self.touched[..count].sort_unstable();
        for at in 0..count {
            let slot = self.touched[at] as usize;
            let (letter, index) = self.slots[slot];
            self.target.push(chunk(index, std::mem::take(&mut self.reached[slot])));
            if at + 1 == count || self.slots[self.touched[at + 1] as usize].0 != letter {
                work += self.prune_target() + 30;
                edges.push(Edge { letter, target: self.take_target()? });
            }
        }
        self.spend(work + 10 * count)
    }

    /// Gives the work that it took.
    fn prune_target(&mut self) -> usize {
        let Pruning::Now { simulated, dropped } = &mut self.pruning else { return 0 };
        let mut work = dropped.len() / 4;
        dropped.fill(0);
        for_each_state(&self.target, |state| {
            work += 2 + simulated[state].len();
            simulated[state]
                .iter()
                .for_each(|&chunk| dropped[(chunk >> 32) as usize] |= chunk as u32);
        });
        self.target.retain_mut(|chunk| {
            *chunk &= !u64::from(dropped[(*chunk >> 32) as usize]);
            *chunk as u32 != 0
        });
        work
    }

    /// The handle of `self.target`, which is left empty.
    fn take_target(&mut self) -> Result<Prefix, Stop> {
        let prefix = match self.target[..] {
            [only] if (only as u32).is_power_of_two() => {
                (only >> 32) as u32 * 32 + only.trailing_zeros() + 1
            }
            _ => {
                let (number, is_new) = self.sets.intern(&self.target);
                if is_new {
                    self.budget.allocate(48 + size_of_val(&*self.target))?;
                    self.extended.push(UNKNOWN);
                }
                1 + self.nfa.len() as u32 + number
            }
        };
        self.target.clear();
        Ok(prefix)
    }

    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        if let Pruning::After { work: due, spent } = &mut self.pruning {
            *spent += work as u64;
            let spent = *spent;
            if spent > *due && self.sets.len() > 2 * self.nfa.len() {
                let dropped = vec![0; self.nfa.len().div_ceil(32)];
                self.pruning = match simulation::simulated_states(self.nfa, self.budget, 4 * spent)?
                {
                    Some(simulated) if simulated.items().is_empty() => Pruning::Never,
                    Some(simulated) => Pruning::Now { simulated, dropped },
                    None => Pruning::After { work: 8 * spent, spent },
                };
            }
        }
        self.budget.work(work)
    }
}

#[inline]
fn for_each_member(
    sets: &Interner<Chunk>,
    nfa: &Nfa,
    prefix: Prefix,
    mut visit: impl FnMut(StateId),
) {
    match prefix.checked_sub(1 + nfa.len() as u32) {
        Some(set) => for_each_state(&sets[set], visit),
        None if prefix == DEAD => {}
        None => visit(prefix - 1),
    }
}
