//! Comments that allow a warning: `// nerode: allow(code, code)`.
//!
//! One holds for the statement, or the line of a machine, that is below it or that it follows.

use nerode_syntax::Span;

use crate::{Code, Diagnostic, Spec};

/// The list of codes in a comment, given with or without its slashes, if it is such a directive.
fn codes(comment: &str) -> Option<&str> {
    let rest = comment.trim_start_matches('/').trim_start().strip_prefix("nerode:")?;
    let list = rest.trim_start().strip_prefix("allow")?.trim_start().strip_prefix('(')?;
    Some(list.split_once(')')?.0)
}

pub(crate) fn is_directive(comment: &str) -> bool {
    codes(comment).is_some()
}

impl Spec {
    /// Where a comment names the codes that it allows.
    pub(crate) fn allowed_in(&self, comment: Span) -> impl Iterator<Item = Span> {
        let names = codes(&self.text()[comment]).into_iter().flat_map(|list| list.split(','));
        names.map(str::trim).map(|name| {
            let start = name.as_ptr().addr() - self.text().as_ptr().addr();
            Span::from(start..start + name.len())
        })
    }

    pub(crate) fn allows(&self, diagnostic: &Diagnostic) -> bool {
        !diagnostic.is_error() && self.allows_at(diagnostic.code, diagnostic.place().0.start)
    }

    /// Whether a comment allows a warning with this code that starts at `offset`.
    pub(crate) fn allows_at(&self, code: Code, offset: u32) -> bool {
        if self.tree.comments().is_empty() {
            return false;
        }
        let statement = self.tree.statement_at(offset);
        // A plain line starts on the line of text that `offset` is on.
        let line = self.tree.other_line_at(offset);
        let heads = [statement.map(|it| it.span.start), line.map(|it| it.span.start), Some(offset)];
        let lines = self.source.lines();
        let comments = heads.into_iter().flatten().flat_map(|head| {
            let above = self.tree.comments_above(self.text(), self.indent_at(head).end);
            above.iter().chain(self.tree.comments_in(lines.line_span(lines.line_of(head))))
        });
        let mut names = comments.flat_map(|&comment| self.allowed_in(comment));
        names.any(|name| &self.text()[name] == code.as_str())
    }
}
