//! The memory of results.
//!
//! A job's `Budget` counts what it needs while it runs. What it leaves behind has a [`Footprint`].
//! [`KeptMemory`] adds those up for one spec, and the cache reads them to choose what to forget.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use nerode_automata::{Learned, Symbol, SymbolSet, Walker};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

/// Smaller results are not counted: they cost no more than their text does to resolve.
const SMALL_BYTES: usize = 2048;

/// A result that can be kept.
pub(crate) trait Footprint: Any + Send + Sync {
    /// Roughly the bytes that it holds on the heap.
    fn bytes(&self) -> usize;
}

impl Footprint for Learned {
    fn bytes(&self) -> usize {
        self.dfa.memory()
    }
}

impl Footprint for Walker {
    fn bytes(&self) -> usize {
        self.memory()
    }
}

impl Footprint for SymbolSet {
    fn bytes(&self) -> usize {
        self.memory()
    }
}

impl Footprint for Symbol {
    fn bytes(&self) -> usize {
        0
    }
}

impl<T: Any + Send + Sync> Footprint for Vec<T> {
    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl<T: Footprint> Footprint for Option<T> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, T::bytes)
    }
}

/// The large results of one spec, which are kept for as long as its analysis is.
#[derive(Debug, Default)]
pub(super) struct KeptMemory {
    /// Their keys, and their bytes together.
    results: Mutex<(FxHashSet<u128>, usize)>,
    has_run_out: AtomicBool,
    /// Those of the imported files, which count towards the same limit.
    imports: Option<Arc<KeptMemory>>,
}

impl KeptMemory {
    pub(super) fn on_top_of(imports: Option<Arc<KeptMemory>>) -> KeptMemory {
        KeptMemory { imports, ..KeptMemory::default() }
    }

    /// Whether a quarter of `limit` is left for the job with this key, or its result is counted already.
    pub(super) fn has_room_for(&self, key: u128, limit: usize) -> bool {
        let bytes: usize = self.with_imports().map(|kept| kept.results.lock().1).sum();
        bytes <= limit / 4 * 3 || self.has(key)
    }

    pub(super) fn add(&self, key: u128, size: usize) {
        if size >= SMALL_BYTES && !self.has(key) {
            let (keys, bytes) = &mut *self.results.lock();
            *bytes += if keys.insert(key) { size } else { 0 };
        }
    }

    /// Notes that something was refused for want of memory.
    pub(super) fn run_out(&self) {
        self.has_run_out.store(true, Relaxed);
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.with_imports().any(|kept| kept.has_run_out.load(Relaxed))
    }

    fn has(&self, key: u128) -> bool {
        self.with_imports().any(|kept| kept.results.lock().0.contains(&key))
    }

    fn with_imports(&self) -> impl Iterator<Item = &KeptMemory> {
        [self].into_iter().chain(self.imports.as_deref())
    }
}
