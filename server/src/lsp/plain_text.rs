//! Markdown for a client that shows only plain text.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

/// The text without its markup. Paragraphs and the items of lists stay apart.
pub fn plain_text(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        text += match &event {
            Event::Text(part) | Event::Code(part) => part,
            Event::Start(Tag::Item) => "- ",
            Event::End(TagEnd::Paragraph) => "\n\n",
            Event::SoftBreak | Event::HardBreak => "\n",
            Event::End(TagEnd::Item | TagEnd::List(_) | TagEnd::CodeBlock) => "\n",
            _ => "",
        };
    }
    text.trim_end().to_owned()
}
