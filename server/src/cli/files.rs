//! The files that a command reads.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use nerode_analysis::{LoadError, Loader, Source, Spec, Store, is_spec};
use nerode_formats::Reader;
use same_file::Handle;

use super::Error;
use crate::host::disk::Disk;

/// What messages call standard input. As a path, it makes imports relative to the current folder.
pub const STANDARD_INPUT: &str = "<stdin>";

/// A command sees the files of one moment.
static STORE: LazyLock<Mutex<Arc<Store>>> = LazyLock::new(Mutex::default);
/// A job may run twice, but a stream can be read only once.
static STREAMS: Mutex<BTreeMap<PathBuf, Arc<Source>>> = Mutex::new(BTreeMap::new());
static INPUTS: Inputs = Inputs(Mutex::new(Vec::new()));
/// For each spec, whether it may import files that were never asked for.
static IS_OPAQUE: Mutex<BTreeMap<PathBuf, bool>> = Mutex::new(BTreeMap::new());

/// The disk, with a record of the paths that were asked for.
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
        INPUTS.record(path);
        let source =
            read_once(path, || Source::read(STANDARD_INPUT.as_ref(), io::stdin().lock(), 0));
        return source.map_err(|cause| Error::unreadable(STANDARD_INPUT.as_ref(), cause));
    }
    let source = match INPUTS.load(path) {
        Err(LoadError::Special) => read_once(path, || Source::read(path, File::open(path)?, 0)),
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
    let spec = if is_standard_stream(path) || !path.is_file() {
        load(path).map(|source| store.resolve(source, &INPUTS))
    } else {
        store.open(path, &INPUTS).map_err(|cause| Error::unreadable(path, cause))
    };
    survey(path, spec.as_deref().ok());
    spec
}

/// Notes which specs, of this one and those behind it, may import more than is known.
fn survey(path: &Path, spec: Option<&Spec>) {
    let mut waiting = vec![(path, spec)];
    while let Some((path, spec)) = waiting.pop() {
        if let Entry::Vacant(new) = lock(&IS_OPAQUE).entry(path.to_owned()) {
            let is_unread = || Reader::for_path(path).is_none() && path.is_file();
            new.insert(spec.map_or_else(is_unread, Spec::may_hide_imports));
            let imports = spec.into_iter().flat_map(Spec::imports);
            waiting.extend(imports.map(|import| (&*import.path, import.spec.as_deref())));
        }
    }
}

/// Has each spec resolved anew when it is next asked for.
pub fn forget_specs() {
    *lock(&STORE) = Arc::default();
}

/// Fails if writing this file could lose an input, or would change what an import means.
pub fn spare_inputs(file: &Path) -> Result<(), Error> {
    if is_input(file) {
        return Err(Error::unwritable(file, "it is also the input, or an import names it"));
    }
    let opaque = lock(&IS_OPAQUE).iter().find_map(|(path, is)| is.then(|| path.clone()));
    let Some(opaque) = opaque.filter(|_| is_importable(file)) else { return Ok(()) };
    let cause = format!(
        "it may be an input, since not all imports of {} can be read; \
         mend what `nerode check` shows there, or write to a new file",
        opaque.display()
    );
    Err(Error::unwritable(file, cause))
}

/// Whether a file exists, and is an automaton or a spec by its name or by its text.
fn is_importable(file: &Path) -> bool {
    let has_statement = |source: Arc<Source>| {
        nerode_syntax::parse(source.text()).statements().iter().any(|it| !it.broken)
    };
    file.is_file()
        && (is_spec(file)
            || Reader::for_path(file).is_some()
            || Disk.load(file).is_ok_and(has_statement))
}

/// Whether the command has asked for this file, by any name, as an import or as standard input.
fn is_input(file: &Path) -> bool {
    let inputs = lock(&INPUTS.0);
    if !file.exists() {
        let place = |path: &Path| Disk.identity(&Path::new(".").join(path));
        let mut namesakes = inputs.iter().filter(|input| input.file_name() == file.file_name());
        return namesakes.any(|input| place(input) == place(file));
    }
    // Opening a pipe would wait for a writer.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(file) = open(file) else { return false };
    let reopen =
        |path: &PathBuf| if is_standard_stream(path) { Handle::stdin().ok() } else { open(path) };
    inputs.iter().filter_map(reopen).any(|input| input == file)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
