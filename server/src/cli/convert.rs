//! `nerode convert`

use std::path::PathBuf;

use nerode_analysis::{Code, Diagnostic};
use nerode_formats::{Problem, READERS};

use super::output::OutputArgs;
use super::target::ReadArgs;
use super::{Error, Status, files, keep, report};

/// Write another tool's automaton as a spec, with its states and names as drawn
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode convert homework.jff --labels list
  nerode convert learned.dot --start s0 -o learned.nerode
  fstprint machine.fst | nerode convert - --from att")]
pub struct Args {
    /// A .jff, .dot, .gv or .att file, or - for standard input
    file: PathBuf,
    /// What to call the definition [default: after the file]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let reader = args.read.reader(&args.file).ok_or_else(|| {
        let formats: Vec<&str> = READERS.iter().map(|reader| reader.extensions[0]).collect();
        let (file, formats) = (args.file.display(), formats.join(", "));
        Error::Trouble(format!(
            "{file} is not named like another tool's file; give --from with one of {formats}"
        ))
    })?;
    args.output.spare([&args.file])?;
    let source = files::load(&args.file)?;
    let diagnostic = |code, problem: &Problem| Diagnostic::from_problem(code, &source, problem);
    let drawing = reader.read(source.text(), &args.read.options());
    let drawing = keep(drawing.map_err(|problem| {
        Error::Invalid([diagnostic(Code::UnreadableAutomaton, &problem)].into())
    })?);
    let doubts: Vec<_> =
        drawing.warnings.iter().map(|doubt| diagnostic(Code::DoubtfulReading, doubt)).collect();
    report::tell_diagnostics(doubts.iter());

    let stem = args.file.file_stem().filter(|_| !files::is_standard_stream(&args.file));
    let name = args
        .name
        .unwrap_or_else(|| stem.map_or("Machine".into(), |stem| stem.display().to_string()));
    args.output.write(|out| Ok(out.write_all(drawing.to_spec(&name).as_bytes())?))?;
    Ok(Status::Fine)
}
