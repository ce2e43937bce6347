//! Finding files in folders.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

/// What a walk leaves out.
#[derive(Clone, Copy)]
pub enum Skip {
    Hidden,
    /// Also what Git would ignore, in a repository or not.
    HiddenAndIgnored,
}

/// What a walk comes across.
pub enum WalkEntry {
    File(PathBuf),
    BrokenLink(PathBuf),
    /// It names the path and the cause.
    Unreadable(ignore::Error),
}

/// What is below `folder`, in order of name. Links are followed.
pub fn walk(
    folder: &Path,
    skip: Skip,
    max_depth: Option<usize>,
) -> impl Iterator<Item = WalkEntry> + use<> {
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(matches!(skip, Skip::HiddenAndIgnored)).hidden(true).require_git(false);
    walk.max_depth(max_depth).follow_links(true).sort_by_file_path(Path::cmp);
    walk.build().filter_map(|entry| match entry {
        Ok(entry) => entry.file_type()?.is_file().then(|| WalkEntry::File(entry.into_path())),
        Err(error) => match broken_link(&error) {
            // Emacs locks a file with a hidden link that leads nowhere.
            Some(link) => (!is_hidden(link)).then(|| WalkEntry::BrokenLink(link.to_owned())),
            // A pattern that Git would skip, or a link to a folder above, hides no file.
            None => error.is_io().then_some(WalkEntry::Unreadable(error)),
        },
    })
}

/// The names in `folder`, with a slash after those of folders.
pub fn entries(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        Some(if entry.path().is_dir() { name + "/" } else { name })
    });
    names.collect()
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

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
