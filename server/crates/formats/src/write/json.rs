//! JSON for scripts, with one transition a line.

use std::io::Write;

use nerode_automata::{StateId, Stats, SymbolSet};
use serde_json::Value;

use nerode_notation::join;

use super::{Export, Format, Out, WriteError, Writer, write_number};
use crate::merged::Merged;

pub(super) const FORMAT: Format = Format {
    name: "json",
    extension: "json",
    description: "JSON, for scripts",
    writer: Writer::Numbered(writer),
};

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let dfa = export.dfa;
    writeln!(out, "{{\n  \"name\": {},", Value::from(export.name))?;
    write!(out, "  \"states\": {},\n  \"start\": 0,\n  \"accept\": [", dfa.state_count())?;
    let accepting = (0..dfa.live_count() as StateId).filter(|&state| dfa.is_accepting(state));
    for (at, state) in accepting.enumerate() {
        out.write_all(if at > 0 { b", " } else { b"" })?;
        write_number(out, state)?;
    }
    writeln!(out, "],\n  \"dead\": {},", Value::from(dfa.dead()))?;
    writeln!(out, "  \"alphabet\": {{ {} }},", symbols(dfa.alphabet()))?;

    let merged = Merged::new(dfa, false);
    let endings = merged.spell(|set| format!(", {} }}", symbols(set)));
    out.write_all(b"  \"transitions\": [")?;
    for (at, transition) in merged.transitions.iter().enumerate() {
        out.write_all(&b",\n    { \"from\": "[usize::from(at == 0)..])?;
        write_number(out, transition.from)?;
        out.write_all(b", \"to\": ")?;
        write_number(out, transition.to)?;
        out.write_all(endings[transition.label as usize].as_bytes())?;
    }
    out.write_all(if merged.transitions.is_empty() { b"]" } else { b"\n  ]" })?;
    if let Some(stats) = export.stats {
        write!(out, ",\n  \"learning\": {{\n{}\n  }}", learning(stats))?;
    }
    Ok(writeln!(out, "\n}}")?)
}

fn symbols(set: &SymbolSet) -> String {
    let ranges = set.ranges().map(|r| format!("[{}, {}]", *r.start() as u32, *r.end() as u32));
    let events = set.events().iter().map(|name| Value::from(&**name).to_string());
    format!("\"chars\": [{}], \"events\": [{}]", join(ranges, ", "), join(events, ", "))
}

fn learning(stats: Stats) -> String {
    let fields: [(&str, Value); 9] = [
        ("algorithm", stats.algorithm.name().into()),
        ("symbol_classes", stats.letters.into()),
        ("runs", stats.runs.into()),
        ("rows", stats.rows.into()),
        ("moved_rows", stats.moved_rows.into()),
        ("columns", stats.columns.into()),
        ("membership_queries", stats.membership_queries.into()),
        ("equivalence_queries", stats.equivalence_queries.into()),
        ("longest_counterexample", stats.longest_counterexample.into()),
    ];
    join(fields.iter().map(|(key, value)| format!("    \"{key}\": {value}")), ",\n")
}
