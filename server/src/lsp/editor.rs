//! The client: what it can do, and what the server sends it unasked.

use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard};
use tower::Service;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{self, Result};
use tower_lsp::lsp_types::request::{
    CodeLensRefresh, InlayHintRefreshRequest, Request, SemanticTokensRefresh,
};

use super::abilities::Abilities;
use super::publish::Publisher;
use crate::host::tasks::{self, JoinHandle};

pub struct Editor {
    pub client: Client,
    /// Set by `initialize`.
    pub abilities: OnceLock<Arc<Abilities>>,
    publisher: Mutex<Publisher>,
}

impl Editor {
    pub fn new(client: Client) -> Editor {
        let publisher = Mutex::new(Publisher::new(client.clone()));
        Editor { client, abilities: OnceLock::new(), publisher }
    }

    pub fn abilities(&self) -> &Arc<Abilities> {
        self.abilities.get_or_init(Arc::default)
    }

    pub fn publisher(&self) -> MutexGuard<'_, Publisher> {
        self.publisher.lock()
    }

    /// Sends a request from a task of its own: tower-lsp panics at a reply that nobody waits for.
    pub fn ask<R>(&self, params: R::Params) -> JoinHandle<Result<R::Result>>
    where
        R: Request<Params: Send, Result: Send> + 'static,
    {
        let client = self.client.clone();
        tasks::spawn(async move { client.send_request::<R>(params).await })
    }

    /// Has the client ask again for what it shows beside the text.
    pub fn refresh_views(&self) {
        let abilities = self.abilities();
        let views = [
            (abilities.refreshes_hints, InlayHintRefreshRequest::METHOD),
            (abilities.refreshes_lenses, CodeLensRefresh::METHOD),
            (abilities.refreshes_tokens, SemanticTokensRefresh::METHOD),
        ];
        for (_, method) in views.into_iter().filter(|&(is_able, _)| is_able) {
            // tower-lsp's own methods send `"params": null`, which JSON-RPC does not allow.
            let request = jsonrpc::Request::build(method).id(self.client.next_request_id());
            tasks::spawn(self.client.clone().call(request.finish()));
        }
    }
}
