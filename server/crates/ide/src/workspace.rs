//! The files around a spec.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{Loader, Source, Spec};
use rustc_hash::FxHashSet;

/// Supplies the files that features beyond one spec look through.
pub trait Workspace: Loader {
    /// The text of every spec, open or on disk.
    fn specs(&self) -> Vec<Arc<Source>>;

    /// The names in a folder. That of a folder ends in `/`.
    fn entries(&self, folder: &Path) -> Vec<String>;
}

/// The same for all copies of one file, and different for any two texts that are no files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKey {
    Path(PathBuf),
    Unsaved(String),
}

impl FileKey {
    pub(crate) fn of(source: &Source, workspace: &dyn Workspace) -> FileKey {
        match source.path() {
            Some(path) => FileKey::Path(workspace.identity(path)),
            None => FileKey::Unsaved(source.name().to_owned()),
        }
    }
}

/// `spec`, and then each other file that imports or is imported, once.
pub(crate) fn linked_files(spec: &Arc<Spec>, workspace: &dyn Workspace) -> Vec<Arc<Spec>> {
    let mut files = Vec::new();
    let mut seen = FxHashSet::default();
    let importers = workspace.specs().into_iter().filter(|source| source.text().contains("import"));
    for source in [Arc::clone(spec.source())].into_iter().chain(importers) {
        if !seen.insert(FileKey::of(&source, workspace)) {
            continue;
        }
        let first = if files.is_empty() { Arc::clone(spec) } else { Spec::new(source, workspace) };
        let mut found = vec![first];
        while let Some(file) = found.pop() {
            let imported = file.imports().iter().filter_map(|import| import.spec.clone());
            found.extend(imported.filter(|it| seen.insert(FileKey::of(it.source(), workspace))));
            files.push(file);
        }
    }
    files
}
