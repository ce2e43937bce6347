//! The formats of an explanation. Each is one file, and one line of [`FORMATS`].

mod html;
mod json;
mod latex;
mod markdown;
mod text;

use crate::Explanation;

/// Every format, the default first.
pub static FORMATS: &[Format] =
    &[Format::TEXT, Format::MARKDOWN, latex::FORMAT, html::FORMAT, json::FORMAT];

/// A way to write an explanation.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// The value of `--format`.
    pub name: &'static str,
    /// The usual extension of such a file, without the dot.
    pub extension: &'static str,
    /// A few words for a menu.
    pub description: &'static str,
    render: fn(&Explanation, Layout) -> String,
}

/// Makes SVG of DOT, if it can.
type Layout = fn(&str) -> Option<String>;

impl Format {
    /// Plain text. [`Explanation::styled_text`] is the same with colours.
    pub const TEXT: Self = text::FORMAT;
    /// Markdown with GitHub's tables.
    pub const MARKDOWN: Self = markdown::FORMAT;

    /// The text of a whole file, with tables in place of the pictures that need Graphviz.
    pub fn text(&self, explanation: &Explanation) -> String {
        self.illustrated(explanation, |_| None)
    }

    /// The text of a whole file, with the SVG that `layout` makes of each picture's DOT.
    pub fn illustrated(&self, explanation: &Explanation, layout: Layout) -> String {
        (self.render)(explanation, layout)
    }
}
