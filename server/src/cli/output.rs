//! Where results go.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::Error;
use super::files::is_standard_stream;
use super::inputs;
use crate::host::replace::replace_file;

pub const BUFFER_SIZE: usize = 1 << 16;

/// Other extensions of some formats, each with the usual one.
const SYNONYMS: [(&str, &str); 3] = [("gv", "dot"), ("htm", "html"), ("markdown", "md")];

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to this file instead of standard output; on failure it is left as it was
    #[arg(short, long, value_name = "FILE", value_parser = output_path())]
    output: Option<PathBuf>,
}

/// The parser of `-o`. Only this option needs a record of the inputs, so it starts one.
fn output_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| {
        inputs::start_recording();
        path
    })
}

impl OutputArgs {
    /// The format that was `chosen`, or else the one that the file's extension says, or else the
    /// first. `formats` has each with its extension. It also refuses an input as the file to write,
    /// so that the user need not wait for [`Self::write`] to do so.
    pub fn format<T>(
        &self,
        chosen: Option<T>,
        mut formats: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, Error> {
        self.protect_inputs()?;
        let (None, Some(written)) = (&chosen, self.path().and_then(Path::extension)) else {
            return Ok(chosen.or_else(|| Some(formats.next()?.1)).expect("there are formats"));
        };
        let synonym = SYNONYMS.iter().find(|(other, _)| written.eq_ignore_ascii_case(other));
        let wanted = synonym.map_or(written, |(_, usual)| usual.as_ref());
        let found = formats.clone().find(|(extension, _)| wanted.eq_ignore_ascii_case(extension));
        found.map(|(_, format)| format).ok_or_else(|| {
            let known = BTreeSet::from_iter(formats.map(|(extension, _)| extension));
            Error::Trouble(format!(
                "this command writes no .{} files; name the file .{}, or give --format",
                written.display(),
                Vec::from_iter(known).join(", ."),
            ))
        })
    }

    /// The file to write, unless results go to standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path))
    }

    /// Writes the whole result through a buffer. If `write` fails, a file stays as it was.
    /// A file that is or may be an input is refused.
    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.protect_inputs()?;
        match self.path() {
            Some(path) => {
                let written = replace_file(path, |file| buffered(file, write));
                unless_closed(written.map_err(|cause| Error::unwritable(path, cause))?)
            }
            None => to_stdout(write),
        }
    }

    fn protect_inputs(&self) -> Result<(), Error> {
        self.path().map_or(Ok(()), inputs::refuse_to_overwrite)
    }
}

/// Writes results through a buffer. A terminal gets control characters spelled out.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    unless_closed(if stdout.is_terminal() {
        buffered(&mut EscapeControls(stdout), write)
    } else {
        buffered(&mut stdout, write)
    })
}

/// Writes results that have colours, which are dropped where they would not show. The caller has
/// made users' text printable.
pub fn to_stdout_styled(
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    unless_closed(buffered(&mut anstream::stdout().lock(), write))
}

/// One line on standard error. If that cannot be written, there is nobody left to tell.
pub fn note(line: &str) {
    let _ = io::stderr().write_all(format!("{}\n", nerode_notation::printable(line)).as_bytes());
}

/// A JSON array with one element a line.
pub fn write_json_array(
    out: &mut dyn Write,
    elements: impl Iterator<Item = impl serde::Serialize>,
) -> io::Result<()> {
    let mut is_empty = true;
    for element in elements {
        out.write_all(if std::mem::take(&mut is_empty) { b"[\n  " } else { b",\n  " })?;
        serde_json::to_writer(&mut *out, &element)?;
    }
    out.write_all(if is_empty { b"[]\n" } else { b"\n]\n" })
}

fn buffered(
    destination: &mut dyn Write,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(BUFFER_SIZE, destination);
    write(&mut out)?;
    Ok(out.flush()?)
}

/// A reader that stops early, as `head` does, changes neither the verdict nor the exit status.
fn unless_closed(result: Result<(), Error>) -> Result<(), Error> {
    match result {
        Err(Error::ClosedPipe) => Ok(()),
        _ => result,
    }
}

/// Spells out, as JSON would, the characters that could control a terminal.
struct EscapeControls<W>(W);

impl<W: Write> Write for EscapeControls<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut safe = Vec::with_capacity(bytes.len());
        let mut rest = bytes;
        while let [first, after @ ..] = rest {
            rest = after;
            match (*first, after) {
                (b'\n' | b'\t', _) | (b'\r', [b'\n', ..]) => safe.push(*first),
                (0..0x20 | 0x7F, _) => write!(safe, "\\u{first:04x}")?,
                (0xC2, [second @ 0x80..0xA0, after @ ..]) => {
                    write!(safe, "\\u{second:04x}")?;
                    rest = after;
                }
                _ => safe.push(*first),
            }
        }
        self.0.write_all(&safe).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_gets_no_control_characters() {
        let mut terminal = EscapeControls(Vec::new());
        terminal.write_all("a\u{1b}[2J\u{9b}é¢\rb\t\r\n".as_bytes()).unwrap();
        assert_eq!(terminal.0, "a\\u001b[2J\\u009bé¢\\u000db\t\r\n".as_bytes());
    }
}
