//! `/https?://.*/` and `/a/[0-9]+/b/`: one pattern with slashes in it, which reads as several.

use super::Parser;
use super::ambiguity::ambiguous;
use crate::ast::RegexFlags;
use crate::lexer::{Token, TokenKind};
use crate::{Span, SyntaxError, TextEdit};

impl Parser<'_> {
    /// The error if more slashes follow the regex literal at the cursor, with nothing before them
    /// that plainly parts two literals.
    pub(super) fn inner_slash(&self) -> Option<SyntaxError> {
        let (first, mut tokens) = (self.token, self.tokens.clone());
        let second = glued_slash(first, &mut tokens)?;
        let last =
            std::iter::successors(Some(second), |&it| glued_slash(it, &mut tokens)).last()?;
        let text = &self.source[last.span];
        let is_literal = last.kind == TokenKind::Regex && last.is_well_formed();
        let word = if is_literal { text } else { text.split_whitespace().next()? };
        let closing = last.span.start + word.rfind('/')? as u32;

        let escapes = unescaped_slashes(self.source, Span::new(first.span.start + 1, closing));
        let escapes = escapes.map(|offset| TextEdit::insert(offset, "\\"));
        let span = Span::new(first.span.start, closing + 1);
        let error = ambiguous(span, "a `/` in this pattern ends the regex literal early")
            .with_help(
                "a slash inside a pattern is written `\\/`; two literals need a space between",
            )
            .with_fix("Escape the slashes", escapes);
        let flags = self.text().rsplit('/').next()?;
        let title = match second.kind {
            _ if flags.chars().any(|letter| !RegexFlags::LETTERS.contains(letter)) => {
                return Some(error);
            }
            TokenKind::Comment => "Add a space before the comment",
            _ if second.is_well_formed() => "Add a space between two literals",
            _ => return Some(error),
        };
        Some(error.with_fix(title, [TextEdit::insert(second.span.start, " ")]))
    }
}

/// The next token that starts with a slash, if it is in the same sequence as `literal` and no
/// blank stands between them.
fn glued_slash(literal: Token, tokens: &mut impl Iterator<Item = Token>) -> Option<Token> {
    use TokenKind::*;
    let (mut end, mut depth) = (literal.span.end, 0_u32);
    loop {
        let token = tokens.next().filter(|token| token.span.start == end)?;
        match token.kind {
            Regex | Comment => return (depth == 0).then_some(token),
            OpenParen | OpenBrace => depth += 1,
            CloseParen | CloseBrace => depth = depth.checked_sub(1)?,
            LineEnd | Semicolon => return None,
            kind if depth == 0 && (kind == Comma || kind.continues_line_before()) => return None,
            _ => {}
        }
        end = token.span.end;
    }
}

fn unescaped_slashes(source: &str, span: Span) -> impl Iterator<Item = u32> {
    let mut is_escaped = false;
    (span.start..).zip(source[span].bytes()).filter_map(move |(offset, byte)| {
        let is_bare = byte == b'/' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_bare.then_some(offset)
    })
}
