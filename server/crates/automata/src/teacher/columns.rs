//! Suffixes as sets of states. The column for `a·e` is one backward step from the column for `e`.
//!
//! The columns are stored by state, in blocks of [`BLOCK`] bits, and a block only where it differs
//! from the one before. So a state's row is short when it is sparse, full or periodic.

use std::ops::Range;

use nerode_lstar::{BLOCK, Column};
use rustc_hash::FxHashMap;

use super::history::{Change, History};
use crate::nfa::{Nfa, StateSet, targets};
use crate::{Budget, Edge, Letter, StateId, Stop};

#[derive(Debug)]
pub(super) struct Columns<'a> {
    nfa: &'a Nfa,
    budget: &'a Budget,
    headings: Vec<Heading>,
    /// The length of each suffix.
    lengths: Vec<u32>,
    /// The states of the columns that have few ones, or few zeros.
    listed: Vec<StateId>,
    /// The states that have no edge for a letter, for letters that nearly all have.
    lacking: FxHashMap<Letter, Vec<StateId>>,
    /// For each state, the last [`BLOCK`] columns: a new one overwrites the bit of the oldest.
    recent: Vec<u64>,
    history: History,
    /// The first column, which is asked for most.
    accepts_empty_word: Vec<bool>,
    /// The states whose `recent` bits were written since the last block was finished.
    written: StateSet,
    /// The states in which the last column differs from the one that it overwrote.
    flipped: Vec<StateId>,
    found: StateSet,
    suspects: StateSet,
    /// The edges gone through for columns whose states were listed.
    scanned: usize,
    /// The ones or the zeros of each column, whichever are fewer, added up.
    pub(super) weight: usize,
}

#[derive(Clone, Copy, Debug)]
struct Heading {
    /// A letter and the column after it; nothing that is read for the empty word.
    suffix: (Letter, Column),
    ones: u32,
    listed: Option<Listed>,
}

/// The few states that have `bit` in a column.
#[derive(Clone, Copy, Debug)]
struct Listed {
    bit: bool,
    start: u32,
    len: u32,
}

impl Listed {
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

impl<'a> Columns<'a> {
    /// With the column of the empty word.
    pub(super) fn new(nfa: &'a Nfa, budget: &'a Budget) -> Result<Self, Stop> {
        let mut columns = Self {
            nfa,
            budget,
            headings: Vec::new(),
            lengths: vec![0],
            listed: Vec::new(),
            lacking: FxHashMap::default(),
            recent: vec![0; nfa.len()],
            history: History::default(),
            accepts_empty_word: Vec::new(),
            written: StateSet::new(nfa.len()),
            flipped: Vec::new(),
            found: StateSet::new(nfa.len()),
            suspects: StateSet::new(nfa.len()),
            scanned: 0,
            weight: 0,
        };
        columns.found.extend(nfa.accepting_states());
        columns.push_found((0, 0), true)?;
        columns.accepts_empty_word = columns.recent.iter().map(|&bits| bits == 1).collect();
        Ok(columns)
    }

    pub(super) fn len(&self) -> Column {
        self.headings.len() as Column
    }

    /// How many states accept a column.
    pub(super) fn ones_in(&self, column: Column) -> u32 {
        self.headings[column as usize].ones
    }

    /// Lower for a column that is better to build on. Sets of states are told apart best by columns
    /// that few states accept, and single states by short suffixes, which ask the least of them.
    pub(super) fn rank(&self, column: Column) -> u32 {
        if self.nfa.is_deterministic { self.lengths[column as usize] } else { self.ones_in(column) }
    }

    /// The block that the last column is in.
    #[inline]
    pub(super) fn open_block(&self) -> u32 {
        (self.len() - 1) / BLOCK
    }

    /// A state's bits in [`Self::open_block`], and leftovers of the block before, outside the mask.
    #[inline]
    pub(super) fn recent(&self, state: StateId) -> u64 {
        self.recent[state as usize]
    }

    #[inline]
    pub(super) fn open_mask(&self) -> u64 {
        (2 << ((self.len() - 1) % BLOCK)) - 1
    }

    /// Visits the runs of equal finished blocks, from `first_block` on, in which a state has a one.
    /// Gives the work that it took.
    #[inline]
    pub(super) fn finished_blocks(
        &self,
        state: StateId,
        first_block: u32,
        mut visit: impl FnMut(Range<u32>, u64),
    ) -> usize {
        let (mut end, mut work) = (self.open_block(), 2);
        if first_block < end {
            for &Change { block: start, bits } in self.history.of(state).iter().rev() {
                if bits != 0 {
                    visit(start.max(first_block)..end, bits);
                }
                (end, work) = (start, work + 3);
                if start <= first_block {
                    break;
                }
            }
        }
        work
    }

