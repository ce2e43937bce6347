//! The files around a spec.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{LoadError, Loader, Source, Spec, Store};
use rustc_hash::{FxHashMap, FxHashSet};

/// Supplies the files that features beyond one spec look through.
pub trait Workspace: Loader {
    /// The text of every spec, open or on disk.
    fn specs(&self) -> Vec<Arc<Source>>;

    /// The specs that [`Self::specs`] leaves out, because they give no text.
    fn unreadable_specs(&self) -> &[UnreadableSpec] {
        &[]
    }

    /// The names in a folder. That of a folder ends in `/`.
    fn entries(&self, folder: &Path) -> Vec<String>;

    /// A store for the files as they are now. It may know earlier versions of them.
    fn store(&self) -> Store {
        Store::default()
    }
}

/// A file that is named like a spec, and gives no text.
#[derive(Debug)]
pub struct UnreadableSpec {
    /// Where it is.
    pub path: PathBuf,
    /// Why it gives none.
    pub cause: LoadError,
    /// What it holds, if only its encoding is at fault.
    pub bytes: Option<Vec<u8>>,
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

/// A workspace in which some files have the given texts.
pub(crate) struct Overlay<'a> {
    workspace: &'a dyn Workspace,
    sources: FxHashMap<FileKey, Arc<Source>>,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(workspace: &'a dyn Workspace, sources: &[Arc<Source>]) -> Overlay<'a> {
        // Of two copies of a file, the first counts.
        let keyed = sources.iter().rev().map(|it| (FileKey::of(it, workspace), Arc::clone(it)));
        Overlay { workspace, sources: keyed.collect() }
    }
}

impl Loader for Overlay<'_> {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        match self.sources.get(&FileKey::Path(self.identity(path))) {
            Some(source) if source.path() == Some(path) => Ok(Arc::clone(source)),
            // Through a link, its imports start from another folder.
            Some(source) => Ok(Source::new(path, source.text())),
            None => self.workspace.load(path),
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.workspace.identity(path)
    }
}

/// A NUL suggests UTF-16 with no byte-order mark, in which the keyword cannot be searched for.
pub(crate) fn may_import(text: &str) -> bool {
    text.contains("import") || text.contains('\0')
}

/// The file of `spec`, and then each other file that imports or is imported, once. All are as they
/// are now, though an import may have changed since `spec` was resolved.
pub(crate) fn linked_files(spec: &Spec, workspace: &dyn Workspace) -> Vec<Arc<Spec>> {
    let sources = [vec![Arc::clone(spec.source())], workspace.specs()].concat();
    let (store, loaded) = (workspace.store(), Overlay::new(workspace, &sources));
    let mut files = Vec::new();
    let mut seen = FxHashSet::default();
    for source in sources {
        let may_be_linked = files.is_empty() || may_import(source.text());
        if !may_be_linked || !seen.insert(FileKey::of(&source, workspace)) {
            continue;
        }
        let mut found = vec![store.resolve(source, &loaded)];
        while let Some(file) = found.pop() {
            let imported = file.imports().iter().filter_map(|import| import.spec.clone());
            found.extend(imported.filter(|it| seen.insert(FileKey::of(it.source(), workspace))));
            files.push(file);
        }
    }
    files
}
