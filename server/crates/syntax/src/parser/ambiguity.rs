//! Expressions that other notations would read differently. Each error has a fix for every reading.

use nerode_notation::{cite, is_name_char, quote_name, unescape};

use super::Parser;
use crate::ast::{ChainOperator, Expr, ExprKind, Name};
use crate::lexer::{Token, TokenKind};
use crate::{List, Problem, ProblemKind, Span, TextEdit};

pub(super) fn ambiguous(span: Span, message: impl AsRef<str>) -> Problem {
    Problem::new(span, message).with_kind(ProblemKind::AmbiguousNotation)
}

fn is_namelike(kind: TokenKind) -> bool {
    kind.is_name() || matches!(kind, TokenKind::Epsilon | TokenKind::Nothing)
}

fn parenthesize(span: Span) -> [TextEdit; 2] {
    [TextEdit::insert(span.start, "("), TextEdit::insert(span.end, ")")]
}

/// Adds the fix that writes the text at `span` as a class, if it looks like `a-z`, `0..9` or `'a'-'z'`.
pub(super) fn with_range_fix(mut error: Problem, source: &str, span: Span) -> Problem {
    let end = |text: &str| {
        let text = text.trim();
        let text = if text.starts_with(['\'', '"']) { unescape(text) } else { text.into() };
        text.parse::<char>().ok().filter(|character| character.is_alphanumeric())
    };
    let ends = ["...", "..", "-"].iter().find_map(|between| source[span].split_once(between));
    if let Some((first, last)) = ends.and_then(|(first, last)| end(first).zip(end(last)))
        && first < last
    {
        let class = format!("[{first}-{last}]");
        error = error.with_edit(format!("Write the range {}", cite(&class)), span, class);
        error.fixes.rotate_right(1);
    }
    error
}

