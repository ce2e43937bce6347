//! Labels that would read as names, though their authors meant something else.

use nerode_automata::Term;
use nerode_notation::{Span, cite};
use rustc_hash::FxHashSet;

use super::sketch::Sketch;
use crate::read::{Labels, Problem, WithRemedies, guess, label};

/// What courses and libraries write for the empty word, where they keep to ASCII.
const SIGNS_FOR_EMPTY_WORD: [&str; 4] = ["#", "_", "$", "&"];
const NEGATIONS: [char; 3] = ['!', '~', '¬'];
const CONNECTIVES: [char; 4] = ['&', '|', '∧', '∨'];

/// Refuses a graph with a label that shows it to be another kind of machine.
pub(super) fn refuse_other_machines(sketch: &Sketch) -> Result<(), Problem> {
    let texts: Vec<String> = sketch.labels.iter().map(|label| label.shown()).collect();
    let (at, kind) = if let Some(at) = find_stack(&texts, sketch.has_accepting()) {
        (at, "a transition of a pushdown automaton or a Turing machine, not of a finite automaton")
    } else if let Some(at) = find_probability(&texts, sketch.has_accepting()) {
        (at, "a transition of a probabilistic model, not of a finite automaton")
    } else if let Some(at) = find_formula(&texts) {
        (at, "a condition on propositions, as Spot writes it, not a symbol")
    } else if let Some(at) = find_bits(&texts) {
        (at, "a pattern of bits, as MONA writes it, not a symbol")
    } else {
        return Ok(());
    };
    let message = format!("{} is {kind}", cite(&texts[at]));
    Err(Problem::new(sketch.labels[at].span, message)
        .with_labels("if it is only a name,", Labels::Event))
}

/// Warns of each name in an acceptor's lists that may not be meant as one symbol.
pub(super) fn warn_of_names(sketch: &mut Sketch) -> Result<(), Problem> {
    let texts: Vec<_> = sketch.labels.iter().map(|label| (label.shown(), label.span)).collect();
    let mut names = Vec::new();
    for (text, span) in &texts {
        names.extend(label::list(text, *span)?.into_iter().map(|name| (name, *span)));
    }
    let has_empty_word = names.iter().any(|(name, _)| label::is_empty_word(name));
    // Beside `?request`, `!reply` is an output and no negation.
    let has_inputs = names.iter().any(|(name, _)| name.starts_with('?'));
    for (name, span) in names.into_iter().filter(|(name, _)| !label::is_empty_word(name)) {
        if let Some(doubt) = doubt(name, span, has_empty_word, has_inputs) {
            sketch.builder.warn(doubt);
        }
    }
    Ok(())
}

fn doubt(name: &str, span: Span, has_empty_word: bool, has_inputs: bool) -> Option<Problem> {
    let cited = cite(name);
    let accept = |doubt: Problem| doubt.with_labels("to accept this reading,", Labels::List);
    if label::class(name).is_some() {
        let doubt = Problem::new(span, format!("{cited} is read as a class of characters"));
        let doubt = doubt.with_labels("if it is the name of one event,", Labels::Event);
        return Some(accept(doubt));
    }
    let is_for_empty_word = SIGNS_FOR_EMPTY_WORD.contains(&name) && !has_empty_word;
    let (several, undecorated) = (guess::several(name), guess::undecorated(name));
    let (help, meant) = match name {
        _ if is_for_empty_word || label::suggests_empty_word(name) => {
            ("if it is the empty word, write `ε`", Some(Term::EMPTY_WORD))
        }
        "Σ" => ("if it stands for every symbol, list them with commas", Some(Term::Any)),
        _ if several.is_some() || name.starts_with('[') && name.ends_with(']') => (
            "if it stands for several symbols, list them with commas, or write a range such as `[a-z]`",
            several,
        ),
        _ if undecorated.is_some() => {
            ("write the symbol alone, with no quotes, output or weight", undecorated)
        }
        _ if name.contains(" & ") || !has_inputs && negated(name).is_some() => {
            ("conditions are not read; list the symbols that meet it", None)
        }
        _ => return None,
    };
    let doubt = Problem::new(span, format!("{cited} is read as the name of one symbol"));
    Some(accept(doubt.with_help(help).with_guess(name, meant)))
}

fn find_stack(texts: &[String], has_accepting: bool) -> Option<usize> {
    let uses_stack = |line: &str| {
        let by_name = |(_, action): (&str, &str)| {
            ["push(", "pop("].iter().any(|name| action.trim_start().starts_with(name))
        };
        // The textbooks' `a, X → Y` and `a, X / Y`, automata-lib's `a, X | Y`, and a Turing
        // machine's `a → b, R`.
        let by_shape = || {
            let line = line.replace("->", "→").replace(" | ", "/");
            let parts: Vec<&str> = line.split([',', '→', '/', ';']).map(str::trim).collect();
            let is_short = |part: &&str| (1..=2).contains(&part.chars().count());
            parts.len() == 3
                && parts[..2].iter().all(is_short)
                && !parts[2].is_empty()
                && line.matches(',').count() == 1
                && (has_accepting || line.contains('→'))
        };
        has_accepting && line.split_once('/').is_some_and(by_name) || by_shape()
    };
    texts.iter().position(|text| text.lines().any(uses_stack))
}

fn find_probability(texts: &[String], has_accepting: bool) -> Option<usize> {
    let probability = |text: &String| {
        let number = text.rsplit(':').next()?.trim().parse::<f64>().ok();
        number.filter(|number| (0.0..=1.0).contains(number))
    };
    let probabilities: Vec<f64> = texts.iter().map(probability).collect::<Option<_>>()?;
    let fraction = probabilities.iter().position(|probability| probability.fract() > 0.0);
    let is_tagged = !has_accepting && texts.iter().all(|text| text.contains(':'));
    let first = (is_tagged && !texts.is_empty()).then_some(0);
    fraction.filter(|&at| !has_accepting || texts[at].contains(':')).or(first)
}

/// `a & !b`, or `!a` in a graph that also has `a`.
fn find_formula(texts: &[String]) -> Option<usize> {
    let plain: FxHashSet<&str> = texts.iter().map(|text| text.trim()).collect();
    let has_inputs = plain.iter().any(|text| text.starts_with('?'));
    texts.iter().position(|text| {
        // In a Mealy machine, the input.
        let condition = text.split(['/', '\n']).next().unwrap_or_default();
        let operands = condition.split(CONNECTIVES).map(|part| part.trim_matches([' ', '(', ')']));
        match operands.filter(|operand| !operand.is_empty()).collect::<Vec<_>>()[..] {
            [only] => !has_inputs && negated(only).is_some_and(|name| plain.contains(name)),
            ref several => several.iter().any(|operand| negated(operand).is_some()),
        }
    })
}

/// The proposition in `!a`.
fn negated(text: &str) -> Option<&str> {
    text.strip_prefix(NEGATIONS).filter(|name| name.starts_with(char::is_alphabetic))
}

/// An `X`, for either bit, among labels that have nothing but bits.
fn find_bits(texts: &[String]) -> Option<usize> {
    let are_bits = texts.iter().all(|text| text.chars().all(|c| "01X, \n".contains(c)));
    let has_bit = texts.iter().any(|text| text.contains(['0', '1']));
    texts.iter().position(|text| are_bits && has_bit && text.contains('X'))
}
