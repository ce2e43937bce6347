//! JFLAP's XML, with one transition for each character.

use std::io::Write;

use html_escape::encode_double_quoted_attribute as escape_xml;
use nerode_automata::{Symbol, SymbolSet, Transition};
use nerode_notation::{display_symbol, printable};

use super::{Export, Format, Out, WriteError, Writer, layout, refuse};
use crate::merged::Merged;

pub(super) const FORMAT: Format = Format {
    name: "jff",
    extension: "jff",
    description: "a JFLAP automaton",
    writer: Writer::Named(writer),
};

const MOST_SYMBOLS: usize = 256;
const MOST_TRANSITIONS: usize = 100_000;

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let dfa = export.dfa;
    // A file's alphabet is the symbols in it, so a symbol that leads nowhere needs the dead state.
    let used = dfa.used_symbols();
    let show_dead = export.show_dead || used != *dfa.alphabet() && check(dfa.alphabet()).is_ok();
    check(if show_dead { dfa.alphabet() } else { &used })?;
    let merged = Merged::new(dfa, show_dead);
    let reads: Vec<Vec<String>> = merged.spell(|set| set.iter().map(label).collect());
    let count: usize = merged.transitions.iter().map(|edge| reads[edge.label as usize].len()).sum();
    if count > MOST_TRANSITIONS {
        return refuse(format!(
            "{count} transitions are too many for JFLAP (the limit is {MOST_TRANSITIONS})"
        ));
    }

    let edges = merged.transitions.iter().map(|edge| (edge.from, edge.to));
    let places = layout::place(Export { show_dead, ..*export }.shown_states(), 0..1, edges);
    let top = places.iter().map(|(_, row)| *row).fold(0.0, f64::min);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>"#)?;
    writeln!(out, "<structure>\n\t<type>fa</type>\n\t<automaton>")?;
    for ((state, name), (column, row)) in (0..).zip(export.names()).zip(places) {
        // JFLAP draws straight arrows, which would run through the states of one row.
        let (x, y) =
            (80 + 150 * column, 90.0 + 130.0 * (row - top) + [0.0, 70.0, 90.0, 40.0][column % 4]);
        writeln!(out, "\t\t<state id=\"{state}\" name=\"{}\">", escape_xml(&printable(&name)))?;
        writeln!(out, "\t\t\t<x>{x}.0</x>\n\t\t\t<y>{y:.1}</y>")?;
        if state == 0 {
            writeln!(out, "\t\t\t<initial/>")?;
        }
        if dfa.is_accepting(state) {
            writeln!(out, "\t\t\t<final/>")?;
        }
        writeln!(out, "\t\t</state>")?;
    }
    for &Transition { from, label, to } in &merged.transitions {
        for read in &reads[label as usize] {
            writeln!(out, "\t\t<transition>\n\t\t\t<from>{from}</from>\n\t\t\t<to>{to}</to>")?;
            writeln!(out, "\t\t\t<read>{read}</read>\n\t\t</transition>")?;
        }
    }
    Ok(writeln!(out, "\t</automaton>\n</structure>")?)
}

fn label(symbol: Symbol) -> String {
    match symbol {
        // JFLAP takes any `[` for the beginning of a range, and fails if none follows.
        Symbol::Char('[') => "[[-[]".into(),
        // XML parsers normalize line ends, but keep a character that is given by its number.
        Symbol::Char(blank @ ('\t' | '\n' | '\r')) => format!("&#{};", u32::from(blank)),
        _ => escape_xml(&symbol.to_string()).into(),
    }
}

fn check(symbols: &SymbolSet) -> Result<(), WriteError> {
    if let Some(event) = symbols.events().first() {
        return refuse(format!(
            "JFLAP has no named events, and would read `{}` as characters in turn; use the format `dot`",
            display_symbol(&Symbol::Event(event.clone()))
        ));
    }
    if symbols.len() > MOST_SYMBOLS {
        return refuse(format!(
            "JFLAP needs one transition for each character, and this DFA reads {} \
             (the limit is {MOST_SYMBOLS}); declare a smaller alphabet",
            symbols.len()
        ));
    }
    let is_xml = |c: &char| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    match symbols.ranges().flatten().find(|c| !is_xml(c)) {
        Some(c) => refuse(format!(
            "a JFLAP file is XML, which cannot hold the character {}; declare an alphabet without it",
            display_symbol(&Symbol::Char(c))
        )),
        None => Ok(()),
    }
}
