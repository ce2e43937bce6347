//! The files that a command reads.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use nerode_analysis::{Disk, LoadError, Loader, Source, Spec, Store};
use same_file::Handle;

use super::Error;

/// What messages call standard input. As a path, it makes imports relative to the current folder.
pub const STANDARD_INPUT: &str = "<stdin>";

/// A command sees the files of one moment.
static STORE: LazyLock<Store> = LazyLock::new(Store::default);
static INPUTS: Inputs = Inputs(Mutex::new(Vec::new()));

/// The disk, with a record of the paths that were read.
struct Inputs(Mutex<Vec<PathBuf>>);

impl Inputs {
    fn record(&self, path: &Path) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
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
        let source = Source::read(STANDARD_INPUT, io::stdin().lock());
        return source.map_err(|cause| Error::unreadable(STANDARD_INPUT.as_ref(), cause));
    }
    let source = match INPUTS.load(path) {
        Err(LoadError::Special) => {
            File::open(path).map_err(LoadError::from).and_then(|pipe| Source::read(path, pipe))
        }
        loaded => loaded,
    };
    source.map_err(|cause| Error::unreadable(path, cause))
}

/// A spec that was named on the command line.
pub fn spec(path: &Path) -> Result<Arc<Spec>, Error> {
    if is_standard_stream(path) || !path.is_file() {
        return Ok(STORE.resolve(load(path)?, &INPUTS));
    }
    STORE.open(path, &INPUTS).map_err(|cause| Error::unreadable(path, cause))
}

/// Whether the command has read this file, by any name, as an import or as standard input.
pub fn was_read(file: &Path) -> bool {
    // Opening a pipe would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(file) = open(file) else { return false };
    let inputs = INPUTS.0.lock().unwrap_or_else(PoisonError::into_inner);
    let reopen =
        |path: &PathBuf| if is_standard_stream(path) { Handle::stdin().ok() } else { open(path) };
    inputs.iter().filter_map(reopen).any(|input| input == file)
}
