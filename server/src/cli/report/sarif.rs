//! Diagnostics as a SARIF 2.1.0 log.

use std::path::Path;

use nerode_analysis::{Code, Diagnostic, Source};
use nerode_syntax::Span;
use serde_json::{Value, json};

use super::{Format, Region, portable_name};
use crate::cli::Error;
use crate::cli::output::to_stdout;

pub const FORMAT: Format =
    Format { name: "sarif", description: "SARIF 2.1.0, for code scanning", print };

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

fn print(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    let rule = |code: &Code| {
        json!({
            "id": code.as_str(),
            "shortDescription": message(code.summary()),
            "fullDescription": message(&format!("{} {}", code.summary(), code.advice())),
            "help": message(code.advice()),
            "defaultConfiguration": { "level": code.severity().as_str() },
        })
    };
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "nerode",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Value::from_iter(Code::ALL.iter().map(rule)),
            } },
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": Value::from_iter(diagnostics.iter().map(result)),
        }],
    });
    to_stdout(|out| Ok(writeln!(out, "{log:#}")?))
}

fn result(diagnostic: &Diagnostic) -> Value {
    let related = diagnostic.related.iter().enumerate().map(|(id, related)| {
        let place = location(&related.source, related.span);
        json!({ "id": id, "physicalLocation": place, "message": message(&related.message) })
    });
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("\nhelp: {help}"));
    json!({
        "ruleId": diagnostic.code.as_str(),
        "level": diagnostic.severity().as_str(),
        "message": message(&format!("{}{help}", diagnostic.message)),
        "locations": [{ "physicalLocation": location(&diagnostic.source, diagnostic.span) }],
        "relatedLocations": Value::from_iter(related),
    })
}

fn location(source: &Source, span: Span) -> Value {
    let Region { line, column, end_line, end_column } = Region::new(source, span);
    json!({
        "artifactLocation": { "uri": uri(source) },
        "region": { "startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column },
    })
}

/// SARIF reads `{0}` as a placeholder and `[text](place)` as a link.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}

/// A `file:` URI for an absolute path, and otherwise a relative reference.
fn uri(source: &Source) -> String {
    let name = portable_name(source);
    let encode = |byte: u8| match byte {
        b'/' | b'-' | b'.' | b'_' | b'~' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).into()
        }
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = name.bytes().map(encode).collect();
    match Path::new(&name).is_absolute() {
        false => encoded,
        true if encoded.starts_with("//") => format!("file:{encoded}"),
        true if encoded.starts_with('/') => format!("file://{encoded}"),
        true => format!("file:///{}", encoded.replacen("%3A", ":", 1)),
    }
}
