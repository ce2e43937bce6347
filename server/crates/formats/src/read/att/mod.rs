//! AT&T text, as OpenFst, foma, HFST and Apertium write it.

pub(crate) mod labels;

use std::collections::hash_map::Entry;

use nerode_automata::{StateId, Term};
use nerode_notation::{Span, cite};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::{Drawing, Problem, ReadOptions, Reader, WithRemedies, label};
use labels::{
    OPENFST_EMPTY_WORDS, Pair, Writer, choose_empty_word, has_decimals, is_number, read_pairs,
    sides,
};

pub(super) const READER: Reader =
    Reader { name: "AT&T text", extensions: &["att"], labels: None, parse };

/// The columns of an arc after its two states. What they mean depends on the whole file.
struct Tail<'a> {
    fields: Vec<&'a str>,
    ends_in_tab: bool,
    span: Span,
}

/// What the lines say before their labels are read.
#[derive(Default)]
struct Lines<'a> {
    builder: Builder,
    /// States by their number in the file: small numbers index a vector, and large ones a map.
    small: Vec<Option<StateId>>,
    large: FxHashMap<usize, StateId>,
    /// Source, target, index into `tails`, and place.
    arcs: Vec<(StateId, StateId, u32, Span)>,
    tails: Vec<Tail<'a>>,
    tail_numbers: FxHashMap<(&'a str, u8), u32>,
    is_final: FxHashMap<StateId, bool>,
    /// Whether an arc follows an accepting state. foma and Apertium list those last.
    is_interleaved: bool,
    /// The last weight of an accepting state.
    final_weight: Option<&'a str>,
}

fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let body = text.trim_start_matches('\u{feff}');
    let mut lines = Lines { small: vec![None; text.len() / 16], ..Lines::default() };
    let mut start = text.len() - body.len();
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        lines.read(&text[start..end], (start..end).into())?;
        start = end + 1;
    }
    let zero = lines.small.first().copied().flatten().or(lines.large.get(&0).copied());
    let mut builder = std::mem::take(&mut lines.builder);
    let Lines { arcs, tails, is_final, .. } = &lines;
    if arcs.is_empty() && is_final.is_empty() {
        builder.add_state("0".into(), Span::at(0));
        builder.warn(Problem::new(Span::at(0), "the file is empty, so it accepts nothing"));
    }
    builder.accepting = is_final.iter().filter_map(|(&state, is)| is.then_some(state)).collect();
    let columns = label_columns(tails, &mut builder);
    let pairs = tails.iter().map(|tail| tail.pair(columns)).collect::<Result<Vec<_>, _>>()?;
    let writer = lines.writer(&pairs, columns, builder.state(0).name == "0");
    match (&options.start, zero) {
        (Some(start), _) => builder.start_at(start)?,
        (None, Some(zero @ 1..)) if writer != Writer::OpenFst => {
            return Err(two_starts(zero, &builder));
        }
        (None, _) => builder.starts = vec![0],
    }

    let empty_word = choose_empty_word(&pairs, writer, options.labels, &mut builder)?;
    let meanings = read_pairs(&pairs, empty_word, options.labels, &mut builder)?;
    builder.reserve(arcs.len());
    // Labels are numbered on first use, so that a loop that is dropped leaves none behind.
    let mut numbers: Vec<Option<Vec<u32>>> = vec![None; tails.len()];
    for &(from, to, tail, span) in arcs {
        let terms = &meanings[tail as usize];
        if from == to && matches!(&terms[..], [Term::Concat(parts)] if parts.is_empty()) {
            continue;
        }
        let number = || terms.iter().map(|term| builder.label(term.clone())).collect();
        for &label in &*numbers[tail as usize].get_or_insert_with(number) {
            builder.connect(from, label, to, span)?;
        }
    }
    Ok(builder.finish())
}

/// The error for a file whose first state is not `zero`, the one with the number 0.
fn two_starts(zero: StateId, builder: &Builder) -> Problem {
    let first = builder.state(0);
    let message = format!(
        "OpenFst would start at {}, the first state, but foma and HFST at `0`",
        cite(&first.name)
    );
    Problem::new(first.span, message)
        .with_starts("begin the file with a line of state `0`, or", builder.names([0, zero]))
}

impl<'a> Lines<'a> {
    fn writer(&self, pairs: &[Pair], columns: usize, begins_at_zero: bool) -> Writer {
        let weights = || {
            let of_arcs = self.tails.iter().filter_map(|tail| tail.fields.get(columns).copied());
            of_arcs.chain(self.final_weight)
        };
        // OpenFst pads no weight with zeros, and foma has none.
        let is_padded = weights().any(|weight| has_decimals(weight, 6) && weight.ends_with('0'));
        let is_in_openfsts_order = || {
            // HFST without weights has this order too, and is the likelier writer of only `0` and `1`.
            self.is_interleaved && sides(pairs).any(|side| !matches!(side, "0" | "1"))
                || !begins_at_zero
        };
        if columns == 1 || sides(pairs).any(|side| OPENFST_EMPTY_WORDS.contains(&side)) {
            Writer::OpenFst
        } else if is_padded && self.tails.iter().any(|tail| tail.ends_in_tab) {
            Writer::Apertium
        } else if is_padded {
            Writer::Hfst
        } else if sides(pairs).all(is_number)
            && (weights().any(|weight| !has_decimals(weight, 6)) || is_in_openfsts_order())
        {
            Writer::OpenFst
        } else {
            Writer::Unknown
        }
    }

