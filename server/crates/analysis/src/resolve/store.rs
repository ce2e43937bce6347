//! Resolved files, so that each is read and resolved once however many others import it.

use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Weak};

use nerode_formats::ReadOptions;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{Loader, Spec};

/// How many bytes of text are kept though nothing has imported them yet. A spec takes some twenty
/// times the memory of its text. A file past this is read a second time if it is imported later.
const SPARE_TEXT: usize = 4 << 20;

/// The resolved files of one command or request, during which no file changes. Any thread may ask.
#[derive(Debug, Default)]
pub struct Store {
    current: Mutex<Current>,
    /// The last version of each file in any request, for as long as something else holds it.
    versions: Arc<Mutex<FxHashMap<Key, Weak<Spec>>>>,
}

#[derive(Debug, Default)]
struct Current {
    specs: FxHashMap<Key, Arc<Spec>>,
    folder_identities: FxHashMap<PathBuf, PathBuf>,
    spare_text: usize,
}

/// A file, and how it is read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The identity of its folder, and its name. A link to a file is a file of its own, since its
    /// place decides what it imports, and its name how it is read.
    pub(super) identity: PathBuf,
    pub(super) options: ReadOptions,
}

impl Store {
    /// A store for a later request. It reads each file again, but resolves only what has changed.
    pub fn later(&self) -> Store {
        Store { current: Mutex::default(), versions: Arc::clone(&self.versions) }
    }

    pub(crate) fn key(&self, path: &Path, options: &ReadOptions, loader: &dyn Loader) -> Key {
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let known = self.current.lock().folder_identities.get(folder).cloned();
        let mut identity = known.unwrap_or_else(|| {
            let identity = loader.identity(folder);
            self.current.lock().folder_identities.insert(folder.to_owned(), identity.clone());
            identity
        });
        identity.extend(path.components().next_back());
        Key { identity, options: options.clone() }
    }

    /// `path` without `.` and `folder/..`, so that a file has one name whoever imports it. If the
    /// folder is a link, `..` leads somewhere else, and stays.
    pub(crate) fn plain_path(&self, path: &Path, loader: &dyn Loader) -> PathBuf {
        let written: PathBuf = path.components().filter(|it| *it != Component::CurDir).collect();
        let mut plain = PathBuf::new();
        for part in written.components() {
            if part == Component::ParentDir && plain.file_name().is_some() {
                plain.pop();
            } else {
                plain.push(part);
            }
        }
        let key = |path| self.key(path, &ReadOptions::default(), loader);
        if plain == written || key(&plain) == key(&written) { plain } else { written }
    }

    pub(crate) fn current(&self, key: &Key) -> Option<Arc<Spec>> {
        self.current.lock().specs.get(key).cloned()
    }

    /// Keeps an imported file, and gives the one to use: another thread may have been quicker.
    pub(crate) fn keep(&self, key: Key, spec: Arc<Spec>) -> Arc<Spec> {
        let specs = &mut self.current.lock().specs;
        let kept = specs.entry(key).or_insert_with(|| Arc::clone(&spec));
        if kept.is_cut_short {
            *kept = spec;
        }
        Arc::clone(kept)
    }

    /// Keeps a file that nothing has imported yet, in case something will.
    pub(crate) fn keep_if_room(&self, key: Key, spec: &Arc<Spec>) {
        let current = &mut *self.current.lock();
        if current.spare_text + spec.text().len() <= SPARE_TEXT {
            current.spare_text += spec.text().len();
            current.specs.entry(key).or_insert_with(|| Arc::clone(spec));
        }
    }

    pub(crate) fn last_version(&self, key: &Key) -> Option<Arc<Spec>> {
        self.versions.lock().get(key)?.upgrade()
    }

    pub(crate) fn record_version(&self, key: &Key, spec: &Arc<Spec>) {
        self.versions.lock().insert(key.clone(), Arc::downgrade(spec));
    }
}
