//! Where a graph starts: by an option, by a mark, or where nothing else can be meant.
//!
//! DOT has no start state. People draw an arrow to it from a *marker*: a node that is no state, and
//! is usually a point or invisible.

use std::cell::LazyCell;

use nerode_automata::StateId;
use nerode_notation::cite;
use rustc_hash::FxHashSet;

use super::graph::{Attribute, Edge, Graph, Node};
use super::sketch::Sketch;
use crate::read::att::labels::is_number;
use crate::read::{Problem, ReadOptions, WithRemedies, label};

/// How a node takes part in edges.
#[derive(Clone, Copy, Default)]
struct Role {
    is_target: bool,
    is_source: bool,
    /// Whether an edge from it has any text at all, and whether one has more than blanks.
    has_text: bool,
    has_label: bool,
    /// Whether a labelled edge leads from it to a node with no outline.
    leads_to_bare: bool,
}

/// The states of a graph without its markers, and the starts that it marks.
pub(super) fn sketch_with_marks<'a>(graph: &'a Graph) -> Result<Sketch<'a>, Problem> {
    let is_marker = markers(graph);
    let mut sketch = Sketch::new(graph, |at| !is_marker[at], |label| label.is_missing())?;
    sketch.start_after(|edge| is_marker[edge.from]);
    sketch.builder.starts.extend(sketch.states_where(|node| is_root(graph, node)));
    Ok(sketch)
}

/// Takes the start from the options, or else infers one if none is marked.
pub(super) fn settle(sketch: &mut Sketch, options: &ReadOptions) -> Result<(), Problem> {
    let Some(start) = &options.start else {
        if sketch.builder.starts.is_empty() {
            sketch.builder.starts = vec![infer(sketch)?];
        } else {
            refuse_doubtful_marker(sketch)?;
        }
        return Ok(());
    };
    // The option may also give the state's node name or label.
    if let Err(problem) = sketch.builder.start_at(start) {
        let is_meant = |node: &Node| {
            node.name == **start || sketch.graph.node_label(node).as_ref() == Some(start)
        };
        sketch.builder.starts = sketch.states_where(is_meant);
        (sketch.builder.starts.len() == 1).then_some(()).ok_or(problem)?;
    }
    Ok(())
}

/// Which nodes are not states, but only the tails of start arrows or captions.
fn markers(graph: &Graph) -> Vec<bool> {
    let roles = roles(graph);
    let looks_like_one = |(node, role): (&Node, &Role)| {
        // Where states have no outline either, only an edge with no label tells a marker from a state.
        !role.is_target
            && (is_named_marker(node)
                || node.is_legend
                || graph.is_styled(node, "invis")
                || !graph.has_double_outline(node)
                    && (is_bare(graph, node) && !role.leads_to_bare
                        || !role.has_label && is_blank(graph, node)))
    };
    let mut markers: Vec<bool> = graph.nodes.iter().zip(&roles).map(looks_like_one).collect();

    // In `x -> q0` with no label, `x` may mark the start, or the label may be forgotten. It counts as
    // a marker only if nothing else marks a start.
    let is_marked =
        markers.iter().zip(&roles).any(|(&is_marker, role)| is_marker && role.is_source)
            || graph.nodes.iter().any(|node| is_root(graph, node));
    let is_automaton = || {
        graph.nodes.iter().any(|node| graph.has_double_outline(node))
            || graph.edges.iter().any(|edge| !graph.edge_label(edge).is_missing())
    };
    if !is_marked && is_automaton() {
        for ((is_marker, role), node) in markers.iter_mut().zip(&roles).zip(&graph.nodes) {
            *is_marker |= role.is_source
                && !role.is_target
                && (!role.has_text || !role.has_label && says_start(&node.name))
                && !graph.has_double_outline(node);
        }
    }
    markers
}

/// A marker that shows a name, or is drawn like a state, may be a note, or a state whose label was
/// forgotten. So it counts only if it is not drawn as a note, its edge reads nothing, and nothing
/// else points to a start.
fn refuse_doubtful_marker(sketch: &Sketch) -> Result<(), Problem> {
    let graph = sketch.graph;
    let look = |node: &Node| (graph.get(node, Attribute::Shape), is_blank(graph, node));
    let looks_of_states =
        LazyCell::new(|| FxHashSet::from_iter(sketch.nodes.iter().map(|it| look(it))));
    let is_sure = |edge: &Edge| {
        let node = &graph.nodes[edge.from];
        says_start(&node.name)
            || !is_note(graph, edge)
                && graph
                    .node_label(node)
                    .is_some_and(|label| !is_blank(graph, node) && says_start(&label))
            || graph.is_styled(node, "invis")
            || (graph.get(node, Attribute::Shape) == "point" || is_blank(graph, node))
                && !looks_of_states.contains(&look(node))
    };
    let Some(edge) = start_arrows(sketch).rfind(|edge| !is_sure(edge)) else {
        return Ok(());
    };
    let roles = roles(graph);
    let sources = || (0..roles.len()).filter(|&at| roles[at].is_source && !roles[at].is_target);
    let is_alone = sources().count() == 1 && !graph.nodes.iter().any(|node| is_root(graph, node));
    if is_alone && !is_note(graph, edge) && says_start(&graph.edge_label(edge).shown()) {
        return Ok(());
    }
    let mut choices: Vec<_> = sources().filter_map(|at| sketch.states[at]).collect();
    choices.extend(&sketch.builder.starts);
    choices.extend(is_alone.then_some(0));
    choices.sort_unstable();
    choices.dedup();
    let name = cite(&graph.nodes[edge.from].name);
    Err(Problem::new(edge.span, format!("{name} may mark a start, or be a state or a note"))
        .with_help("give a marker `shape=point`, and a state an outline and a label on each edge")
        .with_starts("or", sketch.builder.names(choices)))
}

