//! The text of a file, and where it is from.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use nerode_notation::unescape;
use nerode_syntax::LineIndex;

use crate::Encoding;

/// Whether a file is named like a spec.
pub fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nerode"))
}

/// A text and where it is from.
#[derive(Default)]
pub struct Source {
    path: Option<PathBuf>,
    name: String,
    text: String,
    encoding: Encoding,
    lines: OnceLock<LineIndex>,
}

impl Source {
    /// The text of the file at `path`, to which its imports are relative.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Source> {
        Source::decoded(path.into(), text.into(), Encoding::default())
    }

    pub(crate) fn decoded(path: PathBuf, text: String, encoding: Encoding) -> Arc<Source> {
        let name = path.display().to_string();
        Arc::new(Source { path: Some(path), name, text, encoding, lines: OnceLock::new() })
    }

    /// A text that is in no folder, such as an untitled buffer. It can import only by absolute paths.
    pub fn unsaved(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into(), ..Source::default() })
    }

    /// The same file with another text.
    pub fn with_text(&self, text: String) -> Arc<Source> {
        let (path, name) = (self.path.clone(), self.name.clone());
        Arc::new(Source { path, name, text, encoding: self.encoding, lines: OnceLock::new() })
    }

    /// Where the file is.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What to call the file: its path, if it has one.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its name without the folders.
    pub fn file_name(&self) -> &str {
        Path::new(&self.name).file_name().and_then(|name| name.to_str()).unwrap_or(&self.name)
    }

    /// The path that an import in this file means by `string`, which has its quotes. A text in no
    /// folder can use only absolute ones.
    pub fn import_path(&self, string: &str) -> Option<PathBuf> {
        let written = PathBuf::from(&*unescape(string));
        match self.path().and_then(Path::parent) {
            Some(folder) => Some(folder.join(written)),
            None => written.is_absolute().then_some(written),
        }
    }

    /// How the file spelled its text.
    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The whole text. A file's byte-order mark is no part of it, as no editor counts that.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines of the text, indexed on first use.
    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Source({:?})", self.name)
    }
}
