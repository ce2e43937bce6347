//! The error for `[^[a]`: a `[` inside a class, which is a literal in most engines and nests in `regex-syntax`.

use nerode_notation::cite;
use regex_syntax::hir::{Class, HirKind};

use super::ambiguity::ambiguous;
use crate::lexer::class::{self, Reading};
use crate::{Problem, Span, TextEdit};

/// The most ranges that a fix spells out.
const MAX_RANGES: usize = 12;

/// The error for the class at `span`, which is all or part of `token`, if it has a doubtful bracket.
pub(super) fn check(source: &str, span: Span, token: Span) -> Option<Problem> {
    let text = &source[span];
    let mut brackets = Vec::new();
    let literal_length =
        class::read(text, Reading::Literal, |offset| brackets.push(span.start + offset as u32))?;
    let first = *brackets.first()?;
    let mut escapes: Vec<_> =
        brackets.iter().map(|&bracket| TextEdit::insert(bracket, "\\")).collect();
    if literal_length < text.len() && span == token {
        // The class then ends early, and only a regex literal can hold what is left.
        escapes.insert(0, TextEdit::insert(span.start, "/"));
        escapes.push(TextEdit::insert(span.end, "/"));
    }
    let message = "`[` inside a class could be a literal or a nested class";
    let error = ambiguous(Span::new(first, first + 1), message)
        .with_help(
            "the character is `\\[`; a class nests only as `[:name:]`, or after `&&` or `--`",
        )
        .with_fix("Write `\\[` for the character", escapes);
    let unclosed = if literal_length == text.len() { brackets.len() } else { 0 };
    let nested = text.to_owned() + &"]".repeat(unclosed);
    let Some(flat) = flattened(&nested) else { return Some(error) };
    let mut error =
        error.with_edit(format!("Write the nested classes as {}", cite(&flat)), span, flat);
    if literal_length < text.len() {
        error.fixes.reverse();
    }
    Some(error)
}

/// A class without doubtful brackets that has the characters of `nested`.
fn flattened(nested: &str) -> Option<String> {
    let meaning = regex_syntax::parse(nested).ok()?;
    let mut flat = nested.to_owned();
    while let Some(start) = class::scan(&flat).and_then(|class| class.doubtful_bracket) {
        let Some(length) = class::read(&flat[start..], Reading::Nested, |_| ()) else { break };
        flat.remove(start + length - 1);
        flat.remove(start);
    }
    if regex_syntax::parse(&flat).is_ok_and(|flat| flat == meaning) {
        return Some(flat);
    }
    let HirKind::Class(Class::Unicode(mut class)) = meaning.into_kind() else { return None };
    let negated = class.ranges().last()?.end() == char::MAX;
    if negated {
        class.negate();
    }
    let spell = |end: char| match end {
        '0'..='9' | 'A'..='Z' | 'a'..='z' => end.to_string(),
        _ => format!("\\x{{{:X}}}", u32::from(end)),
    };
    let ranges = class.iter().map(|range| match range.len() {
        1 => spell(range.start()),
        _ => format!("{}-{}", spell(range.start()), spell(range.end())),
    });
    let is_short = (1..=MAX_RANGES).contains(&class.ranges().len());
    is_short.then(|| format!("[{}{}]", if negated { "^" } else { "" }, ranges.collect::<String>()))
}
