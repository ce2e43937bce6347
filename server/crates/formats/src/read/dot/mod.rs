//! Graphviz DOT. It knows nothing of automata, so this follows the habits of the tools that write it.

mod dialect;
mod doubts;
mod exported;
mod graph;
mod lexer;
mod parser;
mod sketch;
mod start;
mod text;
mod tools;

use super::{Drawing, Problem, ReadOptions, Reader};
use dialect::Dialect;
use graph::{Attribute, Edge, Graph, Node};
use sketch::Sketch;

/// The graph attribute that gives the alphabet, and says that labels are display text.
pub(crate) const ALPHABET_ATTRIBUTE: &str = "nerode_alphabet";

pub(super) const READER: Reader =
    Reader { name: "DOT", extensions: &["dot", "gv"], labels: Some(super::Labels::List), parse };

fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut graph = parser::parse(text)?;
    let mut edges = std::mem::take(&mut graph.edges);
    edges.retain(|edge| !graph.has_style(edge.style, "invis"));
    set_legend_aside(&mut graph.nodes, &mut edges);
    edges.iter_mut().try_for_each(|edge| follow_arrow(&graph, edge))?;
    graph.edges = edges;
    let is_ours = graph.attributes[Attribute::Alphabet].is_some();
    let read = if is_ours { None } else { tools::reader(&graph) };
    read.unwrap_or(read_by_common_habits)(&graph, options)
}

/// For a graph drawn by hand, or by a tool with no conventions of its own.
fn read_by_common_habits(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let sketch = start::sketch_with_marks(graph)?;
    if options.start.is_none() {
        start::refuse_labelled_arrow(&sketch)?;
    }
    read_sketch(sketch, options)
}

fn read_sketch(mut sketch: Sketch, options: &ReadOptions) -> Result<Drawing, Problem> {
    let dialect = Dialect::detect(&mut sketch, options.labels)?;
    start::settle(&mut sketch, options)?;
    dialect.refuse_stray_accepting_state(&sketch)?;
    dialect.connect(&mut sketch)?;
    Ok(sketch.builder.finish())
}

/// Drops the edges of a subgraph that is called a legend. If an edge joins it to the rest, or there
/// is no rest, it is part of the automaton after all.
fn set_legend_aside(nodes: &mut [Node], edges: &mut Vec<Edge>) {
    let is_apart = edges.iter().all(|edge| nodes[edge.from].is_legend == nodes[edge.to].is_legend);
    if is_apart && edges.iter().any(|edge| !nodes[edge.from].is_legend) {
        edges.retain(|edge| !nodes[edge.from].is_legend);
    } else {
        nodes.iter_mut().for_each(|node| node.is_legend = false);
    }
}

/// Turns an edge the way that its arrow points.
fn follow_arrow(graph: &Graph, edge: &mut Edge) -> Result<(), Problem> {
    match &*graph.value(edge.dir) {
        "back" => std::mem::swap(&mut edge.from, &mut edge.to),
        dir @ ("both" | "none") if edge.from != edge.to => {
            let message = format!("an edge with `dir={dir}` has no one direction");
            return Err(Problem::new(edge.span, message).with_help("draw one edge for each way"));
        }
        _ => {}
    }
    Ok(())
}
