//! JFLAP's regular expressions: `+` is union, `*` repetition and `!` the empty word.

use std::iter::Peekable;
use std::vec;

use nerode_automata::{Symbol, Term};
use nerode_notation::Span;
use nerode_syntax::MAX_NESTING;

use super::symbols::Symbols;
use crate::read::builder::symbols_in;
use crate::read::{Drawing, Labels, Problem, ReadOptions, WithRemedies, label};

#[derive(PartialEq, Eq)]
enum Token {
    Union,
    Star,
    Open,
    Close,
    Operand(Term),
}

type Tokens = Peekable<vec::IntoIter<Token>>;

/// Only a file of JFLAP 8 has `symbols`.
pub(super) fn read(
    text: &str,
    symbols: Option<&Symbols>,
    span: Span,
    options: &ReadOptions,
) -> Result<Drawing, Problem> {
    if options.start.is_some() {
        return Err(Problem::new(span, "an expression has no state to start at"));
    }
    let names = match symbols {
        Some(symbols) => symbols.split(text, span)?,
        None => text.split_inclusive(|_| true).collect(),
    };
    let (mut tokens, mut doubtful) = (Vec::new(), None);
    for name in names {
        let token = symbols.map_or_else(|| operator(name), |symbols| operator_in_8(name, symbols));
        let is_doubtful = token.is_none() && (name.trim().is_empty() || lookalike(name).is_some());
        if is_doubtful && matches!(options.labels, Some(Labels::List | Labels::Event)) {
            tokens.extend(lookalike(name));
        } else {
            tokens.push(token.unwrap_or_else(|| Token::Operand(Term::Symbol(Symbol::named(name)))));
            doubtful = doubtful.or(name.chars().next().filter(|_| is_doubtful));
        }
    }
    let warning = doubtful.filter(|_| options.labels.is_none()).map(|c| {
        let lead = "to drop blanks, and to read `|` as `+`, `Λ` as `λ` and `∅` as `ø`,";
        let message = format!("{c:?} in this expression is read as a character, as JFLAP does");
        Problem::new(span, message).with_labels(lead, Labels::List)
    });

    let mut tokens = tokens.into_iter().peekable();
    let term = union(&mut tokens, 0).and_then(|term| match tokens.next() {
        Some(_) => Err("has a `)` with no `(`"),
        None => Ok(term),
    });
    let term = term.map_err(|fault| Problem::new(span, format!("the expression {fault}")))?;
    let declared = symbols.into_iter().flat_map(Symbols::names);
    let declared = declared.filter(|name| constant(name).is_none() && lookalike(name).is_none());
    Ok(Drawing {
        alphabet: symbols_in(&term).union(&declared.map(Symbol::named).collect()),
        term,
        machine: None,
        warnings: warning.into_iter().collect(),
    })
}

fn operator(name: &str) -> Option<Token> {
    match name {
        "+" => Some(Token::Union),
        "*" => Some(Token::Star),
        "(" => Some(Token::Open),
        ")" => Some(Token::Close),
        _ => constant(name),
    }
}

/// Which of `λ` and `ε` JFLAP writes is a preference, and the file does not say.
fn constant(name: &str) -> Option<Token> {
    match name {
        "!" | "λ" | "ε" => Some(Token::Operand(Term::EMPTY_WORD)),
        "ø" => Some(Token::Operand(Term::NOTHING)),
        _ => None,
    }
}

/// In JFLAP 8 the signs for union and grouping are preferences too, and never in the alphabet.
fn operator_in_8(name: &str, symbols: &Symbols) -> Option<Token> {
    match name {
        "∅" => lookalike(name),
        _ if symbols.contains(name) => constant(name),
        "|" | "∪" | "∨" => Some(Token::Union),
        "[" | "{" | "<" => Some(Token::Open),
        "]" | "}" | ">" => Some(Token::Close),
        _ => operator(name),
    }
}

/// What textbooks mean by a character that is only a symbol to JFLAP.
fn lookalike(name: &str) -> Option<Token> {
    match name {
        "|" | "∪" => Some(Token::Union),
        "∅" | "Ø" | "⌀" | "ϕ" | "Φ" => Some(Token::Operand(Term::NOTHING)),
        _ if name.chars().count() > 1 => None,
        _ => label::suggests_empty_word(name).then_some(Token::Operand(Term::EMPTY_WORD)),
    }
}

fn union(tokens: &mut Tokens, depth: u32) -> Result<Term, &'static str> {
    // Each level is up to three terms deep, and two pairs of parentheses in a spec.
    if depth > MAX_NESTING / 2 {
        return Err("nests past the limit of 128 parentheses");
    }
    let mut choices = vec![sequence(tokens, depth)?];
    while tokens.next_if_eq(&Token::Union).is_some() {
        choices.push(sequence(tokens, depth)?);
    }
    Ok(if choices.len() == 1 { choices.remove(0) } else { Term::Union(choices) })
}

fn sequence(tokens: &mut Tokens, depth: u32) -> Result<Term, &'static str> {
    let mut parts = Vec::new();
    while let Some(token) = tokens.next_if(|it| !matches!(it, Token::Union | Token::Close)) {
        let mut part = match token {
            Token::Operand(term) => term,
            Token::Open => {
                let inner = union(tokens, depth + 1)?;
                tokens.next().ok_or("has a `(` with no `)`")?;
                inner
            }
            _ => return Err("has a `*` with nothing to repeat"),
        };
        if std::iter::from_fn(|| tokens.next_if_eq(&Token::Star)).count() > 0 {
            part = part.repeat(0, None);
        }
        parts.push(part);
    }
    match parts.len() {
        0 => Err("has an empty part; in JFLAP `+` is union, and the empty word is `!`"),
        1 => Ok(parts.remove(0)),
        _ => Ok(Term::Concat(parts)),
    }
}
