//! Limits, cancellation and progress. Limits count work, not seconds, so that a target gets the
//! same verdict on any machine.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How large a job may grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// States of the result.
    pub states: usize,
    /// Bytes of working memory.
    pub memory: usize,
    /// Steps of work. One is about the cost of following a transition that is in the cache.
    pub work: u64,
}

impl Limits {
    /// Limits on states and memory. Raising either above its default raises the limit on work too.
    pub fn new(states: usize, memory: usize) -> Self {
        let work = (states as u64).saturating_mul(2000).max((memory as u64).saturating_mul(2));
        Self { states, memory, work: work.max(1 << 31) }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(1_000_000, 1 << 30)
    }
}

/// Another thread's view of running jobs. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    states: AtomicUsize,
}

impl Monitor {
    /// Makes every job that has this monitor end soon with [`Stop::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Self::cancel`] was called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How many states the current job has found so far.
    pub fn states(&self) -> usize {
        self.0.states.load(Relaxed)
    }
}

/// What one job has spent, against its limits.
#[derive(Debug, Default)]
pub struct Budget {
    limits: Limits,
    monitor: Monitor,
    work: Cell<u64>,
    memory: Cell<usize>,
}

impl Budget {
    /// A budget with nothing spent.
    pub fn new(limits: Limits, monitor: Monitor) -> Self {
        Self { limits, monitor, ..Self::default() }
    }

    /// The steps of work spent so far.
    pub fn work_done(&self) -> u64 {
        self.work.get()
    }

    /// Counts steps of work, and notices cancellation.
    #[inline]
    pub fn work(&self, steps: usize) -> Result<(), Stop> {
        self.work.set(self.work.get().saturating_add(steps as u64));
        if self.work.get() > self.limits.work {
            Err(Stop::Work)
        } else if self.monitor.is_cancelled() {
            Err(Stop::Cancelled)
        } else {
            Ok(())
        }
    }

    /// Counts bytes that the job is about to keep, and the work of writing them.
    #[inline]
    pub fn allocate(&self, bytes: usize) -> Result<(), Stop> {
        self.memory.set(self.memory.get().saturating_add(bytes));
        if self.memory.get() > self.limits.memory {
            return Err(Stop::Memory(self.limits.memory));
        }
        self.work(bytes / 2)
    }

    /// Runs a part of the job whose memory is freed when it ends, and so stops counting.
    pub fn temporarily<T>(&self, part: impl FnOnce() -> T) -> T {
        let before = self.memory.get();
        let result = part();
        self.memory.set(before);
        result
    }

    /// The limits that it counts against.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Tells the monitor how many states have been met, of which some may turn out to be equal.
    #[inline]
    pub fn show_progress(&self, states: usize) {
        self.monitor.0.states.store(states, Relaxed);
    }

    /// Reports that the result has at least this many states.
    #[inline]
    pub fn reach_states(&self, states: usize) -> Result<(), Stop> {
        self.show_progress(states);
        if states > self.limits.states { Err(Stop::States(self.limits.states)) } else { Ok(()) }
    }
}

/// Why a job ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    /// [`Monitor::cancel`] was called.
    Cancelled,
    /// The minimal DFA has more states than this limit.
    States(usize),
    /// A language that the target is built from has more states than this limit.
    PartStates(usize),
    /// The job needs more bytes than this limit.
    Memory(usize),
    /// The job needs more work than its limit.
    Work,
    /// A counterexample led to no new state, so the teacher's answers contradict each other.
    Contradiction,
}

impl fmt::Display for Stop {
    /// A phrase that follows the name of the target.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cancelled => write!(f, "was cancelled"),
            Self::States(limit) => write!(f, "has more than {limit} states, the limit"),
            Self::PartStates(limit) => {
                write!(f, "has a part with more than {limit} states, the limit")
            }
            Self::Memory(limit) => {
                write!(f, "needs more than {} MiB of working memory, the limit", limit >> 20)
            }
            Self::Work => write!(f, "needs more work than the limit allows"),
            Self::Contradiction => write!(f, "has a teacher that contradicts itself"),
        }
    }
}

impl std::error::Error for Stop {}
