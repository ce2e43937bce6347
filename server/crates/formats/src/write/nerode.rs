//! A whole spec: the alphabet, and a `dfa` block.

use std::io::Write;

use nerode_notation::state_count;
use nerode_syntax::INDENT;

use super::block::definition_name;
use super::{Export, Format, Out, WriteError};
use crate::Block;

pub(super) const FORMAT: Format = Format {
    name: "nerode",
    extension: "nerode",
    description: "a spec with a dfa block",
    names_states: true,
    writer,
};

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    let name = definition_name(export.name);
    let speller = export.speller().avoiding(&name);
    if let Some(alphabet) = speller.alphabet_line() {
        writeln!(out, "{alphabet}\n")?;
    }
    let block = Block::of_dfa(export, &speller);
    writeln!(out, "// {}\n{}", state_count(export.dfa), block.header())?;
    block.try_for_each_line(|line| {
        [INDENT, line.text, "\n"].iter().try_for_each(|part| out.write_all(part.as_bytes()))
    })?;
    Ok(writeln!(out, "}}")?)
}
