//! Specs and the files that they import, in memory.

use std::cell::RefCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{Analysis, LoadError, Loader, Settings, Source, Spec};

/// A [`Loader`] that reads no disk.
#[derive(Default)]
pub struct Files {
    /// The name and text of each file.
    pub texts: Vec<(String, String)>,
    /// The paths that were asked for.
    pub loaded: RefCell<Vec<PathBuf>>,
}

impl Files {
    /// The first file is `main.nerode`, and a line `//- NAME` starts another.
    pub fn new(fixture: &str) -> Files {
        let mut parts = fixture.split("//- ");
        let main = ("main.nerode", parts.next().unwrap());
        let others = parts.map(|part| part.split_once('\n').unwrap());
        Files::of([main].into_iter().chain(others.map(|(name, text)| (name.trim(), text))))
    }

    /// From names and texts.
    pub fn of<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
        let texts = files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        Files { texts, ..Files::default() }
    }

    /// The first file.
    pub fn main(&self) -> Arc<Source> {
        Source::new(&self.texts[0].0, &self.texts[0].1)
    }

    /// Analyses the first file, with a cache of its own.
    pub fn analyse(&self, settings: Settings) -> Analysis {
        Analysis::new(Spec::new(self.main(), self), &Arc::default(), settings)
    }
}

impl Loader for Files {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        self.loaded.borrow_mut().push(path.to_owned());
        let file = self.texts.iter().find(|(name, _)| Path::new(name) == path);
        Ok(Source::new(path, &file.ok_or(LoadError::Io(ErrorKind::NotFound.into()))?.1))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}
