//! The open documents, and which of them a change makes stale.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{Cache, Loader, Settings, Store};
use rustc_hash::FxHashMap;
use tokio::sync::watch;
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Url};

use super::editor::Editor;
use super::files::{Buffer, Files};
use super::snapshot::{Context, Snapshot};
use super::uri::UriKey;
use super::{check, edits};
use crate::host::disk::Disk;
use crate::host::tasks;

pub struct Documents {
    editor: Arc<Editor>,
    /// Each analysis takes a [`Store::later`] of this, so all share the files that have not changed.
    store: Arc<Store>,
    cache: Arc<Cache>,
    settings: Settings,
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
    pub fn new(editor: Arc<Editor>) -> Documents {
        let (store, cache, settings, open, buffers) = Default::default();
        Documents { editor, store, cache, settings, open, buffers, last_touched: None }
    }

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

    pub fn touch(&mut self, uri: &Url) {
        self.last_touched = Some(uri.clone());
    }

    /// Stops all checking.
    pub fn close_all(&mut self) {
        self.open.drain().for_each(|(_, document)| document.snapshot().retire());
    }

    pub fn files(&self) -> Files {
        Files::new(&self.buffers)
    }

    pub fn store(&self) -> Arc<Store> {
        Arc::clone(&self.store)
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        let source = edits::source_at(&uri, text);
        self.put(Buffer { uri, version, source });
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(old) = self.get(&params.text_document.uri) else { return };
        let Buffer { uri, source, .. } = old.buffer.clone();
        let source =
            edits::changed(&uri, source, params.content_changes, old.context.abilities.unit());
        self.put(Buffer { uri, version: params.text_document.version, source });
    }

    fn put(&mut self, buffer: Buffer) {
        let key = UriKey::new(&buffer.uri);
        let identity = match self.open.get(&key) {
            Some(document) => document.identity.clone(),
            None => buffer.source.path().map(|path| Disk.identity(path)),
        };
        if let Some(identity) = &identity {
            Arc::make_mut(&mut self.buffers).insert(identity.clone(), buffer.clone());
            self.renew_importers(identity);
        }
        let context = self.context();
        if let Some(document) = self.open.get(&key) {
            document.latest.send_replace(Arc::new(document.snapshot().successor(buffer, context)));
        } else {
            let (latest, versions) = watch::channel(Arc::new(Snapshot::new(buffer, context)));
            self.open.insert(key, Document { identity, latest });
            tasks::spawn(check::follow(Arc::clone(&self.editor), versions));
        }
    }

    pub fn close(&mut self, uri: &Url) {
        let Some(document) = self.open.remove(&UriKey::new(uri)) else { return };
        document.snapshot().retire();
        self.editor.publisher().withdraw(&document.snapshot().buffer.uri);
        if let Some(identity) = &document.identity {
            Arc::make_mut(&mut self.buffers).remove(identity);
            self.renew_importers(identity);
        }
    }

    /// Checks again what imports the file with this identity, unless it is open.
    pub fn changed_on_disk(&self, identity: &Path) {
        if !self.buffers.contains_key(identity) {
            self.renew_importers(identity);
        }
    }

    /// Checks all documents again if the settings are new, and says whether they are.
    pub fn set_settings(&mut self, settings: Settings) -> bool {
        let are_new = std::mem::replace(&mut self.settings, settings) != settings;
        if are_new {
            self.open.values().for_each(|document| self.renew(document));
        }
        are_new
    }

    fn renew_importers(&self, identity: &Path) {
        for document in self.open.values() {
            let is_other = document.identity.as_deref() != Some(identity);
            if is_other && document.snapshot().may_import(identity) {
                self.renew(document);
            }
        }
    }

    /// Analyses the same text again, since something around it has changed.
    fn renew(&self, document: &Document) {
        let old = document.snapshot();
        let mut new = old.successor(old.buffer.clone(), self.context());
        new.import_revision += 1;
        document.latest.send_replace(Arc::new(new));
    }

    fn context(&self) -> Context {
        Context {
            files: self.files(),
            store: self.store(),
            cache: Arc::clone(&self.cache),
            settings: self.settings,
            abilities: Arc::clone(self.editor.abilities()),
        }
    }
}
