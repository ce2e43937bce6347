//! The specs in the editor's folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::WalkBuilder;
use nerode_analysis::{LoadError, Loader, Source, Store, is_spec};
use nerode_ide::{UnreadableSpec, Workspace};
use rustc_hash::FxHashSet;

use super::files::Files;
use super::server::Server;

/// The folders and open documents of one moment.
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

impl Server {
    /// Take it together with the snapshot of a request.
    pub fn folders(&self) -> Folders {
        let state = self.state();
        let open = state.documents.all().into_iter().map(|open| open.buffer.clone());
        // A version from source control, or a view that we made, is no part of the project.
        let own = open.filter(|buffer| {
            matches!(buffer.uri.scheme(), "file" | "untitled") && !self.generated.holds(&buffer.uri)
        });
        let open = own.map(|buffer| buffer.source).collect();
        let (files, store) = (state.documents.files(), Arc::clone(&self.store));
        Folders { files, store, roots: state.folders.clone(), open, closed: OnceLock::new() }
    }
}

impl Folders {
    fn closed(&self) -> &Closed {
        self.closed.get_or_init(|| {
            let mut closed = Closed::default();
            for path in self.paths().into_iter().filter(|it| self.files.buffer(it).is_none()) {
                match self.load(&path) {
                    Ok(source) => closed.sources.push(source),
                    // A folder or a pipe holds no names.
                    Err(_) if !path.is_file() => {}
                    Err(cause) => {
                        let is_malformed = matches!(cause, LoadError::Malformed { .. });
                        let bytes = is_malformed.then(|| fs::read(&path).ok()).flatten();
                        closed.unreadable.push(UnreadableSpec { path, cause, bytes });
                    }
                }
            }
            closed
        })
    }

    /// A file that is open outside all folders brings its neighbours, which may import it.
    fn paths(&self) -> Vec<PathBuf> {
        let homes = self.open.iter().filter_map(|source| source.path()?.parent());
        let outside = homes.filter(|home| !self.roots.iter().any(|root| home.starts_with(root)));
        let walks = self.roots.iter().map(|root| (root.as_path(), None));
        let walks = walks.chain(outside.map(|home| (home, Some(1))));
        let entries = walks.flat_map(|(folder, depth)| {
            let mut walk = WalkBuilder::new(folder);
            walk.require_git(false).follow_links(true).max_depth(depth).build().flatten()
        });
        let mut paths: Vec<PathBuf> =
            entries.map(|it| it.into_path()).filter(|it| is_spec(it)).collect();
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
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            Some(if entry.path().is_dir() { name + "/" } else { name })
        });
        names.collect()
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
