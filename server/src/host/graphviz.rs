//! Pictures, laid out by Graphviz's `dot` program.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use std::thread;

use nerode_formats::{Format, WriteError};
use nerode_notation::printable;

/// Writes a file in `format`. What `write` gives goes through Graphviz if the format needs layout.
pub fn write_laid_out<E: From<WriteError>>(
    format: &Format,
    out: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    if !format.needs_layout() {
        return write(out);
    }
    let mut dot = Vec::new();
    write(&mut dot)?;
    Ok(out.write_all(svg(&dot)?.as_bytes()).map_err(WriteError::Io)?)
}

/// The SVG document of a graph in DOT.
pub fn svg(dot: &[u8]) -> Result<String, WriteError> {
    let mut command = Command::new("dot");
    command.arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| {
        WriteError::Refused(match error.kind() {
            ErrorKind::NotFound => "drawing SVG needs Graphviz, and its program `dot` is not on \
                the PATH; install Graphviz, or use the format `dot`, `mermaid` or `tikz`"
                .into(),
            _ => format!("cannot run Graphviz's `dot`: {error}"),
        })
    })?;
    let input = child.stdin.take();
    let output = thread::scope(|scope| {
        // If `dot` stops reading, its exit status tells why.
        scope.spawn(|| input.map(|mut input| input.write_all(dot)));
        child.wait_with_output()
    })?;
    if !output.status.success() {
        let reason = String::from_utf8_lossy(&output.stderr);
        let reason = printable(reason.lines().next().unwrap_or_default());
        let message = format!("Graphviz's `dot` failed ({}): {reason}", output.status);
        return Err(WriteError::Refused(message));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
