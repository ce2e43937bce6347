//! The models of Linux's runtime monitors, as the kernel's `dot2c` reads them.

use rustc_hash::FxHashSet;

use crate::read::dot::dialect::Dialect;
use crate::read::dot::graph::{Attribute, Edge, Graph, Node};
use crate::read::dot::sketch::Sketch;
use crate::read::dot::start;
use crate::read::{Drawing, Problem, ReadOptions};

const MARKER: &str = "__init_";

/// The graph is usually named `state_automaton`. Under another name it counts only if it has no
/// double outlines and no outputs, which would show another convention.
pub(super) fn drew(graph: &Graph) -> bool {
    let is_plain = |node: &Node| {
        !graph.has_double_outline(node)
            && !graph.node_label(node).is_some_and(|label| label.contains(['|', '/']))
    };
    let has_output = |edge: &Edge| graph.value(edge.label).contains('/');
    graph.edges.iter().any(|edge| is_start_arrow(graph, edge))
        && (graph.name == "state_automaton"
            || graph.nodes.iter().all(is_plain) && !graph.edges.iter().any(has_output))
}

fn is_start_arrow(graph: &Graph, edge: &Edge) -> bool {
    graph.nodes[edge.from].name.strip_prefix(MARKER) == Some(&graph.nodes[edge.to].name)
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let has_clocks = |edge: &&Edge| {
        let label = graph.value(edge.label);
        label.contains(';') || is_start_arrow(graph, edge) && label.contains("reset(")
    };
    if let Some(edge) = graph.edges.iter().find(has_clocks) {
        let message = "this monitor has clocks or guards, so it is not a finite automaton";
        return Err(Problem::new(edge.span, message));
    }
    let is_state = |at: usize| !graph.nodes[at].name.starts_with(MARKER);
    let mut sketch = Sketch::new(graph, is_state, |label| label.is_missing())?;
    sketch.start_after(|edge| is_start_arrow(graph, edge));
    let declared = declared_final(graph.source);
    let is_final = |node: &Node| {
        graph.has_double_outline(node)
            || graph.get(node, Attribute::Shape) == "ellipse"
            || declared.contains(&*node.name)
    };
    let finals = sketch.states_where(is_final);
    sketch.builder.accepting =
        if finals.is_empty() { sketch.builder.starts.clone() } else { finals };
    start::settle(&mut sketch, options)?;
    Dialect::Acceptor(options.labels).connect(&mut sketch)?;
    Ok(sketch.builder.finish())
}

/// The states on lines like `{node [shape = ellipse] "idle"};`. To Graphviz only a node's first
/// such line counts, but to the kernel each does.
fn declared_final(source: &str) -> FxHashSet<&str> {
    let lines =
        source.lines().filter_map(|line| line.trim().strip_prefix("{node")?.split_once(']'));
    let finals =
        lines.filter(|(shape, _)| shape.contains("ellipse") || shape.contains("doublecircle"));
    finals.filter_map(|(_, name)| name.split('"').nth(1)).collect()
}
