//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use nerode_analysis::{Errors, Failure, LoadError};
use nerode_formats::WriteError;

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// All is well.
    Fine = 0,
    /// The input has errors, an assertion fails, languages differ, or a limit was hit.
    Faults = 1,
    /// Bad usage, or a file that cannot be read or written.
    Trouble = 2,
}

impl Status {
    pub fn faults_if(found: bool) -> Status {
        if found { Status::Faults } else { Status::Fine }
    }
}

/// Why a command, or its work on one file, gave no result.
#[derive(Clone, Debug)]
pub enum Error {
    /// The arguments make no sense, or name a file that cannot be read or written.
    Trouble(String),
    /// The input is fine, but the job cannot be done on it.
    Refused(String),
    /// The input has these errors.
    Invalid(Errors),
    /// Whoever read the results has stopped.
    ClosedPipe,
}

impl Error {
    pub fn unreadable(path: &Path, cause: impl Into<LoadError>) -> Error {
        let cause = cause.into();
        let message = format!("cannot read {}: {cause}", path.display());
        match cause {
            LoadError::TooLarge => Error::Refused(message),
            _ => Error::Trouble(message),
        }
    }

    pub fn unwritable(path: &Path, cause: impl Display) -> Error {
        Error::Trouble(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn status(&self) -> Status {
        match self {
            Error::Trouble(_) => Status::Trouble,
            Error::Refused(_) | Error::Invalid(_) => Status::Faults,
            Error::ClosedPipe => Status::Fine,
        }
    }
}

/// A failure to write results. Reading goes through [`Error::unreadable`].
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Error::ClosedPipe,
            _ => Error::Trouble(format!("cannot write the result: {error}")),
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Error {
        match error {
            WriteError::Refused(message) => Error::Refused(message),
            WriteError::Io(error) => error.into(),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::Errors(errors) => Error::Invalid(errors),
            Failure::Deferred | Failure::Cancelled => {
                Error::Refused("learning was cut short".into())
            }
        }
    }
}
