//! From the paths that a person gives to texts.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use ignore::WalkBuilder;
use nerode_analysis::{Disk, LoadError, Loader, Source, Spec, Store};
use rustc_hash::FxHashSet;

use super::Error;

/// What messages call standard input. As a path, it makes imports relative to the current folder.
pub const STANDARD_INPUT: &str = "<stdin>";

/// A command sees the files of one moment.
static STORE: LazyLock<Store> = LazyLock::new(Store::default);

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file that was named on the command line. Unlike an import, it may be a pipe.
pub fn load(path: &Path) -> Result<Arc<Source>, Error> {
    if is_standard_stream(path) {
        let source = Source::read(STANDARD_INPUT, io::stdin().lock());
        return source.map_err(|cause| Error::unreadable(STANDARD_INPUT.as_ref(), cause));
    }
    let source = match Disk.load(path) {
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
        return Ok(STORE.resolve(load(path)?, &Disk));
    }
    STORE.open(path, &Disk).map_err(|cause| Error::unreadable(path, cause))
}

/// Each path once, with a folder replaced by the wanted files below it that Git would not ignore,
/// in order of name. No path at all means the current folder.
pub fn expand(paths: &[PathBuf], is_wanted: fn(&Path) -> bool) -> Vec<Result<PathBuf, Error>> {
    let here = [PathBuf::from(".")];
    let mut files = Vec::new();
    for path in if paths.is_empty() { &here } else { paths } {
        if is_standard_stream(path) || !path.is_dir() {
            files.push(Ok(path.clone()));
        } else {
            files.extend(walk(WalkBuilder::new(path).require_git(false), is_wanted));
        }
    }
    let mut seen = FxHashSet::default();
    files.retain(|file| {
        file.as_ref().map_or(true, |path| seen.insert(without_dot(path).to_owned()))
    });
    files
}

/// A file, or the wanted files below a folder, whatever Git thinks of them.
pub fn all_below(path: &Path, is_wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, Error> {
    if is_standard_stream(path) || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    walk(WalkBuilder::new(path).standard_filters(false).hidden(true), is_wanted).collect()
}

fn walk(
    folder: &mut WalkBuilder,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = Result<PathBuf, Error>> + use<> {
    let entries = folder.sort_by_file_path(Path::cmp).build();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let path = without_dot(entry.path());
            (is_wanted(path) && path.is_file()).then(|| Ok(path.to_owned()))
        }
        // A pattern that Git would skip is no reason to fail.
        Err(error) if !error.is_io() => None,
        Err(error) => Some(Err(Error::Trouble(format!("cannot read {error}")))),
    })
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
