//! Shows in the editor that a run is taking long, and how far it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::time::Duration;

use nerode_automata::Monitor;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use crate::host::tasks::{self, timeout};
use crate::lsp::editor::Editor;

/// The wait before the bar appears, and between its reports.
const INTERVAL: Duration = Duration::from_millis(250);

static NEXT_TOKEN: AtomicI32 = AtomicI32::new(0);

/// The bar ends when this is dropped.
pub struct Progress {
    _end: oneshot::Sender<()>,
}

impl Progress {
    pub fn start(editor: &Arc<Editor>, title: String, monitor: &Monitor) -> Progress {
        let (end, ended) = oneshot::channel();
        if editor.abilities().progress {
            tasks::spawn(report(Arc::clone(editor), title, monitor.clone(), ended));
        }
        Progress { _end: end }
    }
}

async fn report(
    editor: Arc<Editor>,
    title: String,
    monitor: Monitor,
    mut ended: oneshot::Receiver<()>,
) {
    if timeout(INTERVAL, &mut ended).await.is_ok() {
        return;
    }
    let token = ProgressToken::Number(NEXT_TOKEN.fetch_add(1, Relaxed));
    let create = WorkDoneProgressCreateParams { token: token.clone() };
    let Ok(Ok(())) = editor.ask::<WorkDoneProgressCreate>(create).await else { return };
    let send = |progress| {
        let value = ProgressParamsValue::WorkDone(progress);
        let params = ProgressParams { token: token.clone(), value };
        editor.client.send_notification::<notification::Progress>(params)
    };
    send(WorkDoneProgress::Begin(WorkDoneProgressBegin { title, ..Default::default() })).await;
    while timeout(INTERVAL, &mut ended).await.is_err() {
        let states = Some(monitor.states()).filter(|&states| states > 1);
        let message = states.map(|states| format!("{states} states so far"));
        send(WorkDoneProgress::Report(WorkDoneProgressReport { message, ..Default::default() }))
            .await;
    }
    send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
}
