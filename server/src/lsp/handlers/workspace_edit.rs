//! Edits of one or more files, in the safest form that the client takes.

use std::sync::Arc;

use nerode_analysis::Source;
use nerode_syntax::TextEdit;
use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    WorkspaceEdit,
};

use crate::lsp::capabilities::Abilities;
use crate::lsp::snapshot::Snapshot;

/// With versions, the editor refuses the edit if a document has changed since.
pub fn workspace_edit<'a>(
    snapshot: &Snapshot,
    abilities: &Abilities,
    files: impl IntoIterator<Item = (&'a Arc<Source>, &'a [TextEdit])>,
) -> WorkspaceEdit {
    let files = files.into_iter().filter_map(|(source, edits)| {
        let edits = edits.iter().map(|edit| snapshot.text_edit(source, edit));
        Some((snapshot.uri_of(source)?, source, edits))
    });
    if !abilities.versioned_edits {
        return WorkspaceEdit::new(files.map(|(uri, _, edits)| (uri, edits.collect())).collect());
    }
    let changes = files.map(|(uri, source, edits)| {
        let version = snapshot.buffer_of(source).map(|buffer| buffer.version);
        TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
            edits: edits.map(OneOf::Left).collect(),
        }
    });
    let document_changes = Some(DocumentChanges::Edits(changes.collect()));
    WorkspaceEdit { document_changes, ..Default::default() }
}
