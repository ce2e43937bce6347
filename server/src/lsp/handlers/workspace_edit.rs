//! Edits of one or more files, in the safest form that the client takes.

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::TextEdit;
use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    WorkspaceEdit,
};

use crate::lsp::files::Files;
use crate::lsp::snapshot::Snapshot;

/// With versions, the editor refuses the edit if a document has changed since.
pub fn workspace_edit<'a>(
    snapshot: &Snapshot,
    files: &Files,
    edits: impl IntoIterator<Item = (&'a Arc<Source>, &'a [TextEdit])>,
) -> WorkspaceEdit {
    let changes = edits.into_iter().filter_map(|(source, edits)| {
        let own = Arc::ptr_eq(source, snapshot.source()).then_some(&snapshot.buffer);
        let buffer = own.or_else(|| files.buffer(source.path()?));
        let uri = buffer.map(|open| open.uri.clone()).or_else(|| files.uri_of(source))?;
        let edits = edits.iter().map(|edit| snapshot.text_edit(source, edit));
        Some((uri, buffer.map(|open| open.version), edits))
    });
    if !snapshot.context.abilities.versioned_edits {
        return WorkspaceEdit::new(changes.map(|(uri, _, edits)| (uri, edits.collect())).collect());
    }
    let changes = changes.map(|(uri, version, edits)| TextDocumentEdit {
        text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.map(OneOf::Left).collect(),
    });
    let document_changes = Some(DocumentChanges::Edits(changes.collect()));
    WorkspaceEdit { document_changes, ..Default::default() }
}
