//! From the folders that a person gives to the files in them. Links are followed.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use nerode_analysis::{Loader, is_spec};
use rustc_hash::FxHashSet;

use super::Error;
use super::files::is_standard_stream;
use super::output::note;
use crate::host::disk::Disk;

/// Each file once, with a folder replaced by the specs below it that Git would not ignore, in order
/// of name. No path at all means the current folder.
pub fn specs(paths: &[PathBuf]) -> Vec<Result<PathBuf, Error>> {
    let here = [PathBuf::from(".")];
    let paths = if paths.is_empty() { &here } else { paths };
    let below = |path: &PathBuf| {
        expand(path, WalkBuilder::new(path).require_git(false), is_spec, ".nerode files")
    };
    let mut files: Vec<_> = paths.iter().flat_map(below).collect();
    // A link to a file is one of its own, since it imports from where it stands.
    let place = |file: &Path| {
        let folder = Path::new(".").join(file.parent().unwrap_or(file));
        (Disk.identity(&folder), file.file_name().map(ToOwned::to_owned))
    };
    let mut seen = FxHashSet::default();
    files.retain(|file| file.as_ref().map_or(true, |path| seen.insert(place(path))));
    files
}

/// A file, or all files below a folder that are not hidden, whatever Git thinks of them.
pub fn all_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut walk = WalkBuilder::new(path);
    expand(path, walk.standard_filters(false).hidden(true), |_| true, "files").into_iter().collect()
}

/// A folder with nothing that is wanted is an error, so that nothing passes unseen.
fn expand(
    path: &Path,
    walk: &mut WalkBuilder,
    is_wanted: fn(&Path) -> bool,
    wanted: &str,
) -> Vec<Result<PathBuf, Error>> {
    if is_standard_stream(path) || !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let take = |path: &Path| is_wanted(path).then(|| Ok(without_dot(path).to_owned()));
    let entries = walk.follow_links(true).sort_by_file_path(Path::cmp).build();
    let found = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().filter(|kind| kind.is_file()).and(take(entry.path())),
        Err(error) => match broken_link(&error) {
            Some(link) if is_hidden(link) => None,
            Some(link) => take(link).or_else(|| {
                note(&format!(
                    "Skipped {}, a link that leads nowhere",
                    without_dot(link).display()
                ));
                None
            }),
            // A pattern that Git would skip, or a link to a folder above, hides no file.
            None if !error.is_io() => None,
            None => Some(Err(Error::Trouble(format!("cannot read {error}")))),
        },
    });
    let mut files: Vec<_> = found.collect();
    if files.is_empty() {
        files.push(Err(Error::Trouble(format!("found no {wanted} in {}", path.display()))));
    }
    files
}

fn broken_link(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithDepth { err, .. } => broken_link(err),
        ignore::Error::WithPath { path, .. } => {
            (path.is_symlink() && !path.exists()).then_some(path)
        }
        _ => None,
    }
}

/// As is the link by which Emacs locks a file.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
