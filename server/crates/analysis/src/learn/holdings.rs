//! The memory of all that one spec has learned, which is kept for as long as the spec is.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nerode_automata::Limits;
use rustc_hash::FxHashSet;

/// Smaller results are not counted: they cost no more than their text does to resolve.
const SMALL_BYTES: usize = 2048;

/// The keys of the large results of a spec, and their bytes together.
#[derive(Debug, Default)]
pub(super) struct Holdings {
    limit: usize,
    held: Mutex<(FxHashSet<u128>, usize)>,
    has_run_out: AtomicBool,
    /// Those of the imported files, which count towards the same limit.
    imports: Option<Arc<Holdings>>,
}

impl Holdings {
    pub(super) fn new(limits: Limits) -> Holdings {
        Holdings { limit: limits.memory / 4 * 3, ..Holdings::default() }
    }

    pub(super) fn on_top_of(imports: &Arc<Holdings>) -> Holdings {
        Holdings { limit: imports.limit, imports: Some(Arc::clone(imports)), ..Holdings::default() }
    }

    /// The limit in bytes, if it is passed and `key` would add to it.
    pub(super) fn refuses(&self, key: u128) -> Option<usize> {
        let bytes: usize = self.with_imports().map(|holdings| holdings.lock().1).sum();
        (bytes > self.limit && !self.has(key)).then_some(self.limit)
    }

    pub(super) fn add(&self, key: u128, size: usize) {
        if size >= SMALL_BYTES && !self.has(key) {
            let (keys, bytes) = &mut *self.lock();
            *bytes += if keys.insert(key) { size } else { 0 };
        }
    }

    /// Notes that something was refused for want of memory.
    pub(super) fn run_out(&self) {
        self.has_run_out.store(true, Relaxed);
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.with_imports().any(|holdings| holdings.has_run_out.load(Relaxed))
    }

    fn has(&self, key: u128) -> bool {
        self.with_imports().any(|holdings| holdings.lock().0.contains(&key))
    }

    fn with_imports(&self) -> impl Iterator<Item = &Holdings> {
        [self].into_iter().chain(self.imports.as_deref())
    }

    fn lock(&self) -> MutexGuard<'_, (FxHashSet<u128>, usize)> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
