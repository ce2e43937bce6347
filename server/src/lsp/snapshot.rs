//! One version of a document, with all that is needed to analyse it on any thread.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use nerode_analysis::{Analysis, Cache, Diagnostic, Settings, Source, Spec, Store};
use nerode_automata::Monitor;
use parking_lot::Mutex;
use tokio::sync::watch;

use super::abilities::Abilities;
use super::files::{Buffer, Files};

pub struct Snapshot {
    pub buffer: Buffer,
    pub context: Context,
    /// Counts the changes of imported files since the document was opened.
    pub import_revision: u64,
    /// Cancelled when there is a newer snapshot, or the document is closed.
    pub superseded: Monitor,
    /// An earlier version, held so that the store can reuse its parts.
    previous: Mutex<Option<Arc<Spec>>>,
    analysis: OnceLock<Analysis>,
    /// `None` until the first results are in.
    diagnostics: watch::Sender<Option<Arc<[Diagnostic]>>>,
}

/// What an analysis depends on besides its text.
pub struct Context {
    pub files: Files,
    pub store: Arc<Store>,
    pub cache: Arc<Cache>,
    pub settings: Settings,
    pub abilities: Arc<Abilities>,
}

impl Snapshot {
    pub fn new(buffer: Buffer, context: Context) -> Snapshot {
        Snapshot {
            buffer,
            context,
            import_revision: 0,
            superseded: Monitor::default(),
            previous: Mutex::default(),
            analysis: OnceLock::new(),
            diagnostics: watch::Sender::default(),
        }
    }

    /// Retires this snapshot, and makes the one that takes its place.
    pub fn successor(&self, buffer: Buffer, context: Context) -> Snapshot {
        self.retire();
        let earlier = self.previous.lock().clone();
        let previous = self.analysis.get().map(|analysis| Arc::clone(analysis.spec())).or(earlier);
        Snapshot {
            import_revision: self.import_revision,
            previous: Mutex::new(previous),
            ..Snapshot::new(buffer, context)
        }
    }

    /// Stops the checking of this version, and lets the requests that wait for it go on.
    pub fn retire(&self) {
        self.superseded.cancel();
        self.diagnostics.send_modify(|known| _ = known.get_or_insert_default());
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.buffer.source
    }

    /// Parses and resolves the text on first use, so it is not for the thread that reads messages.
    pub fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| {
            let Context { files, store, cache, settings, .. } = &self.context;
            let spec = store.later().resolve(Arc::clone(self.source()), files);
            *self.previous.lock() = None;
            Analysis::new(spec, cache, *settings)
        })
    }

    pub fn spec(&self) -> &Arc<Spec> {
        self.analysis().spec()
    }

    /// Whether it imports the file with this identity, or may yet turn out to.
    pub fn may_import(&self, identity: &Path) -> bool {
        self.analysis.get().is_none() || self.context.files.has_loaded(identity)
    }

    /// Records the diagnostics that are known by now, and says whether they are the first.
    pub fn set_diagnostics(&self, diagnostics: Arc<[Diagnostic]>) -> bool {
        self.diagnostics.send_replace(Some(diagnostics)).is_none()
    }

    /// Waits until all that is quick to learn is learned, and gives the diagnostics so far.
    pub async fn checked(&self) -> Arc<[Diagnostic]> {
        let mut diagnostics = self.diagnostics.subscribe();
        let known = diagnostics.wait_for(Option::is_some).await;
        known.ok().and_then(|known| known.clone()).unwrap_or_default()
    }
}
