//! Editor features for Nerode specs: plain functions on byte offsets that return plain structs.
//!
//! Navigation needs only a [`Spec`](nerode_analysis::Spec). What needs a learned DFA takes an
//! [`Analysis`](nerode_analysis::Analysis), and the [`Effort`](nerode_analysis::Effort) that it may
//! spend. This crate knows no protocol and does no I/O.

mod completion;
mod diagram;

#[cfg(test)]
mod fixture;
mod folding;
mod formatting;
mod fuzzy;
mod hints;
mod hover;
mod lenses;
mod navigation;
mod outline;
mod refactor;
mod selection;
mod states;
mod subject;
mod workspace;

pub use completion::{Completion, CompletionKind, Completions, completions};
pub use diagram::{
    DiagramMode, DiagramOptions, DiagramState, DiagramView, Picture, RunStep, WordRun, diagram,
    run_word,
};
pub use folding::{Fold, FoldKind, folds};
pub use formatting::formatting_edits;
pub use hints::{HintOptions, InlayHint, inlay_hints};
pub use hover::{Hover, hover};
pub use lenses::{Lens, LensCommand, LensOptions, lenses};
pub use navigation::{
    FileEdits, Mentions, Place, go_to_definition, highlights, prepare_rename, references, rename,
};
pub use outline::{Entry, EntryKind, find_definitions, outline};
pub use refactor::{Refactoring, refactoring_edits, refactorings};
pub use selection::selection_spans;
pub use states::{StateChoices, has_other_states, other_states, state_difference};
pub use subject::{definition_of, failure_message, subject_at};
pub use workspace::{UnreadableSpec, Workspace};
