//! The repository's own pages and examples.

use std::path::Path;

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).unwrap()
}

/// A fenced block of Markdown.
pub struct Fence<'a> {
    /// What follows the opening backticks: a language, and maybe more.
    pub info: &'a str,
    /// The line of the opening backticks, counted from 1.
    pub line: usize,
    /// The lines inside.
    pub body: &'a str,
}

/// The fenced blocks of a page.
pub fn fences(page: &str) -> Vec<Fence<'_>> {
    let (mut fences, mut open, mut offset) = (Vec::new(), None, 0);
    for (line, text) in (1..).zip(page.split_inclusive('\n')) {
        if let Some(info) = text.trim().strip_prefix("```") {
            match open.take() {
                None => open = Some((info, line, offset + text.len())),
                Some((info, line, start)) => {
                    fences.push(Fence { info, line, body: &page[start..offset] })
                }
            }
        }
        offset += text.len();
    }
    fences
}
