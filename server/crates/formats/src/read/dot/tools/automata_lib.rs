//! automata-lib's `show_diagram(input_str=…)`: each step of the run is an edge, with its number.

use crate::read::dot::graph::{Graph, Label};
use crate::read::dot::{read_sketch, start};
use crate::read::{Drawing, Problem, ReadOptions};

pub(super) fn drew(graph: &Graph) -> bool {
    let written = graph.edges.iter().filter_map(|edge| edge.label);
    written.map(|span| &graph.source[span]).any(|label| label.ends_with("</i>]</b>>"))
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    let mut sketch = start::sketch_with_marks(graph)?;
    for label in &mut sketch.labels {
        if let Some(symbol) = symbol_of_step(label) {
            // It does not escape the symbol.
            *label = Label { value: symbol.replace('\\', r"\\").into(), is_html: false, ..*label };
        }
    }
    read_sketch(sketch, options)
}

fn symbol_of_step<'a>(label: &'a Label) -> Option<&'a str> {
    let numbered = label.value.strip_suffix("</i>]</b>").filter(|_| label.is_html)?;
    Some(numbered.rsplit_once(" <b>[<i>#")?.0)
}
