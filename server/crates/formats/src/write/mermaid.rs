//! A Mermaid flowchart, for Markdown pages. Mermaid's state diagrams cannot mark accepting states.

use nerode_notation::{join, printable};

use super::diagram::wrap;
use super::{Format, WriteError, Writer, refuse};
use crate::Diagram;

pub(super) const FORMAT: Format = Format {
    name: "mermaid",
    extension: "mmd",
    description: "a Mermaid diagram",
    writer: Writer::Picture(draw),
};

/// Mermaid's `maxTextSize`, in UTF-16 units, which a diagram cannot raise for itself.
const MOST_CHARACTERS: usize = 50_000;

fn draw(diagram: &Diagram) -> Result<String, WriteError> {
    let text = flowchart(diagram);
    let length = text.encode_utf16().count();
    if length > MOST_CHARACTERS {
        return refuse(format!(
            "{length} characters are too many for Mermaid (the limit is {MOST_CHARACTERS}); \
             use the format `svg` or `dot`"
        ));
    }
    Ok(text)
}

fn flowchart(diagram: &Diagram) -> String {
    let mut text = String::from("flowchart LR\n");
    for (at, _) in diagram.nodes.iter().enumerate().filter(|(_, node)| node.is_start) {
        text += &format!("  start[ ] --> s{at}\n");
    }
    text += "  style start fill:none,stroke:none\n";
    for (at, node) in diagram.nodes.iter().enumerate() {
        let (open, close) = if node.is_accepting { ("(((", ")))") } else { ("((", "))") };
        text += &format!("  s{at}{open}\"{}\"{close}\n", escape(&node.label));
        if node.is_dead {
            text += &format!("  style s{at} stroke-dasharray:4\n");
        }
    }
    for arrow in &diagram.arrows {
        let line = if diagram.nodes[arrow.to as usize].is_dead { "-.->" } else { "-->" };
        let label = join(wrap(&arrow.label).iter().map(|line| escape(line)), "<br>");
        text += &format!("  s{} {line}|\"{label}\"| s{}\n", arrow.from, arrow.to);
    }
    text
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
        // Any line with `direction TB` or the like in it is taken for that statement.
        ' ' if at > 0 && !text[..at].ends_with("direction") => c.into(),
        _ if c.is_alphanumeric() && !"ﬂ".contains(c) => c.into(),
        _ => format!("#{};", u32::from(c)),
    };
    if text.is_empty() { " ".into() } else { text.char_indices().map(escape).collect() }
}
