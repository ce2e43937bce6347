//! A machine as it was written or drawn.

use std::sync::Arc;

use nerode_automata::{Machine, StateId};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, MachineKind};

use crate::names::Names;

/// The states and transitions of a `dfa` or `nfa` block, or of another tool's file.
///
/// A block with errors has one too, with the parts that could be read.
#[derive(Debug)]
pub struct WrittenMachine {
    /// Its keyword. Another tool's automaton is an `nfa`, even if it is deterministic.
    pub kind: MachineKind,
    /// States are numbered by first mention. Transitions are in written order: by line, then source,
    /// then label. Labels that are spelled alike share a term.
    pub graph: Arc<Machine>,
    /// The label that stands for `else`. Its term is the empty language;
    /// [`Moves`](crate::Moves) has what it means at each state.
    pub else_label: Option<u32>,
    pub(crate) names: Names,
    pub(crate) state_spans: Vec<Span>,
    pub(crate) label_spans: Vec<Span>,
    /// The first spelling of each label, if the machine is a block.
    pub(crate) label_exprs: Vec<Expr>,
}

impl WrittenMachine {
    /// The number of states as written.
    pub fn state_count(&self) -> usize {
        self.state_spans.len()
    }

    /// A state's name, without quotes.
    pub fn state_name(&self, state: StateId) -> &str {
        self.names.get(state)
    }

    /// Where a state is first mentioned.
    pub fn state_span(&self, state: StateId) -> Span {
        self.state_spans[state as usize]
    }

    /// The state with this name.
    pub fn state_named(&self, name: &str) -> Option<StateId> {
        self.names.find(name)
    }

    /// Where the label of a transition is written, by its place in `graph.transitions`.
    pub fn label_span(&self, transition: usize) -> Span {
        self.label_spans[transition]
    }
}
