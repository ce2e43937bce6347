//! `nerode check`

use std::path::PathBuf;

use clap::builder::PossibleValue;
use nerode_analysis::Diagnostic;
use nerode_notation::plural;
use rustc_hash::FxHashSet;

use super::limits::LimitArgs;
use super::output::note;
use super::parallel::{self, Attempt};
use super::report::{FORMATS, Format, tell_error};
use super::target::ReadArgs;
use super::{Error, Status, folders, one_of};

/// Report errors, warnings and failed assertions, as the editor does
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode check
  nerode check protocol.nerode homework.jff
  nerode check specs/ --format github --deny-warnings")]
pub struct Args {
    /// Files, or folders to search for .nerode files that Git does not ignore [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to report
    #[arg(short, long, default_value = FORMATS[0].name,
        value_parser = one_of(FORMATS, |format| PossibleValue::new(format.name).help(format.description)))]
    format: &'static Format,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

struct Checked {
    assertions: usize,
    diagnostics: Vec<Diagnostic>,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let paths = folders::specs(&args.paths);
    let check = |path: &Result<PathBuf, Error>, attempt: &Attempt| {
        let spec = args.read.spec(path.as_ref().map_err(Error::clone)?)?;
        let assertions = spec.assertions().len();
        let diagnostics = attempt.analyse(spec, |analysis, effort| analysis.diagnostics(effort))?;
        Ok::<_, Error>(Checked { assertions, diagnostics })
    };
    let results = parallel::map("Checking", &paths, args.limits.settings(), check);

    let (mut status, mut files, mut assertions, mut diagnostics) = (Status::Fine, 0, 0, Vec::new());
    for result in results {
        match result {
            Ok(file) => {
                files += 1;
                assertions += file.assertions;
                diagnostics.extend(file.diagnostics);
            }
            Err(error) => status = status.max(tell_error(error)),
        }
    }
    // A file that several others import is reported once.
    let mut seen = FxHashSet::default();
    diagnostics.retain(|found| {
        seen.insert((found.source.name().to_owned(), found.span, found.message.clone()))
    });
    (args.format.print)(&diagnostics)?;

    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    let warnings = diagnostics.len() - errors;
    if files > 0 && args.format.name == FORMATS[0].name {
        let (files, assertions) = (plural(files, "file"), plural(assertions, "assertion"));
        note(&format!("Checked {files} with {assertions}: {}", tally(errors, warnings)));
    }
    Ok(status.max(Status::faults_if(errors > 0 || args.deny_warnings && warnings > 0)))
}

fn tally(errors: usize, warnings: usize) -> String {
    match (errors, warnings) {
        (0, 0) => "no problems".into(),
        (_, 0) => plural(errors, "error"),
        (0, _) => plural(warnings, "warning"),
        _ => format!("{}, {}", plural(errors, "error"), plural(warnings, "warning")),
    }
}
