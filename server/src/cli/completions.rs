//! `nerode completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::output::to_stdout;
use super::{Cli, Error, Status};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(nerode completions bash)
  nerode completions fish > ~/.config/fish/completions/nerode.fish")]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Result<Status, Error> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "nerode", &mut script);
    to_stdout(|out| Ok(out.write_all(&script)?))?;
    Ok(Status::Fine)
}
