//! Completion.

use nerode_ide::{Completion, CompletionKind};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lsp::abilities::Abilities;
use crate::lsp::server::Server;

pub const TRIGGERS: [&str; 4] = ["@", "'", "\"", "/"];

pub async fn complete(server: &Server, at: TextDocumentPositionParams) -> Result<CompletionList> {
    let (folders, abilities) = (server.folders(), server.abilities().clone());
    let list = server.read(&at.text_document.uri, move |snapshot| {
        let found =
            nerode_ide::completions(snapshot.spec(), snapshot.offset(at.position), &folders);
        let range = snapshot.range(found.span);
        let items = found.items.into_iter().enumerate().map(|(rank, completion)| {
            let snippet = completion.snippet.filter(|_| abilities.snippets);
            item(Completion { snippet, ..completion }, rank, range, &abilities)
        });
        CompletionList { is_incomplete: found.is_incomplete, items: items.collect() }
    });
    list.await
}

fn item(
    completion: Completion,
    rank: usize,
    range: Range,
    abilities: &Abilities,
) -> CompletionItem {
    let listed_or =
        |kind, older| if abilities.completion_kinds.contains(&kind) { kind } else { older };
    let new_text = completion.snippet.unwrap_or(&completion.text).to_owned();
    CompletionItem {
        label: completion.text,
        kind: Some(match completion.kind {
            CompletionKind::Keyword => CompletionItemKind::KEYWORD,
            CompletionKind::Function => CompletionItemKind::FUNCTION,
            CompletionKind::Definition => CompletionItemKind::CLASS,
            CompletionKind::State => {
                listed_or(CompletionItemKind::ENUM_MEMBER, CompletionItemKind::FIELD)
            }
            CompletionKind::Symbol => {
                listed_or(CompletionItemKind::EVENT, CompletionItemKind::VALUE)
            }
            CompletionKind::File => CompletionItemKind::FILE,
            CompletionKind::Folder => {
                listed_or(CompletionItemKind::FOLDER, CompletionItemKind::FILE)
            }
        }),
        detail: completion.detail.map(str::to_owned),
        documentation: completion.documentation.map(Documentation::String),
        sort_text: Some(format!("{rank:03}")),
        insert_text_format: completion.snippet.map(|_| InsertTextFormat::SNIPPET),
        text_edit: Some(TextEdit { range, new_text }.into()),
        ..Default::default()
    }
}
