//! What JFLAP reads in a transition's label, and where its author may have meant something else.

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::{Span, cite};
use rustc_hash::FxHashSet;

use super::symbols::Symbols;
use crate::read::builder::Builder;
use crate::read::label::{self, apparent_set};
use crate::read::{Labels, Problem, WithRemedies, guess};

pub(super) struct LabelReader<'a> {
    /// Every label in the file.
    all: FxHashSet<&'a str>,
    /// Those that have had their warning, if they need one.
    seen: FxHashSet<&'a str>,
    symbols: Option<&'a Symbols>,
    reading: Option<Labels>,
}

impl<'a> LabelReader<'a> {
    pub(super) fn new(
        all: impl Iterator<Item = &'a str>,
        symbols: Option<&'a Symbols>,
        reading: Option<Labels>,
    ) -> Self {
        Self { all: all.collect(), seen: FxHashSet::default(), symbols, reading }
    }

    /// What an acceptor's label stands for: any one of these terms.
    pub(super) fn words(
        &mut self,
        text: &'a str,
        span: Span,
        builder: &mut Builder,
    ) -> Result<Vec<Term>, Problem> {
        let (terms, doubt) = match (self.reading, apparent_set(text)) {
            (None | Some(Labels::Sequence), _) => {
                let (term, doubt) = self.as_jflap_reads(text, span)?;
                (vec![term], doubt.filter(|_| self.reading.is_none()))
            }
            (Some(Labels::List), Some(set)) => (vec![Term::symbols(set)], None),
            (Some(Labels::List), None) => {
                (label::read(text, Labels::List, span)?, self.doubt_in_list(text, span))
            }
            (Some(Labels::Event), _) => (label::read(text, Labels::Event, span)?, None),
        };
        doubt.filter(|_| self.seen.insert(text)).into_iter().for_each(|doubt| builder.warn(doubt));
        Ok(terms)
    }

