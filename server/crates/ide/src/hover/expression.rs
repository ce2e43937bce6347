//! The hover on any part of an expression.

use nerode_analysis::{Analysis, Effort, Item, Spec};
use nerode_automata::{Dfa, StateId, Symbol, SymbolSet, Word};
use nerode_notation::markdown::{bullets, code, paragraphs};
use nerode_notation::{display_symbol, list, plural, state_count};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind, Function};

use super::{failure, grouped, shortest_rejected, size};
use crate::selection::enclosing;

const EXAMPLES: usize = 5;
/// Examples use each symbol of a class with at most this many.
const SMALL_CLASS: usize = 3;
/// The search for examples gives up after this many prefixes.
const MOST_PREFIXES: usize = 20_000;
const MOST_EVENTS: usize = 40;
const MOST_SOURCES: usize = 8;

/// The innermost expression that holds the character after the cursor, or else the one before it.
pub(super) fn expression_at(spec: &Spec, offset: u32) -> Option<&Expr> {
    let path = [Span::new(offset, offset + 1), Span::at(offset)]
        .into_iter()
        .map(|span| enclosing(spec, span))
        .find(|path| !path.is_empty())?;
    // The pattern of `@events` matches names, and is no language of its own.
    let is_events =
        |expr: &&Expr| matches!(expr.kind, ExprKind::Call { function: Function::Events, .. });
    path.iter().copied().find(is_events).or(path.last().copied())
}

pub(super) fn describe(analysis: &Analysis, expr: &Expr, effort: &Effort) -> Option<String> {
    let spec = analysis.spec();
    if let ExprKind::Else = expr.kind {
        return describe_else(analysis, expr.span, effort);
    }
    // An expression with an error has a diagnostic there, which says all that a hover could.
    let learned = match analysis.learn_language(&spec.language_of(expr).ok()?, effort) {
        Ok(learned) => learned,
        Err(error) => return Some(failure(spec, expr.span, &error)),
    };
    let (dfa, speller) = (&learned.dfa, spec.speller_at(expr.span.start));
    if let ExprKind::Call { function: Function::Events, .. } = expr.kind {
        return Some(describe_events(&dfa.used_symbols(), dfa.alphabet()));
    }
    let facts = match dfa.single_symbols().filter(|symbols| !symbols.is_empty()) {
        Some(symbols) if symbols.len() == 1 => {
            vec![format!("The symbol {}", code(&speller.label(&symbols)))]
        }
        Some(symbols) if symbols.len() <= EXAMPLES => {
            let each = Vec::from_iter(symbols.iter().map(|it| code(&speller.word(&[it]))));
            vec![format!("Any one of {} symbols: {}", symbols.len(), list(each.into_iter()))]
        }
        Some(symbols) => vec![
            format!("Any one of {} symbols", grouped(symbols.len() as u128)),
            format!("Example: {}", code(&speller.word(&examples(dfa)[0]))),
        ],
        None => {
            let words: Vec<_> =
                examples(dfa).iter().map(|it| code(&speller.short_word(it))).collect();
            let accepted = (!words.is_empty()).then(|| format!("Accepts {}", words.join(", ")));
            accepted.into_iter().chain([shortest_rejected(&speller, dfa), size(dfa)]).collect()
        }
    };
    Some(paragraphs([state_count(dfa), bullets(facts)]))
}

fn describe_events(selected: &SymbolSet, alphabet: &SymbolSet) -> String {
    let names = selected.iter().take(MOST_EVENTS).map(|event| code(&display_symbol(&event)));
    let more = (selected.len() > MOST_EVENTS)
        .then(|| format!("and {} more", selected.len() - MOST_EVENTS));
    let head =
        format!("Selects {} of {}:", selected.len(), plural(alphabet.events().len(), "event"));
    paragraphs([head, bullets(names.chain(more))])
}

fn describe_else(analysis: &Analysis, span: Span, effort: &Effort) -> Option<String> {
    let Item::Definition(id) = analysis.spec().item_at(span.start)? else { return None };
    let machine = analysis.machine(id, effort).ok()??;
    let speller = machine.spec().speller_at(span.start);
    let transitions = (0..).zip(&machine.walker.graph.transitions);
    let here = transitions.filter(|&(index, _)| machine.label_span(index) == span);
    let meanings = here.take(MOST_SOURCES).filter_map(|(_, transition)| {
        let symbols = speller.label(machine.walker.symbols(transition.label)?);
        let source = machine.written.state_name(transition.from);
        Some(format!("From {}: {}", code(source), code(&symbols)))
    });
    Some(paragraphs(["Every symbol that has no other transition".into(), bullets(meanings)]))
}

/// A few of the shortest accepted words. One symbol stands for a class, unless the class is small.
fn examples(dfa: &Dfa) -> Vec<Word> {
    // Each prefix as its state, with the place of the prefix before it and its last symbol.
    let mut prefixes: Vec<(StateId, Option<(usize, Symbol)>)> = vec![(0, None)];
    let mut visits = vec![0_u8; dfa.state_count()];
    let (mut words, mut at) = (Vec::new(), 0);
    while at < prefixes.len() && words.len() < EXAMPLES {
        let (state, last) = &prefixes[at];
        let state = *state;
        if dfa.is_accepting(state) {
            let backwards =
                std::iter::successors(last.as_ref(), |(at, _)| prefixes[*at].1.as_ref());
            let mut word: Word = backwards.map(|(_, symbol)| symbol.clone()).collect();
            word.reverse();
            words.push(word);
        }
        for edge in dfa.edges(state) {
            let class = &dfa.classes().sets()[edge.letter as usize];
            let symbols = match class.len() <= SMALL_CLASS {
                true => class.iter().collect(),
                false => vec![dfa.classes().example(edge.letter)],
            };
            for symbol in symbols {
                let visits = &mut visits[edge.target as usize];
                if usize::from(*visits) < EXAMPLES && prefixes.len() < MOST_PREFIXES {
                    *visits += 1;
                    prefixes.push((edge.target, Some((at, symbol))));
                }
            }
        }
        at += 1;
    }
    if words.is_empty() { Vec::from_iter(dfa.shortest_accepted()) } else { words }
}
