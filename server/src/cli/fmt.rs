//! `nerode fmt`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use nerode_analysis::{Diagnostic, Spec};
use nerode_formats::Reader;
use nerode_notation::printable;

use super::output::to_stdout;
use super::report::tell_error;
use super::{Error, Status, files, folders};
use crate::host::disk::{self, Disk};
use crate::host::replace::replace_file;

/// Format specs, keeping their comments
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode fmt
  nerode fmt --check specs/
  nerode fmt - < draft.nerode")]
pub struct Args {
    /// Files, folders to search for .nerode files, or - to filter standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let paths = folders::specs(&args.paths).into_iter();
    let statuses =
        paths.map(|path| format(&path?, &args)).map(|end| end.unwrap_or_else(tell_error));
    Ok(statuses.max().unwrap_or(Status::Fine))
}

fn format(path: &Path, args: &Args) -> Result<Status, Error> {
    if let Some(reader) = Reader::for_path(path) {
        let (path, tool) = (path.display(), reader.name);
        return Err(Error::Trouble(format!(
            "{path} is in {tool} format; `nerode convert` makes a spec of it"
        )));
    }
    let source = files::load(path)?;
    let formatted = nerode_syntax::format(source.text()).map_err(|error| {
        // If the file is no spec at all, the errors of its stray lines say so.
        let strays = Spec::new(Arc::clone(&source), &Disk).stray_lines().cloned();
        Error::Invalid(strays.unwrap_or_else(|| [Diagnostic::from_problem(&source, &error)].into()))
    })?;
    let changes = formatted != source.text();
    if args.check {
        if changes {
            to_stdout(|out| Ok(writeln!(out, "{}", printable(source.name()))?))?;
        }
        return Ok(Status::faults_if(changes));
    }
    let bytes = source.encoding().encode(&formatted);
    if files::is_standard_stream(path) || !disk::is_file(path) {
        to_stdout(|out| Ok(out.write_all(&bytes)?))?;
    } else if changes {
        let written = replace_file(path, |file| file.write_all(&bytes));
        written.flatten().map_err(|cause| Error::unwritable(path, cause))?;
    }
    Ok(Status::Fine)
}
