//! foma's `print dot`: state 0 starts, and a label is symbols or `<in:out>`, each with a blank after it.

use nerode_notation::{Span, cite};
use rustc_hash::FxHashSet;

use super::{has_only_numbered_nodes, read_transducer, sketch_transducer, splits};
use crate::read::att::labels::{EMPTY_WORD, Pair, UNKNOWN};
use crate::read::dot::graph::Graph;
use crate::read::{Drawing, Problem, ReadOptions};

const BLANKS: [&str; 2] = [" ", r"\n"];
/// foma ends a line after the symbol with which it has more bytes than this, blanks aside.
const LINE_LENGTH: usize = 12;

pub(super) fn drew(graph: &Graph) -> bool {
    // People pad their lists too, as in `"a, b "`.
    let is_its_list = |label: &str| {
        BLANKS.iter().any(|blank| label.ends_with(blank))
            && items(label).all(|(item, _)| item == "," || !item.ends_with(','))
    };
    has_only_numbered_nodes(graph)
        && graph.nodes.iter().any(|node| node.name == "0")
        && (graph.name == "A" || graph.nodes.iter().all(|node| graph.is_styled(node, "filled")))
        && graph.edges.iter().all(|edge| is_its_list(&graph.value(edge.label)))
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut sketch = sketch_transducer(graph, |node| node.name == "0", options)?;
    let labels = std::mem::take(&mut sketch.labels);
    let lists = labels.iter().map(|label| pairs(&label.value, label.span));
    read_transducer(sketch, &lists.collect::<Result<Vec<_>, _>>()?, None, options)
}

/// A symbol with a space looks like two symbols. That can be detected, and is refused, only if a
/// name then comes twice or a line ends where foma would not end it.
fn pairs(label: &str, span: Span) -> Result<Vec<Pair<'_>>, Problem> {
    let pairs = items(label).map(|(item, _)| pair(item, span)).collect::<Result<_, _>>()?;
    let (mut seen, mut length) = (FxHashSet::default(), 0);
    for (item, ends_line) in items(label) {
        length += item.len();
        if !seen.insert(item) || ends_line != (length > LINE_LENGTH) {
            return Err(refusal(label, "has a symbol with a space, which looks like two", span));
        }
        length *= usize::from(!ends_line);
    }
    Ok(pairs)
}

/// Each item, and whether a line ends after it. A blank where an item should begin is that item.
/// foma does not escape backslashes.
fn items(mut rest: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let first = if rest.starts_with(r"\n") { 2 } else { rest.chars().next()?.len_utf8() };
        let blank_at = |at: usize| BLANKS.iter().find(|blank| rest[at..].starts_with(**blank));
        let mut places = (first..rest.len()).filter(|&at| rest.is_char_boundary(at));
        let (end, blank) =
            places.find_map(|at| Some((at, blank_at(at)?.len()))).unwrap_or((rest.len(), 0));
        let item = &rest[..end];
        rest = &rest[end + blank..];
        Some((item, blank > 1))
    })
}

fn pair(item: &str, span: Span) -> Result<Pair<'_>, Problem> {
    let refuse = |fault: &str| refusal(item, fault, span);
    let inside = item.strip_prefix('<').and_then(|item| item.strip_suffix('>'));
    let is_fragment = item.contains(':') && (item.starts_with('<') || item.ends_with('>'));
    let (input, output) = match inside.map(splits).as_deref() {
        Some(&[sides]) => sides,
        _ if is_fragment => return Err(refuse("has no one reading as a pair of symbols")),
        _ => (item, item),
    };
    if input == "@" || output == "@" {
        return Err(refuse(
            "is that character, or any symbol outside an alphabet that is not shown",
        ));
    }
    Ok(Pair { input: as_in_att(input), output: as_in_att(output), is_passable: true, span })
}

fn refusal(text: &str, fault: &str, span: Span) -> Problem {
    Problem::new(span, format!("in foma's pictures, {} {fault}", cite(text)))
        .with_help("save the network with `write att`")
}

fn as_in_att(symbol: &str) -> &str {
    match symbol {
        "0" => EMPTY_WORD,
        "?" => UNKNOWN,
        "\"0\"" => "0",
        "\"?\"" => "?",
        r"\n" => "\n",
        r"\r" => "\r",
        _ => symbol,
    }
}
