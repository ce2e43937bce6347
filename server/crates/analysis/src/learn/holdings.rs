//! The memory of all that one spec has learned, which is kept for as long as the spec is.

use std::sync::{Mutex, PoisonError};

use nerode_automata::Limits;
use rustc_hash::FxHashSet;

/// Smaller results are not counted: they cost no more than their text does to resolve.
const SMALL_BYTES: usize = 2048;

/// The keys of the large results of a spec and its imports, and their bytes together.
#[derive(Debug)]
pub(super) struct Holdings {
    limit: usize,
    held: Mutex<(FxHashSet<u128>, usize)>,
}

impl Holdings {
    pub(super) fn new(limits: Limits) -> Holdings {
        Holdings { limit: limits.memory / 4 * 3, held: Mutex::default() }
    }

    /// The limit in bytes, if it is passed and `key` would add to it.
    pub(super) fn refuses(&self, key: u128) -> Option<usize> {
        let (keys, bytes) = &*self.held.lock().unwrap_or_else(PoisonError::into_inner);
        (*bytes > self.limit && !keys.contains(&key)).then_some(self.limit)
    }

    pub(super) fn add(&self, key: u128, size: usize) {
        if size >= SMALL_BYTES {
            let (keys, bytes) = &mut *self.held.lock().unwrap_or_else(PoisonError::into_inner);
            *bytes += if keys.insert(key) { size } else { 0 };
        }
    }
}
