//! What a Nerode spec means, and what is wrong with it.
//!
//! Each module builds only on those before it:
//!
//! - `spec` is a file with its names resolved, and `resolve` makes one without learning anything.
//! - `learn` has the [`Analysis`], which learns definitions on demand through a [`Cache`].
//! - `machine` answers questions about written states, and `minimal` writes the minimal form.
//! - `checks` finds the warnings, `verdict` decides assertions, and `findings` gathers both.
//!
//! This crate knows no editor and no terminal.

mod checks;
mod code;
mod diagnostic;
mod doubts;
mod encoding;
mod explanation;
mod findings;
mod learn;
mod loader;
mod machine;
mod minimal;
mod resolve;
mod source;
mod spec;
mod verdict;

pub use code::{Code, Severity};
pub use diagnostic::{Diagnostic, Errors, Related};
pub use encoding::{Encoding, Malformed, decode_stream};
pub use explanation::explanation;
pub use learn::{Analyses, Analysis, Cache, CacheStats, Effort, Environment, Failure, Settings};
pub use loader::{LoadError, Loader, MAX_FILE_SIZE, NoFiles};
pub use machine::{Difference, MachineAnalysis, Quotient};
pub use minimal::{MinimalForm, Naming, minimal_spec, with_export, write_minimal, written_spec};
pub use nerode_formats::WrittenMachine;
pub use resolve::Store;
pub use source::{Source, is_spec};
pub use spec::{
    Alphabet, Assertion, AssertionId, Body, Claim, Definition, DefinitionId, ImportedFile, Item,
    Language, Reference, Referent, Spec, layout,
};
pub use verdict::{Verdict, Witness};
