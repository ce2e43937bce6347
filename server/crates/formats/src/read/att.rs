//! AT&T text, as OpenFst, foma and HFST write it.

use nerode_automata::{StateId, Symbol, SymbolSet, Term};
use nerode_syntax::{Span, cite};
use rustc_hash::FxHashMap;

use super::builder::{Builder, exchange, symbols_in};
use super::{Drawing, Labels, Problem, ReadOptions, Reader, label};

pub(super) const READER: Reader = Reader { name: "AT&T text", extensions: &["att"], parse };

pub(crate) const IDENTITY: &str = "@_IDENTITY_SYMBOL_@";
pub(crate) const SPACE: &str = "@_SPACE_@";
pub(crate) const TAB: &str = "@_TAB_@";
const EMPTY_WORDS: [&str; 4] = ["<eps>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"];

/// Whether a label is a number, as all are when OpenFst has no symbol table.
pub(crate) fn is_number(label: &str) -> bool {
    !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a label would be read as anything but the symbol with that name.
pub(crate) fn is_reserved(label: &str) -> bool {
    EMPTY_WORDS.contains(&label) || label.contains("@_") || is_flag_diacritic(label)
}

fn is_flag_diacritic(label: &str) -> bool {
    matches!(
        label.as_bytes(),
        [b'@', b'P' | b'N' | b'R' | b'D' | b'C' | b'U' | b'E', b'.', .., b'@']
    )
}

/// The columns of an arc after its two states. What they mean depends on the whole file.
struct Tail<'a> {
    fields: Vec<&'a str>,
    span: Span,
}

/// What the lines say before their labels are read.
#[derive(Default)]
struct Lines<'a> {
    builder: Builder,
    /// States by their number in the file: the small ones, and the rest.
    near: Vec<Option<StateId>>,
    far: FxHashMap<usize, StateId>,
    /// Source, target, index into `tails`, and place.
    arcs: Vec<(StateId, StateId, u32, Span)>,
    tails: Vec<Tail<'a>>,
    tail_numbers: FxHashMap<(&'a str, u8), u32>,
    is_final: FxHashMap<StateId, bool>,
}

