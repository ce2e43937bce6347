//! For each state, the finished blocks of columns at which its bits change. They are zero before the first.

use crate::StateId;

/// A block, and the bits from there on.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(4))]
pub(super) struct Change {
    pub(super) block: u32,
    pub(super) bits: u64,
}

/// All lists share one allocation, as most are very short. One that is full moves to the end.
#[derive(Debug, Default)]
pub(super) struct History {
    /// The start and length of each list. Its room is the next power of two.
    lists: Vec<(u32, u32)>,
    changes: Vec<Change>,
}

impl History {
    pub(super) fn resize(&mut self, states: usize) {
        self.lists.resize(states, (0, 0));
    }

    #[inline]
    pub(super) fn push(&mut self, state: StateId, change: Change) {
        let (start, len) = &mut self.lists[state as usize];
        if *len == 0 || *len > 1 && len.is_power_of_two() {
            let old = std::mem::replace(start, self.changes.len() as u32) as usize;
            self.changes.extend_from_within(old..old + *len as usize);
            self.changes.resize(*start as usize + 2 * (*len as usize).max(1), Change::default());
        }
        self.changes[(*start + *len) as usize] = change;
        *len += 1;
    }

    #[inline]
    pub(super) fn of(&self, state: StateId) -> &[Change] {
        let (start, len) = self.lists[state as usize];
        &self.changes[start as usize..][..len as usize]
    }

    /// A state's bits in a finished block.
    pub(super) fn block(&self, state: StateId, block: u32) -> u64 {
        let changes = self.of(state);
        changes
            .partition_point(|change| change.block <= block)
            .checked_sub(1)
            .map_or(0, |at| changes[at].bits)
    }
}
