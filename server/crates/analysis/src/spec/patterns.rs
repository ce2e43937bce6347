//! Patterns that need not be read again after an edit.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use nerode_automata::Term;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

/// The terms of the patterns that were read without an error. One `\w` takes longer to read than
/// ten ordinary lines, so they are handed from each version of a file to the next.
#[derive(Debug, Default)]
pub(crate) struct PatternCache {
    pub(crate) current: Mutex<FxHashMap<u128, Arc<Term>>>,
    pub(crate) earlier: FxHashMap<u128, Arc<Term>>,
    /// How many Unicode classes `current` holds.
    pub(crate) classes: AtomicUsize,
}

impl PatternCache {
    pub(crate) fn for_next_version(&self) -> PatternCache {
        PatternCache { earlier: self.current.lock().clone(), ..PatternCache::default() }
    }
}
