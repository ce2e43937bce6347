//! `alphabet { ITEM, ... }`

use nerode_notation::quote_name;

use super::Parser;
use super::ambiguity::with_range_fix;
use crate::ast::{AlphabetItem, AlphabetItemKind, Name};
use crate::lexer::TokenKind;
use crate::{List, Problem, Span, TextEdit};

impl Parser<'_> {
    pub(super) fn alphabet(&mut self) -> List<AlphabetItem> {
        self.bump();
        let mark = self.mark::<AlphabetItem>();
        if self.at_opening_brace() {
            self.alphabet_items();
        } else {
            let help = "an alphabet is written `alphabet { a, b }`";
            self.fail(self.expected_opening_brace().with_help(help));
        }
        self.list_from(mark)
    }

    /// Whether the block of the statement opens here, on this line or the next.
    pub(super) fn at_opening_brace(&mut self) -> bool {
        if self.token.kind == TokenKind::OpenBrace && !self.failed {
            self.resume();
        }
        self.at(TokenKind::OpenBrace)
    }

    pub(super) fn expected_opening_brace(&self) -> Problem {
        let error = self.expected("`{`");
        if matches!(self.kind, TokenKind::Equals | TokenKind::Colon)
            && self.peek() == TokenKind::OpenBrace
        {
            let sign = Span::new(self.previous.span.end, self.token.span.end);
            return error.with_edit("Remove it", sign, "");
        }
        error
    }

    fn alphabet_items(&mut self) {
        self.open_brackets = 1;
        let opening = self.bump();
        let mut missing_commas = Vec::new();
        while !self.at(TokenKind::CloseBrace) && !self.at_statement_end() {
            self.alphabet_item();
            if self.at(TokenKind::CloseBrace)
                || self.eat(TokenKind::Comma)
                || self.at(TokenKind::LineEnd)
            {
                continue;
            }
            if let Some(span) = self.unquoted_name() {
                let mut error = with_range_fix(self.needs_quotes(span), self.source, span);
                if error.fixes.len() > 1 {
                    error.message.push_str(", or brackets to be a range");
                    error = error.with_help("a range is written `[a-z]`");
                }
                self.fail(error);
            } else if self.kind.starts_operand() {
                missing_commas.push(TextEdit::insert(self.previous.span.end, ","));
            } else {
                self.fail(self.expected("`,` or `}`"));
            }
        }
        if self.at(TokenKind::CloseBrace) {
            if let Some(first) = missing_commas.first() {
                let error =
                    Problem::new(first.span, "the symbols of an alphabet are separated by commas");
                self.report(error.with_fix("Add the missing commas", missing_commas));
            }
            self.open_brackets = 0;
            self.bump();
        } else {
            self.fail(self.unclosed(opening, " }"));
            self.skip_rest(1);
        }
    }

    fn alphabet_item(&mut self) {
        let start = self.token.span.start;
        let kind = match self.kind {
            TokenKind::Name | TokenKind::QuotedName => {
                self.note_possible_symbol();
                AlphabetItemKind::Symbol(Name { span: self.token.span })
            }
            TokenKind::String => AlphabetItemKind::String,
            TokenKind::Class => AlphabetItemKind::Class,
            TokenKind::Dots if self.text() == ".." => {
                self.bump();
                if !self.at(TokenKind::Name) {
                    return self.fail(self.expected("the name of a definition"));
                }
                AlphabetItemKind::Spread(Name { span: self.token.span })
            }
            _ => return self.fail(self.no_alphabet_item()),
        };
        self.bump();
        if !self.failed {
            self.push(AlphabetItem { span: self.span_from(start), kind });
        }
    }

    fn no_alphabet_item(&self) -> Problem {
        let error = self.expected_quotable("a symbol");
        match self.kind {
            TokenKind::Epsilon => error.with_help("`ε` is the empty word, which no alphabet lists"),
            TokenKind::Dots => {
                error.with_help("a range of characters is written as a class, like `[a-z]`")
            }
            TokenKind::Comma => error,
            _ if error.fixes.is_empty() && self.text().chars().count() == 1 => error
                .with_help("punctuation needs quotes to be a symbol")
                .with_replacement(self.token.span, &quote_name(self.text())),
            _ => error,
        }
    }
}
