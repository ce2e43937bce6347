//! A transition table for a terminal.

use std::io::{self, Write};

use nerode_automata::{Letter, StateId};
use nerode_notation::{printable, state_count};
use unicode_width::UnicodeWidthStr;

use super::{Export, Format, Out, WriteError, Writer, fill};
use crate::merged::Merged;

pub(super) const FORMAT: Format = Format {
    name: "table",
    extension: "txt",
    description: "a transition table",
    writer: Writer::Named(writer),
};

/// A grid wider than this would wrap, so the transitions are listed instead.
const WIDEST_GRID: usize = 120;
/// A longer name does not push the next column out on every line.
const WIDEST_COLUMN: usize = 40;

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let (dfa, speller) = (export.dfa, export.speller());
    writeln!(out, "{}: {}\n", printable(export.name), state_count(dfa))?;
    let names: Vec<String> = export.names().iter().map(|name| printable(name).into()).collect();
    let name_width = widest(&names).max("state".len());
    let heads: Vec<_> =
        dfa.classes().sets().iter().take(WIDEST_GRID).map(|set| speller.display(set)).collect();
    let mut widths = vec![2, name_width];
    widths.extend(heads.iter().map(|head| head.width().max(widest(&names))));
    let marks = |state| match (state == 0, dfa.is_accepting(state)) {
        (true, true) => "→*",
        (true, false) => "→",
        (false, true) => " *",
        (false, false) => "",
    };
    let name = |state: StateId| names[state as usize].as_str();
    let dead = dfa.live_count() as StateId;

    if widths.iter().map(|width| width + 2).sum::<usize>() <= WIDEST_GRID {
        head(out, &widths, heads.iter().map(String::as_str))?;
        for state in 0..dfa.state_count() as StateId {
            let targets = (0..heads.len() as Letter).map(|at| dfa.step(state, at).unwrap_or(dead));
            row(out, &widths, [marks(state), name(state)].into_iter().chain(targets.map(name)))?;
        }
        return Ok(writeln!(out, "\n→ start, * accepting")?);
    }

    let merged = Merged::new(dfa, export.show_dead);
    let labels = merged.spell(|set| fill(speller.display(set).split(", "), 80));
    let widths = [2, name_width, name_width, "on".len()];
    head(out, &widths, ["to", "on"].into_iter())?;
    let mut transitions = merged.transitions.iter().peekable();
    for state in 0..export.shown_states() as StateId {
        let mut source = Some([marks(state), name(state)]);
        while let Some(transition) = transitions.next_if(|transition| transition.from == state) {
            for label in &labels[transition.label as usize] {
                let rest = [name(transition.to), label];
                row(out, &widths, source.take().unwrap_or_default().into_iter().chain(rest))?;
            }
        }
        source.map_or(Ok(()), |cells| row(out, &widths, cells.into_iter()))?;
    }
    let is_partial = dfa.dead().is_some() && !export.show_dead;
    let rest = if is_partial { "; any other symbol leads to the dead state" } else { "" };
    Ok(writeln!(out, "\n→ start, * accepting{rest}")?)
}

fn widest(texts: &[String]) -> usize {
    texts.iter().map(|text| text.width()).max().unwrap_or(0).min(WIDEST_COLUMN)
}

fn head<'a>(
    out: &mut Out,
    widths: &[usize],
    titles: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    row(out, widths, ["", "state"].into_iter().chain(titles))?;
    let rules: Vec<String> = widths[1..].iter().map(|&width| "─".repeat(width)).collect();
    row(out, widths, [""].into_iter().chain(rules.iter().map(String::as_str)))
}

fn row<'a>(
    out: &mut Out,
    widths: &[usize],
    cells: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut padding = 0;
    for (at, (cell, width)) in cells.zip(widths).enumerate() {
        out.write_all(&[b' '; WIDEST_GRID + 2][..padding])?;
        out.write_all(cell.as_bytes())?;
        padding = width.saturating_sub(cell.width()) + if at == 0 { 1 } else { 2 };
    }
    out.write_all(b"\n")
}
