//! The subset construction, done breadth first as far as it is needed.

use nerode_lstar::{DEAD, Handle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chunks::{Chunk, chunk, for_each_state, meets, states_that_accept};
use super::{lower_bound, simulation};
use crate::interner::{Interner, UNNUMBERED};
use crate::nfa::{Nfa, StateSet};
use crate::{Budget, Edge, Letter, Lists, StateId, Stop};

/// The sets of states that words reach, as far as they have been asked for. Each is a handle.
#[derive(Debug)]
pub(crate) struct Subsets<'a> {
    pub(super) letters: u32,
    pub(super) start: Handle,
    /// The edges of the handles that have been extended, which are the first ones.
    edges: Lists<Edge>,
    /// Whether each handle accepts.
    accepting: Vec<bool>,
    /// `None` once every handle has its edges, or if the NFA's own states serve as the handles.
    construction: Option<Box<Construction<'a>>>,
}

impl<'a> Subsets<'a> {
    pub(crate) fn new(nfa: Nfa, budget: &'a Budget) -> Result<Self, Stop> {
        let (letters, start) = (nfa.letters, nfa.start.unwrap_or(DEAD));
        if nfa.is_deterministic || start == DEAD {
            let Nfa { edges, accepting, .. } = nfa;
            return Ok(Self { letters, start, edges, accepting, construction: None });
        }
        let (mut construction, mut accepting) = (Construction::new(nfa, budget)?, Vec::new());
        construction.target.push(chunk(start / 32, 1 << (start % 32)));
        let start = construction.take_target(&mut accepting)?;
        let construction = Some(Box::new(construction));
        Ok(Self { letters, start, edges: Lists::default(), accepting, construction })
    }

    /// How many handles there are so far.
    pub(crate) fn len(&self) -> usize {
        self.accepting.len()
    }

    #[inline]
    pub(super) fn accepts(&self, handle: Handle) -> bool {
        handle != DEAD && self.accepting[handle as usize]
    }

    /// The edges of a handle that has been extended.
    #[inline]
    pub(super) fn extensions(&self, handle: Handle) -> &[Edge] {
        if handle == DEAD { &[] } else { &self.edges[handle] }
    }

    /// Makes the edges of a handle. Earlier handles get theirs first, since the last equivalence
    /// query will need them all.
    #[inline]
    pub(super) fn extend(&mut self, handle: Handle) -> Result<(), Stop> {
        while handle != DEAD && self.edges.len() <= handle as usize {
            self.extend_next()?;
        }
        Ok(())
    }

    /// Makes sets until the budget's work passes `deadline`. True if there are no more to make.
    pub(crate) fn finish_by(&mut self, deadline: u64) -> Result<bool, Stop> {
        while self.construction.as_ref().is_some_and(|it| it.budget.work_done() <= deadline) {
            self.extend_next()?;
        }
        Ok(self.construction.is_none())
    }

    fn extend_next(&mut self) -> Result<(), Stop> {
        let construction = self.construction.as_mut().expect("a handle lacks its edges");
        let edges = construction.step(self.edges.len() as Handle, &mut self.accepting)?;
        self.edges.push(edges.iter().copied());
        if self.edges.len() == self.accepting.len() {
            self.construction = None;
        }
        Ok(())
    }
}

/// The subset construction. A set holds the states that a letter leads to, before any empty move.
///
/// A step collects targets in *slots*, one for each letter and chunk index. Edges on `a` to the states
/// 1 and 2 are one move, which sets the bits 0b110 in the slot (`a`, 0). The slots of one letter,
/// in order, are then the chunks of the set that it leads to.
#[derive(Debug)]
struct Construction<'a> {
    nfa: Nfa,
    budget: &'a Budget,
    sets: Interner<Chunk>,
    /// For each state, the handle of the set that has only that state. It saves hashing.
    singles: Vec<Handle>,
    /// The bits of the states from which empty moves reach acceptance.
    accepting: Vec<u32>,
    /// The slots that some edge has, in order.
    slots: Vec<(Letter, u32)>,
    /// Each state's edges, as a slot and the bits of their targets.
    moves: Lists<(u32, u32)>,
    /// The targets found so far in each slot; zero between steps.
    reached: Vec<u32>,
    /// The slots that the current step has written to.
    touched: Vec<u32>,
    sources: StateSet,
    target: Vec<Chunk>,
    edges: Vec<Edge>,
    /// The work that the sets have cost.
    spent: u64,
    pruning: Pruning,
    /// How many sets there may be before [`lower_bound`] next looks at them.
    next_count: usize,
}

