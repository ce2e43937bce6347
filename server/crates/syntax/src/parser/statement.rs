//! The statements of a file, with `let`.

use super::flaws::NUL_HELP;
use super::messages::closest;
use super::{Parser, Place};
use crate::ast::{Let, MachineKind, Statement, StatementKind};
use crate::lexer::{TokenKind, tokens_from};

const KEYWORDS: [&str; 6] = ["alphabet", "let", "dfa", "nfa", "import", "assert"];

impl Statement {
    /// Whether it starts with a keyword. If not, its kind is the parser's guess.
    pub fn has_keyword(&self, source: &str) -> bool {
        let first = tokens_from(source, self.span.start).next();
        first.is_some_and(|token| KEYWORDS.contains(&&source[token.span]))
    }
}

impl Parser<'_> {
    pub(super) fn statements(&mut self) {
        loop {
            self.place = Place::TopLevel;
            self.resume();
            if self.at_end_of_text() {
                return;
            }
            if self.eat(TokenKind::Semicolon) {
                continue;
            }
            let (start, faults) = (self.token.span.start, self.faults);
            let kind = self.statement();
            if self.failed {
                self.skip_rest(0);
            }
            let (span, broken) = (self.span_from(start), self.faults > faults);
            self.tree.statements.push(Statement { span, broken, kind });
        }
    }

    fn statement(&mut self) -> StatementKind {
        match self.keyword() {
            Some("alphabet") => StatementKind::Alphabet(self.alphabet()),
            Some("let") => {
                self.bump();
                self.definition()
            }
            Some("dfa") => StatementKind::Machine(self.machine(MachineKind::Dfa)),
            Some("nfa") => StatementKind::Machine(self.machine(MachineKind::Nfa)),
            Some("import") => StatementKind::Import(self.import()),
            Some(_) => StatementKind::Assert(self.assertion()),
            None if self.at(TokenKind::Name) && self.peek() == TokenKind::Equals => {
                let error = self.error("a definition starts with `let`");
                self.report(error.with_insertion(self.token.span.start, "let "));
                self.definition()
            }
            None => self.stray_text(),
        }
    }

    /// The keyword at the cursor, or the one that was meant, which is an error.
    fn keyword(&mut self) -> Option<&'static str> {
        if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| self.at_word(keyword)) {
            return Some(keyword);
        }
        let mut rest = self.rest_of_line().map(|token| token.kind);
        let meant = match (self.kind, rest.next()?, rest.next()) {
            (TokenKind::Name, TokenKind::Name, Some(TokenKind::Equals)) => {
                closest(self.text(), ["assert", "alphabet"]).unwrap_or("let")
            }
            (TokenKind::Name, TokenKind::Name, Some(TokenKind::OpenBrace)) => {
                closest(self.text(), KEYWORDS).unwrap_or("dfa")
            }
            (TokenKind::Name, TokenKind::OpenBrace, _) => {
                closest(self.text(), ["alphabet", "dfa", "nfa"])?
            }
            (TokenKind::Name, next, _) if next.starts_operand() => {
                closest(self.text(), ["import", "assert"])?
            }
            _ => return None,
        };
        self.report_misspelt(meant);
        Some(meant)
    }

    /// Gives up on text that is no statement. Several such lines in a row get one error.
    fn stray_text(&mut self) -> StatementKind {
        let last = self.tree.statements.last();
        if !last.is_some_and(|last| matches!(last.kind, StatementKind::Error)) {
            let in_machine =
                self.at_word("start") || self.at_word("accept") || self.peek() == TokenKind::Arrow;
            self.report(self.expected("a statement").with_help(match self.kind {
                TokenKind::CloseBrace => "there is no `{` for it to close",
                _ if self.source[self.token.span.end as usize..].starts_with('\0') => NUL_HELP,
                _ if in_machine => {
                    "this line belongs inside `dfa Name { ... }` or `nfa Name { ... }`"
                }
                _ => {
                    "a statement starts with `alphabet`, `let`, `dfa`, `nfa`, `import` or `assert`"
                }
            }));
        }
        self.give_up();
        StatementKind::Error
    }

    /// What follows `let`.
    fn definition(&mut self) -> StatementKind {
        let name = self.definition_name();
        if matches!(self.kind, TokenKind::DoubleEquals | TokenKind::Colon) {
            self.report_misspelt("=");
            self.bump();
        } else if !self.eat(TokenKind::Equals) {
            let error = self.expected("`=`");
            self.fail(match self.unquoted_name() {
                Some(_) => {
                    error.with_help("the name of a definition has only letters, digits and `_`")
                }
                None => error.with_insertion(self.previous.span.end, " ="),
            });
        }
        let value = self.expression();
        self.end_after_expression();
        StatementKind::Let(Let { name, value })
    }
}
