//! Rows of sets, four states and four blocks at a time, for small NFAs that have very many sets.

use nerode_lstar::{BLOCK, Column};

use super::Columns;
use super::subsets::Chunk;

/// Blocks that are looked up together.
pub(super) const LANES: usize = 4;
type Lanes = [u64; LANES];

/// For each four states of a chunk and each subset of them, the union of their rows.
type ChunkTable = [[Lanes; 16]; 8];

#[derive(Debug, Default)]
pub(super) struct Nibbles {
    /// For each group of blocks, a table for each chunk.
    groups: Vec<Vec<ChunkTable>>,
    columns: Column,
}

impl Nibbles {
    /// Takes in the new columns. Gives the bytes that it added and the work that it took.
    #[inline]
    pub(super) fn update(&mut self, columns: &Columns, states: usize) -> (usize, usize) {
        if self.columns == columns.len() { (0, 0) } else { self.rebuild_last(columns, states) }
    }

    fn rebuild_last(&mut self, columns: &Columns, states: usize) -> (usize, usize) {
        let (chunks, before) = (states.div_ceil(32), self.groups.len());
        let blocks =
            std::mem::replace(&mut self.columns, columns.len()) / BLOCK..columns.open_block() + 1;
        self.groups.resize_with(blocks.end.div_ceil(LANES as u32) as usize, || {
            vec![Default::default(); chunks]
        });
        for block in blocks.clone() {
            let (group, lane) = (&mut self.groups[block as usize / LANES], block as usize % LANES);
            for state in 0..states {
                let (table, bit) = (&mut group[state / 32][state / 4 % 8], 1 << (state % 4));
                let own = columns.block(state as u32, block);
                (0..bit).for_each(|others| table[bit + others][lane] = table[others][lane] | own);
            }
        }
        ((self.groups.len() - before) * chunks * size_of::<ChunkTable>(), 8 * states * blocks.len())
    }

    /// The union of the rows of a set's states, in one group of blocks.
    #[inline]
    pub(super) fn union(&self, set: &[Chunk], group: usize) -> Lanes {
        let (tables, mut union) = (&self.groups[group], [0; LANES]);
        for &chunk in set {
            for (nibble, table) in tables[(chunk >> 32) as usize].iter().enumerate() {
                let lanes = &table[(chunk >> (4 * nibble) & 15) as usize];
                (0..LANES).for_each(|lane| union[lane] |= lanes[lane]);
            }
        }
        union
    }
}
