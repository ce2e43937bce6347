//! `dfa` and `nfa` blocks.

use nerode_notation::cite;

use super::messages::closest;
use super::{Parser, Place};
use crate::ast::{Expr, ExprKind, Line, LineKind, MachineBlock, MachineKind, Name, Transition};
use crate::lexer::{TokenKind, tokens_from};
use crate::tree::plain_lines::for_each_in_run;
use crate::{List, PlainLine, Problem, Span, line_ending};

const TRANSITION_FORM: &str = "a transition is written `source -> target: label`";

impl Parser<'_> {
    pub(super) fn machine(&mut self, kind: MachineKind) -> MachineBlock {
        let keyword = self.bump();
        let name = self.definition_name();
        if !self.at_opening_brace() {
            self.fail(self.expected_opening_brace());
            while !self.line_ended && self.token.kind != TokenKind::OpenBrace {
                self.bump();
            }
        }
        self.place = Place::Machine;
        let opening = (self.token.kind == TokenKind::OpenBrace).then(|| self.bump());
        let start = opening.map_or(self.previous.span.end, |opening| opening.start);
        let (runs, lines) = (self.mark::<Span>(), self.mark::<Line>());
        let mut plain_count = 0;
        let closed = self.machine_lines(keyword, &mut plain_count);
        self.place = Place::TopLevel;
        if closed {
            self.bump();
        } else if let Some(opening) = opening {
            self.report_unclosed_machine(opening);
        }
        let (plain_runs, other_lines) = (self.list_from(runs), self.list_from(lines));
        let body = self.span_from(start);
        MachineBlock { kind, name, body, plain_runs, plain_count, other_lines }
    }

    /// Passes over the plain transitions at the cursor, and counts them.
    fn plain_lines(&mut self, count: &mut u32) {
        let (first, mut last) = (self.token.span, None::<PlainLine>);
        for_each_in_run(self.source, first.start, |line| {
            // The lexer goes on from the last label, and finds that line's comment itself.
            let before = last.replace(line).map(|before| before.comment);
            self.tree.comments.extend(before.filter(|comment| !comment.is_empty()));
            *count += 1;
        });
        let Some(label) = last.map(|line| line.label.span) else { return };
        self.push(first.to(label));
        self.tokens = tokens_from(self.source, label.start);
        self.bump();
        self.bump();
        self.resume();
    }

    /// Parses lines up to the closing brace, and says whether there is one.
    fn machine_lines(&mut self, keyword: Span, plain_count: &mut u32) -> bool {
        loop {
            self.resume();
            self.plain_lines(plain_count);
            match self.kind {
                TokenKind::CloseBrace => return true,
                TokenKind::LineEnd => return false,
                TokenKind::Semicolon => _ = self.bump(),
                _ if !self.line_has_statement_keyword() => self.line(),
                _ if self.indentation(self.token.span.start)
                    <= self.indentation(keyword.start).or(Some(0)) =>
                {
                    return false;
                }
                _ => {
                    let message = format!("{} cannot stand inside a machine", cite(self.text()));
                    self.fail(self.error(message).with_help("move it out of the braces"));
                    self.skip_rest(0);
                }
            }
        }
    }

    fn report_unclosed_machine(&mut self, opening: Span) {
        let last = self.previous;
        // An unclosed literal has taken the brace with the rest of its line, and has its own error.
        if last.is_well_formed() || !self.source[last.span].contains('}') {
            let on_one_line = !self.source[opening.to(last.span)].contains(['\n', '\r']);
            let comment =
                self.tree.comments_in(Span::new(last.span.end, self.token.span.start)).first();
            let trailing =
                comment.filter(|comment| !on_one_line && self.indentation(comment.start).is_none());
            let closing = format!("{}}}", if on_one_line { " " } else { line_ending(self.source) });
            let error = Problem::new(opening, "this `{` is never closed");
            self.report(error.with_insertion(trailing.unwrap_or(&last.span).end, &closing));
        }
    }

    fn line(&mut self) {
        let start = self.token.span.start;
        let kind = match self.line_keyword() {
            Some("start") => LineKind::Start(self.listed_states()),
            Some(_) => LineKind::Accept(self.listed_states()),
            None => self.transition(),
        };
        if self.failed {
            self.skip_rest(0);
        }
        self.push(Line { span: self.span_from(start), kind });
    }

    #[inline]
    fn line_keyword(&mut self) -> Option<&'static str> {
        let keyword = ["start", "accept"].into_iter().find(|&keyword| self.text() == keyword);
        if keyword.is_some() {
            return keyword.filter(|_| !matches!(self.peek(), TokenKind::Comma | TokenKind::Arrow));
        }
        // Most lines are transitions, and this tells them apart without a second look at a token.
        let after = &self.source.as_bytes()[self.token.span.end as usize..];
        let is_transition = after.starts_with(b" -") || after.starts_with(b",");
        if is_transition { None } else { self.misspelt_line_keyword() }
    }

    #[cold]
    fn misspelt_line_keyword(&mut self) -> Option<&'static str> {
        if !self.peek().is_name() && self.peek() != TokenKind::Colon {
            return None;
        }
        let known = ["start", "initial", "init", "accept", "accepting", "final"];
        let meant = match closest(self.text(), known)? {
            "start" | "initial" | "init" => "start",
            _ => "accept",
        };
        self.report_misspelt(meant);
        Some(meant)
    }

    /// The states after `start` or `accept`, which is at the cursor.
    fn listed_states(&mut self) -> List<Name> {
        self.place = Place::Machine;
        let keyword = self.bump();
        if matches!(self.kind, TokenKind::Colon | TokenKind::Equals) {
            let sign = Span::new(keyword.end, self.token.span.end);
            let space = if self.tight_next().is_some() { " " } else { "" };
            let title = format!("Remove {}", cite(self.text()));
            self.report(self.expected("a state").with_edit(title, sign, space));
            self.bump();
        } else if self.at_statement_end() && &self.source[keyword] == "accept" {
            let help = "a machine that accepts nothing has no `accept` line";
            self.fail(self.expected("a state").with_help(help));
        }
        let states = self.states();
        if !self.at_statement_end() {
            let mut error = self.expected_after_state("`,` or the end of the line");
            if self.kind.is_name() && error.fixes.is_empty() {
                error = error.with_insertion(self.previous.span.end, ",");
            }
            self.fail(error);
        }
        states
    }

    #[inline]
    fn states(&mut self) -> List<Name> {
        let mark = self.mark::<Name>();
        while let Some(state) = self.state() {
            self.push(state);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.list_from(mark)
    }

    #[inline]
    fn state(&mut self) -> Option<Name> {
        if self.kind.is_name() {
            return Some(Name { span: self.bump() });
        }
        self.fail_without_state();
        None
    }

    #[cold]
    fn fail_without_state(&mut self) {
        let error = self.expected_quotable("a state");
        self.fail(match self.kind {
            TokenKind::OpenBrace | TokenKind::Class => {
                error.with_help("states are listed without brackets, as in `accept p, q`")
            }
            _ if self.place == Place::Sources && error.help.is_none() => {
                error.with_help(TRANSITION_FORM)
            }
            _ => error,
        });
    }

    #[cold]
    fn expected_after_state(&self, what: &str) -> Problem {
        self.unquoted_name().map_or_else(|| self.expected(what), |span| self.needs_quotes(span))
    }

    fn transition(&mut self) -> LineKind {
        self.place = Place::Sources;
        let sources = self.states();
        self.place = Place::Machine;
        if !self.eat(TokenKind::Arrow) {
            self.fail_without_arrow();
        }
        let Some(target) = self.state() else { return LineKind::Incomplete(sources) };
        if !self.eat(TokenKind::Colon) {
            self.fail_without_colon();
            return LineKind::Transition(Transition { sources, target, labels: List::new(0, 0) });
        }
        let first = self.label();
        let labels =
            self.expr_list(first, |parser| parser.eat(TokenKind::Comma).then(|| parser.label()));
        self.end_after_expression();
        LineKind::Transition(Transition { sources, target, labels })
    }

    #[inline]
    fn label(&mut self) -> Expr {
        if self.at(TokenKind::Else)
            && !self.peek().starts_operand()
            && !self.peek().continues_line_before()
        {
            Expr { span: self.bump(), kind: ExprKind::Else }
        } else if self.at_statement_end() && self.previous.kind == TokenKind::Comma {
            let error = Problem::new(self.previous.span, "expected a label after `,`");
            self.missing_operand(error.with_edit("Remove `,`", self.previous.span, ""))
        } else if self.at_statement_end() {
            let help = "an ε-move of an `nfa` has the label `\"\"`";
            self.missing_operand(self.expected("a label").with_help(help))
        } else {
            self.expression()
        }
    }

    #[cold]
    fn fail_without_arrow(&mut self) {
        let declares = matches!(&self.source[self.previous.span], "state" | "states");
        let error = self.expected_after_state("`->`");
        self.fail(match error.help {
            Some(_) => error,
            None if declares => {
                error.with_help("states need no declaration: they exist by being mentioned")
            }
            None => error.with_help(TRANSITION_FORM),
        });
    }

    #[cold]
    fn fail_without_colon(&mut self) {
        let mut error = self.expected_after_state("`:` and a label");
        let target_end = self.previous.span.end;
        if error.help.is_some() {
            return self.fail(error);
        } else if self.at(TokenKind::Comma) {
            let help = "a transition has one target; give each target a line of its own";
            return self.fail(error.with_help(help));
        } else if self.at_word("on") && self.peek().starts_operand() {
            error = error.with_replacement(Span::new(target_end, self.token.span.end), ":");
        } else if self.kind.starts_operand() && !self.text().starts_with("[label") {
            error = error.with_insertion(target_end, ":");
        }
        self.fail(error.with_help(TRANSITION_FORM));
    }
}
