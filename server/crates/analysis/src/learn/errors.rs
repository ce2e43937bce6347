//! Words for the errors that only learning brings to light.

use nerode_automata::Symbol;
use nerode_notation::cite;
use nerode_syntax::Span;

use crate::{Code, DefinitionId, Diagnostic, Spec};

/// The definition that is used at `span` has words with a symbol that the alphabet there lacks.
pub(crate) fn foreign_symbol(
    spec: &Spec,
    id: DefinitionId,
    span: Span,
    symbol: &Symbol,
) -> Diagnostic {
    let scope = spec.scope_at(span.start);
    let (name, symbol) = (spec.quote(span), scope.quote_symbol(symbol));
    let message = format!("{name} has words with {symbol}, which is not in the alphabet");
    let error = spec.diagnostic(Code::OutsideAlphabet, span, message);
    let Some(alphabet) = scope.alphabet.statement else { return error };
    let spread = format!("..{}", spec[id].name);
    let shown = cite(&spread);
    let error = if spec[id].span.end > alphabet.start {
        error.help(format!("move the import above the alphabet, and list {shown} there"))
    } else {
        let edit = spec.add_to_alphabet(alphabet, &spread);
        error
            .help(format!("list {shown} in the alphabet to take in its symbols"))
            .changing_fix(&format!("Add {shown} to the alphabet"), edit)
    };
    error.note(spec.keyword_of(alphabet), "the alphabet in force")
}

/// The second argument of a `@hide` has a word that is not one symbol long.
pub(crate) fn hides_words(spec: &Spec, span: Span) -> Diagnostic {
    let message =
        format!("`@hide` erases single symbols, but {} has other words", spec.quote(span));
    spec.diagnostic(Code::NotSingleSymbols, span, message)
        .help("join the symbols with `|`, as in `@hide(A, a | b)`")
}
