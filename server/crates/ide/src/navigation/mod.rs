//! From a name to the other places that have it. None of this learns.

mod definition;
mod references;
mod rename;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::Span;

pub use definition::go_to_definition;
pub use references::{Mentions, highlights, references};
pub use rename::{FileEdits, prepare_rename, rename};

/// Some text in some file.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file.
    pub source: Arc<Source>,
    /// The text in it.
    pub span: Span,
}