    /// Whether a state accepts the suffix of a column.
    #[inline(always)]
    pub(super) fn accepts(&self, state: StateId, column: Column) -> bool {
        let bits = if column == 0 {
            self.accepts_empty_word[state as usize].into()
        } else if column + BLOCK >= self.len() {
            self.recent[state as usize]
        } else {
            self.history.block(state, column / BLOCK)
        };
        bits >> (column % BLOCK) & 1 == 1
    }

    /// A state's bits in one block.
    #[inline]
    pub(super) fn block(&self, state: StateId, block: u32) -> u64 {
        if block == self.open_block() {
            return self.recent[state as usize] & self.open_mask();
        }
        self.history.block(state, block)
    }

    /// Adds the column for `letter` followed by the suffix of `rest`, in the cheapest of three ways.
    pub(super) fn add(&mut self, letter: Letter, rest: Column) -> Result<(), Stop> {
        let (nfa, column) = (self.nfa, self.len());
        if column % BLOCK == 0 {
            self.finish_block()?;
        }
        self.lengths.push(self.lengths[rest as usize] + 1);
        let after = self.headings[rest as usize];
        let direct_work =
            after.listed.map_or(after.ones.min(nfa.len() as u32 / 4), |listed| listed.len) as usize;
        let repeats_last_block = column > BLOCK
            && rest == column - 1
            && self.headings[(column - BLOCK) as usize].suffix == (letter, rest - BLOCK);
        if repeats_last_block && self.flipped.len() < direct_work {
            return self.add_by_differences(letter);
        }
        self.found.clear();
        let with_letter = &nfa.edges_by_letter()[letter];
        let listed = after.listed.filter(|listed| {
            let lacking = if listed.bit { 0 } else { nfa.len() - with_letter.len() };
            3 * (listed.len as usize + lacking) < with_letter.len()
        });
        // Turning the edges round costs as much as going through each letter's a few times.
        self.scanned += if listed.is_some() { with_letter.len() } else { 0 };
        let Some(listed) = listed.filter(|_| self.scanned > 2 * nfa.edges.items().len()) else {
            let is_at_hand = rest == 0 || rest + BLOCK >= column;
            self.budget.work(if is_at_hand { 4 } else { 50 } * with_letter.len())?;
            let mut found = std::mem::take(&mut self.found);
            found.extend_where(with_letter, |&(source, target)| {
                (source, self.accepts(target, rest))
            });
            self.found = found;
            return self.push_found((letter, rest), true);
        };
        self.budget.work(12 * listed.len as usize)?;
        for &state in &self.listed[listed.range()] {
            self.found.extend(targets(&nfa.backward_edges()[state], letter));
        }
        if !listed.bit {
            let lacks = |&state: &StateId| Edge::follow(&nfa.edges[state], letter).is_none();
            let lacking =
                self.lacking.entry(letter).or_insert_with(|| nfa.states().filter(lacks).collect());
            self.found.extend(lacking.iter().copied());
        }
        self.push_found((letter, rest), listed.bit)
    }

    /// Makes a column in which just `self.found`, and the states whose empty moves lead there, have `bit`.
    fn push_found(&mut self, suffix: (Letter, Column), bit: bool) -> Result<(), Stop> {
        let (nfa, place) = (self.nfa, self.len() % BLOCK);
        close_backward(&mut self.found, nfa, self.budget)?;
        let (found, count) = (&self.found, self.found.members.len());
        let is_one = |state: StateId| found.contains(state) == bit;
        let flips =
            |&state: &StateId| (self.recent[state as usize] >> place & 1 == 1) != is_one(state);
        let overwritten = self.len().checked_sub(BLOCK);
        self.flipped.clear();
        let nothing = Listed { bit: true, start: 0, len: 0 };
        match overwritten.map_or(Some(nothing), |old| self.headings[old as usize].listed) {
            Some(old) if old.bit == bit => {
                self.budget.work(4 * count + 2 * old.len as usize)?;
                let lost = self.listed[old.range()].iter().filter(|&&state| !found.contains(state));
                self.flipped
                    .extend(found.members.iter().copied().filter(flips).chain(lost.copied()));
            }
            _ => {
                self.budget.work(4 * count + 2 * nfa.len())?;
                // With no branch on the bits, which may be random.
                self.flipped.resize(nfa.len(), 0);
                let mut count = 0;
                for state in nfa.states() {
                    self.flipped[count] = state;
                    count += usize::from(flips(&state));
                }
                self.flipped.truncate(count);
            }
        }
        // Zeros are of use only where there is no choice: there, one zero makes another before it.
        let (few, start) = (4 + nfa.len() / 16, self.listed.len());
        let listed_bit = if count <= few {
            self.listed.extend_from_slice(&found.members);
            Some(bit)
        } else if nfa.is_deterministic && nfa.len() - count <= few {
            self.listed.extend(nfa.states().filter(|&state| !found.contains(state)));
            Some(!bit)
        } else {
            None
        };
        let ones = (if bit { count } else { nfa.len() - count }) as u32;
        let (start, len) = (start as u32, (self.listed.len() - start) as u32);
        self.push_flipped(Heading {
            suffix,
            ones,
            listed: listed_bit.map(|bit| Listed { bit, start, len }),
        })
    }

