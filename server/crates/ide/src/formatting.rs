//! The formatter's result as small edits, which leave cursors and marks where they are.

use nerode_syntax::{Span, TextEdit, format};

/// Editors take long over each edit, so the rest of a huge file becomes one.
const MOST_EDITS: usize = 2_000;

/// The edits that format `text`. A text with a syntax error gets none.
pub fn formatting_edits(text: &str) -> Vec<TextEdit> {
    let Ok(formatted) = format(text) else { return Vec::new() };
    let (mut old, mut new) = (text, formatted.as_str());
    let mut edits = Vec::new();
    let offset = |rest: &str| text.len() - rest.len();
    while !old.is_empty() && edits.len() < MOST_EDITS {
        let ((old_gap, old_rest), (new_gap, new_rest)) = (split_gap(old), split_gap(new));
        let next = old_rest.chars().next();
        if next != new_rest.chars().next() {
            break;
        }
        if old_gap != new_gap {
            edits.push(TextEdit::replace(Span::from(offset(old)..offset(old_rest)), new_gap));
        }
        let width = next.map_or(0, char::len_utf8);
        (old, new) = (&old_rest[width..], &new_rest[width..]);
    }
    edits.extend((old != new).then(|| TextEdit::replace(Span::from(offset(old)..text.len()), new)));
    edits
}

/// Splits off what the formatter may change.
fn split_gap(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|it: char| it.is_whitespace() || it == ';');
    text.split_at(text.len() - rest.len())
}

#[cfg(test)]
mod tests {
    use nerode_syntax::apply_edits;

    use super::*;

    #[test]
    fn only_the_gaps_change() {
        let text = "let  A=\"a ;\" ;let B = A // é  \r\n\r\n\r\nlet C = B";
        let edits = formatting_edits(text);
        assert_eq!(apply_edits(text, &edits), format(text).unwrap());
        assert!(edits.iter().all(|edit| split_gap(&text[edit.span]).1.is_empty()));
        assert_eq!(formatting_edits(&format(text).unwrap()), []);
        assert_eq!(formatting_edits("let  A = ("), []);
    }

    #[test]
    fn a_huge_file_gets_few_edits() {
        let text = "let  A=.\n".repeat(MOST_EDITS);
        let edits = formatting_edits(&text);
        assert_eq!(edits.len(), MOST_EDITS + 1);
        assert_eq!(apply_edits(&text, &edits), format(&text).unwrap());
    }
}