/// A marker's edge reads nothing, so a label on it would be lost. The libraries that give markers
/// their names do write such labels, and ignore them.
pub(super) fn refuse_labelled_arrow(sketch: &Sketch) -> Result<(), Problem> {
    let graph = sketch.graph;
    let label = |edge| graph.edge_label(edge).shown();
    let mut arrows = start_arrows(sketch).filter(|edge| !is_named_marker(&graph.nodes[edge.from]));
    let reads = |text: &str| !says_start(text) && !label::is_empty_word(text.trim());
    let Some(edge) = arrows.find(|edge| reads(&label(edge))) else { return Ok(()) };
    let message = format!("this edge may mark the start, or read {}", cite(&label(edge)));
    Err(Problem::new(edge.span, message)
        .with_help("if it reads that, draw its source as a state")
        .with_starts("if not, remove its label, or", sketch.builder.names(sketch.states[edge.to])))
}

fn start_arrows<'a>(sketch: &'a Sketch) -> impl DoubleEndedIterator<Item = &'a Edge> {
    sketch.graph.edges.iter().filter(|edge| sketch.states[edge.from].is_none())
}

fn is_named_marker(node: &Node) -> bool {
    node.name.starts_with("__start") || node.name.starts_with("__init")
}

/// Whether an edge is a broken or headless line, or comes from a text that says something else.
fn is_note(graph: &Graph, edge: &Edge) -> bool {
    let node = &graph.nodes[edge.from];
    let is_remark = |text: &str| text.contains(char::is_alphanumeric) && !says_start(text);
    ["dashed", "dotted"].iter().any(|style| graph.has_style(edge.style, style))
        || graph.value(edge.head) == "none"
        || graph.node_label(node).is_some_and(|text| text != node.name && is_remark(&text))
}

fn roles(graph: &Graph) -> Vec<Role> {
    let mut roles = vec![Role::default(); graph.nodes.len()];
    graph.edges.iter().for_each(|edge| roles[edge.to].is_target = true);
    for edge in &graph.edges {
        let role = &mut roles[edge.from];
        role.is_source = true;
        if !role.is_target {
            let label = graph.edge_label(edge);
            let has_label = !label.shown().trim().is_empty();
            role.has_text |= !label.is_missing() || !graph.value(edge.side_label).is_empty();
            role.has_label |= has_label;
            role.leads_to_bare |= has_label && is_bare(graph, &graph.nodes[edge.to]);
        }
    }
    roles
}

/// Whether a name is blank, or has a word such as `start`.
fn says_start(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    name.trim().is_empty() || words.any(|word| matches!(word, "start" | "init" | "initial"))
}

fn is_blank(graph: &Graph, node: &Node) -> bool {
    graph.node_label(node).is_some_and(|label| label.trim().is_empty())
}

fn is_bare(graph: &Graph, node: &Node) -> bool {
    matches!(&*graph.get(node, Attribute::Shape), "none" | "plain" | "plaintext" | "point")
}

/// Graphviz takes `root` from the node or from the graph.
fn is_root(graph: &Graph, node: &Node) -> bool {
    let named = graph.attributes[Attribute::Root].map(|name| graph.value(Some(name)));
    let own = graph.get(node, Attribute::Root);
    ["true", "yes", "1"].iter().any(|yes| own.eq_ignore_ascii_case(yes))
        || named.is_some_and(|name| !name.is_empty() && name == node.name)
}

/// The first state in the file, if no other leads to it and nothing points elsewhere. Among numbered
/// states it is enough that it alone is bold, as in the pictures of OpenFst and similar tools.
fn infer(sketch: &Sketch) -> Result<StateId, Problem> {
    let mut is_entered = vec![false; sketch.nodes.len()];
    sketch.arrows.iter().for_each(|arrow| is_entered[arrow.to as usize] |= arrow.from != arrow.to);
    let states = 0..is_entered.len() as StateId;
    let roots: Vec<StateId> = states.clone().filter(|&state| !is_entered[state as usize]).collect();
    let mut bold = sketch.states_where(|node| sketch.graph.is_styled(node, "bold"));
    // Bold may only stress the accepting states, or be the style of all.
    if bold == sketch.builder.accepting || bold.len() == is_entered.len() {
        bold.clear();
    }
    let is_numbered = sketch.nodes.iter().all(|node| is_number(&node.name));
    if bold == [0] && is_numbered {
        return Ok(0);
    }
    if roots == [0] && bold.iter().all(|&state| state == 0) {
        return refuse_blank_arrow(sketch).map(|()| 0);
    }
    let mut choices: Vec<StateId> = states.collect();
    choices.sort_by_key(|state| [&bold, &roots].map(|likely| likely.binary_search(state).is_err()));
    Err(Problem::new(sketch.graph.span, "the graph does not mark its start state").with_starts(
        "draw an edge to it from a node `__start0`, or",
        sketch.builder.names(choices),
    ))
}

/// People also label a start arrow with a blank, to lengthen it.
fn refuse_blank_arrow(sketch: &Sketch) -> Result<(), Problem> {
    let mut own = sketch.arrows.iter().filter(|arrow| arrow.from == 0);
    let (Some(only), None) = (own.next(), own.next()) else { return Ok(()) };
    if sketch.arrows.len() == 1 || !sketch.labels[only.label].shown().trim().is_empty() {
        return Ok(());
    }
    Err(Problem::new(only.span, "this edge may mark the start, or read a space")
        .with_help("if it marks the start, remove its label")
        .with_starts("if it reads a space,", sketch.builder.names([0])))
}
