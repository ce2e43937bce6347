//! Specs for tests, with `$0` for the cursor, or twice for the ends of a selection.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{Analysis, LoadError, Loader, Settings, Source, Spec};
use nerode_syntax::Span;

use crate::Workspace;

const MARKER: &str = "$0";

pub(crate) struct Fixture {
    pub(crate) analysis: Analysis,
    /// Empty for a cursor, and at the start of the text if there is no marker.
    pub(crate) selection: Span,
}

impl Fixture {
    pub(crate) fn new(text: &str) -> Fixture {
        Fixture::with(text, &[], Settings::default())
    }

    /// `files` holds the name and text of each file that can be imported.
    pub(crate) fn with(text: &str, files: &[(&str, &str)], settings: Settings) -> Fixture {
        let start = text.find(MARKER).unwrap_or(0);
        let end = text.replacen(MARKER, "", 1).find(MARKER).unwrap_or(start);
        let spec = Spec::new(Source::new("main.nerode", text.replace(MARKER, "")), &Files(files));
        let analysis = Analysis::new(spec, &Arc::default(), settings);
        Fixture { analysis, selection: Span::from(start..end) }
    }

    pub(crate) fn spec(&self) -> &Spec {
        self.analysis.spec()
    }

    pub(crate) fn offset(&self) -> u32 {
        self.selection.start
    }
}

pub(crate) struct Files<'a>(pub(crate) &'a [(&'a str, &'a str)]);

impl Loader for Files<'_> {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        let found = self.0.iter().find(|(name, _)| path == Path::new(name));
        let (_, text) = found.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        Ok(Source::new(path, *text))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl Workspace for Files<'_> {
    fn specs(&self) -> Vec<Arc<Source>> {
        let specs = self.0.iter().filter(|(name, _)| name.ends_with(".nerode"));
        specs.map(|&(name, text)| Source::new(name, text)).collect()
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        let below = self.0.iter().filter_map(|(name, _)| name.strip_prefix(folder.to_str()?));
        below.filter_map(|rest| rest.split_inclusive('/').next()).map(str::to_owned).collect()
    }
}
