//! Works on many files with all cores, in no more memory than one of them may take.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use nerode_analysis::{Analysis, Cache, Effort, Settings, Spec};
use nerode_automata::{Limits, Monitor, Stop};

use super::progress::Progress;
use super::{STACK_SIZE, keep};

/// What a job learns with.
pub struct Workshop {
    cache: Arc<Cache>,
    settings: Settings,
    monitor: Monitor,
}

impl Workshop {
    pub fn analysis(&self, spec: Arc<Spec>) -> Analysis {
        Analysis::new(spec, &self.cache, self.settings)
    }

    pub fn effort(&self) -> Effort {
        Effort::full(&self.monitor)
    }
}

/// The result of `job` for each item, in order.
///
/// The threads divide the limit on memory. A job that outgrows its share, which shows as a result
/// that `mentions` the refusal, runs again alone: so results do not depend on the number of cores.
pub fn map<I: Sync, R: Send + Sync>(
    title: &str,
    items: &[I],
    settings: Settings,
    job: impl Fn(&I, &Workshop) -> R + Sync,
    mentions: impl Fn(&R, &str) -> bool + Sync,
) -> Vec<R> {
    let progress = Progress::over_files(items.len());
    let workshop = |memory| Workshop {
        cache: Arc::default(),
        settings: Settings { limits: Limits { memory, ..settings.limits }, ..settings },
        monitor: progress.monitor.clone(),
    };
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    progress.show(title, settings.limits.states, || {
        let threads = match items.len() {
            0 | 1 => 1,
            many => thread::available_parallelism().map_or(1, usize::from).min(many),
        };
        if threads > 1 {
            let share = settings.limits.memory / threads;
            let (shared, refusal) = (workshop(share), Stop::Memory(share).to_string());
            for_each_index(items.len(), threads, |at| {
                let result = job(&items[at], &shared);
                if !mentions(&result, &refusal) {
                    results[at].get_or_init(|| result);
                    progress.finish_file();
                }
            });
        }
        let alone = keep(workshop(settings.limits.memory));
        let finish = |(result, item): (OnceLock<R>, &I)| {
            result.into_inner().unwrap_or_else(|| {
                let result = job(item, alone);
                progress.finish_file();
                result
            })
        };
        results.into_iter().zip(items).map(finish).collect()
    })
}

fn for_each_index(count: usize, threads: usize, visit: impl Fn(usize) + Sync) {
    let next = AtomicUsize::new(0);
    let work = || {
        while let Some(at) = Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count) {
            visit(at);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others do its part.
            let _ = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        }
        work();
    });
}
