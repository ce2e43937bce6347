//! A Mermaid flowchart, for Markdown pages. Its state diagrams have no accepting states.

use std::io::Write;

use super::diagram::wrap;
use super::{Export, Format, Out, WriteError};
use crate::spell::join;
use crate::{Diagram, printable};

pub(super) const FORMAT: Format = Format {
    name: "mermaid",
    extension: "mmd",
    description: "a Mermaid diagram",
    names_states: true,
    writer,
};

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    draw(&Diagram::of_small_dfa(export)?, out)
}

pub(super) fn draw(diagram: &Diagram, out: &mut Out) -> Result<(), WriteError> {
    writeln!(out, "flowchart LR")?;
    for (at, _) in diagram.nodes.iter().enumerate().filter(|(_, node)| node.is_start) {
        writeln!(out, "  start[ ] --> s{at}")?;
    }
    writeln!(out, "  style start fill:none,stroke:none")?;
    for (at, node) in diagram.nodes.iter().enumerate() {
        let (open, close) = if node.is_accepting { ("(((", ")))") } else { ("((", "))") };
        writeln!(out, "  s{at}{open}\"{}\"{close}", escape(&node.label))?;
        if node.is_dead {
            writeln!(out, "  style s{at} stroke-dasharray:4")?;
        }
    }
    for arrow in &diagram.arrows {
        let line = if diagram.nodes[arrow.to as usize].is_dead { "-.->" } else { "-->" };
        let label = join(wrap(&arrow.label).iter().map(|line| escape(line)), "<br>");
        writeln!(out, "  s{} {line}|\"{label}\"| s{}", arrow.from, arrow.to)?;
    }
    Ok(())
}

/// Mermaid reads HTML, Markdown, formulas and icons in labels, but not in its own entity codes.
fn escape(text: &str) -> String {
    let text = printable(text);
    let is_between_letters = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric)
            && text[at + 1..].starts_with(char::is_alphanumeric)
    };
    let escape = |(at, c): (usize, char)| match c {
        '_' | '-' | '+' | '.' if is_between_letters(at) => c.into(),
        ',' | '/' | '\'' | '(' | '=' | '?' | '{' | '}' | '^' | '[' | ']'
            if !text[..at].ends_with(']') || c == ',' =>
        {
            c.into()
        }
        ' ' if at > 0 => c.into(),
        _ if c.is_alphanumeric() && !"ﬂ".contains(c) => c.into(),
        _ => format!("#{};", u32::from(c)),
    };
    if text.is_empty() { " ".into() } else { text.char_indices().map(escape).collect() }
}
