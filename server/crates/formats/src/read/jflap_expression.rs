//! JFLAP's regular expressions: `+` is union, `*` repetition and `!` the empty word.

use std::iter::Peekable;
use std::str::Chars;

use nerode_automata::{Symbol, Term};
use nerode_syntax::{MAX_NESTING, Span};

use super::builder::symbols_in;
use super::{Drawing, Labels, Problem, ReadOptions, label};

struct Parser<'a> {
    chars: Peekable<Chars<'a>>,
}

pub(super) fn read(text: &str, span: Span, options: &ReadOptions) -> Result<Drawing, Problem> {
    if options.start.is_some() {
        return Err(Problem::new(span, "an expression has no state for `--start` to name"));
    }
    let is_empty_word = |c: char| label::is_empty_word(c.encode_utf8(&mut [0; 4]));
    let is_doubtful = |c: char| is_empty_word(c) || c.is_whitespace() || c == '|';
    let as_meant = |c| match c {
        '|' => Some('+'),
        _ if is_empty_word(c) => Some('!'),
        _ => Some(c).filter(|c| !c.is_whitespace()),
    };
    let text = match options.labels {
        None | Some(Labels::Sequence) => text.to_owned(),
        Some(_) => text.chars().filter_map(as_meant).collect(),
    };
    let warning = text.chars().find(|&c| options.labels.is_none() && is_doubtful(c)).map(|c| {
        Problem::new(
            span,
            format!("{c:?} in this expression is read as a character, as JFLAP does"),
        )
        .with_help("`--labels list` drops blanks, and reads `|` as `+` and `λ` as `!`")
    });

    let mut parser = Parser { chars: text.chars().peekable() };
    let term = parser.union(0).and_then(|term| match parser.chars.next() {
        Some(_) => Err("has a `)` with no `(`"),
        None => Ok(term),
    });
    let term = term.map_err(|fault| Problem::new(span, format!("the expression {fault}")))?;
    Ok(Drawing {
        alphabet: symbols_in(&term),
        term,
        states: Vec::new(),
        transition_spans: Vec::new(),
        is_deterministic: false,
        warnings: warning.into_iter().collect(),
    })
}

impl Parser<'_> {
    fn union(&mut self, depth: u32) -> Result<Term, &'static str> {
        // Each level is up to three terms deep, and two pairs of parentheses in a spec.
        if depth > MAX_NESTING / 2 {
            return Err("nests past the limit of 128 parentheses");
        }
        let mut choices = vec![self.sequence(depth)?];
        while self.chars.next_if_eq(&'+').is_some() {
            choices.push(self.sequence(depth)?);
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Term::Union(choices) })
    }

    fn sequence(&mut self, depth: u32) -> Result<Term, &'static str> {
        let mut parts = Vec::new();
        while let Some(c) = self.chars.next_if(|c| !matches!(c, '+' | ')')) {
            let mut part = match c {
                '*' => return Err("has a `*` with nothing to repeat"),
                '!' => Term::EMPTY_WORD,
                '(' => {
                    let inner = self.union(depth + 1)?;
                    self.chars.next().ok_or("has a `(` with no `)`")?;
                    inner
                }
                _ => Term::Symbol(Symbol::Char(c)),
            };
            if std::iter::from_fn(|| self.chars.next_if_eq(&'*')).count() > 0 {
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
}
