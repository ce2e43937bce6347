//! `nerode/export` and `nerode/exportFormats`: what `nerode minimize` writes, for an open document.

use nerode_analysis::Failure;
use nerode_formats::{FORMATS, Format};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::refusal;
use crate::host::graphviz;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::work::failed;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    #[serde(flatten)]
    selector: Selector,
    format: String,
    #[serde(default)]
    client_layout: bool,
}

#[derive(Serialize)]
pub struct Exported {
    name: String,
    #[serde(flatten)]
    contents: Contents,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Contents {
    Text(String),
    /// For the client's own Graphviz to lay out.
    Dot(String),
}

pub async fn handle(server: &Server, params: Params) -> Result<Exported> {
    let Params { selector, format, client_layout } = params;
    let unknown = || Error::invalid_params(format!("there is no format {format}"));
    let format = Format::named(&format).ok_or_else(unknown)?;
    let uri = selector.uri.clone();
    let exported = server.learn(&uri, move |snapshot, effort| {
        let (analysis, id) = (snapshot.analysis(), selector.definition(snapshot)?);
        if let Some(errors) = snapshot.spec().stray_lines() {
            return Err(refusal(Failure::Errors(errors.clone())));
        }
        let name = snapshot.spec()[id].name.to_string();
        let mut bytes = Vec::new();
        let written =
            nerode_analysis::write_minimal(analysis, id, format, false, effort, &mut bytes);
        written.map_err(refusal)?.map_err(|error| failed(error.to_string()))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let contents = match (format.needs_layout(), client_layout) {
            (false, _) => Contents::Text(text),
            (true, true) => Contents::Dot(text),
            (true, false) => {
                Contents::Text(graphviz::svg(&bytes).map_err(|error| failed(error.to_string()))?)
            }
        };
        Ok(Exported { name, contents })
    });
    exported.await?
}

pub async fn formats(_: &Server, _: Value) -> Result<Vec<Value>> {
    let describe = |format: &Format| {
        let Format { name, extension, description, .. } = format;
        json!({ "name": name, "extension": extension, "description": description })
    };
    Ok(FORMATS.iter().map(describe).collect())
}
