//! Hover, inlay hints and code lenses.

use std::sync::Arc;
use std::time::Duration;

use nerode_analysis::Effort;
use nerode_ide::LensCommand;
use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::host::tasks::timeout;
use crate::lsp::commands::{EXPLAIN, SHOW_DIAGRAM, SHOW_MINIMAL, can_run};
use crate::lsp::plain_text::plain_text;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::{learn, off_thread};

/// After this, a hover shows what is known and says that the rest is being learned.
const HOVER_TIMEOUT: Duration = Duration::from_millis(500);

/// Editors ask for the lenses of a whole file after every edit. Past this, code actions stand in.
const MOST_LENSES: usize = 8_000;

pub async fn hover(server: &Server, at: TextDocumentPositionParams) -> Result<Option<Hover>> {
    let snapshot = server.snapshot(&at.text_document.uri)?;
    let takes_markdown = server.abilities().markdown_hovers;
    let hover = move |snapshot: &Snapshot, effort: &Effort| {
        let hover = nerode_ide::hover(snapshot.analysis(), snapshot.offset(at.position), effort)?;
        let content = match takes_markdown {
            true => MarkupContent { kind: MarkupKind::Markdown, value: hover.markdown },
            false => {
                MarkupContent { kind: MarkupKind::PlainText, value: plain_text(&hover.markdown) }
            }
        };
        Some(Hover {
            contents: HoverContents::Markup(content),
            range: Some(snapshot.range(hover.span)),
        })
    };
    match timeout(HOVER_TIMEOUT, learn(Arc::clone(&snapshot), hover)).await {
        Ok(answer) => answer,
        Err(_) => off_thread(move || hover(&snapshot, &Effort::quick(&Default::default()))).await,
    }
}

pub async fn inlay_hints(server: &Server, params: InlayHintParams) -> Result<Vec<InlayHint>> {
    let snapshot = server.snapshot(&params.text_document.uri)?;
    let options = server.state().config.hints();
    snapshot.checked().await;
    off_thread(move || {
        let range = snapshot.span(params.range);
        let hints = nerode_ide::inlay_hints(snapshot.analysis(), range, options, &Effort::cached());
        let converted = hints.into_iter().map(|hint| InlayHint {
            position: snapshot.position(hint.offset),
            label: hint.label.into(),
            tooltip: Some(hint.tooltip.into()),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            data: None,
        });
        converted.collect()
    })
    .await
}

pub async fn lenses(server: &Server, uri: &Url) -> Result<Vec<CodeLens>> {
    let snapshot = server.snapshot(uri)?;
    let mut options = server.state().config.lenses();
    options.diagram &= can_run(server.abilities(), SHOW_DIAGRAM);
    options.explain &= can_run(server.abilities(), EXPLAIN);
    snapshot.checked().await;
    off_thread(move || {
        let lenses = nerode_ide::lenses(snapshot.analysis(), options);
        let converted = lenses.into_iter().take(MOST_LENSES).filter_map(|lens| {
            let item = nerode_ide::subject_at(snapshot.spec(), lens.span.start)?;
            let command = match lens.command {
                LensCommand::ShowMinimal => SHOW_MINIMAL,
                LensCommand::Diagram => SHOW_DIAGRAM,
                LensCommand::Explain => EXPLAIN,
            };
            let arguments = vec![json!(Selector::of(&snapshot, item)?)];
            let command = Command::new(lens.title, command.into(), Some(arguments));
            Some(CodeLens { range: snapshot.range(lens.span), command: Some(command), data: None })
        });
        converted.collect()
    })
    .await
}
