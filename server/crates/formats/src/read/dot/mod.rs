//! Graphviz DOT. It knows nothing of automata, so this follows the habits of the tools that write it.

mod dialect;
mod exported;
mod lexer;
mod parser;
mod text;

use std::borrow::Cow;

use nerode_automata::StateId;
use nerode_syntax::{Span, cite, is_bare_name};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::{Drawing, Problem, ReadOptions, Reader};
use dialect::{Dialect, Label};
use parser::{Edge, Graph, Node};

pub(super) const READER: Reader = Reader { name: "DOT", extensions: &["dot", "gv"], parse };

/// The text of a file, which attributes point into.
#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let (source, mut graph) = (Source(text), parser::parse(text)?);
    graph.edges.retain(|edge| !source.is_invisible(edge.style));
    graph.edges.iter_mut().try_for_each(|edge| source.follow_arrowhead(edge))?;

    let mut builder = Builder::default();
    let (mut states, mut nodes) = (Vec::new(), Vec::new());
    for (node, is_marker) in graph.nodes.iter().zip(markers(&graph, source)) {
        let state =
            (!is_marker).then(|| builder.add_state(state_name(node, &graph, source), node.span));
        builder.accepting.extend(state.filter(|_| source.is_accepting(node)));
        builder.starts.extend(state.filter(|_| source.value(node.attributes.root) == "true"));
        nodes.extend(state.and(Some(node)));
        states.push(state);
    }
    if nodes.is_empty() {
        return Err(Problem::new(graph.span, "the graph has no states"));
    }
    let from_markers = graph.edges.iter().filter(|edge| states[edge.from].is_none());
    builder.starts.extend(from_markers.filter_map(|edge| states[edge.to]));
    let (labels, arrows) = arrows(&graph, &states, text)?;

    let node_labels = nodes.iter().map(|node| (source.shown(node.attributes.label), node.span));
    let dialect = match graph.alphabet {
        Some(span) => Dialect::exported(&text::shown(&text[span]), span, &mut builder)?,
        None => Dialect::detect(&labels, node_labels, options.labels, graph.span, &mut builder)?,
    };
    if let Some(start) = &options.start {
        // Failing its name as a state, its name as a node or its label will do.
        let is_meant = |node: &Node| {
            node.name == **start || source.shown(node.attributes.label).as_ref() == Some(start)
        };
        if let Err(problem) = builder.start_at(start) {
            builder.starts =
                (0..).zip(&nodes).filter_map(|(at, node)| is_meant(node).then_some(at)).collect();
            (builder.starts.len() == 1).then_some(()).ok_or(problem)?;
        }
    } else if builder.starts.is_empty() {
        builder.starts = vec![only_root(nodes.len(), &arrows, graph.span, &builder)?];
    }
    dialect.connect(&labels, &arrows, &mut builder)?;
    Ok(builder.finish())
}

/// A node's name, unless that is only a number, as it is in Nerode's own files, and its label says more.
fn state_name(node: &Node, graph: &Graph, source: Source) -> String {
    let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let says_more =
        |label: &String| is_number(&node.name) && !is_number(label) && is_bare_name(label);
    let label = source
        .shown(node.attributes.label)
        .filter(|label| graph.alphabet.is_some() || says_more(label));
    label.unwrap_or_else(|| node.name.to_string())
}

/// The edges between states, and their distinct labels.
fn arrows(
    graph: &Graph,
    states: &[Option<StateId>],
    text: &str,
) -> Result<(Vec<Label>, Vec<Arrow>), Problem> {
    let (mut labels, mut numbers, mut arrows) = (Vec::new(), FxHashMap::default(), Vec::new());
    for edge in &graph.edges {
        let (Some(from), Some(to)) = (states[edge.from], states[edge.to]) else { continue };
        let span = edge.label.unwrap_or(Span::at(0));
        let label = *numbers.entry(&text[span]).or_insert_with_key(|written| {
            labels.push(Label {
                text: text::shown(written),
                is_html: written.starts_with('<'),
                span,
            });
            labels.len() - 1
        });
        if labels[label].text.trim().is_empty() {
            return Err(unlabelled(graph, edge));
        }
        arrows.push((from, label, to, edge.span));
    }
    Ok((labels, arrows))
}

