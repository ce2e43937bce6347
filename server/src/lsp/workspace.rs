//! The specs in the editor's folders.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use nerode_analysis::{LoadError, Loader, Source, Store, is_spec};
use nerode_ide::{UnreadableSpec, Workspace};
use rustc_hash::FxHashSet;

use super::files::Files;
use crate::host::disk;
use crate::host::folders::{self, Skip, WalkEntry};

/// The folders and open documents, as they were when a request came.
pub struct Folders {
    pub files: Files,
    store: Arc<Store>,
    roots: Vec<PathBuf>,
    open: Vec<Arc<Source>>,
    closed: OnceLock<Closed>,
}

/// The specs on disk that are not open.
#[derive(Default)]
struct Closed {
    sources: Vec<Arc<Source>>,
    unreadable: Vec<UnreadableSpec>,
}

impl Folders {
    pub fn new(
        files: Files,
        store: Arc<Store>,
        roots: Vec<PathBuf>,
        open: Vec<Arc<Source>>,
    ) -> Folders {
        Folders { files, store, roots, open, closed: OnceLock::new() }
    }

    fn closed(&self) -> &Closed {
        self.closed.get_or_init(|| {
            let mut closed = Closed::default();
            for path in self.paths().into_iter().filter(|it| self.files.buffer(it).is_none()) {
                match self.load(&path) {
                    Ok(source) => closed.sources.push(source),
                    // It was deleted since the walk.
                    Err(_) if !disk::is_file(&path) => {}
                    Err(cause) => {
                        let is_malformed = matches!(cause, LoadError::Malformed { .. });
                        let bytes = is_malformed.then(|| disk::bytes(&path).ok()).flatten();
                        closed.unreadable.push(UnreadableSpec { path, cause, bytes });
                    }
                }
            }
            closed
        })
    }

    /// A file that is open outside all folders brings its neighbours, which may import it.
    fn paths(&self) -> Vec<PathBuf> {
        let parents = self.open.iter().filter_map(|source| source.path()?.parent());
        let outside =
            parents.filter(|parent| !self.roots.iter().any(|root| parent.starts_with(root)));
        let walks = self.roots.iter().map(|root| (root.as_path(), None));
        let walks = walks.chain(outside.map(|parent| (parent, Some(1))));
        let found =
            walks.flat_map(|(folder, depth)| folders::walk(folder, Skip::HiddenAndIgnored, depth));
        let specs = found.filter_map(|found| match found {
            WalkEntry::File(path) if is_spec(&path) => Some(path),
            _ => None,
        });
        let mut paths: Vec<PathBuf> = specs.collect();
        paths.sort();
        let mut seen = FxHashSet::default();
        paths.retain(|path| seen.insert(self.identity(path)));
        paths
    }
}

impl Workspace for Folders {
    fn specs(&self) -> Vec<Arc<Source>> {
        [&self.open[..], &self.closed().sources].concat()
    }

    fn unreadable_specs(&self) -> &[UnreadableSpec] {
        &self.closed().unreadable
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        folders::entries(folder)
    }

    fn store(&self) -> Store {
        self.store.later()
    }
}

impl Loader for Folders {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        self.files.load(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }
}
