//! The answers to one row's membership queries, folded into a fingerprint as they arrive.
//!
//! L* only ever asks whether two rows are equal, so the table keeps 128 bits a row in place of its
//! cells. Rows with different fingerprints differ, so no state is ever invented. Different rows
//! collide with probability below 2^-68; an exact teacher would then refute the hypothesis without
//! end, which the learner reports. A collision cannot give a wrong result.

use std::ops::Range;

use crate::Column;

/// How many columns are answered in one machine word.
///
/// Sixty has many divisors, so a row with a short period repeats the same word, which
/// [`Answers::blocks`] takes as one run.
pub const BLOCK: u32 = 60;

/// A sum over a row's ones, so that new columns add to it without the old ones being read again.
pub(crate) type Fingerprint = u128;

/// Random keys, of which neighbours differ by the weight of a block.
#[derive(Debug)]
pub(crate) struct Keys {
    keys: Vec<u128>,
    random: fastrand::Rng,
}

impl Keys {
    pub(crate) fn new() -> Self {
        Self { keys: Vec::new(), random: fastrand::Rng::with_seed(1987) }
    }

    /// An empty answer sheet for these columns.
    #[inline]
    pub(crate) fn answers(&mut self, columns: Range<Column>) -> Answers<'_> {
        while self.keys.len() < (columns.end / BLOCK + 2) as usize {
            self.keys.push(self.random.u128(..));
        }
        Answers { keys: &self.keys, columns, sum: 0 }
    }
}

/// Where a teacher marks the columns that complete a prefix to a word of the target.
///
/// Each column is marked at most once, in any order.
#[derive(Debug)]
pub struct Answers<'a> {
    keys: &'a [u128],
    columns: Range<Column>,
    sum: Fingerprint,
}

impl Answers<'_> {
    /// The columns that are asked for.
    #[inline]
    pub fn columns(&self) -> Range<Column> {
        self.columns.clone()
    }

    /// Marks one column.
    pub fn column(&mut self, column: Column) {
        self.blocks(column / BLOCK..column / BLOCK + 1, 1 << (column % BLOCK));
    }

    /// Marks column `block * BLOCK + i` for each block of the range and each bit `i` that is set.
    ///
    /// The blocks must be ones that hold a column that is asked for. Bits for columns before those
    /// asked for are ignored.
    #[inline]
    pub fn blocks(&mut self, blocks: Range<u32>, bits: u64) {
        self.sum = self.sum.wrapping_add(self.weigh(blocks.clone(), bits));
        if blocks.start == self.columns.start / BLOCK && !blocks.is_empty() {
            let known = bits & ((1 << (self.columns.start % BLOCK)) - 1);
            self.sum = self.sum.wrapping_sub(self.weigh(blocks.start..blocks.start + 1, known));
        }
    }

    #[inline]
    fn weigh(&self, blocks: Range<u32>, bits: u64) -> Fingerprint {
        let weight = self.keys[blocks.end as usize].wrapping_sub(self.keys[blocks.start as usize]);
        weight.wrapping_mul(u128::from(bits))
    }

    #[inline]
    pub(crate) fn fingerprint(self) -> Fingerprint {
        self.sum
    }
}
