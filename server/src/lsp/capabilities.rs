//! What each side can do.

use nerode_syntax::ColumnUnit;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

use super::commands;
use super::handlers::{completion, tokens};

/// What the client can do, boiled down once.
#[derive(Default)]
pub struct Abilities {
    pub utf8: bool,
    pub progress: bool,
    pub pulls_settings: bool,
    pub registers_settings: bool,
    pub watches_files: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
    pub refreshes_tokens: bool,
    pub versioned_edits: bool,
    pub resolves_edits: bool,
    pub snippets: bool,
    pub nested_symbols: bool,
    /// The commands that the editor's plugin runs itself.
    commands: Vec<String>,
}

impl Abilities {
    pub fn new(params: &InitializeParams) -> Abilities {
        let client = json!(params.capabilities);
        let has = |pointer: &str| client.pointer(pointer) == Some(&Value::Bool(true));
        let lists = |pointer: &str, item: &str| {
            let list = client.pointer(pointer).and_then(Value::as_array);
            list.is_some_and(|list| list.contains(&item.into()))
        };
        let options = params.initialization_options.as_ref().unwrap_or(&Value::Null);
        Abilities {
            utf8: lists("/general/positionEncodings", "utf-8"),
            progress: has("/window/workDoneProgress"),
            pulls_settings: has("/workspace/configuration"),
            registers_settings: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            resolves_edits: has("/textDocument/codeAction/dataSupport")
                && lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            commands: Vec::deserialize(&options["clientCommands"]).unwrap_or_default(),
        }
    }

    /// What the client's columns count.
    pub fn unit(&self) -> ColumnUnit {
        if self.utf8 { ColumnUnit::Bytes } else { ColumnUnit::Utf16 }
    }

    /// Whether the server or the editor's plugin runs this command.
    pub fn can_run(&self, command: &str) -> bool {
        commands::names().chain(self.commands.iter().map(String::as_str)).any(|own| own == command)
    }
}

/// What the server offers. Diagnostics are only pushed, since learning may finish at any time.
pub fn offered(abilities: &Abilities) -> ServerCapabilities {
    let encoding =
        if abilities.utf8 { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 };
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let semantic_tokens = SemanticTokensOptions {
        legend: tokens::legend(),
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    // VS Code registers these itself, and refuses a name that the plugin has taken.
    let own_commands =
        commands::names().map(str::to_owned).filter(|name| !abilities.commands.contains(name));
    ServerCapabilities {
        position_encoding: Some(encoding),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR]),
            resolve_provider: Some(true),
            ..Default::default()
        })),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(completion::TRIGGERS.map(str::to_owned).into()),
            ..Default::default()
        }),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: Some(false),
            work_done_progress_options: Default::default(),
        }),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        semantic_tokens_provider: Some(semantic_tokens.into()),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: own_commands.collect(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}
