//! What the labels of OpenFst, foma, HFST and Apertium stand for, in text or in a picture.

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::{Span, cite};

use crate::read::builder::{Builder, exchange, symbols_in};
use crate::read::{Labels, Problem, WithRemedies, label};

pub(crate) const IDENTITY: &str = "@_IDENTITY_SYMBOL_@";
pub(crate) const SPACE: &str = "@_SPACE_@";
pub(crate) const TAB: &str = "@_TAB_@";
const COLON: &str = "@_COLON_@";
pub(in crate::read) const UNKNOWN: &str = "@_UNKNOWN_SYMBOL_@";
const DEFAULT: &str = "@_DEFAULT_SYMBOL_@";
pub(in crate::read) const EMPTY_WORD: &str = "@0@";
pub(super) const OPENFST_EMPTY_WORDS: [&str; 2] = ["<eps>", "<epsilon>"];

/// The two sides of an arc, as written. In an acceptor they are the same.
#[derive(Clone, Copy)]
pub(in crate::read) struct Pair<'a> {
    pub(in crate::read) input: &'a str,
    pub(in crate::read) output: &'a str,
    /// An arc with an infinite weight is never taken.
    pub(in crate::read) is_passable: bool,
    pub(in crate::read) span: Span,
}

/// The tool that wrote a file, as far as it shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Writer {
    OpenFst,
    Hfst,
    Apertium,
    Unknown,
}

/// Whether a weight is written with exactly `count` digits after its point.
pub(in crate::read) fn has_decimals(weight: &str, count: usize) -> bool {
    weight.split_once('.').is_some_and(|(whole, fraction)| {
        is_number(whole.trim_start_matches('-')) && is_number(fraction) && fraction.len() == count
    })
}

/// Whether a label is a number, as all are when OpenFst has no symbol table.
pub(in crate::read) fn is_number(label: &str) -> bool {
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a label would be read as anything but the symbol with that name, in any file.
pub(crate) fn is_reserved(label: &str) -> bool {
    is_empty_word(label) || label.contains("@_") || is_flag_diacritic(label)
}

/// The label that is the empty word among these, though it is a symbol in other files: OpenFst's
/// `0` among numbers, or Apertium's `ε`. A reserved name for the empty word rules both out.
pub(crate) fn implied_empty_word<'a>(
    mut labels: impl Iterator<Item = &'a str> + Clone,
) -> Option<&'a str> {
    if labels.clone().any(|label| is_empty_word(label) || label == IDENTITY) {
        return None;
    }
    let candidate = if labels.clone().all(is_number) { "0" } else { "ε" };
    labels.find(|&label| label == candidate)
}

/// [`implied_empty_word`], unless `writer` or `reading` makes it a symbol.
pub(in crate::read) fn choose_empty_word<'a>(
    pairs: &[Pair<'a>],
    writer: Writer,
    reading: Option<Labels>,
    builder: &mut Builder,
) -> Result<Option<&'a str>, Problem> {
    let Some(implied) = implied_empty_word(sides(pairs)) else { return Ok(None) };
    let first = pairs.iter().find(|pair| pair.input == implied || pair.output == implied);
    let span = first.map_or(Span::at(0), |pair| pair.span);
    match (implied, reading) {
        _ if writer == Writer::Hfst => return Ok(None),
        ("0", None) if writer == Writer::Apertium => return Ok(None),
        ("0", None) if writer == Writer::Unknown => {
            let message =
                "among numbers, `0` is a symbol to foma and HFST, but OpenFst's empty word";
            let help = "for the empty word, write `<eps>` or use `fstprint --show_weight_one`";
            return Err(Problem::new(span, message)
                .with_help(help)
                .with_labels("for the symbol,", Labels::Event));
        }
        ("0", None) => {
            let message =
                "every label is a number, so `0` is read as the empty word, as in OpenFst";
            builder.warn(
                Problem::new(span, message).with_labels("if `0` is a symbol,", Labels::Event),
            );
        }
        ("0", Some(_)) | (_, Some(Labels::Sequence)) => return Ok(None),
        (_, None) if is_greek(pairs) => {
            let message = "among Greek letters, `ε` may be a letter or Apertium's empty word";
            return Err(Problem::new(span, message)
                .with_labels("for the letter,", Labels::Sequence)
                .with_labels("for the empty word,", Labels::Event));
        }
        _ => {}
    }
    Ok(Some(implied))
}