    fn read(&mut self, line: &'a str, span: Span) -> Result<(), Problem> {
        if line.trim_ascii_start().is_empty() {
            return Ok(());
        }
        // Where there are tabs, a space can be a symbol.
        let separator = if line.bytes().any(|byte| byte == b'\t') { b'\t' } else { b' ' };
        let (first, rest) = next_field(line, separator);
        let (second, tail) = next_field(rest, separator);
        if first == "--" {
            let help = "put each one in a file of its own";
            return Err(Problem::new(span, "the file holds several machines").with_help(help));
        }
        let from = self.state(first, span)?;
        if tail.bytes().all(|byte| byte == separator) {
            if is_number(second) && rest.as_bytes().ends_with(&[separator]) {
                let message =
                    "this may be an arc with no label, or an accepting state and a weight";
                let help =
                    "write `@0@` or `<eps>` for the empty word, or remove the blank at the end";
                return Err(Problem::new(span, message).with_help(help));
            }
            let is_final = second.trim().is_empty() || weight(second, span)?.is_finite();
            self.final_weight =
                Some(second.trim()).filter(|it| !it.is_empty()).or(self.final_weight);
            self.is_final.insert(from, is_final);
            return Ok(());
        }
        let to = self.state(second, span)?;
        let number = match self.tail_numbers.entry((tail, separator)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let is_aligned = separator == b' ' || rest.starts_with('\t');
                let span = Span::new(span.end - tail.len() as u32, span.end);
                self.tails.push(Tail::new(tail, separator.into(), is_aligned, span)?);
                *new.insert(self.tails.len() as u32 - 1)
            }
        };
        self.is_interleaved |= !self.is_final.is_empty();
        self.arcs.push((from, to, number, span));
        Ok(())
    }

    #[inline]
    fn state(&mut self, field: &str, span: Span) -> Result<StateId, Problem> {
        let Ok(number) = field.trim_ascii().parse::<usize>() else {
            let help = "a line is `source target label`, or the number of an accepting state";
            let message = format!("expected the number of a state, found {}", cite(field));
            return Err(Problem::new(span, message).with_help(help));
        };
        let add = || self.builder.add_state(number.to_string(), span);
        Ok(match self.small.get_mut(number) {
            Some(state) => *state.get_or_insert_with(add),
            None => *self.large.entry(number).or_insert_with(add),
        })
    }
}

impl<'a> Tail<'a> {
    /// Where columns are not aligned by runs of separators, an empty one is a missing label.
    fn new(text: &'a str, separator: char, is_aligned: bool, span: Span) -> Result<Self, Problem> {
        let fields = text.trim_end_matches(separator).split(separator);
        if !is_aligned && fields.clone().any(str::is_empty) {
            let help = "write `@0@` or `<eps>` for the empty word, or remove the extra tab";
            return Err(Problem::new(span, "this arc has an empty column").with_help(help));
        }
        // Only a label can be a space.
        let fields = fields.filter(|field| !field.is_empty()).map(label::trim).enumerate();
        let fields = fields.filter(|(column, field)| *column < 2 || !field.trim().is_empty());
        let ends_in_tab = text.trim_end_matches(' ').ends_with('\t');
        Ok(Self { fields: fields.map(|(_, field)| field).collect(), ends_in_tab, span })
    }

    fn pair(&self, columns: usize) -> Result<Pair<'a>, Problem> {
        let (fields, span) = (&self.fields, self.span);
        let is_passable = match fields[columns..] {
            [] => true,
            [last] => weight(last, span)?.is_finite(),
            _ => {
                let message = "this arc has more columns than a label and a weight need";
                let help = "give every arc one label, or every arc two";
                return Err(Problem::new(span, message).with_help(help));
            }
        };
        Ok(Pair { input: fields[0], output: fields[columns - 1], is_passable, span })
    }
}

#[inline]
fn next_field(text: &str, separator: u8) -> (&str, &str) {
    let text = &text[text.bytes().take_while(|&byte| byte == separator).count()..];
    match text.bytes().position(|byte| byte == separator) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, ""),
    }
}

fn weight(field: &str, span: Span) -> Result<f64, Problem> {
    field.trim().parse().ok().filter(|weight: &f64| !weight.is_nan()).ok_or_else(|| {
        Problem::new(span, format!("expected a weight, found {}", cite(field))).with_help(
            "an arc is `source target in [out] [weight]`, an accepting state `state [weight]`",
        )
    })
}

/// How many labels each arc has, before any weight.
fn label_columns(tails: &[Tail], builder: &mut Builder) -> usize {
    let seconds = || tails.iter().filter_map(|tail| tail.fields.get(1));
    let is_weight = |field: &&str| field.parse::<f64>().is_ok();
    let differs = |tail: &&Tail| tail.fields.len() == 2 && tail.fields[0] != tail.fields[1];
    if tails.iter().any(|tail| tail.fields.len() == 1) {
        if let Some(tail) = tails.iter().find(|tail| tail.fields[0].trim().contains(' ')) {
            let message = format!("{} is read as one label", cite(tail.fields[0]));
            let help = "put tabs between all columns, and write `@_SPACE_@` for a space in a name";
            builder.warn(Problem::new(tail.span, message).with_help(help));
        }
        return 1;
    }
    let doubtful = tails.iter().all(|tail| tail.fields.len() == 2) && seconds().all(is_weight);
    let Some(first) = tails.iter().find(differs).filter(|_| doubtful) else { return 2 };
    let (columns, message, help) = match seconds().all(|field| is_number(field)) {
        true => (2, "the fourth column is read as an output", "if it is a weight, remove it"),
        false => (1, "the fourth column is read as a weight", "if it is an output, add a weight"),
    };
    if columns == 1 || !tails.iter().all(|tail| is_number(tail.fields[0])) {
        builder.warn(Problem::new(first.span, message).with_help(help));
    }
    columns
}
