//! The language server: the protocol around the `analysis` and `ide` crates.
//!
//! One thread applies edits in the order in which they come, and does nothing slow. Each version of
//! a document is a [`snapshot::Snapshot`] that other threads analyse.

mod capabilities;
mod check;
mod commands;
mod config;
mod convert;
mod custom;
mod dispatch;
mod documents;
mod edits;
mod files;
mod generated;
mod handlers;
mod plain_text;
mod publish;
mod server;
mod snapshot;
mod target;
mod transport;
mod uri;
mod workspace;

use std::process::ExitCode;

use tower_lsp::LspService;

use server::Server;

/// Room for passes that recurse on expressions nested to the limit, in an unoptimized build too.
const STACK_SIZE: usize = 64 << 20;

/// Serves one editor on standard input and output, until it leaves.
pub fn run() -> ExitCode {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_time().thread_stack_size(STACK_SIZE).build();
    let runtime = runtime.expect("a runtime without I/O needs nothing from the system");
    let was_shut_down = runtime.block_on(async {
        let (service, socket) = custom::register(LspService::build(Server::new)).finish();
        let server = service.inner().clone();
        transport::serve(service, socket).await;
        server.generated.remove_all();
        server.state().is_shut_down
    });
    // Nobody is left to hear what is still being learned.
    runtime.shutdown_background();
    if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
