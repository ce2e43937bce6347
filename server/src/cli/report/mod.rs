//! Diagnostics for people and programs. Each format is one file, and one line of [`FORMATS`].

mod excerpt;
mod github;
mod human;
mod json;
mod sarif;

use std::fmt;
use std::path::Path;

use nerode_analysis::{Diagnostic, Source};
use nerode_syntax::{ColumnUnit, Span};

use super::Error;
use crate::host::disk;
pub use human::{tell_diagnostics, tell_error};

/// Every format, the default first.
pub static FORMATS: &[Format] = &[human::FORMAT, json::FORMAT, github::FORMAT, sarif::FORMAT];

/// A value of `check --format`.
pub struct Format {
    pub name: &'static str,
    pub description: &'static str,
    /// Writes a whole report to standard output.
    pub print: fn(&[Diagnostic]) -> Result<(), Error>,
}

/// A span in lines and characters, counted from 1. Its end is just past its last character.
#[derive(Clone, Copy, serde::Serialize)]
struct Region {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

impl Region {
    fn new(source: &Source, span: Span) -> Region {
        let [(line, column), (end_line, end_column)] = [span.start, span.end].map(|offset| {
            let place = source.lines().line_column(offset, ColumnUnit::Chars);
            (place.line + 1, place.column + 1)
        });
        Region { line, column, end_line, end_column }
    }
}

/// Where a span starts. It prints as `FILE:LINE:COLUMN`.
pub struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

pub fn place(source: &Source, span: Span) -> Place {
    let Region { line, column, .. } = Region::new(source, span);
    Place { file: source.name().to_owned(), line, column }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A file's name as a repository knows it: with slashes, past any link or `..`, and from the current
/// folder if it is below that.
fn portable_name(source: &Source) -> String {
    let real = source.path().and_then(disk::real_path);
    let real = real.as_deref().unwrap_or(source.name().as_ref());
    let here = disk::real_path(Path::new(".")).unwrap_or_default();
    let name = real.strip_prefix(here).unwrap_or(real).to_string_lossy();
    name.replace(std::path::MAIN_SEPARATOR, "/")
}
