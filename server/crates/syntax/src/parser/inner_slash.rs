//! `/https?://.*/` and `/a/[0-9]+/b/`: one pattern with slashes in it, which reads as several.

use super::ambiguity::ambiguous;
use super::{Parser, count_length};
use crate::lexer::literal::{is_regex_flag, scan_pattern};
use crate::lexer::{Token, TokenKind, is_line_end};
use crate::{Problem, Span, TextEdit};

impl Parser<'_> {
    /// The error if more slashes follow the regex literal at the cursor, with nothing before them
    /// that clearly separates two literals.
    pub(super) fn inner_slash(&self) -> Option<Problem> {
        let (before, second) = self.adjacent_slash()?;
        let (pattern, flags) = self.text().rsplit_once('/')?;
        let first = self.token.span.start + pattern.len() as u32;
        let slashes = self.slashes_from(first, second.kind == TokenKind::Comment);
        let (&closing, inner) = slashes.split_last()?;

        let span = Span::new(self.token.span.start, closing.max(second.span.start) + 1);
        let mut error = ambiguous(span, "a `/` in this pattern ends the regex literal early")
            .with_help(
                "a slash inside a pattern is written `\\/`; two literals need a space between",
            );
        if !inner.is_empty() {
            let escapes = inner.iter().map(|&offset| TextEdit::insert(offset, "\\"));
            error = error.with_fix("Escape the slashes", escapes);
        }
        let space = TextEdit::insert(second.span.start, " ");
        Some(match second.kind {
            _ if !flags.chars().all(is_regex_flag) => error,
            TokenKind::Comment => error.with_fix("Add a space before the comment", [space]),
            _ if !second.is_well_formed() => error,
            _ if before.kind.continues_line_before() => error.with_fix(
                "Add spaces around the operator",
                [TextEdit::insert(before.span.start, " "), space],
            ),
            _ => error.with_fix("Add a space between two literals", [space]),
        })
    }

    /// The next token that starts with a slash, and the one before it, if all up to there may as
    /// well be a part of the pattern at the cursor.
    fn adjacent_slash(&self) -> Option<(Token, Token)> {
        use TokenKind::*;
        let (mut before, mut tokens) = (self.token, self.tokens.clone());
        let (mut depth, mut has_operator) = (0_u32, false);
        let next = loop {
            let token = tokens.next().filter(|token| token.span.start == before.span.end)?;
            match token.kind {
                Regex | Comment => break token,
                OpenParen | OpenBrace => depth += 1,
                CloseParen | CloseBrace => depth = depth.checked_sub(1)?,
                LineEnd | Semicolon | String | QuotedName => return None,
                // Paths are full of hyphens.
                Minus => {}
                kind => {
                    has_operator |= depth == 0 && (kind == Comma || kind.continues_line_before());
                }
            }
            before = token;
        };
        let between = &self.source[Span::new(self.token.span.end, next.span.start)];
        let text = &self.source[next.span];
        // No pattern repeats a slash just before another, but `/*/` is any folder in a glob.
        let is_repetition =
            matches!(between, "+" | "?") || count_length(between) == Some(between.len());
        // Nobody means `/^/` or `/$/` as a whole literal.
        let is_anchor = |text: &str| text.starts_with("/^/") || text.starts_with("/$/");
        let is_separated = has_operator && !is_anchor(self.text()) && !is_anchor(text);
        (depth == 0 && text.starts_with('/') && !is_repetition && !is_separated)
            .then_some((before, next))
    }

    /// The slashes from `first` to the one that was probably meant to close the pattern. This reads
    /// the text, since after an inner slash the lexer takes pattern for code and code for pattern.
    fn slashes_from(&self, first: u32, is_in_comment: bool) -> Vec<u32> {
        let unclosed =
            |text: &str| text.matches('(').count() as isize - text.matches(')').count() as isize;
        let mut depth = unclosed(&self.source[Span::new(self.token.span.start, first)]);
        let next = |&slash: &u32| {
            let rest = &self.source[slash as usize + 1..];
            let (part, later) = rest.split_at(scan_pattern(rest, |_, _| ())?);
            depth += unclosed(part);
            let code = part.trim_start_matches(is_regex_flag).trim_start_matches(['*', '+', '?']);
            let is_code = code.starts_with(|next: char| next.is_whitespace() || next == ';')
                || matches!(code, "|" | "&" | ",")
                || part.ends_with(char::is_whitespace)
                || is_in_comment && part.contains(char::is_whitespace)
                || depth < 0;
            let is_comment =
                later.starts_with("// ") || part.is_empty() && later.starts_with("/* ");
            let ends = slash > first && is_code || is_comment || part.contains(is_line_end);
            (!ends).then_some(slash + 1 + part.len() as u32)
        };
        std::iter::successors(Some(first), next).collect()
    }
}
