//! The labels of DOT that Nerode wrote: the inverse of [`nerode_notation::Speller::display`].

use nerode_automata::{SymbolSet, Term};
use nerode_notation::{Shown, Span, cite, display_symbol, read_display};

use super::ALPHABET_ATTRIBUTE;
use crate::read::Problem;

pub(super) fn alphabet(text: &str, span: Span) -> Result<SymbolSet, Problem> {
    let Shown { symbols, classes, .. } = read(text, span)?;
    Ok(symbols.union(&classes))
}

pub(super) fn label(text: &str, alphabet: &SymbolSet, span: Span) -> Result<Term, Problem> {
    if matches!(text, "ε" | "λ") {
        return Ok(Term::EMPTY_WORD);
    }
    let Shown { symbols, classes, is_negated } = read(&text.replace(",\n", ", "), span)?;
    if let Some(unknown) = symbols.difference(alphabet).iter().next() {
        let message =
            format!("{} is not in this graph's alphabet", cite(&display_symbol(&unknown)));
        let help = format!("add it to `{ALPHABET_ATTRIBUTE}`, or remove that attribute");
        return Err(Problem::new(span, message).with_help(help));
    }
    let listed = symbols.union(&classes.intersection(alphabet));
    Ok(Term::symbols(if is_negated { alphabet.difference(&listed) } else { listed }))
}

fn read(text: &str, span: Span) -> Result<Shown, Problem> {
    read_display(text)
        .map_err(|rest| Problem::new(span, format!("{} is not a symbol or a class", cite(rest))))
}
