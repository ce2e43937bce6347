//! `A*`, `A+`, `A?` and `A{m,n}`.

use nerode_notation::cite;

use super::Parser;
use crate::ast::{Expr, ExprKind};
use crate::lexer::TokenKind;
use crate::{Problem, ProblemKind, Span};

/// The fewest repeats, and the most if there is a bound.
type Count = (u32, Option<u32>);

/// The length of the count like `{2,5}` at the start of `text`, if there is one.
pub(super) fn count_length(text: &str) -> Option<usize> {
    bounds(text).map(|(_, _, length)| length)
}

/// The digits before the comma of a count, those after it, and the count's length.
fn bounds(text: &str) -> Option<(&str, Option<&str>, usize)> {
    fn digits(text: &str) -> (&str, &str) {
        let text = text.trim_start();
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        (digits, rest.trim_start())
    }
    let (min, rest) = digits(text.strip_prefix('{')?);
    let max = rest.strip_prefix(',').map(digits);
    let after = max.map_or(rest, |(_, rest)| rest).strip_prefix('}')?;
    let max = max.map(|(digits, _)| digits);
    let has_bound = !min.is_empty() || max.is_some_and(|max| !max.is_empty());
    has_bound.then_some((min, max, text.len() - after.len()))
}

impl Parser<'_> {
    /// Applies the repetition operator at the cursor.
    #[inline(never)]
    pub(super) fn repetition(&mut self, operand: Expr) -> Expr {
        self.check_plus();
        let (min, max) = self.count();
        let repeated = self.span_from(operand.span.start);
        if self.kind.starts_repetition() {
            let second = self.token.span.start;
            while self.kind.starts_repetition() {
                self.count();
            }
            self.report_stacked_repetition(repeated, self.span_from(second));
        }
        let kind = ExprKind::Repeat { operand: self.store(operand), min, max };
        self.node(operand.span.start, kind)
    }

    fn count(&mut self) -> Count {
        let count = match self.kind {
            TokenKind::Star => (0, None),
            TokenKind::Plus => (1, None),
            TokenKind::Question => (0, Some(1)),
            _ => return self.braced_count().unwrap_or((1, Some(1))),
        };
        self.bump();
        count
    }

    fn braced_count(&mut self) -> Option<Count> {
        let start = self.token.span.start;
        let Some((min, max, length)) = bounds(&self.source[start as usize..]) else {
            let error = self.error("this is not a count");
            self.fail(error.with_help("a count is written `A{3}`, `A{2,}` or `A{2,5}`"));
            return None;
        };
        let span = Span::new(start, start + length as u32);
        self.open_brackets += 1;
        while self.token.span.end < span.end {
            self.bump();
        }
        self.open_brackets -= 1;
        self.bump();
        read_count(span, min, max).map_err(|error| self.report(*error)).ok()
    }
}

fn read_count(span: Span, min: &str, max: Option<&str>) -> Result<Count, Box<Problem>> {
    let number = |digits: &str| {
        let too_large = || Problem::new(span, format!("the count {} is too large", cite(digits)));
        let number = digits.parse().ok().filter(|&number| number < u32::MAX);
        number.ok_or_else(|| Box::new(too_large().with_kind(ProblemKind::Limit)))
    };
    let max = max.unwrap_or(min);
    if min.is_empty() {
        let error = Problem::new(span, "this count has no lower bound");
        return Err(error.with_replacement(span, &format!("{{0,{max}}}")).into());
    }
    let (min, max) = (number(min)?, (!max.is_empty()).then(|| number(max)).transpose()?);
    match max {
        Some(max) if max < min => {
            let error = Problem::new(span, "the bounds of this count are the wrong way round");
            Err(error.with_replacement(span, &format!("{{{max},{min}}}")).into())
        }
        _ => Ok((min, max)),
    }
}
