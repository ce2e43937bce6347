//! `nerode minimize`

use clap::builder::PossibleValue;
use nerode_analysis::{Effort, Settings, write_minimal};
use nerode_automata::Algorithm;
use nerode_formats::{FORMATS, Format};

use super::limits::{self, LimitArgs};
use super::output::OutputArgs;
use super::target::TargetArgs;
use super::{Error, Status, one_of};
use crate::host::graphviz;

/// Learn the minimal DFA of a definition, an expression or another tool's file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode minimize protocol.nerode::Connection
  nerode minimize -e '/(a|b)*abb/' --format table
  nerode minimize lexer.nerode -e 'Integer & Float'
  nerode minimize homework.jff -o homework.svg")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// How to write it [default: from the extension of -o, or else nerode]
    #[arg(short, long,
        value_parser = one_of(FORMATS, |format| PossibleValue::new(format.name).help(format.description)))]
    format: Option<&'static Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// Include the dead state and the transitions into it
    #[arg(long)]
    show_dead: bool,
    /// The variant of L*; both give the same DFA
    #[arg(long, default_value = Algorithm::default().name(), value_parser = limits::algorithm())]
    algorithm: &'static Algorithm,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let settings = Settings { algorithm: *args.algorithm, limits: args.limits.limits() };
    let target = args.target.open(settings)?;
    let format = args.output.format(args.format, FORMATS.iter().map(|it| (it.extension, it)))?;
    target.tell_doubts()?;
    // Learn before writing, so that the progress bar is gone when output begins.
    target.learn()?;
    let (analysis, effort) = (&target.analysis, &Effort::default());
    args.output.write(|out| {
        graphviz::write_laid_out(format, out, |out| {
            Ok(write_minimal(analysis, target.id, format, args.show_dead, effort, out)??)
        })
    })?;
    Ok(Status::Fine)
}
