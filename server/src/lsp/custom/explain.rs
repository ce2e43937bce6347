//! `nerode/explanation` and the command `nerode.explain`: a run of L* on a definition.

use nerode_analysis::Effort;
use nerode_automata::Algorithm;
use nerode_explain::{Document, Explanation, Format, Options};
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::{Error, Result};

use super::refusal;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::failed;

#[derive(Deserialize)]
pub struct Params {
    #[serde(flatten)]
    selector: Selector,
    view: View,
    algorithm: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum View {
    Stepper,
    Text,
}

#[derive(Serialize)]
pub struct Explained {
    name: String,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Stepper(Document),
    Text(String),
}

pub async fn handle(
    server: &Server,
    Params { selector, view, algorithm }: Params,
) -> Result<Explained> {
    let mut options = Options::default();
    if let Some(name) = algorithm {
        let found = Algorithm::ALL.into_iter().find(|algorithm| algorithm.name() == name);
        let unknown =
            || Error::invalid_params(format!("there is no algorithm {name}; try angluin or fast"));
        options.algorithm = found.ok_or_else(unknown)?;
    }
    let uri = selector.uri.clone();
    let explained = server.learn(&uri, move |snapshot, effort| {
        let explanation = explanation(snapshot, &selector, &options, effort)?;
        let content = match view {
            View::Stepper => Content::Stepper(explanation.document()),
            View::Text => Content::Text(Format::TEXT.text(&explanation)),
        };
        Ok(Explained {
            name: snapshot.spec()[selector.definition(snapshot)?].name.to_string(),
            content,
        })
    });
    explained.await?
}

/// What the command opens in a client with no plugin.
pub fn markdown(snapshot: &Snapshot, selector: &Selector, effort: &Effort) -> Result<String> {
    Ok(Format::MARKDOWN.text(&explanation(snapshot, selector, &Options::default(), effort)?))
}

fn explanation(
    snapshot: &Snapshot,
    selector: &Selector,
    options: &Options,
    effort: &Effort,
) -> Result<Explanation> {
    let id = selector.definition(snapshot)?;
    nerode_analysis::explanation(snapshot.analysis(), id, options, effort)
        .map_err(refusal)?
        .map_err(failed)
}
