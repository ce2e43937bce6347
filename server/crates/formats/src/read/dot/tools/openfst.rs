//! OpenFst's `fstdraw`: the start is bold, and a label is `in:out/weight`.

use nerode_notation::{Span, cite};

use super::{has_only_numbered_nodes, read_transducer, sketch_transducer, splits};
use crate::read::att::labels::{Pair, Writer, choose_empty_word};
use crate::read::dot::graph::{Edge, Graph};
use crate::read::{Drawing, Problem, ReadOptions};

pub(super) fn drew(graph: &Graph) -> bool {
    let bold = graph.nodes.iter().filter(|node| graph.is_styled(node, "bold")).count();
    let has_equal_sides = |edge: &Edge| is_symmetric(without_weight(&graph.value(edge.label)).0);
    let is_renamed =
        || bold == 1 && !graph.edges.is_empty() && graph.edges.iter().all(has_equal_sides);
    has_only_numbered_nodes(graph) && (graph.name == "FST" && bold > 0 || is_renamed())
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut sketch = sketch_transducer(graph, |node| graph.is_styled(node, "bold"), options)?;

    // It escapes backslashes and quotes, and nothing else.
    let texts: Vec<(String, Span)> =
        sketch.labels.iter().map(|label| (label.value.replace(r"\\", r"\"), label.span)).collect();
    // With `--acceptor` there is one side, in which a colon is part of the name.
    let has_outputs = texts.iter().all(|(text, _)| !splits(text).is_empty());
    let pairs = texts.iter().map(|(text, span)| pair(text, has_outputs, *span));
    let pairs = pairs.collect::<Result<Vec<_>, _>>()?;
    let empty_word =
        choose_empty_word(&pairs, Writer::OpenFst, options.labels, &mut sketch.builder)?;
    let lists: Vec<_> = pairs.into_iter().map(|pair| vec![pair]).collect();
    read_transducer(sketch, &lists, empty_word, options)
}

fn pair(text: &str, has_outputs: bool, span: Span) -> Result<Pair<'_>, Problem> {
    // In `coin/1:coin/1`, the end only looks like a weight.
    let (symbols, is_passable) =
        if has_outputs && is_symmetric(text) { (text, true) } else { without_weight(text) };
    match splits(symbols)[..] {
        _ if !has_outputs => Ok(Pair { input: symbols, output: symbols, is_passable, span }),
        [(input, output)] => Ok(Pair { input, output, is_passable, span }),
        _ => {
            let message = format!("{} has no one place where its output begins", cite(text));
            Err(Problem::new(span, message)
                .with_help("save the machine with `fstprint`, as `.att`"))
        }
    }
}

fn is_symmetric(text: &str) -> bool {
    matches!(splits(text)[..], [(input, output)] if input == output)
}

/// A label without the `/weight` at its end, and whether that is finite.
fn without_weight(text: &str) -> (&str, bool) {
    let split = text.rsplit_once('/').filter(|(symbols, _)| !symbols.is_empty());
    let weighted = split.and_then(|(symbols, weight)| Some((symbols, weight.parse::<f64>().ok()?)));
    weighted.map_or((text, true), |(symbols, weight)| (symbols, weight.is_finite()))
}
