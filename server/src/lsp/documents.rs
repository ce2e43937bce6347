//! The open documents, and which of them a change makes stale.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::Loader;
use rustc_hash::FxHashMap;
use tokio::sync::watch;
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::files::{Buffer, Files};
use super::server::{Server, State, off_thread};
use super::snapshot::{Context, Snapshot};
use super::uri::UriKey;
use super::{check, edits};
use crate::host::disk::Disk;

#[derive(Default)]
pub struct Documents {
    open: FxHashMap<UriKey, Document>,
    /// Those that are files, by identity.
    buffers: Arc<FxHashMap<PathBuf, Buffer>>,
    last_touched: Option<Url>,
}

struct Document {
    identity: Option<PathBuf>,
    /// The task that checks the document listens, and ends when this is dropped.
    latest: watch::Sender<Arc<Snapshot>>,
}

impl Document {
    fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.latest.borrow())
    }
}

impl Documents {
    pub fn get(&self, uri: &Url) -> Option<Arc<Snapshot>> {
        self.open.get(&UriKey::new(uri)).map(Document::snapshot)
    }

    pub fn all(&self) -> Vec<Arc<Snapshot>> {
        self.open.values().map(Document::snapshot).collect()
    }

    /// The document that was last opened, edited or asked for actions, or else any.
    pub fn last_touched(&self) -> Option<Arc<Snapshot>> {
        self.last_touched.as_ref().and_then(|uri| self.get(uri)).or_else(|| self.all().pop())
    }

    /// Stops all checking.
    pub fn close_all(&mut self) {
        self.open.drain().for_each(|(_, document)| document.snapshot().retire());
    }

    pub fn files(&self) -> Files {
        Files::new(&self.buffers)
    }
}

impl Server {
    pub fn open(&self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let source = edits::source_at(&uri, text);
        self.store(Buffer { uri, version, source });
    }

    pub fn change(&self, params: DidChangeTextDocumentParams) {
        let Ok(old) = self.snapshot(&params.text_document.uri) else { return };
        let Buffer { uri, source, .. } = old.buffer.clone();
        let source =
            edits::changed(&uri, source, params.content_changes, old.context.abilities.unit());
        self.store(Buffer { uri, version: params.text_document.version, source });
    }

    fn store(&self, buffer: Buffer) {
        self.touch(&buffer.uri);
        let state = &mut *self.state();
        let key = UriKey::new(&buffer.uri);
        let identity = match state.documents.open.get(&key) {
            Some(document) => document.identity.clone(),
            None => buffer.source.path().map(|path| Disk.identity(path)),
        };
        if let Some(identity) = &identity {
            Arc::make_mut(&mut state.documents.buffers).insert(identity.clone(), buffer.clone());
            self.renew_importers(state, identity);
        }
        let context = self.context(state);
        if let Some(document) = state.documents.open.get(&key) {
            document.latest.send_replace(Arc::new(document.snapshot().successor(buffer, context)));
        } else {
            let (latest, versions) = watch::channel(Arc::new(Snapshot::new(buffer, context)));
            state.documents.open.insert(key, Document { identity, latest });
            tokio::spawn(check::follow(self.clone(), versions));
        }
    }

    pub fn close(&self, uri: &Url) {
        let state = &mut *self.state();
        let Some(document) = state.documents.open.remove(&UriKey::new(uri)) else { return };
        document.snapshot().retire();
        state.publisher.withdraw(&document.snapshot().buffer.uri);
        if let Some(identity) = &document.identity {
            Arc::make_mut(&mut state.documents.buffers).remove(identity);
            self.renew_importers(state, identity);
        }
    }

    /// Makes this the document of a command without an argument.
    pub fn touch(&self, uri: &Url) {
        if !self.generated.holds(uri) {
            self.state().documents.last_touched = Some(uri.clone());
        }
    }

    /// Checks again what imports the file with this identity, unless it is open.
    pub fn changed_on_disk(&self, identity: &Path) {
        let state = self.state();
        if !state.documents.buffers.contains_key(identity) {
            self.renew_importers(&state, identity);
        }
    }

    /// Finds the changes of imported files that the client has not reported.
    pub async fn look_at_disk(&self) {
        let snapshots = self.state().documents.all();
        let changed = off_thread(move || -> Vec<PathBuf> {
            snapshots.iter().flat_map(|open| open.context.files.changed_on_disk()).collect()
        });
        for identity in changed.await.unwrap_or_default() {
            self.changed_on_disk(&identity);
        }
    }

    pub fn update_settings(&self, settings: &serde_json::Value) {
        let state = &mut *self.state();
        let (learning, views) =
            (state.config.learning(), (state.config.hints(), state.config.lenses()));
        state.config.update(settings);
        if learning != state.config.learning() {
            state.documents.open.values().for_each(|document| self.renew(state, document));
        } else if views != (state.config.hints(), state.config.lenses()) {
            self.refresh_views();
        }
    }

    fn renew_importers(&self, state: &State, identity: &Path) {
        for document in state.documents.open.values() {
            let is_other = document.identity.as_deref() != Some(identity);
            if is_other && document.snapshot().may_import(identity) {
                self.renew(state, document);
            }
        }
    }

    /// Analyses the same text again, since something around it has changed.
    fn renew(&self, state: &State, document: &Document) {
        let old = document.snapshot();
        let mut new = old.successor(old.buffer.clone(), self.context(state));
        new.import_revision += 1;
        document.latest.send_replace(Arc::new(new));
    }

    fn context(&self, state: &State) -> Context {
        Context {
            files: state.documents.files(),
            store: Arc::clone(&self.store),
            cache: Arc::clone(&self.cache),
            settings: state.config.learning(),
            abilities: Arc::clone(self.abilities()),
        }
    }
}
