//! `nerode convert`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use nerode_analysis::{Analysis, Code, Diagnostic, Effort, Settings};
use nerode_formats::{Asker, FORMATS, Format, Problem, READERS, Writer};

use super::output::OutputArgs;
use super::target::{ReadArgs, definition, split_name};
use super::{Error, Status, files, leak, report};
use crate::host::graphviz;

/// Write an automaton as it was drawn, as a spec or a picture, with nothing merged or renamed
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode convert homework.jff --labels list
  nerode convert learned.dot --start s0 -o learned.nerode
  nerode convert protocol.nerode::Client -o client.svg
  fstprint machine.fst | nerode convert - --from att")]
pub struct Args {
    /// Another tool's file, or - for standard input; for a picture, also a spec or FILE::Name
    file: PathBuf,
    /// What to call the definition [default: after the file]
    #[arg(long)]
    name: Option<String>,
    /// How to write it [default: from the extension of -o, or else nerode]
    #[arg(short, long, value_parser = format_parser())]
    format: Option<&'static Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
}

/// The spec and the pictures. The other formats hold only a minimal DFA.
fn formats() -> impl Iterator<Item = &'static Format> + Clone {
    FORMATS.iter().filter(|format| matches!(format.writer, Writer::Spec) || format.can_draw())
}

fn format_parser() -> impl TypedValueParser<Value = &'static Format> {
    let values = formats().map(|format| PossibleValue::new(format.name).help(format.description));
    PossibleValuesParser::new(values).map(|name| Format::named(&name).expect("it is in the table"))
}

pub fn run(args: Args) -> Result<Status, Error> {
    let format = args.output.format(args.format, formats().map(|it| (it.extension, it)))?;
    match format.writer {
        Writer::Spec => write_spec(&args)?,
        _ => draw(&args, format)?,
    }
    Ok(Status::Fine)
}

fn draw(args: &Args, format: &Format) -> Result<(), Error> {
    let (path, name) = split_name(&args.file);
    let spec = args.read.only_spec(path)?;
    let id = definition(&spec, name)?;
    let readings = spec.diagnostics().iter().filter(|found| found.code == Code::DoubtfulReading);
    report::tell_diagnostics(readings);
    let analysis = Analysis::new(spec, &Default::default(), Settings::default());
    let machine = analysis.machine(id, &Effort::default())?.ok_or_else(|| {
        let title = args.file.display();
        Error::Refused(format!("{title} is an expression; `nerode minimize` draws its minimal DFA"))
    })?;
    let diagram = machine.diagram(args.name.as_deref().unwrap_or(&analysis.spec()[id].name));
    args.output
        .write(|out| graphviz::write_laid_out(format, out, |out| Ok(format.draw(diagram, out)?)))
}

fn write_spec(args: &Args) -> Result<(), Error> {
    let reader = args.read.reader(&args.file).ok_or_else(|| {
        let formats: Vec<&str> = READERS.iter().map(|reader| reader.extensions[0]).collect();
        let (file, formats) = (args.file.display(), formats.join(", "));
        Error::Trouble(format!(
            "{file} is not named like another tool's file; give --from with one of {formats}"
        ))
    })?;
    let source = files::load(&args.file)?;
    let diagnostic =
        |problem: &Problem| Diagnostic::from_problem(&source, &Asker::CommandLine.word(problem));
    let drawing = reader.read(source.text(), &args.read.options());
    let drawing = leak(drawing.map_err(|problem| Error::Invalid([diagnostic(&problem)].into()))?);
    let doubts: Vec<_> = drawing.warnings.iter().map(diagnostic).collect();
    report::tell_diagnostics(doubts.iter());
    let name = args.name.clone().unwrap_or_else(|| name_after(&args.file));
    args.output.write(|out| Ok(out.write_all(drawing.to_spec(&name).as_bytes())?))
}

fn name_after(file: &Path) -> String {
    let stem = file.file_stem().filter(|_| !files::is_standard_stream(file));
    stem.map_or("Machine".into(), |stem| stem.display().to_string())
}
