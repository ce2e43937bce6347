//! A table for spreadsheets.

use std::io::{self, Write};

use nerode_automata::Word;
use nerode_notation::printable;

use super::Format;
use super::row::{Remark, Row, spell};

pub const FORMAT: Format =
    Format { name: "csv", extension: "csv", description: "a table, for spreadsheets", write };

#[derive(serde::Serialize)]
struct Record {
    file: String,
    name: Option<String>,
    result: &'static str,
    deterministic: Option<bool>,
    drawn_states: Option<usize>,
    minimal_states: Option<usize>,
    live_states: Option<usize>,
    wrongly_accepted: Option<String>,
    wrongly_rejected: Option<String>,
    error: Option<String>,
    warnings: String,
}

fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    // With its quotes, `"007"` stays a word, and the empty word differs from no word.
    let quoted = |word: &Word| spell(word, false);
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in rows {
        let found = row.comparison.as_ref().ok();
        table.serialize(Record {
            file: text(&row.file),
            name: row.name.as_deref().map(text),
            result: row.verdict(),
            deterministic: found.map(|found| found.is_deterministic),
            drawn_states: found.and_then(|found| found.drawn_states),
            minimal_states: found.map(|found| found.minimal_states),
            live_states: found.map(|found| found.live_states),
            wrongly_accepted: found.and_then(|found| found.wrongly_accepted.as_ref()).map(quoted),
            wrongly_rejected: found.and_then(|found| found.wrongly_rejected.as_ref()).map(quoted),
            error: row.error().map(|error| text(&error.line())),
            warnings: text(&Vec::from_iter(row.warnings.iter().map(Remark::line)).join("; ")),
        })?;
    }
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A cell that a spreadsheet reads neither as a formula nor as a number.
fn text(content: &str) -> String {
    let content = printable(content);
    let is_misread =
        content.trim_start().starts_with(['=', '+', '-', '@']) || content.parse::<f64>().is_ok();
    format!("{}{content}", if is_misread { "'" } else { "" })
}
