//! Rows of the table: a set of states accepts a suffix when one of its members does.

use std::ops::Range;

use nerode_lstar::{BLOCK, Column, Prefix};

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
    boundaries: Vec<(u32, u64)>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(subsets: Subsets<'a>, columns: Columns<'a>, budget: &'a Budget) -> Self {
        Self { subsets, columns, budget, merged: vec![], touched: vec![], boundaries: vec![] }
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

    /// The first column from `first` on in which two rows differ.
    pub(super) fn first_difference(
        &mut self,
        prefixes: [Prefix; 2],
        first: Column,
    ) -> Result<Option<Column>, Stop> {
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
        let column = boundaries.chunk_by(|a, b| a.0 == b.0).find_map(|toggles| {
            let start = toggles[0].0 * BLOCK;
            toggles.iter().for_each(|(_, bits)| differing ^= bits);
            let wanted = differing & u64::MAX << first.saturating_sub(start);
            (wanted != 0).then(|| start + wanted.trailing_zeros())
        });
        self.boundaries = boundaries;
        Ok(column)
    }
}
