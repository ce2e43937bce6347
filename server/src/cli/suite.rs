//! `nerode tests`

use std::io::Write;

use clap::ValueEnum;
use nerode_automata::{Algorithm, Symbol, SymbolSet};
use nerode_conformance::{SUITE_END, SUITE_MARK, Suite, SuiteOptions, Symbols, verdict_word};
use nerode_notation::{Speller, plural, printable, spell_string};

use super::limits::{self, LimitArgs};
use super::output::{OutputArgs, note};
use super::target::TargetArgs;
use super::{Error, Status};

/// Write a test suite: words, each marked accept or reject
#[derive(clap::Args)]
#[command(after_help = "\
A system that gives every verdict has the target's language, provided that it is deterministic and
has at most K states more than the target's minimal DFA. Of an alphabet with more than 32
characters, the suite tries one character for each class that the target treats alike.

Examples:
  nerode tests protocol.nerode::Connection --extra-states 1 --format json
  nerode tests protocol.nerode::Connection | nerode match implementation.dot --failures")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// Also catch wrong systems with up to K more states than the target
    #[arg(short = 'k', long, value_name = "K", default_value_t = 0)]
    extra_states: usize,
    /// Try only one of any symbols that the target treats alike, for a smaller suite
    #[arg(long)]
    one_per_class: bool,
    /// How to write it [default: from the extension of -o, or else text]
    #[arg(short, long)]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// The most steps that the suite may have: its symbols, and a reset for each word
    #[arg(long, value_name = "N", default_value_t = 500_000_000, value_parser = limits::count)]
    max_steps: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// a verdict and a word on each line, which `nerode match` reads
    Text,
    /// an object on each line
    #[value(alias = "jsonl")]
    Json,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let target = args.target.open(args.limits.settings())?;
    let formats = [("txt", Format::Text), ("json", Format::Json), ("jsonl", Format::Json)];
    let format = args.output.format(args.format, formats.into_iter())?;
    target.tell_doubts()?;
    let symbols = if args.one_per_class { Symbols::OnePerClass } else { Symbols::Listed };
    let options = SuiteOptions { extra_states: args.extra_states, symbols };
    let suite = target.with_progress(|effort, budget| {
        let (term, environment) = target.analysis.term(target.id, effort)?;
        let (alphabet, operands) = (&environment.alphabet.symbols, environment.dfas());
        let (run, classes) =
            nerode_automata::Target::new(&term, alphabet, &operands, Algorithm::Fast, budget)
                .and_then(|teacher| teacher.learn())
                .map_err(|stop| target.stopped(stop))?;
        Ok::<_, Error>(Suite::new(run, &classes, options, args.max_steps as u64))
    })?;
    let suite = suite.ok_or_else(|| {
        Error::Refused(format!(
            "the suite for `{}` has more than {} steps, the limit; try {}--one-per-class or a higher --max-steps",
            target.name(),
            args.max_steps,
            if args.extra_states > 0 { "fewer --extra-states, " } else { "" },
        ))
    })?;

    let alphabet = &target.analysis.spec()[target.id].alphabet.symbols;
    let summary = summary(target.title(), &suite, alphabet, options);
    args.output.write(|out| match format {
        Format::Text => {
            writeln!(out, "{SUITE_MARK}: {}, until {SUITE_END}", printable(&summary))?;
            Layout::text(&suite, alphabet).write(&suite, out)?;
            Ok(writeln!(out, "{SUITE_END}")?)
        }
        Format::Json => {
            note(&summary);
            Layout::json(&suite).write(&suite, out)
        }
    })?;
    Ok(Status::Fine)
}

fn summary(name: &str, suite: &Suite, alphabet: &SymbolSet, options: SuiteOptions) -> String {
    let words = plural(suite.size().words as usize, "word");
    let states = plural(suite.state_count().saturating_add(options.extra_states), "state");
    let mut summary = format!("{words} for {name}, complete for systems of up to {states}");
    if suite.symbols().len() < alphabet.len() {
        summary += " that treat the symbols of a class alike";
    }
    summary
}

/// The pieces from which each line of a suite is joined.
struct Layout {
    /// For a rejected and an accepted word.
    openings: [String; 2],
    symbols: Vec<String>,
    separator: &'static str,
    empty_word: &'static str,
    closing: &'static str,
}

impl Layout {
    fn text(suite: &Suite, alphabet: &SymbolSet) -> Layout {
        let openings =
            |quote| [false, true].map(|accepts| format!("{} {quote}", verdict_word(accepts)));
        if !alphabet.events().is_empty() {
            let speller = Speller::new(alphabet);
            let symbols = suite.symbols().iter().map(|symbol| speller.symbol(symbol)).collect();
            return Layout {
                openings: openings(""),
                symbols,
                separator: " ",
                empty_word: "\"\"",
                closing: "\n",
            };
        }
        let unquoted = |symbol: &Symbol| {
            let string = spell_string(&symbol.to_string());
            string[1..string.len() - 1].to_owned()
        };
        let symbols = suite.symbols().iter().map(unquoted).collect();
        Layout { openings: openings("\""), symbols, separator: "", empty_word: "", closing: "\"\n" }
    }

    fn json(suite: &Suite) -> Layout {
        let string = |symbol: &Symbol| serde_json::Value::from(symbol.to_string()).to_string();
        Layout {
            openings: [false, true].map(|accepts| format!(r#"{{"accepted":{accepts},"word":["#)),
            symbols: suite.symbols().iter().map(string).collect(),
            separator: ",",
            empty_word: "",
            closing: "]}\n",
        }
    }

    fn write(&self, suite: &Suite, out: &mut dyn Write) -> Result<(), Error> {
        let mut line = String::new();
        suite.try_for_each(|word, accepts| {
            line.clone_from(&self.openings[usize::from(accepts)]);
            line += word.first().map_or(self.empty_word, |&first| &self.symbols[first as usize]);
            for &symbol in word.iter().skip(1) {
                line += self.separator;
                line += &self.symbols[symbol as usize];
            }
            line += self.closing;
            Ok(out.write_all(line.as_bytes())?)
        })
    }
}
