//! Follows the imports of one file, through a [`Store`].

use std::path::Path;
use std::sync::Arc;

use nerode_formats::{Asker, ReadOptions, Reader};

use super::store::Key;
use crate::{LoadError, Loader, NoFiles, Source, Spec, Store};

/// How long a chain of imports may be, since resolving one recurses.
pub(super) const MAX_IMPORT_DEPTH: usize = 64;

impl Store {
    /// The file at `path`, under that name.
    pub fn open(&self, path: &Path, loader: &dyn Loader) -> Result<Arc<Spec>, LoadError> {
        match self.current(&self.key(path, &ReadOptions::default(), loader)) {
            Some(spec) if spec.source.path() == Some(path) && !spec.is_cut_short => Ok(spec),
            _ => Ok(self.resolve(loader.load(path)?, loader)),
        }
    }

    /// Resolves a spec, or reads another tool's file if its extension says that it is one.
    pub fn resolve(&self, source: Arc<Source>, loader: &dyn Loader) -> Arc<Spec> {
        let key = match source.path() {
            Some(path) => self.key(path, &ReadOptions::default(), loader),
            None => Key { identity: source.name().into(), options: ReadOptions::default() },
        };
        // Callers tell a diagnostic of this file from one of an import by the address of its source.
        let is_this = |other: &Arc<Source>| Arc::ptr_eq(other, &source);
        if let Some(spec) = self.current(&key).filter(|it| is_this(&it.source) && !it.is_cut_short)
        {
            return spec;
        }
        let mut stack = ImportStack { store: self, loader, open: Vec::new() };
        let spec = stack.resolve(&key, &source, is_this);
        self.keep_if_room(key, &spec);
        spec
    }
}

impl Spec {
    /// This spec with another text, whose imports lead to `files` in turn.
    pub(crate) fn with_text(&self, text: String, files: Vec<Option<Arc<Spec>>>) -> Arc<Spec> {
        let store = Store::default();
        for (import, file) in self.imports.iter().zip(files) {
            let written = self.source.import_path(&self.text()[import.span]);
            if let Some((path, spec)) = written.zip(file) {
                let path = store.plain_path(&path, &NoFiles);
                store.keep(store.key(&path, &import.options, &NoFiles), spec);
            }
        }
        store.resolve(self.source.with_text(text), &NoFiles)
    }
}

/// One descent through imports.
pub(crate) struct ImportStack<'a> {
    pub(super) store: &'a Store,
    pub(super) loader: &'a dyn Loader,
    /// The files that are being resolved, outermost first.
    open: Vec<(Key, Arc<Source>)>,
}

/// Why an import gives no file.
pub(super) enum ImportError {
    Unreadable(LoadError),
    /// The names of the files in a cycle, each of which imports the next.
    Cycle(Arc<[String]>),
    /// The chain of imports from the importing file is at least this long.
    TooDeep(usize),
}

impl ImportStack<'_> {
    /// Resolves a file, unless its last version will do: one whose source `is_same`, and whose
    /// imports have not changed either.
    pub(crate) fn resolve(
        &mut self,
        key: &Key,
        source: &Arc<Source>,
        is_same: impl Fn(&Arc<Source>) -> bool,
    ) -> Arc<Spec> {
        self.open.push((key.clone(), Arc::clone(source)));
        let spec = match self.store.last_version(key) {
            Some(last) if is_same(&last.source) && self.has_same_imports(&last) => last,
            last => {
                let spec = Arc::new(match source.path().and_then(Reader::for_path) {
                    Some(reader) => {
                        let read = reader.read(source.text(), &key.options);
                        super::foreign(Arc::clone(source), read, Asker::Import)
                    }
                    None => super::file(Arc::clone(source), self, last.as_deref()),
                });
                self.store.record_version(key, &spec);
                spec
            }
        };
        self.open.pop();
        spec
    }

    pub(super) fn import(
        &mut self,
        path: &Path,
        options: &ReadOptions,
    ) -> Result<Arc<Spec>, ImportError> {
        let key = self.store.key(path, options, self.loader);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == key) {
            let names = self.open[first..].iter().map(|(_, source)| source.name().to_owned());
            return Err(ImportError::Cycle(names.collect()));
        }
        let room = MAX_IMPORT_DEPTH - self.open.len();
        let spec = match self.store.current(&key) {
            Some(spec) if !spec.is_cut_short || spec.import_depth >= room => spec,
            _ if room == 0 => return Err(ImportError::TooDeep(1)),
            _ => {
                let source = self.loader.load(path).map_err(ImportError::Unreadable)?;
                let is_same = |last: &Arc<Source>| {
                    last.path() == source.path() && last.text() == source.text()
                };
                let spec = self.resolve(&key, &source, is_same);
                self.store.keep(key, spec)
            }
        };
        let depth = spec.import_depth;
        if depth < room { Ok(spec) } else { Err(ImportError::TooDeep(depth + 1)) }
    }

    fn has_same_imports(&mut self, spec: &Spec) -> bool {
        spec.imports.iter().all(|import| {
            import.spec.as_ref().is_some_and(|then| {
                self.import(&import.path, &import.options).is_ok_and(|now| Arc::ptr_eq(then, &now))
            })
        })
    }
}
