//! Which kind of machine a graph's labels describe, and what each one reads.

use nerode_automata::{SymbolSet, Term};
use nerode_syntax::{Span, cite};
use rustc_hash::FxHashMap;

use super::{Arrow, exported};
use crate::read::builder::{Builder, exchange};
use crate::read::{Labels, Problem, label};

/// The label of one or more edges, as Graphviz shows it.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) is_html: bool,
    pub(super) span: Span,
}

pub(super) enum Dialect {
    /// Written by Nerode, over this alphabet.
    Exported(SymbolSet),
    Acceptor(Option<Labels>),
    Mealy(Option<Labels>),
    /// With the output of each state.
    Moore(Option<Labels>, Vec<String>),
}

impl Dialect {
    pub(super) fn exported(
        alphabet: &str,
        span: Span,
        builder: &mut Builder,
    ) -> Result<Self, Problem> {
        builder.declared = exported::alphabet(alphabet, span)?;
        Ok(Self::Exported(builder.declared.clone()))
    }

    pub(super) fn detect(
        labels: &[Label],
        node_labels: impl Iterator<Item = (Option<String>, Span)>,
        reading: Option<Labels>,
        graph: Span,
        builder: &mut Builder,
    ) -> Result<Self, Problem> {
        let has_accepting = !builder.accepting.is_empty();
        if reading.is_none() {
            refuse_other_machines(labels, has_accepting)?;
        }
        if has_accepting {
            return Ok(Self::Acceptor(reading));
        }
        let is_exchange =
            |label: &Label| label.text.contains('/') || label.is_html && label.text.contains('\n');
        if !labels.is_empty() && labels.iter().all(is_exchange) {
            return Ok(Self::Mealy(reading));
        }
        let outputs: Vec<_> = node_labels
            .map(|(label, span)| label.as_deref().and_then(output).ok_or(span))
            .collect();
        if outputs.iter().any(Result::is_ok) {
            let outputs = outputs.into_iter().collect::<Result<_, _>>().map_err(|span| {
                Problem::new(
                    span,
                    "this state has no output, though others of this Moore machine do",
                )
                .with_help(
                    "label it `name|output`, or mark accepting states with `shape=doublecircle`",
                )
            });
            return Ok(Self::Moore(reading, outputs?));
        }
        let odd = labels.iter().find(|label| !is_exchange(label));
        let warning = match odd.filter(|_| labels.iter().any(is_exchange)) {
            Some(odd) => {
                Problem::new(odd.span, "this label has no output, so the graph accepts nothing")
                    .with_help("in a Mealy machine every label is `in/out`")
            }
            None => Problem::new(graph, "no state accepts, so the graph accepts nothing")
                .with_help("mark accepting states with `shape=doublecircle`"),
        };
        builder.warn(warning);
        Ok(Self::Acceptor(reading))
    }

    /// Adds the transitions, once the starts are known.
    pub(super) fn connect(
        &self,
        labels: &[Label],
        arrows: &[Arrow],
        builder: &mut Builder,
    ) -> Result<(), Problem> {
        let mut known: FxHashMap<(usize, &str), Vec<u32>> = FxHashMap::default();
        for &(from, label, to, span) in arrows {
            let output =
                if let Self::Moore(_, outputs) = self { &outputs[to as usize] } else { "" };
            let numbers = match known.get(&(label, output)) {
                Some(numbers) => numbers,
                None => {
                    let terms = self.read(&labels[label], output, builder)?;
                    let numbers = terms.into_iter().map(|term| builder.label(term)).collect();
                    known.entry((label, output)).or_insert(numbers)
                }
            };
            numbers.iter().try_for_each(|&number| builder.connect(from, number, to, span))?;
        }
        match self {
            Self::Mealy(_) => builder.accept_all(),
            Self::Moore(_, outputs) => builder.announce_outputs(outputs)?,
            Self::Exported(_) | Self::Acceptor(_) => {}
        }
        Ok(())
    }

    fn read(
        &self,
        label: &Label,
        output: &str,
        builder: &mut Builder,
    ) -> Result<Vec<Term>, Problem> {
        let (text, span) = (label.text.trim(), label.span);
        match self {
            Self::Exported(alphabet) => Ok(vec![exported::label(text, alphabet, span)?]),
            Self::Acceptor(_) if label::is_empty_word(text) => Ok(vec![Term::EMPTY_WORD]),
            Self::Acceptor(Some(reading)) => label::read(text, *reading, span),
            Self::Acceptor(None) => {
                let doubts =
                    label::list(text, span)?.into_iter().filter_map(|name| doubt(name, span));
                doubts.for_each(|warning| builder.warn(warning));
                label::read(text, Labels::List, span)
            }
            Self::Mealy(reading) => exchanges(label, *reading),
            Self::Moore(reading, _) => Ok(inputs(text, *reading, span)?
                .iter()
                .map(|input| exchange(input, output))
                .collect()),
        }
    }
}

