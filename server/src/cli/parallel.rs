//! Works on many files with all cores, in no more memory than one of them may take.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use nerode_analysis::{Analyses, Analysis, Cache, Effort, Settings, Spec};
use nerode_automata::{Limits, Monitor, Stop};

use super::progress::Progress;
use super::{files, leak};
use crate::host::threads::{cores, for_each_index};

/// One try at one item.
pub struct Attempt<'a> {
    analyses: &'a Analyses,
    monitor: &'a Monitor,
    is_only_item: bool,
    retry: Cell<Retry>,
}

/// The reasons why a result may depend on the items beside it.
#[derive(Clone, Copy, Default, PartialEq)]
struct Retry {
    out_of_memory: bool,
    import_cycle: bool,
}

impl Attempt<'_> {
    pub fn analyse<T>(&self, spec: Arc<Spec>, work: impl FnOnce(&Analysis, &Effort) -> T) -> T {
        let analysis = self.analyses.of(spec);
        let result = work(&analysis, &Effort::full(self.monitor));
        let mut retry = self.retry.get();
        retry.out_of_memory |= analysis.has_run_out_of_memory();
        retry.import_cycle |= analysis.spec().leads_to_cycle();
        self.retry.set(retry);
        if self.is_only_item {
            leak(analysis);
        }
        result
    }

    /// Notes why a search that the job ran itself gave up.
    pub fn note(&self, stop: Stop) {
        if matches!(stop, Stop::Memory(_)) {
            self.retry.update(|retry| Retry { out_of_memory: true, ..retry });
        }
    }
}

/// The result of `job` for each item, in order.
///
/// The threads divide the limit on memory, and share what imported files have learned. A job that
/// runs out of memory runs again alone, and those that meet a cycle of imports run again in order:
/// so results do not depend on the number of cores.
pub fn map<I: Sync, R: Send + Sync>(
    title: &str,
    items: &[I],
    settings: Settings,
    job: impl Fn(&I, &Attempt) -> R + Sync,
) -> Vec<R> {
    let progress = Progress::over_files(items.len());
    let attempt = |item: &I, analyses: &Analyses| {
        let (monitor, is_only_item) = (&progress.monitor, items.len() == 1);
        let attempt = Attempt { analyses, monitor, is_only_item, retry: Cell::default() };
        (job(item, &attempt), attempt.retry.get())
    };
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    progress.show(title, settings.limits.states, || {
        let threads = match items.len() {
            0 | 1 => 1,
            many => cores().min(many),
        };
        if threads > 1 {
            let limits = Limits { memory: settings.limits.memory / threads, ..settings.limits };
            let shared = Analyses::new(&Arc::default(), Settings { limits, ..settings });
            for_each_index(items.len(), threads, |at| {
                let (result, retry) = attempt(&items[at], &shared);
                if retry == Retry::default() {
                    results[at].get_or_init(|| result);
                    progress.finish_file();
                }
            });
            if results.iter().any(|result| result.get().is_none()) {
                files::forget_specs();
            }
        }
        let cache: &Arc<Cache> = leak(Arc::default());
        // The rest run one by one. Each builds on the earlier ones, or starts afresh if those have
        // left it too little memory.
        let mut earlier: Option<Analyses> = None;
        let finish = |(result, item): (OnceLock<R>, &I)| {
            result.into_inner().unwrap_or_else(|| {
                let result = match earlier.as_ref().map(|earlier| attempt(item, earlier)) {
                    Some((result, retry)) if !retry.out_of_memory => result,
                    _ => attempt(item, earlier.insert(Analyses::new(cache, settings))).0,
                };
                progress.finish_file();
                result
            })
        };
        results.into_iter().zip(items).map(finish).collect()
    })
}
