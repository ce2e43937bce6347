//! Reads the files that a spec imports, each once.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_formats::{ReadOptions, Reader};
use rustc_hash::FxHashMap;

use crate::{LoadError, Loader, Source, Spec};

/// How long a chain of imports may be, since resolving one recurses.
pub(super) const MAX_IMPORT_DEPTH: usize = 64;

/// The files of one resolution.
pub(crate) struct Files<'a> {
    loader: &'a dyn Loader,
    /// The files that are being resolved, outermost first: each one's identity and name.
    open: Vec<(PathBuf, String)>,
    done: FxHashMap<PathBuf, Arc<Spec>>,
    /// What an earlier version of the outermost file imported, by the paths that were loaded.
    earlier: FxHashMap<&'a Path, &'a Arc<Spec>>,
}

/// Why an import gives no file.
pub(super) enum Refusal {
    Unreadable(LoadError),
    /// The names of the files in a cycle, with the first again at the end.
    Cycle(Vec<String>),
    TooDeep,
}

impl<'a> Files<'a> {
    /// Resolves a file and all that it imports, reusing what has not changed since `earlier`.
    pub(crate) fn resolve(
        source: Arc<Source>,
        loader: &'a dyn Loader,
        earlier: Option<&'a Spec>,
    ) -> Spec {
        let imports = earlier.into_iter().flat_map(Spec::all_imports);
        let known = imports.filter_map(|import| Some((&*import.path, import.spec.as_ref()?)));
        let mut files = Files {
            loader,
            open: Vec::new(),
            done: FxHashMap::default(),
            earlier: known.collect(),
        };
        files
            .open
            .extend(source.path().map(|path| (loader.identity(path), source.name().to_owned())));
        files.read(source, earlier)
    }

    pub(super) fn import(&mut self, path: &Path) -> Result<Arc<Spec>, Refusal> {
        let identity = self.loader.identity(path);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == identity) {
            let cycle = self.open[first..].iter().chain([&self.open[first]]);
            return Err(Refusal::Cycle(cycle.map(|(_, name)| name.clone()).collect()));
        }
        let below = self.done.get(&identity).map_or(0, |spec| spec.import_depth);
        if self.open.len() + below >= MAX_IMPORT_DEPTH {
            return Err(Refusal::TooDeep);
        }
        if let Some(spec) = self.done.get(&identity) {
            return Ok(Arc::clone(spec));
        }
        let source = self.loader.load(path).map_err(Refusal::Unreadable)?;
        self.open.push((identity.clone(), source.name().to_owned()));
        let spec = match self.earlier.get(path).copied() {
            Some(earlier) if self.is_unchanged(earlier, &source) => Arc::clone(earlier),
            earlier => Arc::new(self.read(source, earlier.map(|spec| &**spec))),
        };
        self.open.pop();
        self.done.insert(identity, Arc::clone(&spec));
        Ok(spec)
    }

    fn is_unchanged(&mut self, earlier: &Spec, source: &Source) -> bool {
        earlier.text() == source.text()
            && earlier.imports.iter().all(|import| {
                let is_same =
                    |then| self.import(&import.path).is_ok_and(|now| Arc::ptr_eq(then, &now));
                import.spec.as_ref().is_some_and(is_same)
            })
    }

    fn read(&mut self, source: Arc<Source>, earlier: Option<&Spec>) -> Spec {
        match source.path().and_then(Reader::for_path) {
            Some(reader) => super::foreign(source, reader, &ReadOptions::default()),
            None => super::file(source, self, earlier),
        }
    }
}
