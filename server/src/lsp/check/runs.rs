//! The long runs of learning for one document.

use std::future::pending;
use std::sync::{Arc, Weak};

use futures::future::select_all;
use nerode_analysis::{Diagnostic, Effort, Item};
use tower_lsp::jsonrpc::{Error, Result};

use super::findings::Findings;
use super::progress::Progress;
use crate::host::tasks::{JoinHandle, spawn_blocking};
use crate::lsp::editor::Editor;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::CancelOnDrop;

/// More than one, so that a definition with a huge DFA holds up no other. Few, since each may take
/// all the memory that the limit allows.
const MAX_RUNS: usize = 2;

#[derive(Default)]
pub struct Runs(Vec<Run>);

/// Dropping it stops the learner and ends the progress bar.
struct Run {
    fingerprint: u128,
    snapshot: Weak<Snapshot>,
    item: Item,
    result: JoinHandle<Option<Vec<Diagnostic>>>,
    _learning: CancelOnDrop,
    _progress: Progress,
}

impl Runs {
    /// Stops the runs that a new version has no use for, and says whether any goes on.
    pub fn keep_needed(&mut self, findings: &Findings) -> bool {
        self.0.retain(|run| findings.need(run.fingerprint));
        !self.0.is_empty()
    }

    pub fn start_next(&mut self, editor: &Arc<Editor>, findings: &Findings) {
        for (item, fingerprint) in findings.startable() {
            if self.0.len() == MAX_RUNS {
                break;
            }
            if self.0.iter().all(|run| run.fingerprint != fingerprint) {
                self.0.push(Run::start(editor, findings.snapshot(), item, fingerprint));
            }
        }
    }

    /// Waits for a run to end, and says whether that has answered an item. A run from an older
    /// version has only filled the cache, so its item's next run is short.
    pub async fn finish_next(&mut self, findings: &mut Findings) -> Result<bool> {
        if self.0.is_empty() {
            return pending().await;
        }
        let (result, index, _) = select_all(self.0.iter_mut().map(|run| &mut run.result)).await;
        let run = self.0.remove(index);
        let found = result.ok().flatten().ok_or_else(Error::internal_error)?;
        let is_current = run.snapshot.as_ptr() == Arc::as_ptr(findings.snapshot());
        if is_current {
            findings.record(run.item, found);
        }
        Ok(is_current)
    }
}

impl Run {
    fn start(editor: &Arc<Editor>, snapshot: &Arc<Snapshot>, item: Item, fingerprint: u128) -> Run {
        let learning = CancelOnDrop::default();
        let title = match item {
            Item::Definition(id) => format!("Learning {}", snapshot.spec()[id].name),
            Item::Assertion(_) => "Checking an assertion".to_owned(),
        };
        let (shared, monitor) = (Arc::clone(snapshot), learning.0.clone());
        let findings = move || shared.analysis().findings(item, &Effort::full(&monitor)).ok();
        Run {
            fingerprint,
            snapshot: Arc::downgrade(snapshot),
            item,
            result: spawn_blocking(findings),
            _progress: Progress::start(editor, title, &learning.0),
            _learning: learning,
        }
    }
}
