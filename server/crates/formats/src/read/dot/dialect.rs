//! Which kind of machine a graph's labels describe, and what each one reads.

use nerode_automata::{SymbolSet, Term};
use nerode_notation::Span;
use rustc_hash::FxHashMap;

use super::graph::{Attribute, Graph, Label, Node};
use super::sketch::Sketch;
use super::{doubts, exported};
use crate::read::builder::exchange;
use crate::read::{Labels, Problem, WithRemedies, label};

pub(super) enum Dialect {
    /// Written by Nerode, over this alphabet.
    Exported(SymbolSet),
    Acceptor(Option<Labels>),
    Mealy(Option<Labels>),
    /// With the output of each state.
    Moore(Option<Labels>, Vec<String>),
}

impl Dialect {
    pub(super) fn detect(sketch: &mut Sketch, reading: Option<Labels>) -> Result<Self, Problem> {
        let graph = sketch.graph;
        if let Some(span) = graph.attributes[Attribute::Alphabet] {
            sketch.builder.declared =
                exported::alphabet(&graph.label(span, |_| None).shown(), span)?;
            return Ok(Self::Exported(sketch.builder.declared.clone()));
        }
        if reading.is_none() {
            doubts::refuse_other_machines(sketch)?;
        }
        if sketch.has_accepting() {
            return Ok(Self::Acceptor(reading));
        }
        let labels = &sketch.labels;
        if !labels.is_empty() && labels.iter().all(is_exchange) {
            return Ok(Self::Mealy(reading));
        }
        if sketch.nodes.iter().any(|node| output(graph, node).is_some()) {
            let message = "this state has no output, though others of this Moore machine do";
            let help = "label it `name|output`, or mark accepting states with `shape=doublecircle`";
            let missing = |node: &Node| Problem::new(node.span, message).with_help(help);
            let outputs =
                sketch.nodes.iter().map(|it| output(graph, it).ok_or_else(|| missing(it)));
            return Ok(Self::Moore(reading, outputs.collect::<Result<_, _>>()?));
        }
        let odd = labels.iter().find(|label| !is_exchange(label));
        if let Some(odd) = odd.filter(|_| reading.is_none() && labels.iter().any(is_exchange)) {
            let message = "this label has no output, though others of this Mealy machine do";
            return Err(Problem::new(odd.span, message)
                .with_help("write it as `in/out`")
                .with_labels("if the graph is meant to accept nothing,", Labels::List));
        }
        sketch.warn_if_none_accepts();
        Ok(Self::Acceptor(reading))
    }

    /// Refuses a Mealy or Moore machine that only looks like an acceptor, because it has an
    /// accepting node that no start reaches, such as a legend.
    pub(super) fn refuse_stray_accepting_state(&self, sketch: &Sketch) -> Result<(), Problem> {
        let (Self::Acceptor(_), accepting @ [first, ..]) = (self, &sketch.builder.accepting[..])
        else {
            return Ok(());
        };
        let has_output = |node: &&Node| output(sketch.graph, node).is_some();
        let exchanges: Vec<bool> = sketch.labels.iter().map(is_exchange).collect();
        if !exchanges.contains(&true) && !sketch.nodes.iter().any(has_output) {
            return Ok(());
        }
        let reached = sketch.reached();
        let arrows = || sketch.arrows.iter().filter(|arrow| reached[arrow.from as usize]);
        let mut nodes = sketch.nodes.iter().zip(&reached).filter(|(_, is)| **is);
        let has_outputs = arrows().next().is_some()
            && (arrows().all(|arrow| exchanges[arrow.label]) || nodes.all(|it| has_output(it.0)));
        if !has_outputs || accepting.iter().any(|&state| reached[state as usize]) {
            return Ok(());
        }
        let message =
            "nothing leads to this accepting state, and the rest is a machine with outputs";
        Err(Problem::new(sketch.builder.state(*first).span, message).with_help(
            "if it only explains the picture, put it in `subgraph legend { … }`; or draw its edges",
        ))
    }

    /// Adds the transitions, once the starts are known.
    pub(super) fn connect(&self, sketch: &mut Sketch) -> Result<(), Problem> {
        if let Self::Acceptor(None) = self {
            doubts::warn_of_names(sketch)?;
        }
        let Sketch { labels, arrows, builder, .. } = sketch;
        let mut known: FxHashMap<(usize, Option<&str>), Vec<u32>> = FxHashMap::default();
        for arrow in arrows.iter() {
            let output = match self {
                Self::Moore(_, outputs) => Some(&*outputs[arrow.to as usize]),
                _ => None,
            };
            let numbers = match known.get(&(arrow.label, output)) {
                Some(numbers) => numbers,
                None => {
                    let terms = self.read(&labels[arrow.label], output.unwrap_or_default())?;
                    let numbers = terms.into_iter().map(|term| builder.label(term)).collect();
                    known.entry((arrow.label, output)).or_insert(numbers)
                }
            };
            for &number in numbers {
                builder.connect(arrow.from, number, arrow.to, arrow.span)?;
            }
        }
        match self {
            Self::Mealy(_) => builder.accept_all(),
            Self::Moore(_, outputs) => builder.announce_outputs(outputs)?,
            Self::Exported(_) | Self::Acceptor(_) => {}
        }
        Ok(())
    }

    fn read(&self, label: &Label, output: &str) -> Result<Vec<Term>, Problem> {
        let (shown, span) = (label.shown(), label.span);
        let text = label::trim(&shown);
        match self {
            Self::Exported(alphabet) => Ok(vec![exported::label(text, alphabet, span)?]),
            Self::Acceptor(_) if label::is_empty_word(text) => Ok(vec![Term::EMPTY_WORD]),
            Self::Acceptor(None | Some(Labels::List)) => label::read(&shown, Labels::List, span),
            Self::Acceptor(Some(reading)) => label::read(text, *reading, span),
            Self::Mealy(reading) => exchanges(text, label, *reading),
            Self::Moore(reading, _) => {
                Ok(inputs(text, *reading, span)?.iter().map(|it| exchange(it, output)).collect())
            }
        }
    }
}

fn is_exchange(label: &Label) -> bool {
    let text = label.shown();
    text.contains('/') || label.is_html && text.contains('\n')
}

fn inputs(text: &str, reading: Option<Labels>, span: Span) -> Result<Vec<&str>, Problem> {
    match reading {
        None | Some(Labels::List) => label::list(label::trim(text), span),
        Some(_) => Ok(vec![label::trim(text)]),
    }
}

/// The events of a Mealy machine's label.
fn exchanges(text: &str, label: &Label, reading: Option<Labels>) -> Result<Vec<Term>, Problem> {
    let span = label.span;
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
fn output(graph: &Graph, node: &Node) -> Option<String> {
    let label = graph.node_label(node)?;
    let label = label.trim();
    let record = label.strip_prefix('{').and_then(|label| label.strip_suffix('}'));
    Some(record.unwrap_or(label).split_once(['|', '/'])?.1.trim().into())
}
