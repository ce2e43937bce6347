//! What a Nerode spec means, and what is wrong with it.
//!
//! There are two stages. A [`Spec`] is a file with its names resolved; making one learns nothing.
//! An [`Analysis`] learns the definitions of a spec on demand, through a [`Cache`] that outlives it,
//! and makes the findings that need a DFA. This crate knows no editor and no terminal.

mod advice;
mod allow;
mod alphabet;
mod checks;
mod code;
mod definition;
mod diagnostic;
mod edits;
mod encoding;
mod errors;
mod findings;
mod import_options;
mod language;
mod learn;
mod loader;
mod lower;
mod machine;
mod names;
mod references;
mod resolve;
mod scope;
mod source;
mod spec;
mod store;
mod suggest;
mod wording;

pub use alphabet::Alphabet;
pub use code::{Code, Severity};
pub use definition::{Assertion, AssertionId, Body, Claim, Definition, DefinitionId, Item};
pub use diagnostic::{Diagnostic, Errors, Related};
pub use encoding::{Encoding, decode_stream};
pub use language::Language;
pub use learn::{
    Analyses, Analysis, Cache, CacheStats, Effort, Failure, Lesson, Moves, Settings, Trace,
    Verdict, Witness, leaving,
};
pub use loader::{LoadError, Loader, MAX_FILE_SIZE, NoFiles};
pub use machine::WrittenMachine;
pub use references::{Reference, Referent};
pub use source::{Source, is_spec};
pub use spec::{ImportedFile, Spec};
pub use store::Store;
