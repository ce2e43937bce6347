//! `nerode compare`

mod arguments;
mod csv;
mod human;
mod json;
mod reference;
mod row;

use std::io::{self, Write};

use clap::builder::PossibleValue;
use nerode_analysis::{Analysis, Code};
use nerode_notation::state_count;

use super::limits::LimitArgs;
use super::output::{OutputArgs, note};
use super::target::{ReadArgs, Selected};
use super::{Error, Status, one_of, parallel, report};
use arguments::{Argument, Arguments, Opened};
use reference::Reference;
use row::Row;

/// Every format, the default first.
static FORMATS: &[Format] = &[human::FORMAT, json::FORMAT, csv::FORMAT];

struct Format {
    name: &'static str,
    extension: &'static str,
    description: &'static str,
    write: fn(&[Row], &mut dyn Write) -> io::Result<()>,
}

/// Check that each target has the reference's language, or show a shortest counterexample
#[derive(clap::Args)]
#[command(
    override_usage = "nerode compare [OPTIONS] <REFERENCE> <TARGET>...",
    after_help = "\
Examples:
  nerode compare homework.nerode::Reference submissions/*.jff --require-dfa
  nerode compare homework.nerode submissions -o marks.csv
  nerode compare old.nerode::Email new.nerode::Email
  nerode compare -e '/(ab)*a/' -e '/a(ba)*/'"
)]
pub struct Args {
    #[command(flatten)]
    arguments: Arguments,
    /// Fail a target that is not a deterministic machine
    #[arg(long)]
    require_dfa: bool,
    /// How to report [default: from the extension of -o, or else human]
    #[arg(short, long,
        value_parser = one_of(FORMATS, |format| PossibleValue::new(format.name).help(format.description)))]
    format: Option<&'static Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let format = args.output.format(args.format, FORMATS.iter().map(|it| (it.extension, it)))?;
    let settings = args.limits.settings();
    let (first, others, scope) = args.arguments.resolve(&args.read)?;
    let Opened { spec, id, .. } = first.open(&args.read, scope.as_ref(), None)?;
    let label = first.label(Some(&spec[id].name));
    let target = Selected { analysis: Analysis::new(spec, &Default::default(), settings), id };
    target.tell_doubts()?;
    let is_named = matches!(first, Argument::File { name: Some(_), .. });
    let reference = Reference::new(&target, first.path(), is_named)?;

    let rows = parallel::map("Comparing", &others, settings, |argument, attempt| {
        let opened = argument.open(&args.read, scope.as_ref(), Some(&reference));
        Row::new(argument, opened, &reference, args.require_dfa, attempt)
    });
    // Many drawings have a doubtful reading, so those are reported only in the rows.
    let doubts = rows.iter().flat_map(|row| &row.doubts);
    report::tell_diagnostics(doubts.filter(|found| found.code != Code::DoubtfulReading));
    args.output.write(|out| Ok((format.write)(&rows, out)?))?;
    let passed = rows.iter().filter(|row| row.passed).count();
    let demand = if args.require_dfa { "deterministic and equal" } else { "equal" };
    note(&format!(
        "{passed} of {} {demand} to {label}, {}",
        rows.len(),
        state_count(reference.dfa())
    ));
    Ok(rows.iter().map(Row::status).max().unwrap_or(Status::Fine))
}
