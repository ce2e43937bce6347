//! `nerode lsp`

use super::{Error, Status};

/// Run the language server on standard input and output
#[derive(clap::Args)]
pub struct Args {
    /// Accepted because editors pass it; there is no other transport
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: Args) -> Result<Status, Error> {
    Ok(Status::faults_if(!crate::lsp::run()))
}
