//! Pictures. This crate writes their DOT, and its caller has Graphviz lay that out.

use std::io::Write;

use super::{Export, Format, Out, WriteError};
use crate::Diagram;

pub(super) const FORMAT: Format = Format {
    name: "svg",
    extension: "svg",
    description: "a picture, drawn by Graphviz",
    names_states: true,
    writer,
};

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    Ok(out.write_all(Diagram::of_small_dfa(export)?.to_dot().as_bytes())?)
}

impl Format {
    /// Whether it writes DOT, of which `dot -Tsvg` must still make the file.
    pub fn needs_layout(&self) -> bool {
        self.name == FORMAT.name
    }
}

impl Diagram {
    /// Its DOT, unless Graphviz would take too long to lay that out.
    pub fn dot_for_layout(&self) -> Result<String, WriteError> {
        self.check_size().map(|()| self.to_dot())
    }
}
