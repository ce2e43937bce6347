//! The language server: the protocol around the `analysis` and `ide` crates.
//!
//! One thread applies edits in the order in which they come, and does nothing slow. Each version of
//! a document is a [`snapshot::Snapshot`] that other threads analyse.

mod abilities;
mod check;
mod commands;
mod config;
mod convert;
mod custom;
mod dispatch;
mod documents;
mod editor;
mod edits;
mod files;
mod handlers;
mod plain_text;
mod publish;
mod selector;
mod server;
mod snapshot;
mod transport;
mod uri;
mod work;
mod workspace;

use tower_lsp::LspService;

use crate::host::tasks;
use server::Server;

/// Serves one editor on standard input and output until it leaves, and says whether it sent
/// `shutdown` first.
pub fn run() -> bool {
    tasks::run(async {
        let (service, socket) = custom::register(LspService::build(Server::new)).finish();
        let server = service.inner().clone();
        transport::serve(service, socket).await;
        server.generated.remove_all();
        server.state().is_shut_down
    })
}
