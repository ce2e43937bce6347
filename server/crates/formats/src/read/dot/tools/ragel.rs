//! Ragel's `ragel -V`: a label is keys and ranges, such as `48..57` or `'0'..'9'`, then ` / actions`.

use std::ops::RangeInclusive;

use nerode_automata::{SymbolSet, Term};
use nerode_notation::{Span, cite};

use crate::read::dot::graph::{Attribute, Edge, Graph, Label};
use crate::read::dot::sketch::Sketch;
use crate::read::dot::start;
use crate::read::{Drawing, Problem, ReadOptions};

const ESCAPES: [(&str, u8); 10] = [
    ("SP", b' '),
    (r"'\\'", b'\\'),
    (r"'\\a'", 7),
    (r"'\\b'", 8),
    (r"'\\t'", b'\t'),
    (r"'\\n'", b'\n'),
    (r"'\\v'", 11),
    (r"'\\f'", 12),
    (r"'\\r'", b'\r'),
    ("'''", b'\''),
];

pub(super) fn drew(graph: &Graph) -> bool {
    graph.edges.iter().any(|edge| is_entry(graph, edge))
}

fn is_entry(graph: &Graph, edge: &Edge) -> bool {
    graph.nodes[edge.from].name == "ENTRY" && graph.value(edge.label) == "IN"
}

pub(super) fn read(graph: &Graph, options: &ReadOptions) -> Result<Drawing, Problem> {
    // Points stand for the entries, of which only one is the start, and for the end of the input.
    let is_state = |at: usize| {
        graph.nodes[at].name != "ENTRY" && graph.get(&graph.nodes[at], Attribute::Shape) != "point"
    };
    let mut sketch = Sketch::new(graph, is_state, |label| label.is_missing())?;
    sketch.start_after(|edge| is_entry(graph, edge));
    start::settle(&mut sketch, options)?;

    let sets = sketch.labels.iter().map(keys).collect::<Result<Vec<_>, _>>()?;
    let bytes = SymbolSet::from_ranges(['\0'..='\u{ff}']);
    let default = sets.iter().position(Option::is_none).map(|at| sketch.labels[at].span);
    if let Some(span) = default.filter(|_| !sets.iter().flatten().all(|set| set.is_subset(&bytes)))
    {
        return Err(Problem::new(span, "`DEF` depends on Ragel's `alphtype`, which is not shown"));
    }
    let mut unlisted = vec![bytes; sketch.nodes.len()];
    for arrow in &sketch.arrows {
        if let Some(listed) = &sets[arrow.label] {
            unlisted[arrow.from as usize] = unlisted[arrow.from as usize].difference(listed);
        }
    }
    sketch.into_acceptor(|arrow| {
        let set = sets[arrow.label].as_ref().unwrap_or(&unlisted[arrow.from as usize]);
        vec![Term::symbols(set.clone())]
    })
}

/// The characters of a label, or `None` for `DEF`: all that no other arrow from its state has.
fn keys(label: &Label) -> Result<Option<SymbolSet>, Problem> {
    let (text, span) = (&*label.value, label.span);
    let (list, actions) = text.split_once(" / ").unwrap_or((text, ""));
    if actions.split(", ").any(|action| matches!(action, "ts" | "initts")) {
        let message = "this is a Ragel scanner, whose actions move back in the input";
        return Err(Problem::new(span, message).with_help("draw one of its patterns as a machine"));
    }
    if list == "DEF" {
        return Ok(None);
    }
    let (mut ranges, mut rest) = (Vec::new(), list);
    let unreadable = || {
        let message = format!("{} is not a list of Ragel's keys", cite(&label.shown()));
        Problem::new(span, message).with_help("conditions, which `when` makes, cannot be read")
    };
    loop {
        let (first, after) = key(rest).ok_or_else(unreadable)?;
        let last = after.strip_prefix("..").map_or(Some((first, after)), key);
        let (last, after) = last.ok_or_else(unreadable)?;
        ranges.extend(characters(first, last, span)?);
        if after.is_empty() {
            return Ok(Some(SymbolSet::from_ranges(ranges)));
        }
        rest = after.strip_prefix(", ").ok_or_else(unreadable)?;
    }
}

/// The key that a text begins with, and the rest.
fn key(text: &str) -> Option<(i64, &str)> {
    let escaped = |&(name, code): &(&str, u8)| Some((code.into(), text.strip_prefix(name)?));
    match (ESCAPES.iter().find_map(escaped), text.as_bytes()) {
        (Some(key), _) => Some(key),
        (None, &[b'\'', code, b'\'', ..]) => Some((code.into(), &text[3..])),
        _ => {
            let end = text.find(|c: char| c != '-' && !c.is_ascii_digit()).unwrap_or(text.len());
            Some((text[..end].parse().ok()?, &text[end..]))
        }
    }
}

/// Ragel's default key is a signed byte, so the negative ones are the bytes from 128 on.
fn characters(first: i64, last: i64, span: Span) -> Result<Vec<RangeInclusive<char>>, Problem> {
    let character = |code: i64| char::from_u32(code.try_into().ok()?).filter(|_| first >= -128);
    let halves = [(first.min(0) + 256, last.min(-1) + 256), (first.max(0), last)];
    let ranges = halves.into_iter().filter(|(first, last)| first <= last);
    let ranges: Option<_> =
        ranges.map(|(first, last)| Some(character(first)?..=character(last)?)).collect();
    ranges.ok_or_else(|| {
        Problem::new(span, "this label has keys that are neither bytes nor characters")
    })
}
