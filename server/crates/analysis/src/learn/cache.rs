//! Results by content. They hold no place in any text, so they outlive edits.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use nerode_automata::{Budget, Limits, Stop};
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use super::effort::{Effort, Halt, Level};
use super::memory::Footprint;

/// How many bytes of results are kept though nothing has used them lately.
const SPARE_BYTES: usize = 1 << 20;
/// A result is in use if one of this many latest analyses asked for it.
const RECENT_ANALYSES: u64 = 4;
/// Roughly what an entry costs beside its value.
const ENTRY_BYTES: usize = 256;
/// How often a thread that waits for another's result looks at its own monitor.
const WAIT: Duration = Duration::from_millis(5);

/// Results by content, shared by any number of analyses and threads. It forgets what is long unused.
#[derive(Debug, Default)]
pub struct Cache {
    state: Mutex<State>,
    settled: Condvar,
}

/// What a [`Cache`] holds and has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CacheStats {
    /// Roughly the memory of its results.
    pub bytes: usize,
    /// How many results it has had to work out.
    pub misses: u64,
}

#[derive(Debug, Default)]
struct State {
    entries: FxHashMap<u128, Entry>,
    bytes: usize,
    bytes_after_sweep: usize,
    /// The number of analyses so far.
    clock: u64,
    misses: u64,
}

/// What a job gave. The key tells the type of the value.
type Outcome = Result<Arc<dyn Any + Send + Sync>, Stop>;

#[derive(Debug, Default)]
struct Entry {
    /// `None` while a thread is working it out.
    result: Option<Outcome>,
    bytes: usize,
    /// The steps that it took.
    work: u64,
    last_used: u64,
}

impl Cache {
    /// What it holds and has done.
    pub fn stats(&self) -> CacheStats {
        let state = self.state.lock();
        CacheStats { bytes: state.bytes, misses: state.misses }
    }

    pub(super) fn start_analysis(&self) {
        self.state.lock().clock += 1;
    }

    /// The result of `job`, which `key` and `limits` must determine. That a job passed a limit is kept too.
    pub(super) fn get<T: Footprint>(
        &self,
        key: u128,
        limits: Limits,
        effort: &Effort,
        job: impl FnOnce(&Budget) -> Result<T, Stop>,
    ) -> Result<Arc<T>, Halt> {
        let mut state = self.state.lock();
        loop {
            let clock = state.clock;
            match state.entries.get_mut(&key) {
                Some(Entry { result: Some(result), last_used, .. }) => {
                    *last_used = clock;
                    let value = result.clone().map_err(Halt::Limit)?;
                    return Ok(value.downcast().expect("a key names the kind of its job"));
                }
                _ if effort.is_cancelled() => return Err(Halt::Cancelled),
                Some(_) if effort.level == Level::Full => {
                    self.settled.wait_for(&mut state, WAIT);
                }
                _ if effort.level == Level::Cached => return Err(Halt::Deferred),
                _ => break,
            }
        }
        // A quick job is not worth waiting for, so only a full one reserves its key.
        let _reservation = (effort.level == Level::Full).then(|| {
            state.entries.insert(key, Entry::default());
            Reservation { cache: self, key }
        });
        drop(state);
        let outcome = effort.run(limits, |budget| {
            let value = Arc::new(job(budget)?);
            self.state.lock().store(
                key,
                Ok(Arc::clone(&value) as _),
                value.bytes(),
                budget.work_done(),
            );
            Ok(value)
        });
        if let Err(Halt::Limit(stop)) = outcome {
            self.state.lock().store(key, Err(stop), 0, 0);
        }
        outcome
    }

    /// The steps that a result took, which is known for as long as the result is held.
    pub(super) fn work_of(&self, key: u128) -> u64 {
        self.state.lock().entries.get(&key).map_or(0, |entry| entry.work)
    }
}

/// Lets those that wait for a key go on, however its job ends.
struct Reservation<'a> {
    cache: &'a Cache,
    key: u128,
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut state = self.cache.state.lock();
        if state.entries.get(&self.key).is_some_and(|entry| entry.result.is_none()) {
            state.entries.remove(&self.key);
        }
        self.cache.settled.notify_all();
    }
}

impl State {
    fn store(&mut self, key: u128, result: Outcome, bytes: usize, work: u64) {
        let entry =
            Entry { result: Some(result), bytes: ENTRY_BYTES + bytes, work, last_used: self.clock };
        self.misses += 1;
        self.bytes += entry.bytes;
        self.bytes -= self.entries.insert(key, entry).map_or(0, |old| old.bytes);
        if self.bytes > self.bytes_after_sweep + SPARE_BYTES.max(self.bytes_after_sweep / 2) {
            self.sweep();
        }
    }

    /// Forgets the oldest results that are not in use, down to [`SPARE_BYTES`] of them.
    fn sweep(&mut self) {
        let is_spare = |entry: &Entry| match &entry.result {
            Some(Ok(value)) if Arc::strong_count(value) > 1 => false,
            Some(_) => entry.last_used + RECENT_ANALYSES <= self.clock,
            None => false,
        };
        let spare = self.entries.iter().filter(|(_, entry)| is_spare(entry));
        let mut spare: Vec<_> =
            spare.map(|(&key, entry)| (entry.last_used, entry.bytes, key)).collect();
        spare.sort_unstable();
        let mut seen = 0;
        for (_, bytes, key) in spare.into_iter().rev() {
            seen += bytes;
            if seen > SPARE_BYTES {
                self.entries.remove(&key);
                self.bytes -= bytes;
            }
        }
        self.bytes_after_sweep = self.bytes;
    }
}
