//! What the client can do.

use nerode_syntax::ColumnUnit;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

/// The parts of the client's capabilities that the server uses.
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
    pub markdown_hovers: bool,
    pub action_literals: bool,
    pub preferred_actions: bool,
    pub applies_edits: bool,
    pub prepares_renames: bool,
    pub fades_unneeded: bool,
    pub related_information: bool,
    /// The kinds that it lists. Every client knows those of the protocol's first version.
    pub completion_kinds: Vec<CompletionItemKind>,
    pub symbol_kinds: Vec<SymbolKind>,
    /// The commands that the editor's plugin runs itself.
    pub commands: Vec<String>,
}

impl Abilities {
    pub fn new(params: &InitializeParams) -> Abilities {
        // `transport::guard` has moved the capabilities here, as untyped JSON.
        let client = params.capabilities.experimental.as_ref().unwrap_or(&Value::Null);
        let at = |pointer: &str| client.pointer(pointer).unwrap_or(&Value::Null);
        let has = |pointer: &str| at(pointer) == true;
        let list = |pointer: &str| at(pointer).as_array().into_iter().flatten();
        let lists = |pointer: &str, item: Value| list(pointer).any(|listed| *listed == item);
        let mut hover_formats = list("/textDocument/hover/contentFormat");
        let best_format =
            hover_formats.find(|format| *format == "markdown" || *format == "plaintext");
        let action_literals = at("/textDocument/codeAction/codeActionLiteralSupport").is_object();
        let options = params.initialization_options.as_ref().unwrap_or(&Value::Null);
        Abilities {
            utf8: lists("/general/positionEncodings", "utf-8".into()),
            progress: has("/window/workDoneProgress"),
            pulls_settings: has("/workspace/configuration"),
            registers_settings: has("/workspace/didChangeConfiguration/dynamicRegistration"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refreshes_lenses: has("/workspace/codeLens/refreshSupport"),
            refreshes_tokens: has("/workspace/semanticTokens/refreshSupport"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            resolves_edits: action_literals
                && has("/textDocument/codeAction/dataSupport")
                && lists("/textDocument/codeAction/resolveSupport/properties", "edit".into()),
            snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nested_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            markdown_hovers: best_format.is_some_and(|format| format == "markdown"),
            action_literals,
            preferred_actions: has("/textDocument/codeAction/isPreferredSupport"),
            applies_edits: has("/workspace/applyEdit"),
            prepares_renames: has("/textDocument/rename/prepareSupport"),
            fades_unneeded: lists(
                "/textDocument/publishDiagnostics/tagSupport/valueSet",
                json!(DiagnosticTag::UNNECESSARY),
            ),
            related_information: has("/textDocument/publishDiagnostics/relatedInformation"),
            completion_kinds: Vec::deserialize(at(
                "/textDocument/completion/completionItemKind/valueSet",
            ))
            .unwrap_or_default(),
            symbol_kinds: Vec::deserialize(at("/textDocument/documentSymbol/symbolKind/valueSet"))
                .unwrap_or_default(),
            commands: Vec::deserialize(&options["clientCommands"]).unwrap_or_default(),
        }
    }

    /// What the client's columns count.
    pub fn unit(&self) -> ColumnUnit {
        if self.utf8 { ColumnUnit::Bytes } else { ColumnUnit::Utf16 }
    }

    /// Whether edits must be offered as commands, which ask the client to apply them.
    pub fn edits_by_command(&self) -> bool {
        !self.action_literals && self.applies_edits
    }
}