/// Dropping states that another state of the set simulates keeps its language, and can save
/// exponentially many sets. Finding those states is put off until the sets have cost as much.
#[derive(Debug)]
enum Pruning {
    After { work: u64 },
    Never,
    Now { simulated: Lists<Chunk>, dropped: Vec<u32> },
}

impl<'a> Construction<'a> {
    fn new(nfa: Nfa, budget: &'a Budget) -> Result<Self, Stop> {
        budget.work(30 * nfa.edges.items().len())?;
        let slot = |edge: &Edge| (edge.letter, edge.target / 32);
        let mut slots = Vec::from_iter(FxHashSet::from_iter(nfa.edges.items().iter().map(slot)));
        slots.sort_unstable();
        let numbers = FxHashMap::from_iter(slots.iter().zip(0..));
        let mut moves = Lists::default();
        for state in nfa.states() {
            moves.push(nfa.edges[state].chunk_by(|a, b| slot(a) == slot(b)).map(|edges| {
                let bits = edges.iter().map(|edge| 1 << (edge.target % 32)).sum();
                (numbers[&slot(&edges[0])], bits)
            }));
        }
        Ok(Self {
            budget,
            sets: Interner::default(),
            singles: vec![UNNUMBERED; nfa.len()],
            accepting: states_that_accept(&[], &nfa, budget)?,
            reached: vec![0; slots.len()],
            touched: vec![0; slots.len() + 1],
            slots,
            moves,
            sources: StateSet::new(nfa.len()),
            target: Vec::new(),
            edges: Vec::new(),
            spent: 0,
            pruning: simulation::cost(&nfa)
                .map_or(Pruning::Never, |work| Pruning::After { work: work / 2 }),
            next_count: budget.limits().states,
            nfa,
        })
    }

    /// The edges of a set. Each new set that they lead to adds to `accepting` whether it accepts.
    fn step(&mut self, set: Handle, accepting: &mut Vec<bool>) -> Result<&[Edge], Stop> {
        let (mut work, mut count) = (20, 0);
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
            for_each_state(&self.sets[set], |state| self.sources.insert(state));
            let steps = self.sources.close(|state| self.nfa.empty_moves[state].iter().copied());
            self.sources.members.iter().copied().for_each(&mut follow);
            work += 3 * steps;
        } else {
            for_each_state(&self.sets[set], follow);
        }
        self.touched[..count].sort_unstable();
        self.edges.clear();
        for at in 0..count {
            let slot = self.touched[at] as usize;
            let (letter, index) = self.slots[slot];
            self.target.push(chunk(index, std::mem::take(&mut self.reached[slot])));
            if at + 1 == count || self.slots[self.touched[at + 1] as usize].0 != letter {
                work += self.prune_target() + 20;
                let target = self.take_target(accepting)?;
                self.edges.push(Edge { letter, target });
            }
        }
        self.budget.allocate(size_of_val(&*self.edges))?;
        self.spend(work + 8 * count)?;
        Ok(&self.edges)
    }

    /// Drops the simulated states from `self.target`. Gives the work that it took.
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
    #[inline]
    fn take_target(&mut self, accepting: &mut Vec<bool>) -> Result<Handle, Stop> {
        let set = match self.target[..] {
            [only] if (only as u32).is_power_of_two() => {
                let state = (only >> 32) as usize * 32 + only.trailing_zeros() as usize;
                self.sets.intern_at(&mut self.singles[state], &self.target)
            }
            _ => self.sets.intern(&self.target),
        };
        if set as usize == accepting.len() {
            self.budget.allocate(32 + size_of_val(&*self.target))?;
            accepting.push(meets(&self.target, &self.accepting));
        }
        self.target.clear();
        Ok(set)
    }

    /// Counts the work of a step, and starts [`simulation`] or [`lower_bound`] when it is due.
    fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if let Pruning::After { work: due } = self.pruning
            && self.spent > due
            && self.sets.len() > 2 * self.nfa.len()
        {
            let dropped = vec![0; self.nfa.len().div_ceil(32)];
            self.pruning =
                match simulation::simulated_states(&self.nfa, self.budget, 4 * self.spent)? {
                    Some(simulated) if simulated.items().is_empty() => Pruning::Never,
                    Some(simulated) => Pruning::Now { simulated, dropped },
                    None => Pruning::After { work: 8 * self.spent },
                };
        }
        self.budget.show_progress(self.sets.len());
        if self.sets.len() > self.next_count {
            self.next_count = 2 * self.sets.len();
            let deadline = self.budget.work_done() + 4 * self.spent;
            lower_bound::refuse_if_too_many(&self.sets, &self.nfa, self.budget, deadline)?;
        }
        self.budget.work(work)
    }
}