    /// The inputs in the label of a Mealy or Moore machine.
    pub(super) fn inputs(
        &mut self,
        text: &'a str,
        span: Span,
        builder: &mut Builder,
    ) -> Result<Vec<&'a str>, Problem> {
        match self.reading {
            _ if text.is_empty() => return Err(Problem::new(span, "this transition has no input")),
            Some(Labels::List) => return label::list(text, span),
            None if text.len() > 1 && text.contains(',') && self.seen.insert(text) => builder.warn(
                Problem::new(span, format!("{} is read as one input", cite(text)))
                    .with_labels("if it is a list of inputs,", Labels::List),
            ),
            _ => {}
        }
        Ok(vec![text])
    }

    fn as_jflap_reads(&self, text: &str, span: Span) -> Result<(Term, Option<Problem>), Problem> {
        let Some(symbols) = self.symbols else {
            return match text.split_once('[') {
                Some((_, after)) => range(text, after, span),
                None => Ok((label::sequence(text), self.doubt(text, span))),
            };
        };
        let names = symbols.split(text, span)?;
        let symbol = |name: &&str| Term::Symbol(Symbol::named(name));
        Ok(match &names[..] {
            names if names.iter().all(|name| name.chars().count() == 1) => {
                let text = names.concat();
                (label::sequence(&text), self.doubt(&text, span))
            }
            [only] => (symbol(only), None),
            names => (Term::Concat(names.iter().map(symbol).collect()), None),
        })
    }

    /// The warning for a label that is read as characters in turn.
    fn doubt(&self, text: &str, span: Span) -> Option<Problem> {
        let length = text.chars().count();
        let is_known = |c: char| "abcdxyz0123456789".contains(c) || self.is_label(c);
        let read_as = |what: &str| {
            Problem::new(span, format!("{} is read as {what}, as JFLAP does", cite(text)))
        };
        let in_turn = || read_as(&format!("{length} characters in turn"));
        let leave_empty = "for the empty word, leave the label empty in JFLAP";
        let or_empty =
            |doubt: Problem| doubt.with_help(leave_empty).with_guess(text, Some(Term::EMPTY_WORD));
        Some(match text {
            " " => or_empty(Problem::new(span, "this label is read as a space, as JFLAP does")),
            "ø" | "∅" => read_as("a character")
                .with_help("for no word, delete the transition")
                .with_guess(text, Some(Term::NOTHING)),
            _ if length == 1 && label::is_empty_word(text) => {
                read_as("a character").with_labels(&format!("{leave_empty}, or"), Labels::List)
            }
            _ if length == 1 && label::suggests_empty_word(text) => {
                or_empty(read_as("a character"))
            }
            _ if length < 2 => return None,
            _ if label::suggests_empty_word(text) => or_empty(in_turn()),
            _ if text.contains(',') || apparent_set(text).is_some() => in_turn().with_labels(
                "for a choice of symbols, draw one transition for each, or",
                Labels::List,
            ),
            _ if text.trim() != text => {
                in_turn().with_labels("to drop the blanks around it,", Labels::Event)
            }
            _ if text.contains(['|', '+', '*', '/', '-', ' '])
                && text.contains(char::is_alphanumeric) =>
            {
                let lead = "JFLAP has no operators in labels, so draw one transition for each symbol; if it is one name,";
                in_turn().with_labels(lead, Labels::Event).with_guess(text, guess::several(text))
            }
            _ if text.chars().all(is_known) || !text.contains(char::is_alphabetic) => return None,
            _ => in_turn().with_labels("if it is the name of one event,", Labels::Event),
        })
    }

    /// The warning for a name in a list that is made of the file's one-character labels, such as
    /// `ab` or `a+b`. `--labels list` may be given for a whole folder, where not every author meant lists.
    fn doubt_in_list(&self, text: &str, span: Span) -> Option<Problem> {
        let is_known = |c: char| "|+*/- ".contains(c) || self.is_label(c);
        let is_doubtful = |name: &&str| name.chars().count() > 1 && name.chars().all(is_known);
        let name = label::list(text, span).ok()?.into_iter().find(is_doubtful)?;
        let doubt = Problem::new(span, format!("{} is read as one event", cite(name)));
        let lead = "for a choice, write commas; for characters in turn,";
        Some(doubt.with_labels(lead, Labels::Sequence))
    }

    fn is_label(&self, c: char) -> bool {
        self.all.contains(c.encode_utf8(&mut [0; 4]))
    }
}

/// JFLAP 7 sees nothing of a label with a `[` but the first and third characters `after` it.
fn range(text: &str, after: &str, span: Span) -> Result<(Term, Option<Problem>), Problem> {
    let cited = cite(text);
    let [first, middle, last] = after.chars().take(3).collect::<Vec<_>>()[..] else {
        let message = format!("{cited} is read as written, but JFLAP fails on a `[` with no range");
        let doubt = Problem::new(span, message).with_help("the character `[` is the range `[[-[]`");
        return Ok((label::sequence(text), Some(doubt)));
    };
    if [first, middle, last].iter().any(|c| c.len_utf16() > 1) {
        let message = format!("JFLAP cuts the characters of {cited} in two, and reads neither");
        return Err(Problem::new(span, message).with_labels("for a class,", Labels::List));
    }
    let set = SymbolSet::from_ranges((first <= last).then_some(first..=last));
    let read = cite(&format!("[{first}-{last}]"));
    let remark = if set.is_empty() { ", which is empty" } else { "" };
    let reason = "JFLAP takes the first and third characters after a `[` as a range";
    let doubt = Problem::new(span, format!("{cited} is read as {read}{remark}, since {reason}"));
    let help = "draw one transition for each character or range";
    let doubt = match apparent_set(text) {
        Some(apparent) if apparent == set => None,
        Some(_) => Some(doubt.with_labels(&format!("{help}, or"), Labels::List)),
        None => Some(doubt.with_help(help)),
    };
    Ok((Term::symbols(set), doubt))
}
