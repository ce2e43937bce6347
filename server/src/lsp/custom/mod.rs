//! The requests that our editor plugins make beyond the standard ones. See `docs/requests.md`.

mod diagram;
pub mod explain;
mod export;
mod minimal_form;
pub mod why;

use nerode_analysis::Failure;
use tower_lsp::LspServiceBuilder;
use tower_lsp::jsonrpc::Error;

use super::server::Server;
use super::work::failed;

pub fn register(service: LspServiceBuilder<Server>) -> LspServiceBuilder<Server> {
    service
        .custom_method("nerode/diagram", diagram::handle)
        .custom_method("nerode/explanation", explain::handle)
        .custom_method("nerode/export", export::handle)
        .custom_method("nerode/exportFormats", export::formats)
        .custom_method("nerode/minimalForm", minimal_form::handle)
        .custom_method("nerode/otherStates", why::other_states)
        .custom_method("nerode/stateDifference", why::difference)
}

pub fn refusal(failure: Failure) -> Error {
    failed(nerode_ide::failure_message(&failure))
}
