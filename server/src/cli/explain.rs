//! `nerode explain`

use clap::builder::PossibleValue;
use nerode_automata::Algorithm;
use nerode_explain::{FORMATS, Format, Options};

use super::limits::{self, LimitArgs};
use super::output::{OutputArgs, to_stdout_styled};
use super::target::TargetArgs;
use super::{Error, Status, one_of};
use crate::host::graphviz;

/// Show L* learning a definition step by step, and why the result is minimal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nerode explain -e '/(a|b)*abb/'
  nerode explain protocol.nerode::Connection -o run.html
  nerode explain even.nerode --counterexample 11 --counterexample 011 -o lecture.tex")]
pub struct Args {
    #[command(flatten)]
    target: TargetArgs,
    /// How to write it [default: from the extension of -o, or else text]
    #[arg(short, long,
        value_parser = one_of(FORMATS, |format| PossibleValue::new(format.name).help(format.description)))]
    format: Option<&'static Format>,
    #[command(flatten)]
    output: OutputArgs,
    /// The variant of L*
    #[arg(long, default_value = Options::default().algorithm.name(), value_parser = limits::algorithm())]
    algorithm: &'static Algorithm,
    /// Use this word as the next counterexample, such as 011 or 'open close'; may be repeated
    #[arg(long, value_name = "WORD", allow_hyphen_values = true)]
    counterexample: Vec<String>,
    /// Show each step of a large run, in place of its summary by rounds
    #[arg(long)]
    every_step: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> Result<Status, Error> {
    let target = args.target.open(args.limits.settings())?;
    let format = args.output.format(args.format, FORMATS.iter().map(|it| (it.extension, it)))?;
    target.tell_doubts()?;
    let alphabet = &target.analysis.spec()[target.id].alphabet.symbols;
    let read = |text: &String| nerode_notation::read_word(text, alphabet);
    let options = Options {
        algorithm: *args.algorithm,
        counterexamples: args.counterexample.iter().map(read).collect(),
        every_step: args.every_step,
    };
    let explanation = target
        .with_progress(|effort, _| {
            nerode_analysis::explanation(&target.analysis, target.id, &options, effort)
        })?
        .map_err(Error::Refused)?;

    if format.name == Format::TEXT.name && args.output.path().is_none() {
        to_stdout_styled(|out| Ok(out.write_all(explanation.styled_text().as_bytes())?))?;
    } else {
        let text = format.illustrated(&explanation, |dot| graphviz::svg(dot.as_bytes()).ok());
        args.output.write(|out| Ok(out.write_all(text.as_bytes())?))?;
    }
    Ok(Status::Fine)
}
