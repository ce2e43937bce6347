//! Generated machines have up to millions of lines like `p -> q: a`. This reads them without tokens.

use super::Parser;
use crate::Span;
use crate::ast::{Expr, ExprKind, Line, LineKind, Name, Transition};
use crate::lexer::{TokenKind, name_kind, tokens_from};

impl Parser<'_> {
    /// Takes the plain transitions at the cursor, as `line` would.
    pub(super) fn plain_lines(&mut self) {
        let text = self.source.as_bytes();
        let mut next = plain_name(text, self.token.span.start as usize);
        let mut last_label = None;
        while let Some(source) = next
            && let Some((target, label, following)) = rest_of_plain_line(text, source)
        {
            let (names, exprs) = (self.mark::<Name>(), self.mark::<Expr>());
            self.push(Name { span: source });
            self.push(Expr { span: label, kind: ExprKind::Name });
            let (sources, labels) = (self.list_from(names), self.list_from(exprs));
            let transition = Transition { sources, target: Name { span: target }, labels };
            self.push(Line { span: source.to(label), kind: LineKind::Transition(transition) });
            (next, last_label) = (Some(following), Some(label));
        }
        let Some(label) = last_label else { return };
        self.tokens = tokens_from(self.source, label.start);
        self.bump();
        self.bump();
        self.resume();
    }
}

/// The target, the label, and the name that starts the next line and so shows that this one is over.
#[inline]
fn rest_of_plain_line(text: &[u8], source: Span) -> Option<(Span, Span, Span)> {
    let after = |name: Span, mark: &[u8]| {
        text[name.end as usize..].starts_with(mark).then_some(name.end as usize + mark.len())
    };
    let target = plain_name(text, after(source, b" -> ")?)?;
    let label = plain_name(text, after(target, b": ")?)?;
    let line = after(label, b"\n").or_else(|| after(label, b"\r\n"))?;
    let indent = text[line..].iter().take_while(|&&byte| byte == b' ').count();
    Some((target, label, plain_name(text, line + indent)?))
}

/// The ASCII name at `start`, unless it is reserved.
#[inline]
fn plain_name(text: &[u8], start: usize) -> Option<Span> {
    const IS_NAME_BYTE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    let end = start + text[start..].iter().position(|&byte| !IS_NAME_BYTE[byte as usize])?;
    (end > start && name_kind(&text[start..end]) == TokenKind::Name).then(|| (start..end).into())
}
