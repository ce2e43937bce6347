//! The wording of errors that several rules share.

use nerode_notation::{cite, quote_name, spell_name, unescape};

use super::Parser;
use crate::ast::Name;
use crate::lexer::{TokenKind, tokens_from};
use crate::{Fix, Problem, Span};

/// The word among `known` of which `word` is probably a misspelling.
pub(super) fn closest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let word = Some(word).filter(|word| (2..20).contains(&word.len()))?.to_lowercase();
    let distances = known.into_iter().map(|known| (strsim::osa_distance(&word, known), known));
    let near = distances.filter(|(distance, known)| *distance <= (known.len() / 3).max(1));
    Some(near.min()?.1)
}

impl Parser<'_> {
    /// An error at the cursor.
    pub(super) fn error(&self, message: impl AsRef<str>) -> Problem {
        Problem::new(self.token.span, message)
    }

    /// The error for something missing at the cursor.
    pub(super) fn expected(&self, what: &str) -> Problem {
        if self.at(TokenKind::LineEnd) && self.previous.span.is_empty() {
            Problem::new(Span::at(0), format!("expected {what}"))
        } else if self.at(TokenKind::LineEnd) {
            let previous = cite(&self.source[self.previous.span]);
            Problem::new(self.previous.span, format!("expected {what} after {previous}"))
        } else {
            self.error(format!("expected {what}, found {}", cite(self.text())))
        }
    }

    /// The error for a `(` or `{` at `opening` that the statement ends without closing.
    pub(super) fn unclosed(&self, opening: Span, closing: &str) -> Problem {
        let message = format!("this {} is never closed", cite(&self.source[opening]));
        Problem::new(opening, message).with_insertion(self.previous.span.end, closing)
    }

    /// Reports that the keyword or operator at the cursor should be `right`.
    pub(super) fn report_misspelt(&mut self, right: &str) {
        let error = self.expected(&cite(right)).with_replacement(self.token.span, right);
        self.report(error);
    }

    /// Takes a name that must be bare: one that a statement defines or imports.
    pub(super) fn definition_name(&mut self) -> Option<Name> {
        if self.at(TokenKind::Name) {
            self.note_possible_symbol();
            return Some(Name { span: self.bump() });
        }
        let error = self.expected("a name");
        self.fail(match self.kind {
            TokenKind::QuotedName | TokenKind::String => {
                error.with_help("the name of a definition has no quotes")
            }
            kind if kind.is_reserved_word() => {
                error.with_help(format!("{} is reserved", cite(self.text())))
            }
            _ => error,
        });
        None
    }

    /// Notes that the name at the cursor may turn up in expressions.
    pub(super) fn note_possible_symbol(&mut self) {
        let name = Name { span: self.token.span }.text(self.source);
        self.keywords_may_be_symbols |= nerode_notation::CONTEXTUAL_KEYWORDS.contains(&&*name);
    }

    /// The error for a state or symbol that is missing at the cursor, or that needs other quotes than it has.
    pub(super) fn expected_quotable(&self, what: &str) -> Problem {
        let (error, span, text) = (self.expected(what), self.token.span, self.text());
        match self.kind {
            TokenKind::String if self.token.is_well_formed() => {
                let help =
                    "double quotes make a sequence of characters; a name has single quotes or none";
                error.with_help(help).with_replacement(span, &spell_name(&unescape(text)))
            }
            kind if kind.is_reserved_word() => error
                .with_help(format!("{} is reserved, and needs quotes to be a name", cite(text)))
                .with_replacement(span, &quote_name(text)),
            _ => error,
        }
    }

    /// The span of a name like `wait-ack` or `q'`, if the last token was only the start of one.
    pub(super) fn unquoted_name(&self) -> Option<Span> {
        if self.previous.kind != TokenKind::Name
            || self.at(TokenKind::LineEnd)
            || self.errors_are_full()
        {
            return None;
        }
        let start = self.previous.span.start;
        let rest = &self.source[start as usize..];
        let ends = |&(index, character): &(usize, char)| {
            character.is_whitespace()
                || ",:;{}".contains(character)
                || ["->", "//"].iter().any(|end| rest[index..].starts_with(end))
        };
        let end =
            start + rest.char_indices().find(ends).map_or(rest.len(), |(index, _)| index) as u32;
        let has_arrow = tokens_from(&self.source[..end as usize], start)
            .any(|token| token.kind == TokenKind::Arrow);
        (end > self.previous.span.end && !has_arrow).then_some(Span::new(start, end))
    }

    /// The error for the name at `span`, which has characters that need quotes.
    pub(super) fn needs_quotes(&self, span: Span) -> Problem {
        let text = &self.source[span];
        Problem::new(span, format!("{} needs quotes to be one name", cite(text)))
            .with_help("a name without quotes has only letters, digits and `_`")
            .with_replacement(span, &quote_name(text))
    }
}

/// Gives each of several like errors one more fix, which applies the first fix of every one.
/// `title` is given their number.
pub(super) fn offer_to_fix_all(
    errors: &mut [Problem],
    is_alike: impl Fn(&Problem) -> bool,
    title: fn(usize) -> String,
) {
    let alike: Vec<_> = errors.iter_mut().filter(|error| is_alike(error)).collect();
    if alike.len() > 1 {
        let edits = alike.iter().flat_map(|error| error.fixes[0].edits.clone());
        let all = Fix::new(title(alike.len()), edits);
        alike.into_iter().for_each(|error| error.fixes.push(all.clone()));
    }
}
