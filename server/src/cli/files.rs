//! The files that a command reads.

use std::collections::btree_map::{BTreeMap, Entry};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use nerode_analysis::{LoadError, Loader, Source, Spec, Store};
use parking_lot::Mutex;

use super::{Error, inputs};
use crate::host::disk::{self, Disk};

/// What messages call standard input. As a path, it makes imports relative to the current folder.
pub const STANDARD_INPUT: &str = "<stdin>";

/// A command reads and resolves each file once.
static STORE: LazyLock<Mutex<Arc<Store>>> = LazyLock::new(Mutex::default);
/// A job may run twice, but a stream can be read only once.
static STREAMS: Mutex<BTreeMap<PathBuf, Arc<Source>>> = Mutex::new(BTreeMap::new());

/// The disk, with a record of the paths that were asked for.
struct RecordingDisk;

impl Loader for RecordingDisk {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        inputs::record_path(path);
        Disk.load(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file that was named on the command line. Unlike an import, it may be a pipe.
pub fn load(path: &Path) -> Result<Arc<Source>, Error> {
    if is_standard_stream(path) {
        inputs::record_standard_input();
        let source =
            read_once(path, || Source::read(STANDARD_INPUT.as_ref(), io::stdin().lock(), 0));
        return source.map_err(|cause| Error::unreadable(STANDARD_INPUT.as_ref(), cause));
    }
    let source = match RecordingDisk.load(path) {
        Err(LoadError::Special) => read_once(path, || Source::read(path, disk::open(path)?, 0)),
        loaded => loaded,
    };
    source.map_err(|cause| Error::unreadable(path, cause))
}

fn read_once(
    stream: &Path,
    read: impl FnOnce() -> Result<Arc<Source>, LoadError>,
) -> Result<Arc<Source>, LoadError> {
    Ok(Arc::clone(match STREAMS.lock().entry(stream.to_owned()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(read()?),
    }))
}

/// A spec that was named on the command line.
pub fn spec(path: &Path) -> Result<Arc<Spec>, Error> {
    let store = Arc::clone(&STORE.lock());
    let spec = if is_standard_stream(path) || !disk::is_file(path) {
        load(path).map(|source| store.resolve(source, &RecordingDisk))
    } else {
        store.open(path, &RecordingDisk).map_err(|cause| Error::unreadable(path, cause))
    };
    inputs::record_spec(path, spec.as_deref().ok());
    spec
}

/// Has each spec resolved anew when it is next asked for.
pub fn forget_specs() {
    *STORE.lock() = Arc::default();
}
