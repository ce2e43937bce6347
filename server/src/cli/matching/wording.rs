//! The line that reports an outcome.

use clap::ValueEnum;
use nerode_automata::{Dfa, StateId, Symbol, SymbolSet};
use nerode_conformance::{Found, Outcome, Rejection};
use nerode_notation::{Speller, quote_name, shorten};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// The most bytes of text that are kept to be used again.
const CACHE_SIZE: usize = 8 << 20;
/// The most characters in a list of expected symbols.
const LONGEST_LIST: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// a sentence for each line
    Human,
    /// an object for each line
    #[value(alias = "jsonl")]
    Json,
}

pub struct Wording<'a> {
    dfa: &'a Dfa,
    speller: Speller<'a>,
    format: Format,
    /// What follows the position in a rejection.
    reasons: FxHashMap<(StateId, Found<'a>), String>,
    expectations: FxHashMap<StateId, String>,
    cached_bytes: usize,
}

impl<'a> Wording<'a> {
    pub fn new(dfa: &'a Dfa, format: Format) -> Self {
        let speller = Speller::new(dfa.alphabet());
        let (reasons, expectations) = Default::default();
        Wording { dfa, speller, format, reasons, expectations, cached_bytes: 0 }
    }

    #[inline]
    pub fn write(&mut self, outcome: Outcome<'a>, out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        let is_json = self.format == Format::Json;
        if is_json {
            out.extend_from_slice(br#"{"line":"#);
        }
        out.extend_from_slice(digits.format(outcome.line).as_bytes());
        if outcome.claim.is_some() {
            out.extend_from_slice(match (is_json, outcome.passes()) {
                (true, true) => br#","passed":true"#,
                (true, false) => br#","passed":false"#,
                (false, true) => b": ok",
                (false, false) => b": WRONG",
            });
        }
        let Some(Rejection { read, state, found }) = outcome.rejection else {
            return match is_json {
                true => out.extend_from_slice(b",\"accepted\":true}\n"),
                false => out.extend_from_slice(b": accepted\n"),
            };
        };
        if is_json {
            out.extend_from_slice(br#","accepted":false,"position":"#);
            out.extend_from_slice(digits.format(read + 1).as_bytes());
        } else if found != Found::End {
            out.extend_from_slice(b": rejected at symbol ");
            out.extend_from_slice(digits.format(read + 1).as_bytes());
        }
        let key = (state, found);
        match self.reasons.get(&key) {
            Some(reason) => out.extend_from_slice(reason.as_bytes()),
            None => self.write_new_reason(key, out),
        }
    }

    #[cold]
    fn write_new_reason(&mut self, (state, found): (StateId, Found<'a>), out: &mut Vec<u8>) {
        if self.cached_bytes > CACHE_SIZE {
            self.reasons.clear();
            self.expectations.clear();
            self.cached_bytes = 0;
        }
        if !self.expectations.contains_key(&state) {
            self.expectations.insert(state, self.expected(state));
        }
        let expected = &self.expectations[&state];
        let reason = match self.format {
            Format::Human if found == Found::End => {
                format!(": rejected at the end: expected {expected}\n")
            }
            Format::Human => format!(": found {}, expected {expected}\n", self.describe(&found)),
            Format::Json => format!(",{},\"expected\":{expected}}}\n", self.fields(&found)),
        };
        out.extend_from_slice(reason.as_bytes());
        self.cached_bytes += 2 * (reason.len() + size_of::<(Found, String)>());
        self.reasons.insert((state, found), reason);
    }

    fn describe(&self, found: &Found) -> String {
        let (spelling, is_known) = match found {
            Found::End => return "the end".into(),
            Found::BadByte(byte) => return format!("the byte 0x{byte:02X} (not UTF-8)"),
            Found::BadQuoting => return "an unclosed quote or a bad escape".into(),
            Found::Unknown(name) => (quote_name(name), false),
            Found::Event(name) => (self.speller.symbol(&Symbol::named(name)), true),
            Found::Char(character) => (
                self.speller.symbol(&Symbol::Char(*character)),
                self.dfa.alphabet().contains_char(*character),
            ),
        };
        if is_known { spelling } else { format!("{spelling} (not in the alphabet)") }
    }

    fn fields(&self, found: &Found) -> String {
        let symbol = match found {
            Found::End => Value::Null,
            Found::Char(character) => character.to_string().into(),
            Found::Event(name) => (*name).into(),
            Found::Unknown(name) => (**name).into(),
            Found::BadByte(_) | Found::BadQuoting => {
                return format!(r#""found":null,"error":{}"#, Value::from(self.describe(found)));
            }
        };
        format!(r#""found":{symbol}"#)
    }

    fn expected(&self, state: StateId) -> String {
        let symbols: SymbolSet =
            self.dfa.classes().union(self.dfa.edges(state).iter().map(|edge| edge.letter));
        let may_end = self.dfa.is_accepting(state);
        if self.format == Format::Json {
            let chars =
                symbols.ranges().map(|range| [u32::from(*range.start()), u32::from(*range.end())]);
            let events = symbols.events().iter().map(|name| &**name);
            return json!({ "chars": Vec::from_iter(chars), "events": Vec::from_iter(events), "end": may_end }).to_string();
        }
        if symbols.is_empty() {
            return if may_end { "the end" } else { "nothing: the language is empty" }.into();
        }
        let list = shorten(&self.speller.expression(&symbols), LONGEST_LIST);
        if may_end { list + " or the end" } else { list }
    }
}
