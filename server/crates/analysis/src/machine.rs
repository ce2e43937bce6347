//! A machine as it was written or drawn.

use std::sync::{Arc, OnceLock};

use nerode_automata::{Machine, StateId};
use nerode_syntax::ast::{self, Expr, Line, LineKind, MachineKind};
use nerode_syntax::{CompactLine, Span};

use crate::Spec;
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
    /// Its node, unless it is another tool's file.
    pub(crate) block: Option<ast::Machine>,
    /// Those of a block are looked up only when one is needed.
    pub(crate) label_spans: OnceLock<Vec<Span>>,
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

    /// Where the label of a transition is written, by its place in `graph.transitions`. `spec`
    /// is the file that has the machine.
    pub fn label_span(&self, spec: &Spec, transition: usize) -> Span {
        let spans = self.label_spans.get_or_init(|| {
            let mut spans = Vec::with_capacity(self.graph.transitions.len());
            let block = self.block.expect("another tool's file comes with its spans");
            spec.tree.for_each_line(block, spec.text(), |line| match line {
                CompactLine::Plain(line) => spans.push(line.label.span),
                CompactLine::Other(&Line { kind: LineKind::Transition(it), .. }) => {
                    let labels = spec.tree[it.labels].iter().map(|label| label.span);
                    spans.extend(std::iter::repeat_n(labels, it.sources.len()).flatten());
                }
                CompactLine::Other(_) => {}
            });
            spans
        });
        spans[transition]
    }
}
