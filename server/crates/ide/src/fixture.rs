//! Specs for tests, with `$0` for the cursor, or twice for the ends of a selection.

use std::path::Path;
use std::sync::Arc;

use nerode_analysis::{Analysis, Settings, Source, Spec};
use nerode_syntax::Span;
pub(crate) use nerode_testkit::Files;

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
        let text = text.replace(MARKER, "");
        let analysis =
            Files::of([("main.nerode", &*text)].into_iter().chain(files.iter().copied()))
                .analyse(settings);
        Fixture { analysis, selection: Span::from(start..end) }
    }

    pub(crate) fn spec(&self) -> &Spec {
        self.analysis.spec()
    }

    pub(crate) fn offset(&self) -> u32 {
        self.selection.start
    }
}

impl Workspace for Files {
    fn specs(&self) -> Vec<Arc<Source>> {
        let specs = self.texts.iter().filter(|(name, _)| name.ends_with(".nerode"));
        specs.map(|(name, text)| Source::new(name, text)).collect()
    }

    fn entries(&self, folder: &Path) -> Vec<String> {
        let below = self.texts.iter().filter_map(|(name, _)| name.strip_prefix(folder.to_str()?));
        below.filter_map(|rest| rest.split_inclusive('/').next()).map(str::to_owned).collect()
    }
}
