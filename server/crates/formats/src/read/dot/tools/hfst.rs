//! HFST's `hfst-fst2txt -f dot`: `q0` starts, and a label is a list of `in:out/weight`.

use nerode_notation::{Span, cite};

use super::{read_transducer, sketch_transducer, splits};
use crate::read::att::labels::{EMPTY_WORD, Pair, has_decimals, is_number};
use crate::read::dot::graph::{Attribute, Graph, Node};
use crate::read::{Drawing, Problem, ReadOptions};

/// HFST silently cuts a label at this length.
const LONGEST_LABEL: usize = 63;

pub(super) fn drew(graph: &Graph) -> bool {
    let is_its_state = |node: &Node| {
        node.name.strip_prefix('q').is_some_and(is_number)
            && graph.get(node, Attribute::FillColor) == "yellow"
    };
    graph.nodes.iter().all(is_its_state)
        && graph.nodes.iter().any(|node| node.name == "q0")
        && graph.edges.iter().all(|edge| graph.value(edge.label).ends_with(' '))
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut sketch = sketch_transducer(graph, |node| node.name == "q0", options)?;
    let labels = std::mem::take(&mut sketch.labels);
    let lists = labels.iter().map(|label| pairs(&label.value[..label.value.len() - 1], label.span));
    let lists = lists.collect::<Result<Vec<_>, _>>()?;
    // Among `01` and `10`, `00` is likely to be a symbol as well.
    let find = |test: fn(&str) -> bool| {
        lists.iter().flatten().find(|pair| test(pair.input) || test(pair.output))
    };
    if let Some(empty) = find(|side| side == EMPTY_WORD)
        && find(|side| side.len() == 2 && is_number(side)).is_some()
    {
        return Err(refusal("00", "is that symbol, or the empty word", empty.span));
    }
    read_transducer(sketch, &lists, None, options)
}

fn refusal(text: &str, fault: &str, span: Span) -> Problem {
    Problem::new(span, format!("in HFST's pictures, {} {fault}", cite(text)))
        .with_help("save the transducer as AT&T text, with `hfst-fst2txt`")
}

fn pairs(text: &str, span: Span) -> Result<Vec<Pair<'_>>, Problem> {
    let refuse = |fault: &str| refusal(text, fault, span);
    if text.len() >= LONGEST_LABEL {
        return Err(refuse("may have been cut short"));
    }
    let pair = |item| {
        let (symbols, is_passable) = without_weight(item);
        let sides = match splits(symbols)[..] {
            [] if !symbols.is_empty() && !symbols.contains('"') => [symbols, symbols],
            [(input, output)] if input != output && !symbols.contains('"') => [input, output],
            _ => return Err(refuse("has no one reading")),
        };
        if sides.iter().any(|side| matches!(*side, "??" | "?1" | "?2")) {
            return Err(refuse("has a sign for any symbol outside an alphabet that is not shown"));
        }
        let [input, output] = sides.map(|side| if side == "00" { EMPTY_WORD } else { side });
        Ok(Pair { input, output, is_passable, span })
    };
    text.split(", ").map(pair).collect()
}

/// A weight has two decimals, so `x/1` is a symbol. Also says whether the weight is finite.
fn without_weight(item: &str) -> (&str, bool) {
    match item.rsplit_once('/') {
        Some((symbols, "inf")) => (symbols, false),
        Some((symbols, weight)) if has_decimals(weight, 2) => (symbols, true),
        _ => (item, true),
    }
}
