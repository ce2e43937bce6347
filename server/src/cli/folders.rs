//! From the folders that a person gives to the files in them. Links are followed.

use std::path::{Path, PathBuf};

use nerode_analysis::{Loader, is_spec};
use rustc_hash::FxHashSet;

use super::Error;
use super::files::is_standard_stream;
use super::output::note;
use crate::host::disk::{self, Disk};
use crate::host::folders::{Skip, WalkEntry, walk};

/// Each file once, with a folder replaced by the specs below it that Git would not ignore, in order
/// of name. No path at all means the current folder.
pub fn specs(paths: &[PathBuf]) -> Vec<Result<PathBuf, Error>> {
    let here = [PathBuf::from(".")];
    let paths = if paths.is_empty() { &here } else { paths };
    let below = |path: &PathBuf| expand(path, Skip::HiddenAndIgnored, is_spec, ".nerode files");
    let mut files: Vec<_> = paths.iter().flat_map(below).collect();
    // A link counts as another file, since its imports start from the link's folder.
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
    expand(path, Skip::Hidden, |_| true, "files").into_iter().collect()
}

/// A folder with nothing that is wanted is an error, so that nothing passes unseen.
fn expand(
    path: &Path,
    skip: Skip,
    is_wanted: fn(&Path) -> bool,
    wanted: &str,
) -> Vec<Result<PathBuf, Error>> {
    if is_standard_stream(path) || !disk::is_folder(path) {
        return vec![Ok(path.to_owned())];
    }
    let take = |path: &Path| is_wanted(path).then(|| Ok(without_dot(path).to_owned()));
    let found = walk(path, skip, None).filter_map(|found| match found {
        WalkEntry::File(path) => take(&path),
        WalkEntry::BrokenLink(link) => take(&link).or_else(|| {
            let link = without_dot(&link).display();
            note(&format!("Skipped {link}, a link that leads nowhere"));
            None
        }),
        WalkEntry::Unreadable(error) => Some(Err(Error::Trouble(format!("cannot read {error}")))),
    });
    let mut files: Vec<_> = found.collect();
    if files.is_empty() {
        files.push(Err(Error::Trouble(format!("found no {wanted} in {}", path.display()))));
    }
    files
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
