//! A language server and command line that learn minimal DFAs with L*.

mod cli;
mod host;
mod lsp;

fn main() -> std::process::ExitCode {
    cli::main()
}
