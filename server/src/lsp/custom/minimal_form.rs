//! `nerode/minimalForm`: a definition's minimal DFA as a spec, and the text to compare it with.

use serde::Serialize;
use tower_lsp::jsonrpc::Result;

use super::refusal;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;

#[derive(Serialize)]
pub struct MinimalForm {
    name: String,
    minimal: String,
    written: String,
}

pub async fn handle(server: &Server, selector: Selector) -> Result<MinimalForm> {
    let uri = selector.uri.clone();
    let form = server.learn(&uri, move |snapshot, effort| {
        let (analysis, id) = (snapshot.analysis(), selector.definition(snapshot)?);
        Ok(MinimalForm {
            name: snapshot.spec()[id].name.to_string(),
            minimal: nerode_analysis::minimal_spec(analysis, id, false, effort).map_err(refusal)?,
            written: nerode_analysis::written_spec(analysis, id),
        })
    });
    form.await?
}
