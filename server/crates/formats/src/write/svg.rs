//! Pictures, laid out by Graphviz's `dot` program.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use nerode_notation::printable;

use super::{Export, Format, Out, WriteError, refuse};
use crate::Diagram;

pub(super) const FORMAT: Format = Format {
    name: "svg",
    extension: "svg",
    description: "a picture, drawn by Graphviz",
    names_states: true,
    writer,
};

fn writer(export: &Export, out: &mut Out) -> Result<(), WriteError> {
    Ok(out.write_all(Diagram::of_small_dfa(export)?.to_svg()?.as_bytes())?)
}

impl Diagram {
    /// An SVG document. It needs Graphviz, and a diagram that is small enough to lay out.
    pub fn to_svg(&self) -> Result<String, WriteError> {
        self.check_size()?;
        let mut command = Command::new("dot");
        command.arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return refuse(
                    "drawing SVG needs Graphviz, and its program `dot` is not on the PATH; \
                     install Graphviz, or use the format `dot`, `mermaid` or `tikz`",
                );
            }
            Err(error) => return refuse(format!("cannot run Graphviz's `dot`: {error}")),
        };
        let (input, source) = (child.stdin.take(), self.to_dot());
        let output = std::thread::scope(|scope| {
            // If `dot` stops reading, its exit status tells why.
            scope.spawn(|| input.map(|mut input| input.write_all(source.as_bytes())));
            child.wait_with_output()
        })?;
        if !output.status.success() {
            let reason = String::from_utf8_lossy(&output.stderr);
            let reason = printable(reason.lines().next().unwrap_or_default());
            return refuse(format!("Graphviz's `dot` failed ({}): {reason}", output.status));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}
