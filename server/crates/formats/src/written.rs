//! A machine as someone wrote or drew it.

use std::sync::{Arc, OnceLock};

use nerode_automata::{Machine, StateId};
use nerode_notation::{Names, cite, spell_name};
use nerode_syntax::ast::{self, Expr, Line, LineKind, MachineKind};
use nerode_syntax::{CompactLine, Span, Tree};

/// A [`Machine`] with the names of its states, and the places of its parts in a file. It comes from a
/// `dfa` or `nfa` block, or from a [`Reader`](crate::Reader).
///
/// A block with errors has one too, with the parts that could be read.
#[derive(Debug, Default)]
pub struct WrittenMachine {
    /// States are numbered by first mention. Transitions are in written order: by line, then source,
    /// then label. Labels that are spelled alike share a term.
    pub graph: Arc<Machine>,
    /// The label that stands for `else`. Its term is the empty language, until a
    /// [`Walker`](nerode_automata::Walker) works out what it means at each state.
    pub else_label: Option<u32>,
    /// Its node, if it is a block.
    pub block: Option<ast::MachineBlock>,
    /// The first spelling of each label, if it is a block.
    pub label_exprs: Vec<Expr>,
    names: Names,
    state_spans: Vec<Span>,
    /// A reader gives these. Those of a block are looked up when one is first needed.
    pub(crate) label_spans: OnceLock<Vec<Span>>,
}

impl WrittenMachine {
    /// The state with this name, which is added if this is its first mention.
    #[inline(always)]
    pub fn mention_state(&mut self, name: &str, span: Span) -> StateId {
        let (state, is_new) = self.names.intern(name);
        if is_new {
            self.state_spans.push(span);
        }
        state
    }

    /// Whether it is a `dfa` block. Any other machine may happen to be deterministic too.
    pub fn is_dfa_block(&self) -> bool {
        self.block.is_some_and(|block| block.kind == MachineKind::Dfa)
    }

    /// The number of states as written.
    pub fn state_count(&self) -> usize {
        self.state_spans.len()
    }

    /// Its states.
    pub fn states(&self) -> std::ops::Range<StateId> {
        0..self.state_count() as StateId
    }

    /// A state's name, without quotes.
    pub fn state_name(&self, state: StateId) -> &str {
        self.names.get(state)
    }

    /// A state, for a message.
    pub fn quote(&self, state: StateId) -> String {
        cite(&spell_name(self.state_name(state)))
    }

    /// Where a state is first mentioned.
    pub fn state_span(&self, state: StateId) -> Span {
        self.state_spans[state as usize]
    }

    /// The state with this name.
    pub fn state_named(&self, name: &str) -> Option<StateId> {
        self.names.find(name)
    }

    /// `name`, or `name_2`, `name_3` and so on if a state has that.
    pub fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut choices = [name.to_owned()].into_iter().chain(numbered);
        choices.find(|name| self.state_named(name).is_none()).unwrap_or_default()
    }

    /// Where the label of each transition is written, in the file that has this tree and text.
    pub fn label_spans(&self, tree: &Tree, text: &str) -> &[Span] {
        self.label_spans.get_or_init(|| {
            let mut spans = Vec::with_capacity(self.graph.transitions.len());
            let block = self.block.expect("a reader gives the spans");
            tree.for_each_line(block, text, |line| match line {
                CompactLine::Plain(line) => spans.push(line.label.span),
                CompactLine::Other(&Line { kind: LineKind::Transition(it), .. }) => {
                    let labels = tree[it.labels].iter().map(|label| label.span);
                    spans.extend(std::iter::repeat_n(labels, it.sources.len()).flatten());
                }
                CompactLine::Other(_) => {}
            });
            spans
        })
    }
}
