//! Errors for names and strings that mean nothing here, with what was probably meant.

use std::borrow::Cow;

use nerode_automata::Symbol;
use nerode_notation::{cite, quote_name, spell_string, unescape};
use nerode_syntax::Span;
use nerode_syntax::ast::Name;

use super::Surroundings;
use crate::spec::Scope;
use crate::{Code, DefinitionId, Diagnostic};

pub(super) fn ambiguous(scope: Scope, name: Name, id: DefinitionId) -> Diagnostic {
    let spec = scope.spec;
    let quoted = quote_name(&spec[id].name);
    spec.diagnostic_about(Code::AmbiguousName, name.span, "is both a definition and a symbol")
        .help(format!("write {} for the symbol, or rename the definition", cite(&quoted)))
        .note(spec[id].name_span, "the definition")
        .rewrite(name.span, &quoted)
}

/// A name where only a definition above will do.
pub(crate) fn not_a_definition(scope: Scope, name: Name) -> Diagnostic {
    let spec = scope.spec;
    let (text, shown) = (name.text(spec.text()), spec.quote(name.span));
    let error = |message: String| spec.diagnostic(Code::UnknownName, name.span, message);
    match spec.declaration_from(&text, name.span) {
        Some(own) if own.start < name.span.start => error(format!("{shown} cannot use itself"))
            .help("repeat with `*` or `+`, or write a machine"),
        Some(below) => error(format!("{shown} is used above its definition"))
            .help("move the definition up")
            .note(below, "it is defined here"),
        None if scope.symbol(&text).is_some() && text.chars().nth(1).is_some() => {
            error(format!("{shown} is a symbol, but only a definition can stand here"))
        }
        None => {
            let nearest = spec.suggester.nearest(&text, definitions(scope));
            error(format!("there is no definition {shown} above")).suggest(nearest.as_deref())
        }
    }
}

/// A bare name that is neither a definition nor a listed symbol.
pub(super) fn unknown(scope: Scope, name: Name, place: Surroundings) -> Diagnostic {
    let spec = scope.spec;
    let (text, shown) = (name.text(spec.text()), spec.quote(name.span));
    let is_declared = scope.alphabet.statement.is_some();
    let message = match is_declared {
        true if scope.symbol(&text).is_some() => {
            format!("unknown name {shown}: the alphabet has it only in a class")
        }
        _ => format!("unknown name {shown}"),
    };
    let mut error = spec.diagnostic(Code::UnknownName, name.span, message);

    let mut readings: Vec<(Span, String)> = Vec::new();
    let is_listed = |c: char| scope.listed_symbol(c.encode_utf8(&mut [0; 4])).is_some();
    if text.chars().all(is_listed) {
        let speller = scope.speller();
        let symbols: Vec<_> = text.chars().map(|c| speller.symbol(&Symbol::Char(c))).collect();
        let separator = if matches!(place, Surroundings::DfaLabel) { ", " } else { " " };
        readings.push((name.span, symbols.join(separator)));
    }
    let nearest = spec.suggester.nearest(&text, definitions(scope).chain(symbols(scope)));
    readings.extend(nearest.map(|nearest| match scope.definition(&nearest) {
        Some(_) => (name.span, nearest.into_owned()),
        None => (name.span, scope.speller().symbol(&Symbol::named(&nearest))),
    }));
    if text.chars().all(|c| scope.alphabet.symbols.contains_char(c)) {
        let is_long = text.chars().nth(1).is_some();
        match place {
            Surroundings::DfaLabel if is_long => {}
            Surroundings::Repeated(whole) if is_long && readings.is_empty() => {
                let operator: String =
                    spec.text()[Span::new(name.span.end, whole.end)].split_whitespace().collect();
                readings.push((whole, format!("/{text}{operator}/")));
                readings.push((name.span, spell_string(&text)));
            }
            _ => readings.push((name.span, spell_string(&text))),
        }
    }

    let guesses: Vec<String> = readings.iter().take(2).map(|(_, text)| cite(text)).collect();
    error = error.help(match (guesses.join(" or "), is_declared) {
        (guesses, true) if !guesses.is_empty() => format!("did you mean {guesses}?"),
        (guesses, false) if !guesses.is_empty() => {
            format!("did you mean {guesses}? A symbol can be bare once an `alphabet` line lists it")
        }
        _ => "define it above, or list it in an `alphabet` line".into(),
    });
    readings.iter().fold(error, |error, (span, text)| error.rewrite(*span, text))
}

/// A quoted name outside the alphabet.
pub(super) fn quoted(scope: Scope, name: Name) -> Diagnostic {
    let text = name.text(scope.spec.text());
    let error = outside(scope, name.span, &scope.spec.quote(name.span));
    if let Some(nearest) = scope.spec.suggester.nearest(&text, symbols(scope)) {
        error.suggest(Some(&quote_name(&nearest)))
    } else if scope.definition(&text).is_some() {
        error.suggest(Some(&text))
    } else if text.chars().all(|c| scope.alphabet.symbols.contains_char(c)) {
        let string = spell_string(&text);
        let help =
            format!("single quotes make one symbol; for its characters, write {}", cite(&string));
        error.help(help).rewrite(name.span, &string)
    } else {
        error
    }
}

/// A string whose first character outside the alphabet is `character`.
pub(super) fn string(scope: Scope, span: Span, character: char) -> Diagnostic {
    let written = &scope.spec.text()[span];
    let shown = scope.quote_symbol(&Symbol::Char(character));
    if let Some(events) = scope.events_spelled_by(&unescape(written)) {
        let help =
            format!("a string is one symbol for each character; did you mean {}?", cite(&events));
        return outside(scope, span, &shown).help(help).rewrite(span, &events);
    }
    let place = written
        .find(character)
        .filter(|&at| !written[..at + character.len_utf8()].contains('\\') && at > 0);
    let exact = place.map(|at| span.start as usize + at).map(|at| at..at + character.len_utf8());
    outside(scope, exact.map_or(span, Span::from), &shown)
}

/// The error for a symbol, given as it is shown, that the alphabet lacks.
pub(super) fn outside(scope: Scope, span: Span, shown: &str) -> Diagnostic {
    let message = format!("{shown} is not in the alphabet");
    let error = scope.spec.diagnostic(Code::OutsideAlphabet, span, message);
    match scope.alphabet.statement {
        Some(statement) => error.note(scope.spec.keyword_of(statement), "the alphabet in force"),
        None => error,
    }
}

fn definitions(scope: Scope<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    scope.spec.definitions[..scope.visible].iter().map(|definition| Cow::from(&*definition.name))
}

fn symbols(scope: Scope<'_>) -> impl Iterator<Item = Cow<'_, str>> {
    let events = scope.alphabet.symbols.events().iter().map(|event| Cow::from(&**event));
    events.chain(scope.alphabet.listed.ranges().flatten().map(|c| c.to_string().into()))
}
