//! Symbols, folding, selection ranges and formatting.

use nerode_ide::{Entry, EntryKind, FoldKind};
use nerode_syntax::ast::MachineKind;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lsp::convert::range_in;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::off_thread;

pub async fn document_symbols(server: &Server, uri: &Url) -> Result<DocumentSymbolResponse> {
    let is_nested = server.abilities().nested_symbols;
    let symbols = server.read(uri, move |snapshot| {
        let entries = nerode_ide::outline(snapshot.spec()).into_iter();
        if is_nested {
            return DocumentSymbolResponse::Nested(
                entries.map(|it| nested(snapshot, it)).collect(),
            );
        }
        let location = |span| Location::new(snapshot.buffer.uri.clone(), snapshot.range(span));
        let symbols = entries.map(|entry| flat(entry.name, entry.kind, location(entry.span)));
        DocumentSymbolResponse::Flat(symbols.collect())
    });
    symbols.await
}

pub async fn workspace_symbols(server: &Server, query: String) -> Result<Vec<SymbolInformation>> {
    let (folders, unit) = (server.folders(), server.abilities().unit());
    off_thread(move || {
        let found = nerode_ide::find_definitions(&folders, &query).into_iter();
        let symbols = found.filter_map(|(place, kind)| {
            let range = range_in(&place.source, place.span, unit);
            let location = Location::new(folders.files.uri_of(&place.source)?, range);
            Some(flat(place.source.text()[place.span].to_owned(), kind, location))
        });
        symbols.collect()
    })
    .await
}

#[expect(deprecated, reason = "the struct has no default to leave `deprecated` to")]
fn nested(snapshot: &Snapshot, entry: Entry) -> DocumentSymbol {
    let children = entry.children.into_iter().map(|child| nested(snapshot, child));
    DocumentSymbol {
        name: entry.name,
        detail: match entry.kind {
            EntryKind::Machine(MachineKind::Dfa) => Some("dfa".to_owned()),
            EntryKind::Machine(MachineKind::Nfa) => Some("nfa".to_owned()),
            _ => None,
        },
        kind: symbol_kind(entry.kind, &snapshot.context.abilities.symbol_kinds),
        range: snapshot.range(entry.span),
        selection_range: snapshot.range(entry.focus),
        children: (children.len() > 0).then(|| children.collect()),
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the struct has no default to leave `deprecated` to")]
fn flat(name: String, kind: EntryKind, location: Location) -> SymbolInformation {
    // A flat list has no states, the only entries whose kind an old client may not know.
    let kind = symbol_kind(kind, &[]);
    SymbolInformation { name, kind, location, container_name: None, tags: None, deprecated: None }
}

fn symbol_kind(kind: EntryKind, listed: &[SymbolKind]) -> SymbolKind {
    match kind {
        EntryKind::Alphabet => SymbolKind::ENUM,
        EntryKind::Import => SymbolKind::MODULE,
        EntryKind::Expression => SymbolKind::CONSTANT,
        EntryKind::Machine(_) => SymbolKind::CLASS,
        EntryKind::State if listed.contains(&SymbolKind::ENUM_MEMBER) => SymbolKind::ENUM_MEMBER,
        EntryKind::State => SymbolKind::FIELD,
        EntryKind::Assertion => SymbolKind::BOOLEAN,
    }
}

pub async fn folds(server: &Server, uri: &Url) -> Result<Vec<FoldingRange>> {
    let folds = server.read(uri, |snapshot| nerode_ide::folds(snapshot.spec())).await?;
    let ranges = folds.into_iter().map(|fold| FoldingRange {
        start_line: fold.first,
        end_line: fold.last,
        kind: match fold.kind {
            FoldKind::Statement => None,
            FoldKind::Comments => Some(FoldingRangeKind::Comment),
            FoldKind::Imports => Some(FoldingRangeKind::Imports),
        },
        ..Default::default()
    });
    Ok(ranges.collect())
}

pub async fn selections(
    server: &Server,
    params: SelectionRangeParams,
) -> Result<Vec<SelectionRange>> {
    let ranges = server.read(&params.text_document.uri, move |snapshot| {
        let around = |position| {
            let spans = nerode_ide::selection_spans(snapshot.spec(), snapshot.offset(position));
            // JSON readers limit nesting, ours included.
            let innermost = &spans[spans.len().saturating_sub(64)..];
            innermost.iter().fold(None, |parent: Option<SelectionRange>, &span| {
                Some(SelectionRange { range: snapshot.range(span), parent: parent.map(Box::new) })
            })
        };
        params.positions.into_iter().filter_map(around).collect()
    });
    ranges.await
}

pub async fn format(server: &Server, uri: &Url) -> Result<Vec<TextEdit>> {
    let edits = server.read(uri, |snapshot| {
        let edits = nerode_ide::formatting_edits(snapshot.source().text());
        edits.iter().map(|edit| snapshot.text_edit(snapshot.source(), edit)).collect()
    });
    edits.await
}