impl Parser<'_> {
    /// The name after the operator at the cursor, if a name touches it on each side.
    fn name_after_tight_operator(&self) -> Option<Token> {
        let follows_name = is_namelike(self.previous.kind) && self.is_tight();
        follows_name.then(|| self.tight_next())?.filter(|next| is_namelike(next.kind))
    }

    /// `a+b` and `a + b`
    pub(super) fn check_plus(&mut self) {
        if !self.at(TokenKind::Plus) {
            return;
        }
        let plus = self.token.span;
        if self.name_after_tight_operator().is_some() {
            self.report_plus(plus, vec![TextEdit::insert(plus.end, " ")]);
        } else if !self.is_tight() {
            self.report_plus(plus, self.moved_back(plus, self.previous.span.end, "+").into());
        }
    }

    /// `repetition` are the edits that keep `plus` as one-or-more.
    fn report_plus(&mut self, plus: Span, repetition: Vec<TextEdit>) {
        let is_spaced = self.source[..plus.start as usize].ends_with(char::is_whitespace);
        let error = ambiguous(plus, "`+` could mean union or one-or-more here")
            .with_help("union is `a | b`, and one-or-more is `a+ b`")
            .with_edit("Write `|` for union", plus, if is_spaced { "|" } else { " | " })
            .with_fix("Keep `+` as one-or-more", repetition);
        self.doubtful_pluses.extend((!self.errors_are_full()).then_some(plus));
        self.report(error);
    }

    /// The edits that remove `operator` and write `text` at an earlier `offset`. A comment between stays.
    fn moved_back(&self, operator: Span, offset: u32, text: &str) -> [TextEdit; 2] {
        let gap = Span::new(offset, operator.start);
        let is_spaced_after = self.source[operator.end as usize..].starts_with(' ');
        let takes_gap = is_spaced_after && self.source[gap].bytes().all(|byte| byte == b' ');
        [
            TextEdit::insert(offset, text),
            TextEdit::delete(if takes_gap { gap.to(operator) } else { operator }),
        ]
    }

    /// `a+?`, `a**` and `a* + b`: the operators at `extra` follow the repetition at `repeated`.
    pub(super) fn report_stacked_repetition(&mut self, repeated: Span, extra: Span) {
        if &self.source[extra] == "+" && self.kind.starts_operand() {
            let mut edits = vec![TextEdit::insert(repeated.start, "(")];
            edits.extend(self.moved_back(extra, repeated.end, ")+"));
            return self.report_plus(extra, edits);
        }
        let operators = cite(&self.source[extra]);
        let message = format!("{operators} directly after a repetition needs parentheses");
        let mut error = ambiguous(extra, message)
            .with_help(
                "regex engines read `a+?` as lazy and `a*+` as possessive; neither exists here",
            )
            .with_fix(format!("Apply {operators} to the whole repetition"), parenthesize(repeated));
        if self.tree.comments_in(extra).is_empty() {
            let filler = if self.is_tight() && self.kind.starts_operand() { " " } else { "" };
            error = error.with_edit(format!("Remove {operators}"), extra, filler);
        }
        self.report(error);
    }

    /// `0-9` and `log-in`.
    pub(super) fn check_hyphen(&mut self) {
        let Some(next) =
            self.name_after_tight_operator().filter(|next| next.span.end > self.hyphenated_until)
        else {
            return;
        };
        let bare =
            self.previous.kind != TokenKind::QuotedName && next.kind != TokenKind::QuotedName;
        let mut span = self.previous.span.to(next.span);
        let mut hyphens = vec![self.token.span];
        while let Some(rest) = self.source[span.end as usize..]
            .strip_prefix('-')
            .filter(|rest| bare && rest.starts_with(is_name_char))
        {
            hyphens.push(Span::new(span.end, span.end + 1));
            span.end = (self.source.len() - rest.trim_start_matches(is_name_char).len()) as u32;
        }
        self.hyphenated_until = span.end;

        let cited = cite(&self.source[span]);
        let mut error = ambiguous(
            span,
            format!("{cited} could be a range, one name or a difference"),
        )
        .with_help(
            "a range is `[0-9]`, a name with a hyphen is `'log-in'`, and a difference is `A - B`",
        );
        if bare {
            let name = quote_name(&Name { span }.text(self.source));
            error = error.with_edit(format!("Write the name {}", cite(&name)), span, name);
        }
        let spaced = hyphens.into_iter().map(|hyphen| TextEdit::replace(hyphen, " - "));
        let error = error.with_fix("Add spaces for a difference", spaced);
        self.report(with_range_fix(error, self.source, span));
    }

    /// `a..z`
    pub(super) fn report_dots(&mut self) {
        let dots = self.token.span;
        let next = self.rest_of_line().next().filter(|next| next.kind.starts_operand());
        let is_first = matches!(self.previous.kind, TokenKind::OpenParen | TokenKind::LineEnd);
        let before = if self.is_tight() && !is_first { " " } else { "" };
        let after = if next.is_some_and(|next| next.span.start == dots.end) { " " } else { "" };
        let spaced = vec!["."; dots.len() as usize].join(" ");
        let message = format!("{} could be a range or a run of any symbols", cite(self.text()));
        let title = format!("Write {} for any {} symbols", cite(&spaced), dots.len());
        let error = ambiguous(dots, message)
            .with_help("a range is `[a-z]`, and any two symbols are `. .`")
            .with_edit(title, dots, format!("{before}{spaced}{after}"));
        self.report(match next.filter(|_| !self.on_new_line) {
            Some(next) => with_range_fix(error, self.source, self.previous.span.to(next.span)),
            None => error,
        });
    }

    /// `A - B | C` and `A | B - C`.
    pub(super) fn check_difference_in_union(&mut self, operands: List<Expr>) {
        let operands = &self.tree[operands];
        let differences = |operand: &Expr| {
            let links = match operand.kind {
                ExprKind::Chain { rest, .. } => &self.tree[rest],
                _ => &[],
            };
            links.iter().enumerate().filter(|(_, link)| link.operator == ChainOperator::Subtract)
        };
        let Some((_, first)) = operands.iter().find_map(|operand| differences(operand).next())
        else {
            return;
        };
        let tighter = operands.iter().filter(|operand| differences(operand).next().is_some());

        // With `-` loosest, each stretch between two of them is one operand, and needs parentheses if it has a `|`.
        let mut looser = Vec::new();
        let (mut stretch, mut has_union) = (Span::at(operands[0].span.start), false);
        for operand in operands {
            for (index, link) in differences(operand) {
                let before = self.tree.children(operand).nth(index);
                stretch.end = before.map_or(stretch.end, |before| before.span.end);
                looser.extend(std::mem::take(&mut has_union).then(|| parenthesize(stretch)));
                stretch = link.operand.span;
            }
            stretch.end = operand.span.end;
            has_union |= operand.span != operands[operands.len() - 1].span;
        }
        looser.extend(has_union.then(|| parenthesize(stretch)));

        let tighter = tighter.flat_map(|operand| parenthesize(operand.span));
        let message = "`-` and `|` need parentheses to show which comes first";
        let error = ambiguous(first.operator_span, message)
            .with_help("write `(A - B) | C` or `A - (B | C)`")
            .with_fix("Take the difference first", tighter)
            .with_fix("Take the union first", looser.into_iter().flatten());
        self.report(error);
    }
}
