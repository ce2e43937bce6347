//! Keeps the diagnostics of a document up to date.
//!
//! Each item gets the cheapest try that answers it: the cache, then a few milliseconds of learning,
//! then a long run in the background. An ordinary file needs no long run, and is published once.

mod findings;
mod fingerprint;
mod progress;
mod runs;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tower_lsp::jsonrpc::Result;

use super::editor::Editor;
use super::publish::Report;
use super::snapshot::Snapshot;
use super::work::off_thread;
use crate::host::tasks::{Instant, sleep_until};
use findings::Findings;
use runs::Runs;

/// How long what is known is held back, in the hope of publishing it together with the rest.
const PUBLISH_DELAY: Duration = Duration::from_millis(100);

/// Checks each version of a document that is not superseded first, until the document is closed.
pub async fn follow(editor: Arc<Editor>, mut versions: watch::Receiver<Arc<Snapshot>>) {
    let mut checker = Checker { editor, runs: Runs::default(), shown_revision: 0 };
    loop {
        let snapshot = Arc::clone(&versions.borrow_and_update());
        let outcome = checker.check(&snapshot, versions.clone()).await;
        if outcome.is_err() && !snapshot.superseded.is_cancelled() {
            checker.runs = Runs::default();
            checker.editor.publisher().publish(Report::internal_error(&snapshot));
            snapshot.retire();
        }
        drop(snapshot);
        if versions.changed().await.is_err() {
            return;
        }
    }
}

struct Checker {
    editor: Arc<Editor>,
    /// A run goes on after an edit if the new version needs its result too.
    runs: Runs,
    /// The import revision that the client's hints and lenses were made for.
    shown_revision: u64,
}

impl Checker {
    /// Returns when all is published or `snapshot` is superseded. It fails only after a panic.
    async fn check(
        &mut self,
        snapshot: &Arc<Snapshot>,
        mut versions: watch::Receiver<Arc<Snapshot>>,
    ) -> Result<()> {
        let mut due = Instant::now() + PUBLISH_DELAY;
        let shared = Arc::clone(snapshot);
        let mut findings = off_thread(move || Findings::new(shared)).await?;
        if snapshot.superseded.is_cancelled() {
            return Ok(());
        }
        if self.runs.keep_needed(&findings) {
            // A run that began before this edit is a long one, so do not wait for it.
            due = Instant::now();
        }
        let mut has_news = true;
        while !snapshot.superseded.is_cancelled() {
            if findings.are_complete() {
                self.publish(&findings);
                break;
            }
            self.runs.start_next(&self.editor, &findings);
            if has_news && Instant::now() >= due {
                self.publish(&findings);
                (has_news, due) = (false, Instant::now() + PUBLISH_DELAY);
            }
            if findings.has_untried() {
                findings = off_thread(move || findings.try_more()).await?;
                has_news = true;
                continue;
            }
            tokio::select! {
                _ = versions.changed() => break,
                () = sleep_until(due), if has_news => {}
                finished = self.runs.finish_next(&mut findings) => has_news |= finished?,
            }
        }
        Ok(())
    }

    fn publish(&mut self, findings: &Findings) {
        let (snapshot, diagnostics) = (findings.snapshot(), findings.diagnostics());
        let publisher = &mut self.editor.publisher();
        // An empty list would say that the file has passed.
        let says_something = !diagnostics.is_empty() || publisher.shows_any(&snapshot.buffer.uri);
        if findings.are_complete() || says_something {
            publisher.publish(Report::new(snapshot, &diagnostics));
        }
        // After an edit the client asks by itself, and its requests wait for the first results.
        let is_first = snapshot.set_diagnostics(diagnostics);
        if !is_first || self.shown_revision != snapshot.import_revision {
            self.shown_revision = snapshot.import_revision;
            self.editor.refresh_views();
        }
    }
}
