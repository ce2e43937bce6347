//! The step between a graph and a machine: the nodes that are states, and the edges between them,
//! with their labels still as text.

use nerode_automata::{StateId, Term, reachable};
use nerode_notation::{Span, cite, is_bare_name};
use rustc_hash::FxHashMap;

use super::graph::{Attribute, Edge, Graph, Label, Node};
use crate::read::att::labels::is_number;
use crate::read::builder::Builder;
use crate::read::{Drawing, Problem};

pub(super) struct Sketch<'a> {
    pub(super) graph: &'a Graph<'a>,
    /// It has the states, of which those with a double outline accept.
    pub(super) builder: Builder,
    /// The node of each state.
    pub(super) nodes: Vec<&'a Node<'a>>,
    /// The state of each node that is one.
    pub(super) states: Vec<Option<StateId>>,
    /// The distinct labels of the arrows.
    pub(super) labels: Vec<Label<'a>>,
    pub(super) arrows: Vec<Arrow>,
}

/// An edge between two states.
pub(super) struct Arrow {
    pub(super) from: StateId,
    /// An index into [`Sketch::labels`].
    pub(super) label: usize,
    pub(super) to: StateId,
    pub(super) span: Span,
}

impl<'a> Sketch<'a> {
    /// `is_state` takes the index of a node. A label for which `is_missing` holds is an error.
    pub(super) fn new(
        graph: &'a Graph,
        is_state: impl Fn(usize) -> bool,
        is_missing: fn(&Label) -> bool,
    ) -> Result<Self, Problem> {
        let (mut builder, mut nodes, mut states) = (Builder::default(), Vec::new(), Vec::new());
        for (at, node) in graph.nodes.iter().enumerate() {
            let state = is_state(at).then(|| builder.add_state(state_name(node, graph), node.span));
            builder.accepting.extend(state.filter(|_| graph.has_double_outline(node)));
            nodes.extend(state.and(Some(node)));
            states.push(state);
        }
        if nodes.is_empty() {
            return Err(Problem::new(graph.span, "the graph has no states"));
        }
        let mut sketch =
            Self { graph, builder, nodes, states, labels: Vec::new(), arrows: Vec::new() };
        sketch.add_arrows(is_missing)?;
        Ok(sketch)
    }

    /// The states whose nodes pass a test.
    pub(super) fn states_where(&self, test: impl Fn(&Node) -> bool) -> Vec<StateId> {
        (0..).zip(&self.nodes).filter_map(|(state, node)| test(node).then_some(state)).collect()
    }

    /// Starts at the states that such edges point to.
    pub(super) fn start_after(&mut self, is_start_arrow: impl Fn(&Edge) -> bool) {
        let arrows = self.graph.edges.iter().filter(|edge| is_start_arrow(edge));
        self.builder.starts = arrows.filter_map(|edge| self.states[edge.to]).collect();
    }

    /// For each state, whether a start leads to it.
    pub(super) fn reached(&self) -> Vec<bool> {
        let edges = self.arrows.iter().map(|arrow| (arrow.from, arrow.to));
        reachable(self.nodes.len(), &self.builder.starts, edges)
    }

    pub(super) fn has_accepting(&self) -> bool {
        !self.builder.accepting.is_empty()
    }

    pub(super) fn warn_if_none_accepts(&mut self) {
        if !self.has_accepting() {
            self.builder.warn(
                Problem::new(self.graph.span, "no state accepts, so the graph accepts nothing")
                    .with_help("mark accepting states with `shape=doublecircle`"),
            );
        }
    }

    /// The acceptor in which each arrow reads any one of the terms that `terms_of` gives for it.
    pub(super) fn into_acceptor(
        mut self,
        terms_of: impl Fn(&Arrow) -> Vec<Term>,
    ) -> Result<Drawing, Problem> {
        self.warn_if_none_accepts();
        for arrow in &self.arrows {
            for term in terms_of(arrow) {
                let label = self.builder.label(term);
                self.builder.connect(arrow.from, label, arrow.to, arrow.span)?;
            }
        }
        Ok(self.builder.finish())
    }

    fn add_arrows(&mut self, is_missing: fn(&Label) -> bool) -> Result<(), Problem> {
        let mut numbers = FxHashMap::default();
        for edge in &self.graph.edges {
            let (Some(from), Some(to)) = (self.states[edge.from], self.states[edge.to]) else {
                continue;
            };
            let label = self.graph.edge_label(edge);
            let is_blank = label.value.trim().is_empty();
            if is_blank && !self.graph.value(edge.side_label).trim().is_empty() {
                let help =
                    "`headlabel`, `taillabel` and `texlbl` are not read; write it as `label`";
                return Err(unlabelled(self.graph, edge).with_help(help));
            }
            let count = self.labels.len();
            let number = *numbers.entry((label.value.clone(), label.is_html)).or_insert(count);
            if number == count {
                if is_missing(&label) {
                    return Err(self.missing_label(edge));
                }
                self.labels.push(label);
            }
            self.arrows.push(Arrow { from, label: number, to, span: edge.span });
        }
        Ok(())
    }

    fn missing_label(&self, edge: &Edge) -> Problem {
        if self.graph.edges.iter().all(|edge| self.graph.edge_label(edge).is_missing()) {
            let message = "this graph is not an automaton: its edges have no labels";
            return Problem::new(edge.span, message);
        }
        unlabelled(self.graph, edge).with_help(
            "label it `ε` if it reads nothing, or give its source `shape=point` if it marks the start",
        )
    }
}

/// A node's name, unless that is only a number, as it is in Nerode's own files, and its label says more.
fn state_name(node: &Node, graph: &Graph) -> String {
    let says_more =
        |label: &String| is_number(&node.name) && !is_number(label) && is_bare_name(label);
    let is_ours = graph.attributes[Attribute::Alphabet].is_some();
    let label = graph.node_label(node).filter(|label| is_ours || says_more(label));
    label.unwrap_or_else(|| node.name.to_string())
}

fn unlabelled(graph: &Graph, edge: &Edge) -> Problem {
    let (from, to) = (cite(&graph.nodes[edge.from].name), cite(&graph.nodes[edge.to].name));
    Problem::new(edge.span, format!("the edge from {from} to {to} has no label"))
}