fn inputs(text: &str, reading: Option<Labels>, span: Span) -> Result<Vec<&str>, Problem> {
    match reading {
        None | Some(Labels::List) => label::list(text.trim(), span),
        Some(_) => Ok(vec![text.trim()]),
    }
}

/// The events of a Mealy machine's label.
fn exchanges(label: &Label, reading: Option<Labels>) -> Result<Vec<Term>, Problem> {
    let (text, span) = (label.text.trim(), label.span);
    let event =
        |input: &str, output: &str| exchange(input.trim(), &output.trim().replace('\n', " "));
    let two_lines =
        text.split_once('\n').filter(|(first, _)| label.is_html && !first.contains('/'));
    if let Some((inputs, output)) = two_lines {
        return Ok(inputs.split(" | ").map(|input| event(input, output)).collect());
    }
    let are_pairs =
        |parts: &Vec<&str>| parts.iter().all(|part| part.trim_start_matches('/').contains('/'));
    let pairs = inputs(text, reading, span).ok().filter(are_pairs);
    let lines =
        || Some(text.lines().filter(|line| !line.trim().is_empty()).collect()).filter(are_pairs);
    let mut events = Vec::new();
    for pair in pairs.or_else(lines).unwrap_or_else(|| vec![text]) {
        let (input, output) = pair.split_once('/').unwrap_or((pair, ""));
        events.extend(inputs(input, reading, span)?.iter().map(|input| event(input, output)));
    }
    Ok(events)
}

/// The output in a Moore state's label: `s0|1`, `{ A | 1 }` or `0 / a`.
fn output(label: &str) -> Option<String> {
    let label = label.trim();
    let record = label.strip_prefix('{').and_then(|label| label.strip_suffix('}'));
    Some(record.unwrap_or(label).split_once(['|', '/'])?.1.trim().into())
}

/// A name that its author may not have meant as one symbol.
fn doubt(name: &str, span: Span) -> Option<Problem> {
    let cited = cite(name);
    if label::class(name).is_some() {
        return Some(
            Problem::new(span, format!("{cited} is read as a class of characters"))
                .with_help("if it is the name of one event, pass `--labels event`"),
        );
    }
    let is_char = |part: &str| part.trim().chars().count() == 1;
    let joins_chars = |by| name.contains(by) && name.split(by).all(is_char);
    let help = match &*name.trim_matches(['$', '\\']).to_lowercase() {
        "eps" | "epsilon" | "varepsilon" | "lambda" | "<eps>" => {
            "if it is the empty word, write `ε`"
        }
        "σ" if name == "Σ" => "if it stands for every symbol, list them with commas",
        _ if name.starts_with('[') && name.ends_with(']')
            || ['|', ' ', '+', '-'].into_iter().any(joins_chars) =>
        {
            "if it stands for several symbols, list them with commas, or write a range such as `[a-z]`"
        }
        _ => return None,
    };
    let message = format!("{cited} is read as the name of one symbol");
    Some(
        Problem::new(span, message)
            .with_help(format!("{help}; `--labels list` accepts this reading")),
    )
}

fn refuse_other_machines(labels: &[Label], has_accepting: bool) -> Result<(), Problem> {
    let refuse = |label: &Label, kind: &str| {
        let message =
            format!("{} is a transition of a {kind}, not of a finite automaton", cite(&label.text));
        Err(Problem::new(label.span, message)
            .with_help("if it is only a name, pass `--labels event`"))
    };
    let uses_stack = |line: &str| {
        let by_name = |(_, action): (&str, &str)| {
            ["push(", "pop("].iter().any(|name| action.trim_start().starts_with(name))
        };
        // The textbooks' `a, X → Y` and `a, X / Y`, and a Turing machine's `a → b, R`.
        let by_shape = || {
            let line = line.replace("->", "→");
            let parts: Vec<&str> = line.split([',', '→', '/', ';']).map(str::trim).collect();
            let is_short = |part: &&str| (1..=2).contains(&part.chars().count());
            parts.len() == 3
                && parts[..2].iter().all(is_short)
                && line.matches(',').count() == 1
                && (has_accepting || line.contains('→'))
        };
        has_accepting && line.split_once('/').is_some_and(by_name) || by_shape()
    };
    if let Some(label) = labels.iter().find(|label| label.text.lines().any(uses_stack)) {
        return refuse(label, "pushdown automaton or a Turing machine");
    }
    let probability = |label: &Label| {
        let number = label.text.rsplit(':').next()?.trim().parse::<f64>().ok();
        number.filter(|number| (0.0..=1.0).contains(number))
    };
    if labels.iter().all(|label| probability(label).is_some()) {
        let fraction =
            labels.iter().find(|label| probability(label).is_some_and(|p| p.fract() > 0.0));
        let is_tagged = !has_accepting && labels.iter().all(|label| label.text.contains(':'));
        let first = labels.first().filter(|_| is_tagged);
        if let Some(label) =
            fraction.filter(|label| !has_accepting || label.text.contains(':')).or(first)
        {
            return refuse(label, "probabilistic model");
        }
    }
    Ok(())
}
