//! The command line. Each command is one file, and one line of `commands!`.

mod check;
mod compare;
mod completions;
mod convert;
mod error;
mod explain;
mod files;
mod fmt;
mod folders;
mod inputs;
mod limits;
mod lsp;
mod matching;
mod minimize;
mod output;
mod parallel;
mod progress;
mod report;
mod suite;
mod target;

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

use crate::host::threads;
use error::{Error, Status};

macro_rules! commands {
    ($($command:ident: $module:ident,)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($command($module::Args),)*
        }

        impl Command {
            fn run(self) -> Result<Status, Error> {
                match self { $(Command::$command(args) => $module::run(args),)* }
            }
        }
    };
}

commands! {
    Check: check,
    Minimize: minimize,
    Convert: convert,
    Compare: compare,
    Match: matching,
    Explain: explain,
    Tests: suite,
    Fmt: fmt,
    Lsp: lsp,
    Completions: completions,
}

/// Learns the minimal DFA of a spec with L*, and checks what the spec asserts
#[derive(Parser)]
#[command(name = "nerode", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  nerode check specs/
  nerode minimize protocol.nerode::Connection
  nerode minimize -e '/(a|b)*abb/' --format table
  nerode compare reference.nerode submissions/*.jff

Exit status: 0 if all is well; 1 for errors in the input, a failed assertion, a difference or a
limit; 2 for bad usage, or a file that cannot be read or written.";

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let run = || Cli::parse().command.run().unwrap_or_else(report::tell_error);
    ExitCode::from(threads::with_full_stack(run).unwrap_or(Status::Trouble) as u8)
}

/// The parser of an option whose values are the entries of a table.
fn one_of<T: Sync>(
    table: &'static [T],
    describe: fn(&'static T) -> PossibleValue,
) -> impl TypedValueParser<Value = &'static T> {
    PossibleValuesParser::new(table.iter().map(describe)).map(move |name| {
        let entry = table.iter().find(|entry| describe(entry).matches(&name, false));
        entry.expect("the parser lets only the table's names through")
    })
}

/// Leaves a value to the end of the process, which frees it faster than its destructor would.
fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
