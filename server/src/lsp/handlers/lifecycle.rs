//! The start and end of a session, and what changes around the documents.

use std::path::PathBuf;
use std::time::Duration;

use nerode_analysis::Loader;
use serde_json::{Value, json};
use tower_lsp::lsp_types::notification::{
    DidChangeConfiguration, DidChangeWatchedFiles, Notification,
};
use tower_lsp::lsp_types::request::{RegisterCapability, WorkspaceConfiguration};
use tower_lsp::lsp_types::*;

use super::capabilities;
use crate::host::disk::Disk;
use crate::host::tasks;
use crate::lsp::abilities::Abilities;
use crate::lsp::config::{Config, SECTION};
use crate::lsp::server::{Server, State};
use crate::lsp::uri::file_path;
use crate::lsp::work::off_thread;

/// Clients watch no file outside the workspace, and some watch none.
const DISK_INTERVAL: Duration = Duration::from_secs(2);

pub fn initialize(server: &Server, params: InitializeParams) -> InitializeResult {
    let abilities = server.editor.abilities.get_or_init(|| Abilities::new(&params).into());
    let state = &mut *server.state();
    state.config = Config::new(&params.initialization_options.unwrap_or_default());
    state.documents.set_settings(state.config.learning());
    #[expect(deprecated, reason = "older clients send only this")]
    let root_path = params.root_path.map(PathBuf::from).filter(|path| path.is_absolute());
    state.folders = match (&params.workspace_folders, &params.root_uri) {
        (Some(folders), _) => paths(folders).collect(),
        (None, Some(root)) => Vec::from_iter(file_path(root)),
        (None, None) => Vec::from_iter(root_path),
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult {
        capabilities: capabilities::offered(abilities),
        server_info: Some(ServerInfo { name: "nerode".to_owned(), version }),
    }
}

pub fn initialized(server: &Server) {
    if server.abilities().watches_files {
        let foreign = nerode_formats::READERS.iter().flat_map(|reader| reader.extensions);
        let extensions: Vec<&str> = foreign.copied().chain(["nerode"]).collect();
        let pattern = format!("**/*.{{{}}}", extensions.join(","));
        let watchers = json!({ "watchers": [{ "globPattern": pattern }] });
        register(server, DidChangeWatchedFiles::METHOD, watchers);
    }
    if server.abilities().registers_settings {
        register(server, DidChangeConfiguration::METHOD, json!({ "section": SECTION }));
    }
    pull_settings(server);
    let server = server.clone();
    tasks::spawn(async move {
        loop {
            tasks::sleep(DISK_INTERVAL).await;
            look_at_disk(&server).await;
        }
    });
}

fn register(server: &Server, method: &str, options: Value) {
    let (id, method) = (method.to_owned(), method.to_owned());
    let registrations = vec![Registration { id, method, register_options: Some(options) }];
    server.editor.ask::<RegisterCapability>(RegistrationParams { registrations });
}

/// Cleans up at once, since some editors kill the server as soon as they have the reply.
pub fn shutdown(server: &Server) {
    let mut state = server.state();
    state.is_shut_down = true;
    state.documents.close_all();
    server.generated.remove_all();
}

pub fn pull_settings(server: &Server) {
    if server.abilities().pulls_settings {
        let items = vec![ConfigurationItem { scope_uri: None, section: Some(SECTION.to_owned()) }];
        let reply = server.editor.ask::<WorkspaceConfiguration>(ConfigurationParams { items });
        let server = server.clone();
        tasks::spawn(async move {
            if let Ok(Ok(sections)) = reply.await {
                sections.iter().for_each(|section| update_settings(&server, section));
            }
        });
    }
}

pub fn change_folders(server: &Server, event: WorkspaceFoldersChangeEvent) {
    let folders = &mut server.state().folders;
    folders.retain(|folder| paths(&event.removed).all(|removed| removed != *folder));
    folders.extend(paths(&event.added));
}

pub fn update_settings(server: &Server, settings: &Value) {
    let State { config, documents, .. } = &mut *server.state();
    let views = (config.hints(), config.lenses());
    config.update(settings);
    // A new check refreshes the views by itself.
    if !documents.set_settings(config.learning()) && views != (config.hints(), config.lenses()) {
        server.editor.refresh_views();
    }
}

/// Finds the changes of imported files that the client has not reported.
pub async fn look_at_disk(server: &Server) {
    let snapshots = server.state().documents.all();
    let changed = off_thread(move || -> Vec<PathBuf> {
        snapshots.iter().flat_map(|open| open.context.files.changed_on_disk()).collect()
    });
    for identity in changed.await.unwrap_or_default() {
        server.state().documents.changed_on_disk(&identity);
    }
}

pub fn files_changed(server: &Server, changes: &[FileEvent]) {
    for path in changes.iter().filter_map(|change| file_path(&change.uri)) {
        server.state().documents.changed_on_disk(&Disk.identity(&path));
    }
}

fn paths(folders: &[WorkspaceFolder]) -> impl Iterator<Item = PathBuf> {
    folders.iter().filter_map(|folder| file_path(&folder.uri))
}
