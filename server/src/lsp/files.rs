//! The files that a spec can import: open buffers first, and then the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{LoadError, Loader, Source};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::Url;

use super::uri::file_uri;
use crate::host::disk::{Disk, Stamp};

/// The text of a document in the editor.
#[derive(Clone)]
pub struct Buffer {
    /// As the client spells it.
    pub uri: Url,
    pub version: i32,
    pub source: Arc<Source>,
}

/// The buffers as they were at one time, by [`Loader::identity`], and a record of what was loaded.
pub struct Files {
    buffers: Arc<FxHashMap<PathBuf, Buffer>>,
    /// By identity. A buffer has no stamp.
    loaded: Mutex<FxHashMap<PathBuf, Option<Stamp>>>,
    /// Cached, since each costs a system call for every folder of its path.
    identities: Mutex<FxHashMap<PathBuf, PathBuf>>,
}

impl Files {
    pub fn new(buffers: &Arc<FxHashMap<PathBuf, Buffer>>) -> Files {
        Files {
            buffers: Arc::clone(buffers),
            loaded: Mutex::default(),
            identities: Mutex::default(),
        }
    }

    pub fn buffer(&self, path: &Path) -> Option<&Buffer> {
        self.buffers.get(&self.identity(path))
    }

    /// As the client spells it, if it has the file open.
    pub fn uri_of(&self, source: &Source) -> Option<Url> {
        let Some(path) = source.path() else { return Url::parse(source.name()).ok() };
        self.buffer(path).map(|open| open.uri.clone()).or_else(|| file_uri(path))
    }

    /// Whether the file with this identity was asked for, found or not.
    pub fn has_loaded(&self, identity: &Path) -> bool {
        self.loaded.lock().contains_key(identity)
    }

    /// The identities of the files that have changed on disk since they were asked for.
    pub fn changed_on_disk(&self) -> Vec<PathBuf> {
        let loaded = self.loaded.lock();
        let stamped = loaded.iter().filter_map(|(path, stamp)| Some((path, stamp.as_ref()?)));
        let changed = stamped.filter(|&(path, stamp)| *stamp != Stamp::of(path));
        changed.map(|(path, _)| path.clone()).collect()
    }
}

impl Loader for Files {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        let identity = self.identity(path);
        let buffer = self.buffers.get(&identity);
        let stamp = buffer.is_none().then(|| Stamp::of(&identity));
        self.loaded.lock().entry(identity).or_insert(stamp);
        buffer.map_or_else(|| Disk.load(path), |buffer| Ok(Arc::clone(&buffer.source)))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.identities.lock().entry(path.to_owned()).or_insert_with(|| Disk.identity(path)).clone()
    }
}
