//! An array with an object for each target.

use std::io::{self, Write};

use nerode_automata::{Symbol, Word};

use super::Format;
use super::row::{Comparison, Remark, Row};
use crate::cli::output::write_json_array;

pub const FORMAT: Format =
    Format { name: "json", extension: "json", description: "an array, for scripts", write };

#[derive(serde::Serialize)]
struct Entry<'a> {
    file: &'a str,
    name: Option<&'a str>,
    result: &'static str,
    equal: Option<bool>,
    deterministic: Option<bool>,
    drawn_states: Option<usize>,
    minimal_states: Option<usize>,
    live_states: Option<usize>,
    wrongly_accepted: Option<Vec<String>>,
    wrongly_rejected: Option<Vec<String>>,
    error: Option<String>,
    warnings: Vec<String>,
}

fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let symbols = |word: &Word| word.iter().map(Symbol::to_string).collect();
    let entries = rows.iter().map(|row| {
        let found = row.comparison.as_ref().ok();
        Entry {
            file: &row.file,
            name: row.name.as_deref(),
            result: row.verdict(),
            equal: found.map(Comparison::is_equal),
            deterministic: found.map(|found| found.is_deterministic),
            drawn_states: found.and_then(|found| found.drawn_states),
            minimal_states: found.map(|found| found.minimal_states),
            live_states: found.map(|found| found.live_states),
            wrongly_accepted: found.and_then(|found| found.wrongly_accepted.as_ref()).map(symbols),
            wrongly_rejected: found.and_then(|found| found.wrongly_rejected.as_ref()).map(symbols),
            error: row.error().as_ref().map(Remark::line),
            warnings: row.warnings.iter().map(Remark::line).collect(),
        }
    });
    write_json_array(out, entries)
}
