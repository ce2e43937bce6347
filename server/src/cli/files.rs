//! The files that a command reads.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use nerode_analysis::{Disk, LoadError, Loader, Source, Spec, Store};
use same_file::Handle;

use super::Error;

/// What messages call standard input. As a path, it makes imports relative to the current folder.
pub const STANDARD_INPUT: &str = "<stdin>";

/// A command sees the files of one moment.
static STORE: LazyLock<Mutex<Arc<Store>>> = LazyLock::new(Mutex::default);
/// A job may run twice, but a stream can be read only once.
static STREAMS: Mutex<BTreeMap<PathBuf, Arc<Source>>> = Mutex::new(BTreeMap::new());
static INPUTS: Inputs = Inputs(Mutex::new(Vec::new()));

/// The disk, with a record of the paths that were read.
struct Inputs(Mutex<Vec<PathBuf>>);

impl Inputs {
    fn record(&self, path: &Path) {
        lock(&self.0).push(path.to_owned());
    }
}

impl Loader for Inputs {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        self.record(path);
        Disk.load(path)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file that was named on the command line. Unlike an import, it may be a pipe.
pub fn load(path: &Path) -> Result<Arc<Source>, Error> {
    if is_standard_stream(path) {
        INPUTS.record(path);
        let source = read_once(path, || Source::read(STANDARD_INPUT, io::stdin().lock()));
        return source.map_err(|cause| Error::unreadable(STANDARD_INPUT.as_ref(), cause));
    }
    let source = match INPUTS.load(path) {
        Err(LoadError::Special) => read_once(path, || Source::read(path, File::open(path)?)),
        loaded => loaded,
    };
    source.map_err(|cause| Error::unreadable(path, cause))
}

fn read_once(
    stream: &Path,
    read: impl FnOnce() -> Result<Arc<Source>, LoadError>,
) -> Result<Arc<Source>, LoadError> {
    Ok(Arc::clone(match lock(&STREAMS).entry(stream.to_owned()) {
        Entry::Occupied(known) => known.into_mut(),
        Entry::Vacant(new) => new.insert(read()?),
    }))
}

/// A spec that was named on the command line.
pub fn spec(path: &Path) -> Result<Arc<Spec>, Error> {
    let store = Arc::clone(&lock(&STORE));
    if is_standard_stream(path) || !path.is_file() {
        return Ok(store.resolve(load(path)?, &INPUTS));
    }
    store.open(path, &INPUTS).map_err(|cause| Error::unreadable(path, cause))
}

/// Has each spec resolved anew when it is next asked for.
pub fn forget_specs() {
    *lock(&STORE) = Arc::default();
}

/// Whether the command has read this file, by any name, as an import or as standard input.
pub fn was_read(file: &Path) -> bool {
    // Opening a pipe would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(file) = open(file) else { return false };
    let inputs = lock(&INPUTS.0);
    let reopen =
        |path: &PathBuf| if is_standard_stream(path) { Handle::stdin().ok() } else { open(path) };
    inputs.iter().filter_map(reopen).any(|input| input == file)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
