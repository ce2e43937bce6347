//! The little of XML that JFLAP's files need.

use nerode_notation::Span;
use roxmltree::Node;

use crate::read::Problem;

pub(super) fn children<'a>(node: Node<'a, 'a>, name: &str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub(super) fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    children(node, name).next()
}

/// A child that must be there. `owner` is what a message calls the parent.
pub(super) fn required<'a>(
    node: Node<'a, 'a>,
    owner: &str,
    name: &str,
) -> Result<Node<'a, 'a>, Problem> {
    child(node, name)
        .ok_or_else(|| Problem::new(tag(node), format!("this {owner} has no `<{name}>`")))
}

pub(super) fn content(node: Node) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

pub(super) fn child_content(node: Node, name: &str) -> String {
    child(node, name).map(content).unwrap_or_default()
}

/// An element's opening tag.
pub(super) fn tag(node: Node) -> Span {
    let range = node.range();
    (range.start..node.first_child().map_or(range.end, |child| child.range().start)).into()
}

/// The problem with a text that is no XML.
pub(super) fn malformed(text: &str, error: &roxmltree::Error) -> Problem {
    use roxmltree::Error::{DtdDetected, UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, DtdDetected) {
        let span = Span::at(text.find("<!DOCTYPE").unwrap_or(0) as u32);
        let message = "a JFLAP file has no `<!DOCTYPE>`, and its entities are not expanded";
        return Problem::new(span, message);
    }
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        return Problem::new(Span::at(text.trim_end().len() as u32), "the XML ends too early");
    }
    let place = error.pos();
    let line: usize = text.split_inclusive('\n').take(place.row as usize - 1).map(str::len).sum();
    let column: usize = text[line..].chars().take(place.col as usize - 1).map(char::len_utf8).sum();
    let reason = error.to_string().replace(&format!(" at {place}"), "");
    Problem::new(Span::at((line + column) as u32), format!("this is not well-formed XML: {reason}"))
}
