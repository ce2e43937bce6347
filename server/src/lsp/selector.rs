//! How a command or a request of our own says which definition it means.

use nerode_analysis::{DefinitionId, Item};
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Position, Url};

use super::snapshot::Snapshot;
use super::work::failed;

/// Without a name, or a position on a definition, it means the last definition of the document.
#[derive(Clone, Deserialize, Serialize)]
pub struct Selector {
    pub uri: Url,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
}

impl Selector {
    /// The definition that an item is about. An assertion is given by its position as well.
    pub fn of(snapshot: &Snapshot, item: Item) -> Option<Selector> {
        let spec = snapshot.spec();
        let name = spec[nerode_ide::definition_of(spec, item)?].name.to_string();
        let start = matches!(item, Item::Assertion(_)).then(|| spec.span_of(item).start);
        let position = start.map(|start| snapshot.position(start));
        Some(Selector { uri: snapshot.buffer.uri.clone(), name: Some(name), position })
    }

    /// If both are given, the name counts and the position does not.
    pub fn definition(&self, snapshot: &Snapshot) -> Result<DefinitionId> {
        let spec = snapshot.spec();
        if let Some(name) = &self.name {
            let undefined = || failed(format!("`{name}` is not defined"));
            return spec.definition_named(name).ok_or_else(undefined);
        }
        let at_cursor =
            self.position.and_then(|at| nerode_ide::subject_at(spec, snapshot.offset(at)));
        at_cursor
            .and_then(|item| nerode_ide::definition_of(spec, item))
            .or_else(|| spec.last_definition())
            .ok_or_else(|| failed("this file has no definition"))
    }
}
