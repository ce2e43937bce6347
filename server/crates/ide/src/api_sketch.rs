//! Signatures only, until the bodies land. `Failure` is analysis's; `failure_message` words it.
#![allow(unused_variables, missing_docs)]

use std::sync::Arc;

use nerode_analysis::{Analysis, DefinitionId, Effort, Failure, Item, Source, Spec};
use nerode_syntax::{Span, TextEdit};

/// What a cursor is about: the definition whose name it is on, or else the item that holds it.
pub fn subject_at(spec: &Spec, offset: u32) -> Option<Item> { todo!() }
/// The definition to show for an item: itself, or the machine (or first definition) of an assertion.
pub fn definition_of(spec: &Spec, item: Item) -> Option<DefinitionId> { todo!() }
/// One sentence for a user.
pub fn failure_message(failure: &Failure) -> String { todo!() }

pub struct Hover { pub span: Span, pub markdown: String }
/// Give it `Effort::full`; with less, what is deferred is shown as still being learned.
pub fn hover(analysis: &Analysis, offset: u32, effort: &Effort) -> Option<Hover> { todo!() }

/// `id` goes back to `refactoring_edits`; `kind` is an LSP code action kind.
pub struct Refactoring { pub id: &'static str, pub kind: &'static str, pub title: String }
/// Cheap: computes no edit. Give it `Effort::quick`; what is deferred is not offered.
pub fn refactorings(analysis: &Analysis, selection: Span, effort: &Effort) -> Vec<Refactoring> { todo!() }
/// The edits, or a sentence that says why there are none.
pub fn refactoring_edits(analysis: &Analysis, id: &str, selection: Span, effort: &Effort) -> Result<Vec<TextEdit>, String> { todo!() }

/// A complete spec with the minimal DFA: the "show minimal" view, and `minimize --format nerode`.
pub fn minimal_spec(analysis: &Analysis, id: DefinitionId, show_dead: bool, effort: &Effort) -> Result<String, Failure> { todo!() }
/// The definition as written, under the same alphabet line, to diff against `minimal_spec`.
pub fn written_spec(analysis: &Analysis, id: DefinitionId) -> String { todo!() }
/// The user's names for the states of the minimal DFA, for `Export::state_names` (empty if none).
pub fn state_names(analysis: &Analysis, id: DefinitionId, effort: &Effort) -> Result<Vec<String>, Failure> { todo!() }
/// The classes that a definition spells, for `Export::classes`.
pub fn written_classes(spec: &Spec, id: DefinitionId) -> Vec<&str> { todo!() }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintOptions { pub state_counts: bool, pub assertions: bool }
/// It wants padding on its left.
pub struct InlayHint { pub offset: u32, pub label: String, pub tooltip: String }
/// Give it `Effort::cached` or `quick`: what is deferred has no hint yet, so refresh after learning.
pub fn inlay_hints(analysis: &Analysis, range: Span, options: HintOptions, effort: &Effort) -> Vec<InlayHint> { todo!() }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LensOptions { pub show_minimal: bool, pub diagram: bool, pub explain: bool }
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensCommand { ShowMinimal, Diagram, Explain }
/// `span` is a definition's name or a failed assertion: pass its start to the command.
pub struct Lens { pub span: Span, pub title: &'static str, pub command: LensCommand }
/// Learns nothing.
pub fn lenses(analysis: &Analysis, options: LensOptions) -> Vec<Lens> { todo!() }

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagramMode { Minimal, Written }
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramOptions { pub mode: DiagramMode, pub show_dead: bool }
pub struct DiagramView {
    pub name: String,
    /// `3 states (2 live, 1 dead)`
    pub summary: String,
    /// The mode shown: `Minimal` if the definition is no machine.
    pub mode: DiagramMode,
    /// Whether `Written` is available, and whether the dead-state toggle does anything.
    pub is_machine: bool,
    pub has_dead: bool,
    /// The file of the definition and of the spans (an imported one, maybe).
    pub source: Arc<Source>,
    pub name_span: Span,
    pub picture: Picture,
    /// For a failed assertion, text that `run_word` reads.
    pub witness: Option<String>,
}
pub enum Picture {
    /// In SVG, `states[3]` has the id `s3`, and arrow 3 the id `e3`.
    Drawn { dot: String, states: Vec<DiagramState> },
    /// `table` is plain text, cut short if it is very long.
    TooLarge { message: String, table: String },
}
/// `group` counts from 0 and is shared by equivalent states; the node also has the SVG class `group-N`.
pub struct DiagramState { pub name: String, pub span: Option<Span>, pub group: Option<u32> }
/// `Ok(None)`: an assertion that names no definition.
pub fn diagram(analysis: &Analysis, item: Item, options: DiagramOptions, effort: &Effort) -> Result<Option<DiagramView>, Failure> { todo!() }

pub struct WordRun {
    /// One for the start (symbol `None`), then one for each symbol.
    pub steps: Vec<RunStep>,
    pub accepted: bool,
    /// A sentence: accepted, or where it went wrong.
    pub verdict: String,
}
/// Numbers of the nodes and arrows of `diagram` with the same options.
pub struct RunStep { pub symbol: Option<String>, pub states: Vec<u32>, pub arrows: Vec<u32>, pub is_accepting: bool }
pub fn run_word(analysis: &Analysis, item: Item, options: DiagramOptions, input: &str, effort: &Effort) -> Result<Option<WordRun>, Failure> { todo!() }

pub struct StateChoices { pub state: String, pub others: Vec<String> }
/// The state at the cursor, and the other states of its machine. Learns nothing.
pub fn other_states(spec: &Spec, offset: u32) -> Option<StateChoices> { todo!() }
/// A plain sentence (code in backticks): the suffix that separates the state at the cursor from
/// `other` and which accepts it, or that they are equivalent. `Ok(None)`: no such states.
pub fn state_difference(analysis: &Analysis, offset: u32, other: &str, effort: &Effort) -> Result<Option<String>, Failure> { todo!() }
