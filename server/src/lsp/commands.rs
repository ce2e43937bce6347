//! The commands that work in any client: each writes a document and has the editor open it.

use std::path::PathBuf;
use std::sync::Arc;

use nerode_analysis::Effort;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::{ApplyWorkspaceEdit, ShowDocument};
use tower_lsp::lsp_types::{
    ApplyWorkspaceEditParams, ExecuteCommandParams, MessageType, ShowDocumentParams, Url,
};

use super::abilities::Abilities;
use super::custom::{explain, refusal, why};
use super::editor::Editor;
use super::selector::Selector;
use super::server::Server;
use super::snapshot::Snapshot;
use super::uri::file_uri;
use super::work::failed;
use crate::host::tasks;

pub const SHOW_MINIMAL: &str = "nerode.showMinimal";
pub const EXPLAIN: &str = "nerode.explain";
pub const WHY_DIFFERENT: &str = "nerode.whyDifferent";
/// Only an editor's plugin can run this one.
pub const SHOW_DIAGRAM: &str = "nerode.showDiagram";

/// Applies its argument, for a client whose code actions can only be commands.
pub const APPLY_EDIT: &str = "nerode.applyEdit";

const COMMANDS: &[Command] = &[
    Command { name: SHOW_MINIMAL, extension: "minimal.nerode", text: minimal_spec },
    Command { name: EXPLAIN, extension: "explain.md", text: explain::markdown },
    Command { name: WHY_DIFFERENT, extension: "why.txt", text: why::all_answers },
];

/// Its one optional argument is a [`Selector`].
struct Command {
    name: &'static str,
    /// What follows the definition's name in the name of the file.
    extension: &'static str,
    text: fn(&Snapshot, &Selector, &Effort) -> Result<String>,
}

fn minimal_spec(snapshot: &Snapshot, selector: &Selector, effort: &Effort) -> Result<String> {
    let id = selector.definition(snapshot)?;
    nerode_analysis::minimal_spec(snapshot.analysis(), id, false, effort).map_err(refusal)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    COMMANDS.iter().map(|command| command.name)
}

/// Whether the server or the editor's plugin runs this command.
pub fn can_run(abilities: &Abilities, command: &str) -> bool {
    names().chain(abilities.commands.iter().map(String::as_str)).any(|own| own == command)
}

/// Answers with the `uri` of the document, without waiting for the editor to open it.
pub async fn execute(server: &Server, params: ExecuteCommandParams) -> Result<Option<Value>> {
    if params.command == APPLY_EDIT && server.abilities().edits_by_command() {
        return apply_edit(server, params.arguments).map(|()| None);
    }
    let command = COMMANDS.iter().find(|command| command.name == params.command);
    let unknown = || Error::invalid_params(format!("there is no command {}", params.command));
    let command = command.ok_or_else(unknown)?;
    let selector = selector(server, params.arguments)?;
    let (uri, generated) = (selector.uri.clone(), Arc::clone(&server.generated));
    let written = server.learn(&uri, move |snapshot, effort| {
        let id = selector.definition(snapshot)?;
        let text = (command.text)(snapshot, &selector, effort)?;
        let stem: String = snapshot.spec()[id].name.chars().take(50).collect();
        let path = generated.write(&format!("{stem}.{}", command.extension), &text);
        path.map_err(|error| failed(format!("cannot write a temporary file: {error}")))
    });
    let path = written.await??;
    let uri = file_uri(&path).ok_or_else(Error::internal_error)?;
    tasks::spawn(show(Arc::clone(&server.editor), uri.clone(), path));
    Ok(Some(json!({ "uri": uri })))
}

fn apply_edit(server: &Server, arguments: Vec<Value>) -> Result<()> {
    let edit = serde_json::from_value(arguments.into_iter().next().unwrap_or_default());
    let edit = edit.map_err(|error| Error::invalid_params(error.to_string()))?;
    server.editor.ask::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: None, edit });
    Ok(())
}

fn selector(server: &Server, arguments: Vec<Value>) -> Result<Selector> {
    match arguments.into_iter().next() {
        None | Some(Value::Null) => {
            let snapshot = server.state().documents.last_touched();
            let uri = snapshot.ok_or_else(|| failed("no spec is open"))?.buffer.uri.clone();
            Ok(Selector { uri, name: None, position: None })
        }
        Some(argument) => serde_json::from_value(argument)
            .map_err(|error| Error::invalid_params(error.to_string())),
    }
}

/// Asks every client, since Helix can show a document without saying so.
async fn show(editor: Arc<Editor>, uri: Url, path: PathBuf) {
    let params =
        ShowDocumentParams { uri, external: None, take_focus: Some(true), selection: None };
    if !matches!(editor.ask::<ShowDocument>(params).await, Ok(Ok(shown)) if shown.success) {
        let message = format!("Open {} to see the result.", path.display());
        editor.client.show_message(MessageType::INFO, message).await;
    }
}
