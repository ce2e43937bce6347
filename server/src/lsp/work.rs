//! How work gets done off the thread that reads messages, and how a request fails.

use std::sync::Arc;

use nerode_analysis::Effort;
use nerode_automata::Monitor;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};

use super::snapshot::Snapshot;
use crate::host::tasks;

/// The protocol's `RequestFailed`: the request was valid, but has no answer.
const REQUEST_FAILED: i64 = -32803;

/// Runs `work` on another thread. A panic there fails this request only.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tasks::spawn_blocking(work).await.map_err(|_| Error::internal_error())
}

/// Runs `work` on another thread, and stops its learning if the request is cancelled.
pub async fn learn<T: Send + 'static>(
    snapshot: Arc<Snapshot>,
    work: impl FnOnce(&Snapshot, &Effort) -> T + Send + 'static,
) -> Result<T> {
    let learning = CancelOnDrop::default();
    let monitor = learning.0.clone();
    off_thread(move || work(&snapshot, &Effort::full(&monitor))).await
}

/// Stops the learner that has this monitor.
#[derive(Default)]
pub struct CancelOnDrop(pub Monitor);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// An error that editors show to the user.
pub fn failed(message: impl Into<String>) -> Error {
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: message.into().into(),
        data: None,
    }
}
