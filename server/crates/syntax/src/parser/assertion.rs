//! `assert A == B` and the other relations.

use nerode_notation::cite;

use super::messages::closest;
use super::{Parser, Place};
use crate::ast::{Assert, Expr, ExprKind, Relation};
use crate::lexer::TokenKind;
use crate::{List, Problem, Span};

impl Parser<'_> {
    pub(super) fn assertion(&mut self) -> Assert {
        self.place = Place::BeforeRelation;
        self.bump();
        let left = self.expression();
        self.place = Place::TopLevel;
        let Some(relation) = self.relation(&left) else {
            return Assert { left, relation: None, right: List::new(0, 0) };
        };
        let takes_list = matches!(relation.0, Relation::Accepts | Relation::Rejects);
        let first = self.expression();
        let right = self.expr_list(first, |parser| {
            (takes_list && parser.eat(TokenKind::Comma)).then(|| parser.expression())
        });
        self.end_after_expression();
        Assert { left, relation: Some(relation), right }
    }

    fn relation(&mut self, left: &Expr) -> Option<(Relation, Span)> {
        let relation = match self.kind {
            TokenKind::DoubleEquals => Relation::Equal,
            TokenKind::LessEquals => Relation::Subset,
            TokenKind::Accepts => Relation::Accepts,
            TokenKind::Rejects => Relation::Rejects,
            TokenKind::Equals => {
                self.token.flaw = None;
                self.report_misspelt("==");
                Relation::Equal
            }
            _ => {
                self.fail(self.misspelt_relation(left).unwrap_or_else(|| self.missing_relation()));
                return None;
            }
        };
        Some((relation, self.bump()))
    }

    /// In `assert A accept x`, the misspelt word has been read as a symbol of the left side.
    fn misspelt_relation(&self, left: &Expr) -> Option<Problem> {
        let word = left.name().filter(|_| matches!(left.kind, ExprKind::Name));
        let Some(word) = word else {
            return self.tree.children(left).find_map(|child| self.misspelt_relation(child));
        };
        let text = &self.source[word.span];
        let meant = match text {
            "matches" => "accepts",
            "equals" => "==",
            _ => closest(text, ["accepts", "rejects"])?,
        };
        let message = format!("expected `{meant}`, found {}", cite(text));
        Some(Problem::new(word.span, message).with_replacement(word.span, meant))
    }

    fn missing_relation(&self) -> Problem {
        let error = self.expected("`==`, `<=`, `accepts` or `rejects`");
        match self.text() {
            _ if !self.at(TokenKind::Unknown) => error,
            "!=" | "≠" => error.with_help("to show that two languages differ, assert that one accepts a word and the other rejects it"),
            ">=" | ">" | "⊇" | "≥" | "⊃" => error.with_help("swap the sides, and write `<=`"),
            "<" | "⊂" => error.with_replacement(self.token.span, "<="),
            _ => self.stray_symbol(),
        }
    }
}
