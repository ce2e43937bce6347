//! The text of a file, and how it gets here.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use nerode_syntax::{LineIndex, unescape};

/// The most bytes that a file may have.
pub const MAX_FILE_SIZE: usize = 64 << 20;

/// Whether a file is named like a spec.
pub fn is_spec(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nerode"))
}

/// A text and where it is from.
pub struct Source {
    path: Option<PathBuf>,
    name: String,
    text: String,
    lines: OnceLock<LineIndex>,
}

impl Source {
    /// The text of the file at `path`, to which its imports are relative.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Source> {
        let path = path.into();
        let name = path.display().to_string();
        Arc::new(Source { path: Some(path), name, text: text.into(), lines: OnceLock::new() })
    }

    /// A text that is in no folder, such as an untitled buffer. It can import only by absolute paths.
    pub fn unsaved(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source {
            path: None,
            name: name.into(),
            text: text.into(),
            lines: OnceLock::new(),
        })
    }

    /// Reads a stream, such as standard input, as the file at `path`.
    pub fn read(path: impl Into<PathBuf>, stream: impl Read) -> Result<Arc<Source>, LoadError> {
        read_text(stream, 0).map(|text| Source::new(path, text))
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

    /// The whole text, with its byte-order mark if it has one.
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

/// Supplies the files that a spec imports.
pub trait Loader {
    /// The file at `path`, which is the import's path joined to the folder of the importing file.
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError>;

    /// A path that is the same for every way to a file, even one that is deleted or not yet saved.
    fn identity(&self, path: &Path) -> PathBuf {
        let resolved = |ancestor: &Path| {
            let mut known = fs::canonicalize(ancestor).ok()?;
            known.extend(path.strip_prefix(ancestor).ok()?);
            Some(known)
        };
        path.ancestors().find_map(resolved).unwrap_or_else(|| path.to_owned())
    }
}

/// Loads regular files from disk.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Loader for Disk {
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError> {
        // Opening a pipe waits for a writer, so look before opening.
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            Err(LoadError::Folder)
        } else if !metadata.is_file() {
            Err(LoadError::Special)
        } else if metadata.len() > MAX_FILE_SIZE as u64 {
            Err(LoadError::TooLarge)
        } else {
            read_text(File::open(path)?, metadata.len() as usize)
                .map(|text| Source::new(path, text))
        }
    }
}

fn read_text(stream: impl Read, expected_size: usize) -> Result<String, LoadError> {
    let mut bytes = Vec::with_capacity(expected_size);
    if stream.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_SIZE {
        return Err(LoadError::TooLarge);
    }
    if let [0xFF, 0xFE, ..]
    | [0xFE, 0xFF, ..]
    | [1..=255, 0, 1..=255, 0, ..]
    | [0, 1..=255, 0, 1..=255, ..] = bytes[..]
    {
        return Err(LoadError::Utf16);
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        LoadError::NotUtf8 { line: 1 + valid.iter().filter(|&&byte| byte == b'\n').count() }
    })
}

/// Why a file gave no text.
#[derive(Debug)]
pub enum LoadError {
    /// The system refused.
    Io(io::Error),
    /// The path names a folder.
    Folder,
    /// The path names a pipe, a socket or a device.
    Special,
    /// The file has more than [`MAX_FILE_SIZE`] bytes.
    TooLarge,
    /// The file is in UTF-16.
    Utf16,
    /// The file is in some other encoding, or is no text.
    NotUtf8 {
        /// The line of the first bad byte, counted from 1.
        line: usize,
    },
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> LoadError {
        LoadError::Io(error)
    }
}

impl fmt::Display for LoadError {
    /// A clause that follows "cannot read FILE: ".
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                write!(formatter, "there is no such file")
            }
            LoadError::Io(error) => error.fmt(formatter),
            LoadError::Folder => write!(formatter, "it is a folder"),
            LoadError::Special => write!(formatter, "it is a pipe or a device, not a file"),
            LoadError::TooLarge => {
                write!(formatter, "it is larger than {} MiB, the limit", MAX_FILE_SIZE >> 20)
            }
            LoadError::Utf16 => write!(formatter, "it is in UTF-16; save it as UTF-8"),
            LoadError::NotUtf8 { line } => {
                write!(formatter, "line {line} is not valid UTF-8; save the file as UTF-8")
            }
        }
    }
}

impl std::error::Error for LoadError {}
