//! Numbers for distinct slices.

use std::hash::{BuildHasher, Hash};

use hashbrown::{HashTable, hash_table::Entry};
use rustc_hash::FxBuildHasher;

use crate::Lists;

pub(crate) const UNNUMBERED: u32 = u32::MAX;

/// Slices, numbered in the order in which they were first seen.
#[derive(Debug, Default)]
pub(crate) struct Interner<T> {
    slices: Lists<T>,
    /// Each number with part of its slice's hash, so that growing the table reads no slice.
    numbers: HashTable<(u32, u32)>,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    /// The number of a slice. A new one gets the next.
    #[inline]
    pub(crate) fn intern(&mut self, slice: &[T]) -> u32 {
        let hash = FxBuildHasher.hash_one(slice) as u32;
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // Most slices are too short to be worth a call of `memcmp`.
        let is_equal =
            |&(number, other): &(u32, u32)| other == hash && self.slices[number].iter().eq(slice);
        match self.numbers.entry(spread(hash), is_equal, |&(_, hash)| spread(hash)) {
            Entry::Occupied(known) => known.get().0,
            Entry::Vacant(vacant) => {
                let number = self.slices.len() as u32;
                vacant.insert((number, hash));
                self.slices.push(slice.iter().copied());
                number
            }
        }
    }

    /// Likewise without hashing, for a caller that has a place of its own for this slice's number.
    /// The place starts as [`UNNUMBERED`]. [`Self::intern`] will not find such a slice.
    #[inline]
    pub(crate) fn intern_at(&mut self, place: &mut u32, slice: &[T]) -> u32 {
        if *place == UNNUMBERED {
            *place = self.slices.len() as u32;
            self.slices.push(slice.iter().copied());
        }
        *place
    }

    pub(crate) fn len(&self) -> usize {
        self.slices.len()
    }
}

impl<T> std::ops::Index<u32> for Interner<T> {
    type Output = [T];

    #[inline]
    fn index(&self, number: u32) -> &[T] {
        &self.slices[number]
    }
}
