//! `nerode match`

mod printer;
mod wording;

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use nerode_analysis::decode_stream;
use nerode_conformance::{LineFormat, MatchError, match_lines};
use nerode_notation::plural;

use super::limits::LimitArgs;
use super::output::{note, to_stdout};
use super::target::TargetArgs;
use super::{Error, Status, files};
use crate::host::disk;
use printer::{Printer, Show};
use wording::{Format, Wording};

/// Accept or reject each line, and say where a rejected one went wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode match lexer.nerode::Float numbers.txt
  nerode match -e '/[0-9]{5}/' postcodes.txt --failures
  echo open read close | nerode match files.nerode::Session")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// A file with a word on each line [default: standard input]
    words: Option<PathBuf>,
    /// How a line spells a word [default: events if the alphabet has any, or else text]
    #[arg(long, value_name = "NOTATION")]
    input: Option<Input>,
    /// Print only the lines that are rejected or, in a suite, get the wrong verdict
    #[arg(long)]
    failures: bool,
    /// Print only the totals
    #[arg(short, long, conflicts_with = "failures")]
    quiet: bool,
    /// How to report
    #[arg(short, long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Input {
    /// each character is a symbol
    Text,
    /// names with spaces between, quoted as in a spec if need be
    Events,
    /// the text of `nerode tests`, which is also known by its heading
    Suite,
}

pub fn run(mut args: Args) -> Result<Status, Error> {
    // In `match -e EXPR words.txt` the one file holds words, unless it is named like a target.
    if args.words.is_none() && args.target.expression.is_some() {
        let read = &args.target.read;
        args.words = args
            .target
            .target
            .take_if(|path| !nerode_analysis::is_spec(path) && read.reader(path).is_none());
    }
    let words = args.words.as_deref().filter(|path| !files::is_standard_stream(path));
    if words.is_none() && args.target.target.as_deref().is_some_and(files::is_standard_stream) {
        return Err(Error::Trouble(
            "standard input cannot hold both the target and the words".into(),
        ));
    }
    let name = words.unwrap_or(Path::new(files::STANDARD_INPUT));
    let input: Box<dyn Read> = match words {
        Some(path) => Box::new(disk::open(path).map_err(|cause| Error::unreadable(path, cause))?),
        None => Box::new(io::stdin().lock()),
    };
    let target = args.target.open(args.limits.settings())?;
    target.tell_doubts()?;
    let learned = target.learn()?;
    let input =
        decode_stream(BufReader::new(input)).map_err(|cause| Error::unreadable(name, cause))?;
    let notation = args.input.map(|input| match input {
        Input::Text => LineFormat::Text,
        Input::Events => LineFormat::Events,
        Input::Suite => LineFormat::Suite,
    });
    let show = if args.quiet {
        Show::Nothing
    } else if args.failures {
        Show::Failures
    } else {
        Show::All
    };

    let mut status = Status::Fine;
    to_stdout(|out| {
        let mut printer = Printer::new(Wording::new(&learned.dfa, args.format), show, out);
        let ended = match_lines(&learned.dfa, notation, input, &mut printer);
        status = Status::faults_if(printer.failed > 0);
        let total = (printer.passed + printer.failed) as usize;
        ended.map_err(|error| match error {
            MatchError::Read(cause) => Error::unreadable(name, cause),
            MatchError::JsonSuite => Error::Trouble(format!(
                "{} is a suite in JSON; write it with `--format text`, or pass `--input text` if its lines are the words",
                name.display()
            )),
            MatchError::NoVerdict(line) => Error::Refused(format!(
                "line {line} of {} is in a suite, so it must begin with `accept` or `reject`",
                name.display()
            )),
            MatchError::CutShort { promised } => Error::Refused(format!(
                "the suite in {} is cut short: it has {total} of its {promised} tests",
                name.display()
            )),
            MatchError::CutInLine(line) => Error::Refused(format!(
                "the suite in {} is cut short inside line {line}; if that test is whole, add a line end",
                name.display()
            )),
            MatchError::LateSuite(line) => Error::Trouble(format!(
                "a suite begins at line {line} of {}, below other lines; remove those, or make them comments and pass `--input suite`; if all lines are words, pass `--input text`",
                name.display()
            )),
            MatchError::GarbledSuite => Error::Trouble(format!(
                "the suite in {} has no-break spaces or a terminal's colour codes; write it again with `nerode tests --output FILE`",
                name.display()
            )),
            MatchError::Write(cause) => cause.into(),
        })?;
        if total == 0 {
            return Err(Error::Refused(format!(
                "nothing was tested: {} has no words",
                name.display()
            )));
        }
        let name = target.title();
        note(&match printer.is_suite {
            true => format!("{name} passes {} of {}", printer.passed, plural(total, "test")),
            false => format!("{name} accepts {} of {}", printer.passed, plural(total, "line")),
        });
        Ok(())
    })?;
    Ok(status)
}
