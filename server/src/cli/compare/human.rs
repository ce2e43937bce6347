//! One line for each target, in columns.

use std::io::{self, Write};

use nerode_notation::printable;

use super::Format;
use super::row::{Comparison, Remark, Row, spell};
use crate::cli::report::Place;

pub const FORMAT: Format =
    Format { name: "human", extension: "txt", description: "a line for each target", write };

/// A longer name overflows its column, so that it does not widen every line.
const WIDEST_COLUMN: usize = 48;

fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let widths = rows.iter().map(|row| printable(&row.label).chars().count());
    let width = widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
    for row in rows {
        // The line already names the file.
        let shorten = |remark: &Remark| match &remark.place {
            Some(Place { file, line, column }) if *file == row.file => {
                format!("at {line}:{column}: {}", remark.text)
            }
            _ => remark.line(),
        };
        let error = row.error().map(|error| shorten(&error));
        let warning = row.warnings.first().map(|warning| format!("warning: {}", shorten(warning)));
        let details: Vec<String> =
            row.comparison.iter().flat_map(details).chain(error).chain(warning).collect();
        let details = details.join("; ");
        writeln!(
            out,
            "{:width$}  {:7}  {}",
            printable(&row.label),
            row.verdict(),
            printable(&details)
        )?;
    }
    Ok(())
}

fn details(found: &Comparison) -> impl Iterator<Item = String> {
    let mut size = match found.drawn_states {
        Some(drawn) if found.is_deterministic => format!("DFA, {drawn} drawn"),
        Some(drawn) => format!("NFA, {drawn} drawn"),
        None => "expression".into(),
    };
    size += &format!(", {} minimal", found.minimal_states);
    if found.live_states < found.minimal_states {
        size += &format!(" ({} live)", found.live_states);
    }
    let accepted =
        found.wrongly_accepted.iter().map(|word| format!("wrongly accepts {}", spell(word, true)));
    let rejected =
        found.wrongly_rejected.iter().map(|word| format!("wrongly rejects {}", spell(word, true)));
    [size].into_iter().chain(accepted).chain(rejected)
}
