//! A language server and command line that learn minimal DFAs with L*.

mod lsp;

fn main() -> std::process::ExitCode {
    lsp::run()
}
