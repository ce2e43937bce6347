//! The labels of DOT that Nerode wrote: the inverse of [`nerode_notation::Speller::display`].

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::{ANY, ANY_BUT, cite, display_symbol, parse_class, unescape};
use nerode_syntax::Span;

use crate::read::Problem;
use crate::write::dot::ALPHABET_ATTRIBUTE;

pub(super) fn alphabet(text: &str, span: Span) -> Result<SymbolSet, Problem> {
    let (symbols, classes) = items(text, span)?;
    Ok(symbols.union(&classes))
}

pub(super) fn label(text: &str, alphabet: &SymbolSet, span: Span) -> Result<Term, Problem> {
    let text = text.replace(",\n", ", ");
    let (list, is_negated) = match &*text {
        "ε" | "λ" => return Ok(Term::EMPTY_WORD),
        ANY => ("", true),
        _ => text.strip_prefix(ANY_BUT).map_or((&*text, false), |list| (list, true)),
    };
    let (symbols, classes) = items(list, span)?;
    if let Some(stranger) = symbols.difference(alphabet).iter().next() {
        let message =
            format!("{} is not in this graph's alphabet", cite(&display_symbol(&stranger)));
        let help = format!("add it to `{ALPHABET_ATTRIBUTE}`, or remove that attribute");
        return Err(Problem::new(span, message).with_help(help));
    }
    let listed = symbols.union(&classes.intersection(alphabet));
    Ok(Term::symbols(if is_negated { alphabet.difference(&listed) } else { listed }))
}

/// The symbols that a list names, and those of its classes.
fn items(list: &str, span: Span) -> Result<(SymbolSet, SymbolSet), Problem> {
    let (mut symbols, mut classes, mut rest) = (Vec::new(), Vec::new(), list);
    let malformed = |rest| Problem::new(span, format!("{} is not a symbol or a class", cite(rest)));
    while !rest.is_empty() {
        let mut ends = rest.match_indices(", ").map(|(at, _)| at).chain([rest.len()]);
        let end = if rest.starts_with(['[', '\\']) {
            let class = ends.take(8).find_map(|end| Some((end, parse_class(&rest[..end])?)));
            let (end, class) = class.ok_or_else(|| malformed(rest))?;
            classes.push(class);
            end
        } else if rest.starts_with('\'') {
            let end = quoted_length(rest).ok_or_else(|| malformed(rest))?;
            symbols.push(Symbol::named(&unescape(&rest[..end])));
            end
        } else {
            let end = ends.next().unwrap_or(rest.len());
            symbols.push(Symbol::named(&rest[..end]));
            end
        };
        let more = rest[end..].strip_prefix(", ").or((end == rest.len()).then_some(""));
        rest = more.ok_or_else(|| malformed(rest))?;
    }
    Ok((symbols.into_iter().collect(), SymbolSet::union_of(&classes)))
}

fn quoted_length(text: &str) -> Option<usize> {
    super::lexer::length_before(&text[1..], b'\'').map(|length| length + 2)
}
