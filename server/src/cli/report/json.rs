//! Diagnostics as a JSON array.

use nerode_analysis::Diagnostic;
use nerode_automata::Symbol;

use super::{Format, Region};
use crate::cli::Error;
use crate::cli::output::{to_stdout, write_json_array};

pub const FORMAT: Format = Format { name: "json", description: "an array, for scripts", print };

#[derive(serde::Serialize)]
struct Entry<'a> {
    file: &'a str,
    #[serde(flatten)]
    region: Region,
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<Vec<String>>,
}

fn print(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    let entries = diagnostics.iter().map(|found| Entry {
        file: found.source.name(),
        region: Region::new(&found.source, found.span),
        severity: found.severity().as_str(),
        code: found.code.as_str(),
        message: &found.message,
        help: found.help.as_deref(),
        witness: found.witness.as_ref().map(|word| word.iter().map(Symbol::to_string).collect()),
    });
    to_stdout(|out| Ok(write_json_array(out, entries)?))
}
