//! How a file becomes a [`Source`], and why it may not.

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_formats::{READERS, Reader};
use nerode_notation::list;

use crate::{Encoding, Malformed, Source, is_spec};

/// The most bytes that a file may have.
pub const MAX_FILE_SIZE: usize = 64 << 20;

/// Supplies the files that a spec imports.
pub trait Loader {
    /// The file at `path`, which is the import's path joined to the folder of the importing file.
    fn load(&self, path: &Path) -> Result<Arc<Source>, LoadError>;

    /// A path that is the same for every way to a file, even one that is deleted or not yet saved.
    fn identity(&self, path: &Path) -> PathBuf;
}

/// Finds no file.
pub struct NoFiles;

impl Loader for NoFiles {
    fn load(&self, _: &Path) -> Result<Arc<Source>, LoadError> {
        Err(LoadError::Io(io::ErrorKind::NotFound.into()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl Source {
    /// Reads a stream as the file at `path`. `expected_size` only saves growing a buffer.
    pub fn read(
        path: &Path,
        stream: impl Read,
        expected_size: usize,
    ) -> Result<Arc<Source>, LoadError> {
        let mut bytes = Vec::with_capacity(expected_size);
        if stream.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)? > MAX_FILE_SIZE {
            return Err(LoadError::TooLarge);
        }
        let (text, encoding) =
            Encoding::decode(bytes).map_err(LoadError::Malformed).map_err(|cause| {
                let is_known = is_spec(path) || Reader::for_path(path).is_some();
                if is_known { cause } else { LoadError::MaybeOtherFormat(cause.into()) }
            })?;
        Ok(Source::decoded(path.into(), text, encoding))
    }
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
    /// The file is in some other encoding, or is no text.
    Malformed(Malformed),
    /// The file is no text, and its name says no format that can be read.
    MaybeOtherFormat(Box<LoadError>),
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
            LoadError::Malformed(Malformed { line, encoding }) => {
                write!(formatter, "line {line} is not valid {encoding}; save the file as UTF-8")
            }
            LoadError::MaybeOtherFormat(cause) => {
                write!(formatter, "{cause} if it is text. {}", known_formats())
            }
        }
    }
}

impl std::error::Error for LoadError {}

/// A clause that lists the formats that can be read.
pub(crate) fn known_formats() -> String {
    let others = READERS.iter().map(|it| format!("{} (.{})", it.name, it.extensions.join(", .")));
    let all: Vec<String> = ["specs (.nerode)".into()].into_iter().chain(others).collect();
    format!("Nerode reads {}", list(all.iter()))
}
