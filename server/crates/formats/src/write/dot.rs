//! The one DOT writer. Graphviz lays it out for every picture that Nerode shows.

use std::fmt::Write as _;
use std::io::Write as _;

use nerode_notation::{join, printable};

use super::diagram::wrap;
use super::{Export, Format, Out, WriteError, Writer};
use crate::Diagram;
use crate::read::dot::ALPHABET_ATTRIBUTE;

pub(super) const FORMAT: Format = Format {
    name: "dot",
    extension: "dot",
    description: "Graphviz DOT",
    writer: Writer::Exact { minimal: writer, written: |diagram| Ok(diagram.to_dot()) },
};

const FAINT: &str = r##", style=dashed, color="#888888", fontcolor="#666666""##;

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    Ok(out.write_all(Diagram::by_symbol(export).write_dot(false).as_bytes())?)
}

impl Diagram {
    /// DOT source, with the ids and classes that let a page style the SVG.
    pub fn to_dot(&self) -> String {
        self.write_dot(true)
    }

    /// What is not a picture is for programs, and has no ids, classes or line breaks in labels.
    fn write_dot(&self, is_picture: bool) -> String {
        let selectors = |id: std::fmt::Arguments, classes: &[(&str, bool)]| {
            if !is_picture {
                return String::new();
            }
            let classes = classes.iter().filter(|(_, has)| *has).map(|(class, _)| *class);
            format!(", id=\"{id}\", class=\"{}\"", Vec::from_iter(classes).join(" "))
        };
        let mut dot = format!("digraph \"{}\" {{\n", hide_keywords(&escape(&self.name)));
        if let Some(alphabet) = &self.alphabet {
            // Graphviz before 3.0 reads no string longer than 16 KB, but it joins strings.
            let chars: Vec<char> = alphabet.chars().collect();
            let parts =
                chars.chunks(2000).map(|part| hide_keywords(&escape(&String::from_iter(part))));
            let _ = writeln!(dot, "  {ALPHABET_ATTRIBUTE}=\"{}\";", join(parts, "\" + \""));
        }
        dot += "  rankdir=LR;\n  nodesep=0.35;\n  ranksep=0.35;\n";
        // With many crossing arrows Graphviz would take minutes, so it gets fewer iterations, and in
        // the largest pictures draws straight arrows.
        let links = self.arrows.iter().filter(|arrow| arrow.from != arrow.to).count();
        if is_picture && links > self.nodes.len() + 70 {
            dot += "  nslimit=0.3;\n  mclimit=0.2;\n";
            dot += if links * self.nodes.len() > 12_000 { "  splines=line;\n" } else { "" };
        }
        dot += "  node [shape=circle, fontname=\"Helvetica\", fontsize=12, margin=0.04];\n";
        dot += "  edge [fontname=\"Helvetica\", fontsize=12, arrowsize=0.7];\n";
        for (at, node) in self.nodes.iter().enumerate() {
            // A circle around a long name would dwarf the rest.
            let shape = match (node.label.chars().count() > 6, node.is_accepting) {
                (false, false) => "",
                (false, true) => ", shape=doublecircle",
                // AALpy knows an accepting state by this shape.
                (true, true) if !is_picture => ", shape=doublecircle",
                (true, false) => ", shape=ellipse",
                (true, true) => ", shape=ellipse, peripheries=2",
            };
            let classes = [
                ("state", true),
                ("start", node.is_start),
                ("accepting", node.is_accepting),
                ("dead", node.is_dead),
                ("unreachable", node.is_unreachable),
            ];
            let selectors = selectors(format_args!("s{at}"), &classes);
            let faint = if node.is_dead { FAINT } else { "" };
            let _ = writeln!(
                dot,
                "  s{at} [label=\"{}\"{shape}{faint}{selectors}];",
                escape(&node.label)
            );
        }
        let starts = self.nodes.iter().enumerate().filter(|(_, node)| node.is_start);
        for (marker, (at, _)) in starts.enumerate() {
            let selectors = selectors(format_args!("start{at}"), &[("start-arrow", true)]);
            let _ = writeln!(dot, "  __start{marker} [label=\"\", shape=none, width=0, height=0];");
            let _ = writeln!(dot, "  __start{marker} -> s{at} [label=\"\"{selectors}];");
        }
        for (at, arrow) in self.arrows.iter().enumerate() {
            let is_dead = self.nodes[arrow.to as usize].is_dead;
            let classes = [("transition", true), ("dead", is_dead)];
            let selectors = selectors(format_args!("e{at}"), &classes);
            let label = if is_picture { picture_label(&arrow.label) } else { escape(&arrow.label) };
            let (from, to, faint) = (arrow.from, arrow.to, if is_dead { FAINT } else { "" });
            let _ = writeln!(dot, "  s{from} -> s{to} [label=\"{label}\"{faint}{selectors}];");
        }
        dot + "}\n"
    }
}

/// AALpy takes any line with `label` for a state, and any with `->` for a transition.
fn hide_keywords(string: &str) -> String {
    string.replace("label", r#"lab" + "el"#).replace("->", r#"-" + ">"#)
}

fn picture_label(label: &str) -> String {
    join(wrap(label).iter().map(|line| escape(line)), r"\n")
}

/// Graphviz reads backslashes and HTML entities in any label.
fn escape(text: &str) -> String {
    let text = printable(text).replace('\\', r"\\").replace('"', "\\\"");
    if text.contains(';') { text.replace('&', "&amp;") } else { text }
}