/// The terms that each pair reads. `empty_word` is one more name for the empty word.
pub(in crate::read) fn read_pairs(
    pairs: &[Pair],
    empty_word: Option<&str>,
    reading: Option<Labels>,
    builder: &mut Builder,
) -> Result<Vec<Vec<Term>>, Problem> {
    let is_greek = is_greek(pairs);
    let (mut meanings, mut named) = (Vec::new(), Vec::new());
    for pair in pairs {
        refuse_special(pair)?;
        let name = |label: &str| {
            (!is_empty_word(label) && Some(label) != empty_word)
                .then(|| label.replace(SPACE, " ").replace(TAB, "\t").replace(COLON, ":"))
        };
        let (input, output) = (name(pair.input), name(pair.output));
        // A character is named even if it is only one side of an `in/out`.
        named.extend(input.iter().chain(&output).map(|name| Symbol::named(name)));
        meanings.push(match (input, output, reading) {
            _ if pair.input == IDENTITY => vec![Term::Any],
            (input, output, _) if input != output => {
                vec![exchange(input.as_deref().unwrap_or("ε"), output.as_deref().unwrap_or("ε"))]
            }
            (None, ..) => vec![Term::EMPTY_WORD],
            (Some(name), _, Some(reading)) => label::read(&name, reading, pair.span)?,
            (Some(name), _, None) => {
                if label::suggests_empty_word(&name) && !is_greek {
                    let message = format!("{} is read as a symbol", cite(&name));
                    let help = "the empty word is `<eps>`";
                    builder.warn(Problem::new(pair.span, message).with_help(help));
                }
                vec![Term::Symbol(Symbol::named(&name))]
            }
        });
    }

    let read: Vec<_> = meanings.iter().flatten().map(symbols_in).collect();
    builder.declared = SymbolSet::union_of(&read);
    let named = builder.declared.union(&named.into_iter().collect());
    let unnamed = Term::symbols(SymbolSet::all_chars().difference(&named));
    let resolve = |(terms, pair): (Vec<Term>, &Pair)| match terms[..] {
        _ if !pair.is_passable => Vec::new(),
        [Term::Any] => vec![unnamed.clone()],
        _ => terms,
    };
    Ok(meanings.into_iter().zip(pairs).map(resolve).collect())
}

pub(super) fn sides<'a>(pairs: &[Pair<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    pairs.iter().flat_map(|pair| [pair.input, pair.output])
}

fn is_empty_word(label: &str) -> bool {
    OPENFST_EMPTY_WORDS.contains(&label) || matches!(label, EMPTY_WORD | "@_EPSILON_SYMBOL_@")
}

fn is_flag_diacritic(label: &str) -> bool {
    matches!(
        label.as_bytes(),
        [b'@', b'P' | b'N' | b'R' | b'D' | b'C' | b'U' | b'E', b'.', .., b'@']
    )
}

/// Whether there are Greek letters besides `ε`.
fn is_greek(pairs: &[Pair]) -> bool {
    let is_letter = |label: &str| matches!(label.parse(), Ok('Ά'..='ώ'));
    sides(pairs).any(|label| is_letter(label) && !label::suggests_empty_word(label))
}

fn refuse_special(&Pair { input, output, span, .. }: &Pair) -> Result<(), Problem> {
    let is_special = |label: &&str| {
        matches!(*label, UNKNOWN | DEFAULT)
            || is_flag_diacritic(label)
            || *label == IDENTITY && input != output
    };
    let Some(special) = [input, output].into_iter().find(is_special) else { return Ok(()) };
    let message = format!("{} has a meaning of its own in foma and HFST", cite(special));
    let help = "export an acceptor without it, as after `upper-side net` or `eliminate flags`";
    Err(Problem::new(span, message).with_help(help))
}
