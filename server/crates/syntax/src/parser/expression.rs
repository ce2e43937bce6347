//! Expressions, loosest form first.

use nerode_notation::{cite, quote_name};

use super::Parser;
use super::messages::closest;
use crate::ast::{ChainOperator, Expr, ExprKind, Function, Link};
use crate::lexer::TokenKind;
use crate::tree::Node;
use crate::{List, MAX_NESTING, Problem, ProblemKind, Span};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        let faults = self.faults;
        let first = self.chain();
        if !self.at(TokenKind::Pipe) {
            return first;
        }
        let mut doubled = Vec::new();
        let operands = self.expr_list(first, |parser| {
            let pipe = parser.at(TokenKind::Pipe).then(|| parser.bump())?;
            doubled.extend((&parser.source[pipe] == "||").then_some(pipe));
            Some(parser.chain())
        });
        if !doubled.is_empty() {
            self.report_double_pipes(&doubled, operands);
        } else if self.faults == faults {
            self.check_difference_in_union(operands);
        }
        self.node(first.span.start, ExprKind::Union(operands))
    }

    fn chain(&mut self) -> Expr {
        let first = self.concatenation();
        if matches!(self.kind, TokenKind::Ampersand | TokenKind::Minus) {
            self.links(first)
        } else {
            first
        }
    }

    fn links(&mut self, first: Expr) -> Expr {
        let pending = self.pending_links.len();
        loop {
            let operator = match self.kind {
                TokenKind::Ampersand => ChainOperator::Intersect,
                TokenKind::Minus => {
                    self.check_hyphen();
                    ChainOperator::Subtract
                }
                _ => break,
            };
            let link = Link { operator, operator_span: self.bump(), operand: self.concatenation() };
            self.pending_links.push(link);
        }
        let mark = self.mark::<Link>();
        Link::arena(&mut self.tree).extend(self.pending_links.drain(pending..));
        let kind = ExprKind::Chain { first: self.store(first), rest: self.list_from(mark) };
        self.node(first.span.start, kind)
    }

    #[inline]
    fn concatenation(&mut self) -> Expr {
        let first = self.complement();
        if !self.kind.starts_operand() {
            return first;
        }
        let operands = self
            .expr_list(first, |parser| parser.kind.starts_operand().then(|| parser.complement()));
        self.node(first.span.start, ExprKind::Concat(operands))
    }

    #[inline]
    fn complement(&mut self) -> Expr {
        if self.at(TokenKind::Tilde) {
            return self.nested(|parser| {
                let start = parser.bump().start;
                let operand = parser.complement();
                let kind = ExprKind::Complement(parser.store(operand));
                parser.node(start, kind)
            });
        }
        let operand = self.operand();
        if self.kind.starts_repetition() { self.repetition(operand) } else { operand }
    }

    #[inline(never)]
    fn nested(&mut self, rule: fn(&mut Self) -> Expr) -> Expr {
        if self.nesting == MAX_NESTING {
            let error = self.error(format!("this expression nests more than {MAX_NESTING} deep"));
            let help = "name its inner parts with `let`";
            return self.missing_operand(error.with_kind(ProblemKind::Limit).with_help(help));
        }
        self.nesting += 1;
        let expr = rule(self);
        self.nesting -= 1;
        expr
    }

    #[inline]
    fn operand(&mut self) -> Expr {
        let kind = match self.kind {
            TokenKind::Name => ExprKind::Name,
            TokenKind::QuotedName => ExprKind::QuotedName,
            TokenKind::String => ExprKind::String,
            TokenKind::Class => ExprKind::Class,
            TokenKind::Regex => self.regex(),
            TokenKind::Dot => ExprKind::Any,
            TokenKind::Epsilon => ExprKind::Epsilon,
            TokenKind::Nothing => ExprKind::Nothing,
            TokenKind::Dots => {
                self.report_dots();
                ExprKind::Error
            }
            TokenKind::OpenParen => return self.nested(Self::group),
            TokenKind::Function => return self.nested(Self::call),
            _ => return self.no_operand(),
        };
        let faults = self.faults;
        let span = self.bump();
        let is_malformed = self.faults > faults && self.previous.flaw.is_some();
        Expr { span, kind: if is_malformed { ExprKind::Error } else { kind } }
    }

    fn regex(&self) -> ExprKind {
        let (start, text) = (self.token.span.start, self.text());
        let closing = text.rfind('/').unwrap_or_default().max(1);
        ExprKind::Regex { pattern: Span::new(start + 1, start + closing as u32) }
    }

    fn group(&mut self) -> Expr {
        let opening = self.open_parenthesis();
        if self.at(TokenKind::CloseParen) {
            let span = opening.to(self.token.span);
            let error = Problem::new(span, "these parentheses are empty")
                .with_help("the empty word is `\"\"`");
            self.fail(if self.is_tight() { error.with_replacement(span, "\"\"") } else { error });
        }
        let inner = self.expression();
        self.close_parenthesis(opening);
        let kind = ExprKind::Group(self.store(inner));
        self.node(opening.start, kind)
    }

    fn open_parenthesis(&mut self) -> Span {
        self.open_brackets += 1;
        self.bump()
    }

    fn close_parenthesis(&mut self, opening: Span) {
        if self.at(TokenKind::CloseParen) {
            self.open_brackets -= 1;
            self.bump();
        } else if self.at_statement_end() || self.kind.is_relation() {
            self.fail(self.unclosed(opening, ")"));
        } else {
            self.fail_after_expression();
        }
    }

    fn call(&mut self) -> Expr {
        let Some(function) = self.function() else {
            return self.missing_operand(self.unknown_function());
        };
        let name = self.bump();
        let mut arguments = List::new(0, 0);
        if self.at(TokenKind::OpenParen) {
            let opening = self.open_parenthesis();
            if !self.at(TokenKind::CloseParen) {
                let first = self.expression();
                let has_more = |parser: &mut Self| {
                    parser.eat(TokenKind::Comma) && !parser.at(TokenKind::CloseParen)
                };
                arguments =
                    self.expr_list(first, |parser| has_more(parser).then(|| parser.expression()));
            }
            self.close_parenthesis(opening);
            self.check_arguments(function, name, arguments);
        } else {
            let help = format!("it is written `{}`", function.signature());
            self.fail(self.expected("`(`").with_help(help));
        }
        self.node(name.start, ExprKind::Call { function, arguments })
    }

    /// The function at the cursor, or the one that was meant, which is an error.
    fn function(&mut self) -> Option<Function> {
        let named = |name: &str| Function::ALL.into_iter().find(|function| function.name() == name);
        let written = &self.text()[1..];
        named(written).or_else(|| {
            let meant = closest(written, Function::ALL.map(Function::name))?;
            let error = self.unknown_function();
            self.report(error.with_replacement(self.token.span, &format!("@{meant}")));
            named(meant)
        })
    }

    fn unknown_function(&self) -> Problem {
        let names = Function::ALL.map(|function| format!("`@{}`", function.name()));
        self.error(format!("there is no function {}", cite(self.text())))
            .with_help(format!("the functions are {}", names.join(", ")))
    }

    fn check_arguments(&mut self, function: Function, name: Span, arguments: List<Expr>) {
        let (counts, takes, fits): (_, _, fn(&ExprKind) -> bool) = match function {
            Function::Reverse | Function::Prefixes => (1..=1, "one argument", |_| true),
            Function::Hide => (2..=2, "two arguments", |_| true),
            Function::Events => {
                (1..=1, "one regex literal", |kind| matches!(kind, ExprKind::Regex { .. }))
            }
            Function::Shuffle => (1..=usize::MAX, "the languages to interleave", |_| true),
            Function::Sync => {
                (1..=usize::MAX, "names of definitions", |kind| matches!(kind, ExprKind::Name))
            }
        };
        let misfit = self.tree[arguments]
            .iter()
            .find(|it| !fits(&it.kind) && !matches!(it.kind, ExprKind::Error));
        let miscounted = (!counts.contains(&arguments.len())).then_some(name);
        if let Some(span) = miscounted.or(misfit.map(|argument| argument.span)) {
            let mut help = format!("it is written `{}`", function.signature());
            if function == Function::Hide {
                help += "; to hide several symbols, join them with `|`";
            }
            let message = format!("`@{}` takes {takes}", function.name());
            self.report(Problem::new(span, message).with_help(help));
        }
    }

    /// Gives up with `error`, and stands in for the operand.
    #[cold]
    pub(super) fn missing_operand(&mut self, error: Problem) -> Expr {
        self.fail(error);
        Expr { span: Span::at(self.previous.span.end), kind: ExprKind::Error }
    }

    #[cold]
    fn no_operand(&mut self) -> Expr {
        let error = self.expected("an expression");
        let quoted = || error.clone().with_replacement(self.token.span, &quote_name(self.text()));
        let error = match self.kind {
            TokenKind::Unknown | TokenKind::Else => self.stray_symbol(),
            TokenKind::OpenBrace => {
                error.with_help("a choice of words is written `a | b`, without braces")
            }
            TokenKind::Star if self.in_machine() => quoted()
                .with_help("any symbol is `.`, and every symbol without a transition is `else`"),
            TokenKind::Star
            | TokenKind::Plus
            | TokenKind::Question
            | TokenKind::Minus
            | TokenKind::Equals => quoted().with_help("punctuation needs quotes to be a symbol"),
            TokenKind::Pipe | TokenKind::CloseParen if self.previous.kind == TokenKind::Pipe => {
                error.with_help("the empty word is `\"\"`")
            }
            TokenKind::Pipe if self.text() == "|" => {
                error.with_edit("Remove `|`", self.token.span, "")
            }
            _ => error,
        };
        self.missing_operand(error)
    }

    /// The error for text at the cursor that is no part of any expression.
    pub(super) fn stray_symbol(&self) -> Problem {
        let (span, text) = (self.token.span, self.text());
        let error = Problem::new(span, format!("{} has no meaning here", cite(text)));
        let error = match (text, self.tight_next()) {
            ("else", _) => {
                error.with_help("`else` can only be a whole label of a transition in a `dfa`")
            }
            ("\\", Some(next)) => {
                let help = "escapes work inside quotes, classes and regex literals, as in `\"\\n\"` or `/\\d/`";
                return Problem { span: span.to(next.span), ..error.with_help(help) };
            }
            ("\\", None) => {
                return error.with_help("difference is `A - B`").with_replacement(span, "-");
            }
            ("^" | "$", _) => {
                error.with_help("an expression always matches a whole word, and `A{3}` repeats")
            }
            ("\u{fffd}", _) => {
                return error
                    .with_help("it stands for bytes that are not UTF-8; save the file as UTF-8");
            }
            _ => error.with_help("a symbol that is not a letter or digit needs quotes"),
        };
        error.with_replacement(span, &quote_name(text))
    }

    #[inline]
    pub(super) fn end_after_expression(&mut self) {
        if !self.at_statement_end() {
            self.fail_after_expression();
        }
    }

    #[cold]
    pub(super) fn fail_after_expression(&mut self) {
        let span = self.token.span;
        let error = Problem::new(span, format!("unexpected {}", cite(self.text())));
        self.fail(match self.kind {
            TokenKind::Unknown | TokenKind::Else => self.stray_symbol(),
            TokenKind::CloseParen => {
                Problem::new(span, "this `)` closes nothing").with_edit("Remove it", span, "")
            }
            TokenKind::Comma => {
                error.with_help("a choice is written `A | B`, and a sequence `A B`")
            }
            TokenKind::Arrow if self.in_machine() => {
                error.with_help("transitions on one line are separated by `;`")
            }
            kind if kind.is_relation() => {
                error.with_help("an `assert` has one relation, and other statements have none")
            }
            _ => error,
        });
    }
}
