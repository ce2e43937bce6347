//! What a Nerode spec means, and what is wrong with it.
//!
//! There are two stages. A [`Spec`] is a file with its names resolved; making one learns nothing.
//! An [`Analysis`] learns the definitions of a spec on demand, through a [`Cache`] that outlives it,
//! and makes the findings that need a DFA. This crate knows no editor and no terminal.

#![allow(dead_code, unused_variables)]

mod alphabet;
mod api_sketch;
mod code;
mod definition;
mod diagnostic;
mod language;
mod machine;
mod names;
mod references;
mod scope;
mod source;
mod spec;
mod wording;

pub use alphabet::Alphabet;
pub use api_sketch::*;
pub use code::{Code, Severity};
pub use definition::{Assertion, AssertionId, Body, Claim, Definition, DefinitionId, Item};
pub use diagnostic::{Diagnostic, Errors, QuickFix, Related};
pub use language::Language;
pub use machine::WrittenMachine;
pub use references::{Reference, Referent};
pub use source::{Disk, LoadError, Loader, MAX_FILE_SIZE, Source};
pub use spec::{ImportedFile, Spec};