/// Source, index of the label, target, and place.
type Arrow = (StateId, usize, StateId, Span);

/// Which nodes are not states, but only the tails of start arrows or captions.
fn markers(graph: &Graph, source: Source) -> Vec<bool> {
    let is_bare = |node: &Node| {
        matches!(&*source.value(node.attributes.shape), "none" | "plain" | "plaintext" | "point")
    };
    let mut is_target = vec![false; graph.nodes.len()];
    graph.edges.iter().for_each(|edge| is_target[edge.to] = true);
    // Where states have no outline either, only an edge with no label tells a marker from a state.
    let (mut has_label, mut leads_to_its_like) = (is_target.clone(), is_target.clone());
    for edge in graph.edges.iter().filter(|edge| !is_target[edge.from]) {
        if source.shown(edge.label).is_some_and(|label| !label.trim().is_empty()) {
            has_label[edge.from] = true;
            leads_to_its_like[edge.from] |= is_bare(&graph.nodes[edge.to]);
        }
    }
    let is_marker = |(at, node): (usize, &Node)| {
        let is_blank = || source.shown(node.attributes.label).is_some_and(|label| label.is_empty());
        !is_target[at]
            && (node.name.starts_with("__start")
                || node.name.starts_with("__init")
                || source.is_invisible(node.attributes.style)
                || !source.is_accepting(node)
                    && (is_bare(node) && !leads_to_its_like[at] || !has_label[at] && is_blank()))
    };
    graph.nodes.iter().enumerate().map(is_marker).collect()
}

/// With no start marked, the one state that no other leads to.
fn only_root(
    count: usize,
    arrows: &[Arrow],
    span: Span,
    builder: &Builder,
) -> Result<StateId, Problem> {
    let mut is_root = vec![true; count];
    arrows.iter().for_each(|&(from, _, to, _)| is_root[to as usize] &= from == to);
    let roots: Vec<StateId> = (0..count as StateId).filter(|&at| is_root[at as usize]).collect();
    let choices = match roots[..] {
        [only] => return Ok(only),
        [] => builder.state_list(0..),
        _ => builder.state_list(roots.into_iter()),
    };
    Err(Problem::new(span, "the graph does not mark its start state").with_help(format!(
        "draw an edge to it from a node `__start0`, or pass `--start` and {choices}"
    )))
}

fn unlabelled(graph: &Graph, edge: &Edge) -> Problem {
    if graph.edges.iter().all(|edge| edge.label.is_none()) {
        return Problem::new(edge.span, "this graph is not an automaton: its edges have no labels");
    }
    let (from, to) = (cite(&graph.nodes[edge.from].name), cite(&graph.nodes[edge.to].name));
    Problem::new(edge.span, format!("the edge from {from} to {to} has no label")).with_help(
        "label it `ε` if it reads nothing, or give its source `shape=point` if it marks the start",
    )
}

impl<'a> Source<'a> {
    /// An attribute's value, or nothing where it is not set.
    fn value(self, span: Option<Span>) -> Cow<'a, str> {
        span.map_or("".into(), |span| text::value(&self.0[span]))
    }

    fn shown(self, label: Option<Span>) -> Option<String> {
        label.map(|span| text::shown(&self.0[span]))
    }

    fn is_invisible(self, style: Option<Span>) -> bool {
        self.value(style).contains("invis")
    }

    fn is_accepting(self, node: &Node) -> bool {
        match self.value(node.attributes.peripheries).parse::<u32>() {
            Ok(outlines) => outlines > 1,
            Err(_) => self.value(node.attributes.shape).starts_with("double"),
        }
    }

    fn follow_arrowhead(self, edge: &mut Edge) -> Result<(), Problem> {
        match &*self.value(edge.dir) {
            "back" => std::mem::swap(&mut edge.from, &mut edge.to),
            dir @ ("both" | "none") if edge.from != edge.to => {
                let message = format!("an edge with `dir={dir}` has no one direction");
                return Err(
                    Problem::new(edge.span, message).with_help("draw one edge for each way")
                );
            }
            _ => {}
        }
        Ok(())
    }
}
