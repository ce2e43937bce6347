//! The tools whose DOT has conventions of its own. Each is one file, and one entry of [`TOOLS`].
//!
//! A tool is known by names and attributes, never by comments or order, which `dot -Tcanon` loses.

mod automata_lib;
mod foma;
mod hfst;
mod linux;
mod openfst;
mod ragel;
mod refused;

use super::graph::{Graph, Node};
use super::sketch::Sketch;
use super::start;
use crate::read::att::labels::{Pair, is_number, read_pairs};
use crate::read::{Drawing, Problem, ReadOptions};

type Drew = fn(&Graph) -> bool;
type Read = fn(&Graph, &ReadOptions) -> Result<Drawing, Problem>;

/// For each tool, how to tell that it drew a graph, and how to read that graph.
const TOOLS: &[(Drew, Read)] = &[
    (openfst::drew, openfst::read),
    (foma::drew, foma::read),
    (hfst::drew, hfst::read),
    (ragel::drew, ragel::read),
    (linux::drew, linux::read),
    (automata_lib::drew, automata_lib::read),
    (refused::mona_drew, refused::read_mona),
    (refused::spot_drew, refused::read_spot),
    (refused::transitions_drew, refused::read_transitions),
];

/// The reader for the first tool that seems to have drawn the graph.
pub(super) fn reader(graph: &Graph) -> Option<Read> {
    TOOLS.iter().find(|(drew, _)| drew(graph)).map(|&(_, read)| read)
}

fn has_only_numbered_nodes(graph: &Graph) -> bool {
    graph.nodes.iter().all(|node| is_number(&node.name))
}

fn sketch_transducer<'a>(
    graph: &'a Graph,
    is_start: impl Fn(&Node) -> bool,
    options: &ReadOptions,
) -> Result<Sketch<'a>, Problem> {
    // These tools draw only states, and a blank in a label may be a symbol.
    let mut sketch = Sketch::new(graph, |_| true, |label| label.value.is_empty())?;
    sketch.builder.starts = sketch.states_where(is_start);
    start::settle(&mut sketch, options).map(|()| sketch)
}

/// The acceptor whose labels each list some pairs, which mean what they do in AT&T text.
fn read_transducer(
    mut sketch: Sketch,
    lists: &[Vec<Pair>],
    empty_word: Option<&str>,
    options: &ReadOptions,
) -> Result<Drawing, Problem> {
    let meanings = read_pairs(&lists.concat(), empty_word, options.labels, &mut sketch.builder)?;
    let mut meanings = meanings.into_iter();
    let of_list = |list: &Vec<Pair>| meanings.by_ref().take(list.len()).flatten().collect();
    let terms: Vec<Vec<_>> = lists.iter().map(of_list).collect();
    sketch.into_acceptor(|arrow| terms[arrow.label].clone())
}

/// The ways to read `in:out`, with neither side empty. Equal sides leave no doubt.
fn splits(text: &str) -> Vec<(&str, &str)> {
    let all = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let all = all.filter(|(input, output)| !input.is_empty() && !output.is_empty());
    all.clone()
        .find(|(input, output)| input == output)
        .map_or_else(|| all.collect(), |same| vec![same])
}
