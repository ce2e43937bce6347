//! Decides where statements end, in half-typed text too.

use super::{Parser, Place, count_length};
use crate::lexer::{TokenKind, is_blank, is_line_end};

impl Parser<'_> {
    /// Whether `token`, which starts a line, belongs to the statement of the line before.
    #[inline]
    pub(super) fn statement_goes_on(&self) -> bool {
        if self.place == Place::LoneExpression {
            return true;
        }
        if self.token.kind.continues_line_before() {
            // A machine has no relations, so `accepts` there is a misspelt `accept`.
            return !(self.in_machine() && self.token.kind.is_relation());
        }
        (self.open_brackets > 0 || self.previous.kind.continues_line_after())
            && !self.line_is_new_statement()
    }

    /// Whether the line at `token` can only be a statement of its own, so that the line before it is unfinished.
    fn line_is_new_statement(&self) -> bool {
        let strict = self.keywords_may_be_symbols && !self.failed;
        let top_level =
            self.line_has_statement_keyword() && (!strict || self.line_is_no_expression());
        top_level
            || self.in_machine()
                && (self.line_is_transition() || !strict && self.line_lists_states())
    }

    /// Whether the line opens like a top-level statement.
    pub(super) fn line_has_statement_keyword(&self) -> bool {
        match self.text() {
            "let" | "dfa" | "nfa" | "import" => self.peek() == TokenKind::Name,
            "alphabet" => self.peek() == TokenKind::OpenBrace,
            "assert" => self.peek().starts_operand(),
            _ => false,
        }
    }

    /// Whether a line that opens with a keyword cannot be part of an expression that has the keyword as a symbol.
    fn line_is_no_expression(&self) -> bool {
        let mut after_from = false;
        self.rest_of_line().take_while(|token| token.kind != TokenKind::Semicolon).any(|token| {
            let is_path = std::mem::replace(&mut after_from, &self.source[token.span] == "from");
            match token.kind {
                TokenKind::Equals => true,
                TokenKind::OpenBrace => {
                    count_length(&self.source[token.span.start as usize..]).is_none()
                }
                TokenKind::String => is_path && self.text() == "import",
                kind => kind.is_relation() && self.place != Place::BeforeRelation,
            }
        })
    }

    fn line_is_transition(&self) -> bool {
        let mut rest = self.rest_of_line().map(|token| token.kind);
        let after_states = rest.find(|&kind| !kind.is_name() && kind != TokenKind::Comma);
        self.token.kind.is_name()
            && after_states == Some(TokenKind::Arrow)
            && (self.place != Place::Sources || self.failed)
    }

    fn line_lists_states(&self) -> bool {
        matches!(self.text(), "start" | "accept") && self.peek().is_name()
    }

    /// Skips what is left of a statement that was given up. `open_braces` of its own are open.
    #[cold]
    pub(super) fn skip_rest(&mut self, mut open_braces: u32) {
        while !self.line_ended {
            if self.on_new_line && self.in_machine() {
                open_braces = 0;
            }
            match self.token.kind {
                TokenKind::Semicolon if open_braces == 0 => break,
                TokenKind::CloseBrace if open_braces == 0 && self.in_machine() => break,
                TokenKind::OpenBrace => {
                    open_braces += 1;
                    self.open_brackets += 1;
                }
                TokenKind::CloseBrace => {
                    open_braces = open_braces.saturating_sub(1);
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                }
                TokenKind::OpenParen => self.open_brackets += 1,
                TokenKind::CloseParen => self.open_brackets = self.open_brackets.saturating_sub(1),
                _ => {}
            }
            self.bump();
        }
    }

    /// The width of the white space before `offset`, if that is all that stands before it on its line.
    pub(super) fn indentation(&self, offset: u32) -> Option<usize> {
        let before = &self.source[..offset as usize];
        let rest = before.trim_end_matches(is_blank);
        (rest.ends_with(is_line_end) || rest.is_empty()).then_some(before.len() - rest.len())
    }
}
