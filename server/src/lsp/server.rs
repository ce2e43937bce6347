//! What handlers share, and how they get work done off the thread that reads messages.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use nerode_analysis::{Cache, Effort, Store};
use nerode_automata::Monitor;
use tokio::task::JoinHandle;
use tower::Service;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{self, Error, ErrorCode, Result};
use tower_lsp::lsp_types::Url;
use tower_lsp::lsp_types::request::{
    CodeLensRefresh, InlayHintRefreshRequest, Request, SemanticTokensRefresh,
};

use super::capabilities::Abilities;
use super::config::Config;
use super::documents::Documents;
use super::generated::GeneratedFiles;
use super::publish::Publisher;
use super::snapshot::Snapshot;

/// The protocol's `RequestFailed`: the request was valid, but has no answer.
const REQUEST_FAILED: i64 = -32803;

/// Clones share all.
#[derive(Clone)]
pub struct Server(Arc<Shared>);

pub struct Shared {
    pub client: Client,
    /// Only its later moments are used. They share the files that have not changed.
    pub store: Arc<Store>,
    pub cache: Arc<Cache>,
    pub generated: GeneratedFiles,
    pub abilities: OnceLock<Arc<Abilities>>,
    state: Mutex<State>,
}

pub struct State {
    pub documents: Documents,
    pub publisher: Publisher,
    pub config: Config,
    pub folders: Vec<PathBuf>,
    pub is_shut_down: bool,
}

impl Deref for Server {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Server {
    pub fn new(client: Client) -> Server {
        let state = State {
            documents: Documents::default(),
            publisher: Publisher::new(client.clone()),
            config: Config::default(),
            folders: Vec::new(),
            is_shut_down: false,
        };
        Server(Arc::new(Shared {
            client,
            store: Arc::default(),
            cache: Arc::default(),
            generated: GeneratedFiles::default(),
            abilities: OnceLock::new(),
            state: Mutex::new(state),
        }))
    }

    /// Never hold it across an `await`.
    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn abilities(&self) -> &Arc<Abilities> {
        self.abilities.get_or_init(Arc::default)
    }

    /// The document as it is now. Take it before the first `await`, when no later edit has come.
    pub fn snapshot(&self, uri: &Url) -> Result<Arc<Snapshot>> {
        let snapshot = self.state().documents.get(uri);
        snapshot.ok_or_else(|| Error::invalid_params(format!("{uri} is not open")))
    }

    /// Runs `work`, which does not wait for learning, on the document as it is now.
    pub async fn read<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<T> {
        let snapshot = self.snapshot(uri)?;
        off_thread(move || work(&snapshot)).await
    }

    /// Runs `work` on the document as it is now, with the effort to learn all that it needs.
    pub async fn learn<T: Send + 'static>(
        &self,
        uri: &Url,
        work: impl FnOnce(&Snapshot, &Effort) -> T + Send + 'static,
    ) -> Result<T> {
        learn(self.snapshot(uri)?, work).await
    }

    /// Sends a request from a task of its own: tower-lsp panics at a reply that nobody waits for.
    pub fn ask<R>(&self, params: R::Params) -> JoinHandle<Result<R::Result>>
    where
        R: Request<Params: Send, Result: Send> + 'static,
    {
        let client = self.client.clone();
        tokio::spawn(async move { client.send_request::<R>(params).await })
    }

    /// Has the client ask again for what it shows beside the text.
    pub fn refresh_views(&self) {
        let abilities = self.abilities();
        let views = [
            (abilities.refreshes_hints, InlayHintRefreshRequest::METHOD),
            (abilities.refreshes_lenses, CodeLensRefresh::METHOD),
            (abilities.refreshes_tokens, SemanticTokensRefresh::METHOD),
        ];
        for (_, method) in views.into_iter().filter(|&(is_able, _)| is_able) {
            // tower-lsp's own methods send `"params": null`, which JSON-RPC does not allow.
            let request = jsonrpc::Request::build(method).id(self.client.next_request_id());
            tokio::spawn(self.client.clone().call(request.finish()));
        }
    }
}

/// Runs `work` on another thread. A panic there fails this request only.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::internal_error())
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

/// Locks `mutex` even if a handler has panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
