//! Patterns of the `regex-syntax` crate as terms.

use regex_syntax::hir::{Class, Hir, HirKind};

use crate::{SymbolSet, Term};

impl Term {
    /// The strings that a pattern matches as a whole.
    ///
    /// The pattern must have been translated with `utf8` on, as it is by default.
    pub fn from_regex(pattern: &Hir) -> Self {
        let term = translate(pattern);
        if pattern.properties().look_set().is_empty() { term } else { Self::Anchored(term.into()) }
    }
}

fn translate(pattern: &Hir) -> Term {
    match pattern.kind() {
        HirKind::Empty => Term::EMPTY_WORD,
        HirKind::Literal(literal) => Term::Text(String::from_utf8_lossy(&literal.0).into()),
        HirKind::Class(Class::Unicode(class)) => Term::symbols(class.into()),
        HirKind::Class(Class::Bytes(class)) => Term::symbols(SymbolSet::from_ranges(
            class.iter().map(|range| char::from(range.start())..=char::from(range.end())),
        )),
        HirKind::Look(look) => Term::Look(look.as_repr()),
        HirKind::Repetition(repeat) => translate(&repeat.sub).repeat(repeat.min, repeat.max),
        HirKind::Capture(capture) => translate(&capture.sub),
        HirKind::Concat(parts) => Term::Concat(parts.iter().map(translate).collect()),
        HirKind::Alternation(parts) => Term::Union(parts.iter().map(translate).collect()),
    }
}