    /// A block ago the same letter was put before a column that differs from the last one only in
    /// `self.flipped`, so only states that lead there can differ now. A long count costs a little
    /// for each column this way, however many states accept it.
    fn add_by_differences(&mut self, letter: Letter) -> Result<(), Stop> {
        let (nfa, column) = (self.nfa, self.len());
        let (backward, before) = (nfa.backward_edges(), self.flipped.len());
        for at in 0..before {
            for source in targets(&backward[self.flipped[at]], letter) {
                self.flipped.push(source);
            }
        }
        self.flipped.drain(..before);
        self.budget.work(4 * (before + self.flipped.len()))?;
        if !nfa.is_deterministic {
            self.keep_real_flips(letter)?;
        }
        let lost =
            self.flipped.iter().filter(|&&state| self.accepts(state, column - BLOCK)).count();
        let gained = self.flipped.len() - lost;
        let ones = self.headings[(column - BLOCK) as usize].ones + gained as u32 - lost as u32;
        self.push_flipped(Heading { suffix: (letter, column - 1), ones, listed: None })
    }

    /// With a choice of moves, a state that leads to a flipped one may stay as it was.
    fn keep_real_flips(&mut self, letter: Letter) -> Result<(), Stop> {
        let (nfa, column) = (self.nfa, self.len());
        self.suspects.clear();
        self.suspects.extend(self.flipped.drain(..));
        close_backward(&mut self.suspects, nfa, self.budget)?;
        self.budget.work(8 * self.suspects.members.len())?;
        self.found.clear();
        for &state in &self.suspects.members {
            let is_settled_one = |&next: &StateId| {
                !self.suspects.contains(next) && self.accepts(next, column - BLOCK)
            };
            if targets(&nfa.edges[state], letter).any(|target| self.accepts(target, column - 1))
                || nfa.empty_moves[state].iter().any(is_settled_one)
            {
                self.found.insert(state);
            }
        }
        close_backward(&mut self.found, nfa, self.budget)?;
        for &state in &self.suspects.members {
            if self.found.contains(state) != self.accepts(state, column - BLOCK) {
                self.flipped.push(state);
            }
        }
        Ok(())
    }

    fn push_flipped(&mut self, heading: Heading) -> Result<(), Stop> {
        let bit = 1 << (self.len() % BLOCK);
        for &state in &self.flipped {
            self.recent[state as usize] ^= bit;
            self.written.insert(state);
        }
        self.weight += heading.ones.min(self.nfa.len() as u32 - heading.ones) as usize;
        let listed = heading.listed.map_or(0, |listed| listed.len as usize);
        self.headings.push(heading);
        self.budget.allocate(size_of::<Heading>() + size_of::<StateId>() * listed)
    }

    fn finish_block(&mut self) -> Result<(), Stop> {
        let block = self.open_block();
        self.history.resize(self.nfa.len());
        self.budget.allocate(3 * size_of::<Change>() * self.written.members.len())?;
        for &state in &self.written.members {
            self.history.push(state, Change { block, bits: self.recent[state as usize] });
        }
        self.written.clear();
        Ok(())
    }
}

fn close_backward(states: &mut StateSet, nfa: &Nfa, budget: &Budget) -> Result<(), Stop> {
    if !nfa.has_empty_moves() {
        return Ok(());
    }
    let backward = nfa.backward_empty_moves();
    budget.work(3 * states.close(|state| backward[state].iter().copied()))
}
