//! What handlers share.

use std::path::PathBuf;
use std::sync::Arc;

use nerode_analysis::Effort;
use parking_lot::{Mutex, MutexGuard};
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::Url;

use super::abilities::Abilities;
use super::config::Config;
use super::documents::Documents;
use super::editor::Editor;
use super::snapshot::Snapshot;
use super::uri::file_path;
use super::work::{learn, off_thread};
use super::workspace::Folders;
use crate::host::temporary::TemporaryFiles;

/// Its clones share everything.
#[derive(Clone)]
pub struct Server {
    pub editor: Arc<Editor>,
    /// The documents that commands have written.
    pub generated: Arc<TemporaryFiles>,
    state: Arc<Mutex<State>>,
}

pub struct State {
    pub documents: Documents,
    pub config: Config,
    pub folders: Vec<PathBuf>,
    pub is_shut_down: bool,
}

impl Server {
    pub fn new(client: Client) -> Server {
        let editor = Arc::new(Editor::new(client));
        let state = State {
            documents: Documents::new(Arc::clone(&editor)),
            config: Config::default(),
            folders: Vec::new(),
            is_shut_down: false,
        };
        Server { editor, generated: Arc::default(), state: Arc::new(Mutex::new(state)) }
    }

    /// Never hold it across an `await`.
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn abilities(&self) -> &Arc<Abilities> {
        self.editor.abilities()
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

    /// The workspace as it is now. Take it together with the snapshot of a request.
    pub fn folders(&self) -> Folders {
        let State { documents, folders, .. } = &*self.state();
        let open = documents.all().into_iter().map(|open| open.buffer.clone());
        // A version from source control, or a view that we made, is no part of the project.
        let own = open.filter(|buffer| {
            matches!(buffer.uri.scheme(), "file" | "untitled") && !self.has_generated(&buffer.uri)
        });
        let open = own.map(|buffer| buffer.source).collect();
        Folders::new(documents.files(), documents.store(), folders.clone(), open)
    }

    /// Makes this the document of a command without an argument.
    pub fn touch(&self, uri: &Url) {
        if !self.has_generated(uri) {
            self.state().documents.touch(uri);
        }
    }

    fn has_generated(&self, uri: &Url) -> bool {
        file_path(uri).is_some_and(|path| self.generated.holds(&path))
    }
}
