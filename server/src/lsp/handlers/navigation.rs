//! Definition, references, highlights, rename and links.

use nerode_ide::Mentions;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::workspace_edit::workspace_edit;
use crate::lsp::server::Server;
use crate::lsp::work::failed;

pub async fn definition(
    server: &Server,
    at: TextDocumentPositionParams,
) -> Result<Option<Location>> {
    let found = server.read(&at.text_document.uri, move |snapshot| {
        let place = nerode_ide::go_to_definition(snapshot.spec(), snapshot.offset(at.position))?;
        snapshot.location(&place.source, place.span)
    });
    found.await
}

pub async fn references(server: &Server, params: ReferenceParams) -> Result<Vec<Location>> {
    let (at, folders) = (params.text_document_position, server.folders());
    let found = server.read(&at.text_document.uri, move |snapshot| {
        let files = nerode_ide::references(snapshot.spec(), snapshot.offset(at.position), &folders);
        let mut locations = Vec::new();
        for Mentions { file, mut found } in files {
            let Some(uri) = folders.files.uri_of(file.source()) else { continue };
            found.retain(|mention| params.context.include_declaration || !mention.is_declaration);
            let ranges = found.iter().map(|mention| snapshot.range_in(file.source(), mention.span));
            locations.extend(ranges.map(|range| Location::new(uri.clone(), range)));
        }
        locations
    });
    found.await
}

pub async fn highlights(
    server: &Server,
    at: TextDocumentPositionParams,
) -> Result<Vec<DocumentHighlight>> {
    let found = server.read(&at.text_document.uri, move |snapshot| {
        let mentions = nerode_ide::highlights(snapshot.spec(), snapshot.offset(at.position));
        let highlights = mentions.into_iter().map(|mention| DocumentHighlight {
            range: snapshot.range(mention.span),
            kind: Some(match mention.is_declaration {
                true => DocumentHighlightKind::WRITE,
                false => DocumentHighlightKind::READ,
            }),
        });
        highlights.collect()
    });
    found.await
}

pub async fn prepare_rename(server: &Server, at: TextDocumentPositionParams) -> Result<Range> {
    let name = server.read(&at.text_document.uri, move |snapshot| {
        let span = nerode_ide::prepare_rename(snapshot.spec(), snapshot.offset(at.position));
        span.map(|span| snapshot.range(span))
    });
    name.await?.map_err(failed)
}

pub async fn rename(server: &Server, params: RenameParams) -> Result<WorkspaceEdit> {
    let (at, folders) = (params.text_document_position, server.folders());
    let edit = server.read(&at.text_document.uri, move |snapshot| {
        let offset = snapshot.offset(at.position);
        let files = nerode_ide::rename(snapshot.spec(), offset, &params.new_name, &folders);
        let files = files.map_err(failed)?;
        let edits = files.iter().map(|file| (&file.source, &file.edits[..]));
        Ok(workspace_edit(snapshot, &folders.files, edits))
    });
    edit.await?
}

pub async fn links(server: &Server, uri: &Url) -> Result<Vec<DocumentLink>> {
    let found = server.read(uri, |snapshot| {
        let links = snapshot.spec().imports().iter().filter_map(|import| {
            let target = Some(snapshot.uri_of(import.spec.as_ref()?.source())?);
            Some(DocumentLink {
                range: snapshot.range(import.span),
                target,
                tooltip: None,
                data: None,
            })
        });
        links.collect()
    });
    found.await
}
