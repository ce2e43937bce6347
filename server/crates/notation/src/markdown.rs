//! Markdown in which a user's text stays text.

use crate::{printable, shorten};

/// The most characters in a code span.
const LONGEST_CODE: usize = 200;

/// `text` as a code span, cut short if it is long.
pub fn code(text: &str) -> String {
    whole_code(&shorten(text, LONGEST_CODE))
}

/// `text` as a code span, however long. In a table cell, its `|` need a backslash too.
pub fn whole_code(text: &str) -> String {
    let text = printable(text);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let needs_room = text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']);
    let space = if needs_room && (text.is_empty() || !text.trim().is_empty()) { " " } else { "" };
    format!("{fence}{space}{text}{space}{fence}")
}

/// One line of prose. Pairs of backticks mark code, and nothing else has a meaning.
pub fn prose(line: &str) -> String {
    let parts: Vec<&str> = line.trim().split('`').collect();
    if parts.len().is_multiple_of(2) || line.contains("``") {
        return escape(line.trim());
    }
    let convert = |(at, part): (usize, &&str)| if at % 2 == 0 { escape(part) } else { code(part) };
    parts.iter().enumerate().map(convert).collect()
}

/// A bulleted list of lines that are Markdown already.
pub fn bullets(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n")
}

/// The paragraphs that are not empty, with blank lines between.
pub fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn escape(text: &str) -> String {
    let text = printable(text);
    let leading_digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let has_meaning = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | '$' => true,
            '#' | '-' | '+' | '=' => at == 0,
            '.' | ')' => at > 0 && at == leading_digits,
            // After a letter, an underscore cannot open emphasis.
            '_' => !text[..at].ends_with(char::is_alphanumeric),
            _ => false,
        };
        escaped.extend(has_meaning.then_some('\\'));
        escaped.push(character);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_cannot_close_a_code_span() {
        assert_eq!(code("a`b``c"), "```a`b``c```");
        assert_eq!(code("a\nb"), r"`a\nb`");
        assert_eq!(["a|b", "`a``", "a\n"].map(code), ["`a|b`", "``` `a`` ```", r"`a\n`"]);
    }

    #[test]
    fn prose_has_no_links_markup_or_headings() {
        assert_eq!(prose("# [x](y) <b> *a* _b_ c_d"), r"\# \[x\](y) \<b\> \*a\* \_b_ c_d");
        assert_eq!(prose("    1. `<b>` stays"), r"1\. `<b>` stays");
        assert_eq!(prose("```html"), r"\`\`\`html");
    }
}
