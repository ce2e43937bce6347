//! A pattern for the `regex` crate that matches the words as whole strings.

use std::io::Write;

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_notation::display_symbol;
use nerode_notation::pattern::{ClassSpeller, push_char, repetition, without_brackets};

use super::{Export, Format, Out, WriteError, Writer, refuse};
use crate::expression::plain_term;
use crate::read::builder::is_one_symbol;

pub(super) const FORMAT: Format = Format {
    name: "regex",
    extension: "txt",
    description: "a regular expression",
    writer: Writer::Numbered(writer),
};

const MOST_SYMBOLS: usize = 200_000;
const MOST_BYTES: usize = 10 * MOST_SYMBOLS;

struct Pattern {
    text: String,
    classes: ClassSpeller,
}

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    if let Some(event) = export.dfa.used_symbols().events().first() {
        return refuse(format!(
            "a regex matches characters, and cannot hold the named event `{}`; \
             use the format `nerode` or `dot`",
            display_symbol(&Symbol::Event(event.clone()))
        ));
    }
    let classes = ClassSpeller::new(SymbolSet::all_chars(), export.classes);
    let mut pattern = Pattern { text: String::new(), classes };
    match plain_term(export.dfa, MOST_SYMBOLS).and_then(|term| pattern.push(&term)) {
        Some(()) => Ok(writeln!(out, "{}", pattern.text)?),
        None => refuse(format!(
            "a regex for this DFA would pass the limit of {MOST_SYMBOLS} symbols, or nest too deeply; \
             use the format `nerode`"
        )),
    }
}

impl Pattern {
    /// Fails once the text is too long.
    fn push(&mut self, term: &Term) -> Option<()> {
        match term {
            // With its slashes escaped, the pattern also fits in a regex literal.
            Term::Symbol(Symbol::Char(c)) => push_char(&mut self.text, *c, r"\.+*?()|[]{}^$/"),
            Term::Symbols(set) => self.text += without_brackets(&self.classes.spell(set)),
            Term::Union(parts) if parts.is_empty() => self.text += r"[^\s\S]",
            Term::Concat(parts) if parts.is_empty() => self.text += "()",
            Term::Union(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    self.text += if at > 0 { "|" } else { "" };
                    self.push(part)?;
                }
            }
            Term::Concat(parts) => {
                for part in parts {
                    self.push_operand(part, matches!(part, Term::Union(_)))?;
                }
            }
            Term::Repeat { term, min, max } => {
                self.push_operand(term, !is_one_symbol(term))?;
                self.text += &repetition(*min, *max);
            }
            _ => unreachable!("elimination over characters makes no other term"),
        }
        (self.text.len() <= MOST_BYTES).then_some(())
    }

    fn push_operand(&mut self, term: &Term, needs_parentheses: bool) -> Option<()> {
        self.text.extend(needs_parentheses.then_some('('));
        self.push(term)?;
        self.text.extend(needs_parentheses.then_some(')'));
        Some(())
    }
}
