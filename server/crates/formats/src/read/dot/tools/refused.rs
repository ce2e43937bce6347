//! Tools whose pictures look like finite automata over their labels, and mean something else.

use crate::read::att::labels::is_number;
use crate::read::dot::graph::{Attribute, Graph, Node};
use crate::read::dot::read_by_common_habits;
use crate::read::{Drawing, Labels, Problem, ReadOptions, WithRemedies};

pub(super) fn mona_drew(graph: &Graph) -> bool {
    graph.name == "MONA_DFA"
}

pub(super) fn read_mona(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let message = "the labels of MONA's automata are conditions on its variables, not symbols";
    read_labels_as_names(graph, options, message)
}

pub(super) fn read_spot(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let message =
        "Spot's automata read infinite words, and their labels are conditions, not symbols";
    read_labels_as_names(graph, options, message)
}

/// `transitions` is a Python package.
pub(super) fn transitions_drew(graph: &Graph) -> bool {
    current_state(graph).is_some()
}

pub(super) fn read_transitions(graph: &Graph, _: &ReadOptions) -> Result<Drawing, Problem> {
    let message = "Python's `transitions` draws the current state so, and not an accepting one";
    let help = "remove this state's colour and outline, and give accepting states `peripheries=2`";
    let span = current_state(graph).map_or(graph.span, |node| node.span);
    Err(Problem::new(span, message).with_help(help))
}

/// Refuses the graph, unless the options ask for each label as one name.
fn read_labels_as_names(
    graph: &Graph,
    options: &ReadOptions,
    message: &str,
) -> Result<Drawing, Problem> {
    if options.labels == Some(Labels::Event) {
        return read_by_common_habits(graph, options);
    }
    Err(Problem::new(graph.span, message)
        .with_labels("to read finite words, with each label as one name,", Labels::Event))
}

/// Other tools copy Spot's marker `I`, so this also looks for an acceptance condition in the title,
/// or for the label `1`, which means "true".
pub(super) fn spot_drew(graph: &Graph) -> bool {
    let is_marker = |node: &Node| node.name == "I" && graph.is_styled(node, "invis");
    let title = graph.value(graph.attributes[Attribute::Label]);
    let labels = || graph.edges.iter().map(|edge| graph.edge_label(edge).shown());
    graph.nodes.iter().any(is_marker)
        && graph.nodes.iter().all(|node| is_marker(node) || is_number(&node.name))
        && (title.contains('[') && title.contains(']')
            || title.contains("Inf(")
            || title.contains("Fin(")
            || labels().any(|label| label == "1")
                && !labels().any(|label| label == "0")
                && labels().any(|label| label.contains(|c: char| c.is_ascii_alphabetic())))
}

fn current_state<'a>(graph: &'a Graph) -> Option<&'a Node<'a>> {
    let is_current = |node: &&Node| {
        graph.has_double_outline(node) && graph.get(node, Attribute::FillColor) == "darksalmon"
    };
    graph.nodes.iter().find(is_current)
}
