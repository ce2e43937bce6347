//! How hard a question may try, and why it may get no answer.

use nerode_automata::{Algorithm, Budget, Limits, Monitor, Stop};

use crate::Errors;

/// The work of a few milliseconds.
const QUICK_WORK: u64 = 3_000_000;

/// How to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Settings {
    /// Which variant of L*.
    pub algorithm: Algorithm,
    /// How large one definition may grow.
    pub limits: Limits,
}

/// How hard a question to an [`Analysis`](crate::Analysis) may try. The default goes up to the limits.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    pub(super) level: Level,
    monitor: Monitor,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Level {
    Cached = 1,
    Quick,
    #[default]
    Full,
}

/// Why a question has no answer.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The thing asked about has these errors, or something that it uses has. A limit is one too.
    Errors(Errors),
    /// It needs more than the [`Effort`] allows.
    Deferred,
    /// The monitor was cancelled.
    Cancelled,
}

/// Makes errors a value, so that `?` passes on only [`Failure::Deferred`] and [`Failure::Cancelled`].
pub(crate) fn catch_errors<T>(outcome: Result<T, Failure>) -> Result<Result<T, Errors>, Failure> {
    match outcome {
        Err(Failure::Errors(errors)) => Ok(Err(errors)),
        other => other.map(Ok),
    }
}

/// Why a job has no result. Unlike a [`Failure`], it knows no place in the text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Halt {
    Limit(Stop),
    /// What the spec has learned so far takes most of the limit on memory.
    NoRoom,
    Deferred,
    Cancelled,
}

impl Effort {
    /// Up to the limits, unless `monitor` is cancelled.
    pub fn full(monitor: &Monitor) -> Effort {
        Effort { level: Level::Full, monitor: monitor.clone() }
    }

    /// A few milliseconds for each thing to learn. What needs more is [`Failure::Deferred`].
    pub fn quick(monitor: &Monitor) -> Effort {
        Effort { level: Level::Quick, monitor: monitor.clone() }
    }

    /// No learning and no waiting. What is not in the cache is [`Failure::Deferred`].
    pub fn cached() -> Effort {
        Effort { level: Level::Cached, monitor: Monitor::default() }
    }

    /// The same, but no more than [`Self::quick`].
    pub(crate) fn at_most_quick(&self) -> Effort {
        if self.level == Level::Full { Effort::quick(&self.monitor) } else { self.clone() }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    pub(crate) fn budget(&self, limits: Limits) -> Budget {
        let work =
            if self.level == Level::Full { limits.work } else { limits.work.min(QUICK_WORK) };
        Budget::new(Limits { work, ..limits }, self.monitor.clone())
    }

    /// Runs a job. One that needs more work than this effort allows, but perhaps no more than `limits`
    /// do, is deferred.
    pub(crate) fn run<T>(
        &self,
        limits: Limits,
        job: impl FnOnce(&Budget) -> Result<T, Stop>,
    ) -> Result<T, Halt> {
        job(&self.budget(limits)).map_err(|stop| match stop {
            Stop::Cancelled => Halt::Cancelled,
            Stop::Work if self.level != Level::Full && limits.work > QUICK_WORK => Halt::Deferred,
            stop => Halt::Limit(stop),
        })
    }
}
