//! JFLAP's XML: finite automata, Mealy and Moore machines, and regular expressions.

mod expression;
mod labels;
mod machine;
mod symbols;
mod version7;
mod version8;
mod xml;

use nerode_notation::{Span, cite};

use super::{Drawing, Problem, ReadOptions, Reader};

pub(super) const READER: Reader = Reader {
    name: "JFLAP",
    extensions: &["jff", "jflap"],
    labels: Some(super::Labels::Sequence),
    parse,
};

/// JFLAP 8 can save under either extension, so the content tells the version.
fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let document =
        roxmltree::Document::parse(text).map_err(|error| xml::malformed(text, &error))?;
    let root = document.root_element();
    let message = "this is not a JFLAP file: it has no `<structure>` with a `<type>`";
    match (root.has_tag_name("structure"), xml::child(root, "type")) {
        (true, Some(kind)) => version7::read(root, kind, options),
        (true, None) if root.has_attribute("type") => version8::read(root, options),
        _ => Err(Problem::new(xml::tag(root), message)),
    }
}

/// The error for a type that is no finite automaton.
fn other_type(name: &str, span: Span) -> Problem {
    let held = match name {
        "pda" => "a pushdown automaton (`pda`)".into(),
        "turing" | "turingbb" | "block_tm" => "a Turing machine (`turing`)".into(),
        "grammar" => "a grammar".into(),
        _ => cite(name),
    };
    Problem::new(span, format!("this JFLAP file holds {held}, not a finite automaton"))
}
