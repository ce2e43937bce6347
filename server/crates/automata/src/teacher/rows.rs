//! Rows of the table: a set of states accepts a suffix when one of its members does.

use std::ops::Range;

use nerode_lstar::{BLOCK, Column, Prefix};

use super::nibbles::{LANES, Nibbles};
use super::{Columns, Subsets};
use crate::{Budget, Stop};

#[derive(Debug)]
pub(super) struct Rows<'a> {
    pub(super) subsets: Subsets<'a>,
    pub(super) columns: Columns<'a>,
    pub(super) budget: &'a Budget,
    /// The bits found so far in each finished block; zero between reads.
    merged: Vec<u64>,
    touched: Vec<u32>,
    nibbles: Nibbles,
    boundaries: Vec<(u32, u64)>,
    candidates: Vec<Column>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(subsets: Subsets<'a>, columns: Columns<'a>, budget: &'a Budget) -> Self {
        Self {
            subsets,
            columns,
            budget,
            merged: vec![],
            touched: vec![],
            nibbles: Nibbles::default(),
            boundaries: vec![],
            candidates: vec![],
        }
    }

    #[inline]
    pub(super) fn accepts(&self, prefix: Prefix, column: Column) -> bool {
        let mut accepts = false;
        self.subsets
            .for_each_member(prefix, |state| accepts |= self.columns.accepts(state, column));
        accepts
    }

    /// Visits a row's blocks from the one that holds `first`, as runs, in no order. Those that are
    /// left out are zero.
    #[inline]
    pub(super) fn read(
        &mut self,
        prefix: Prefix,
        first: Column,
        mut visit: impl FnMut(Range<u32>, u64),
    ) -> Result<(), Stop> {
        let (columns, first_block) = (&self.columns, first / BLOCK);
        let open = columns.open_block();
        let (mut recent, mut work) = (0, 10);
        if let Some(state) = self.subsets.single(prefix) {
            recent = columns.recent(state);
            work += columns.finished_blocks(state, first_block, &mut visit);
        } else if let Some(set) = self.subsets.one_of_many(prefix) {
            let (bytes, updating) = self.nibbles.update(columns, self.subsets.nfa.len());
            work += updating;
            for group in first_block as usize / LANES..=open as usize / LANES {
                work += 10 + 6 * set.len();
                for (block, bits) in ((group * LANES) as u32..).zip(self.nibbles.union(set, group))
                {
                    if (first_block..=open).contains(&block) {
                        visit(block..block + 1, bits);
                    }
                }
            }
            return self.budget.allocate(bytes).and(self.budget.work(work));
        } else {
            self.merged.resize(open as usize, 0);
            let mut blocks_merged = 0;
            self.subsets.for_each_member(prefix, |state| {
                recent |= columns.recent(state);
                work += columns.finished_blocks(state, first_block, |blocks, bits| {
                    blocks_merged += blocks.len();
                    for block in blocks {
                        let merged = &mut self.merged[block as usize];
                        self.touched.extend((*merged == 0).then_some(block));
                        *merged |= bits;
                    }
                });
            });
            work += blocks_merged;
            for block in self.touched.drain(..) {
                visit(block..block + 1, std::mem::take(&mut self.merged[block as usize]));
            }
        }
        visit(open..open + 1, recent & columns.open_mask());
        self.budget.work(work)
    }

    /// Whether two rows differ in a column from `first` on.
    pub(super) fn differ_from(
        &mut self,
        prefixes: [Prefix; 2],
        first: Column,
    ) -> Result<bool, Stop> {
        let mut differ = false;
        if first / BLOCK == self.columns.open_block() {
            let mut differing = 0;
            for prefix in prefixes {
                self.read(prefix, first, |_, bits| differing ^= bits)?;
            }
            return Ok(differing >> (first % BLOCK) != 0);
        }
        self.compare(prefixes, first, |_, _| differ = true)?;
        Ok(differ)
    }

    /// Of the columns before `end` in which two rows differ, a good one to build on.
    pub(super) fn best_difference(
        &mut self,
        prefixes: [Prefix; 2],
        end: Column,
    ) -> Result<Option<Column>, Stop> {
        let mut candidates = std::mem::take(&mut self.candidates);
        candidates.clear();
        self.compare(prefixes, 0, |block, mut bits| {
            while bits != 0 {
                candidates.push(block * BLOCK + bits.trailing_zeros());
                bits &= bits - 1;
            }
        })?;
        self.budget.work(2 * candidates.len())?;
        let column = candidates
            .iter()
            .copied()
            .filter(|&column| column < end)
            .min_by_key(|&column| self.columns.rank(column));
        self.candidates = candidates;
        Ok(column)
    }

    /// Visits the first block of each run in which two rows differ from column `first` on, with the
    /// bits in which they do.
    fn compare(
        &mut self,
        prefixes: [Prefix; 2],
        first: Column,
        mut visit: impl FnMut(u32, u64),
    ) -> Result<(), Stop> {
        // A run toggles its bits where it starts and where it ends; equal runs cancel.
        let mut boundaries = std::mem::take(&mut self.boundaries);
        boundaries.clear();
        for prefix in prefixes {
            self.read(prefix, first, |run, bits| {
                boundaries.extend([(run.start, bits), (run.end, bits)])
            })?;
        }
        self.budget.work(10 * boundaries.len())?;
        // The first block counts only from `first` on, so the next one must be looked at afresh.
        boundaries.push((first / BLOCK + 1, 0));
        boundaries.sort_unstable_by_key(|&(block, _)| block);
        let mut differing = 0;
        for toggles in boundaries.chunk_by(|a, b| a.0 == b.0) {
            let block = toggles[0].0;
            toggles.iter().for_each(|(_, bits)| differing ^= bits);
            let wanted = differing & u64::MAX << first.saturating_sub(block * BLOCK);
            if wanted != 0 {
                visit(block, wanted);
            }
        }
        self.boundaries = boundaries;
        Ok(())
    }
}