fn parse(text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    let body = text.trim_start_matches('\u{feff}');
    let mut lines = Lines { near: vec![None; text.len() / 16], ..Lines::default() };
    let mut start = text.len() - body.len();
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        lines.read(&text[start..end], (start..end).into())?;
        start = end + 1;
    }
    let Lines { mut builder, arcs, tails, is_final, .. } = lines;
    if arcs.is_empty() && is_final.is_empty() {
        builder.add_state("0".into(), Span::at(0));
        builder.warn(Problem::new(Span::at(0), "the file is empty, so it accepts nothing"));
    }
    builder.accepting =
        is_final.into_iter().filter_map(|(state, is)| is.then_some(state)).collect();
    builder.starts = vec![0];
    if let Some(start) = &options.start {
        builder.start_at(start)?;
    }

    let meanings = read_tails(&tails, options.labels, &mut builder)?;
    // Labels are numbered on first use, so that a loop that is dropped leaves none behind.
    let mut numbers: Vec<Option<Vec<u32>>> = vec![None; tails.len()];
    for (from, to, tail, span) in arcs {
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

impl<'a> Lines<'a> {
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
            let is_final = second.trim().is_empty() || weight(second, span)?.is_finite();
            self.is_final.insert(from, is_final);
            return Ok(());
        }
        let to = self.state(second, span)?;
        let number = *self.tail_numbers.entry((tail, separator)).or_insert_with(|| {
            let fields = tail.split(char::from(separator)).filter(|field| !field.is_empty());
            let span = Span::new(span.end - tail.len() as u32, span.end);
            self.tails.push(Tail { fields: fields.map(label::trim).collect(), span });
            self.tails.len() as u32 - 1
        });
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
        Ok(match self.near.get_mut(number) {
            Some(state) => *state.get_or_insert_with(add),
            None => *self.far.entry(number).or_insert_with(add),
        })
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

/// The terms that each tail reads. One with an infinite weight reads none.
fn read_tails(
    tails: &[Tail],
    reading: Option<Labels>,
    builder: &mut Builder,
) -> Result<Vec<Vec<Term>>, Problem> {
    let columns = label_columns(tails, builder);
    let labels = || tails.iter().flat_map(|tail| tail.fields.iter().take(columns));
    let zero_is_empty = reading.is_none() && labels().all(|label| is_number(label));
    let has_zero = |tail: &&Tail| zero_is_empty && tail.fields[..columns].contains(&"0");
    if let Some(tail) = tails.iter().find(has_zero) {
        let message = "every label is a number, so `0` is read as the empty word, as in OpenFst";
        let help = "if `0` is a symbol, pass `--labels event`";
        builder.warn(Problem::new(tail.span, message).with_help(help));
    }

    let mut meanings = Vec::new();
    for &Tail { ref fields, span } in tails {
        let is_open = match &fields[columns..] {
            [] => true,
            [last] => weight(last, span)?.is_finite(),
            _ => {
                return Err(Problem::new(
                    span,
                    "this arc has more columns than a label and a weight need",
                )
                .with_help("give every arc one label, or every arc two"));
            }
        };
        let name = |field| symbol_name(field, zero_is_empty, span);
        let terms = match (name(fields[0])?, name(fields[columns - 1])?) {
            (Some(input), Some(output)) if input == IDENTITY && output == IDENTITY => {
                vec![Term::Any]
            }
            (input, output) if input != output => {
                vec![exchange(input.as_deref().unwrap_or("ε"), output.as_deref().unwrap_or("ε"))]
            }
            (None, _) => vec![Term::EMPTY_WORD],
            (Some(name), _) => match reading {
                Some(reading) => label::read(&name, reading, span)?,
                None => {
                    if label::is_empty_word(&name) || name == "eps" {
                        let message = format!("{} is read as a symbol", cite(&name));
                        builder.warn(
                            Problem::new(span, message).with_help("the empty word is `<eps>`"),
                        );
                    }
                    vec![Term::Symbol(Symbol::named(&name))]
                }
            },
        };
        meanings.push((terms, is_open));
    }

    let named: Vec<_> = meanings.iter().flat_map(|(terms, _)| terms).map(symbols_in).collect();
    builder.declared = SymbolSet::union_of(&named);
    // A character is named even if it is only one side of an `in/out`.
    let sides = labels().filter_map(|field| symbol_name(field, zero_is_empty, Span::at(0)).ok()?);
    let sides: SymbolSet = sides.map(|name| Symbol::named(&name)).collect();
    let unnamed = SymbolSet::all_chars().difference(&builder.declared).difference(&sides);
    let unnamed = Term::symbols(unnamed);
    let resolve = |(terms, is_open): (Vec<Term>, bool)| match terms[..] {
        _ if !is_open => Vec::new(),
        [Term::Any] => vec![unnamed.clone()],
        _ => terms,
    };
    Ok(meanings.into_iter().map(resolve).collect())
}

/// The name of a label's symbol, or `None` for the empty word.
fn symbol_name(field: &str, zero_is_empty: bool, span: Span) -> Result<Option<String>, Problem> {
    if field == "@_UNKNOWN_SYMBOL_@" || is_flag_diacritic(field) {
        let message = format!("{} has a meaning of its own in foma and HFST", cite(field));
        let help = "export an acceptor without it, as after `upper-side net` or `eliminate flags`";
        return Err(Problem::new(span, message).with_help(help));
    }
    let is_empty = EMPTY_WORDS.contains(&field) || zero_is_empty && field == "0";
    Ok((!is_empty).then(|| field.replace(SPACE, " ").replace(TAB, "\t")))
}
