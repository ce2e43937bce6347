//! Code actions: quick fixes, refactorings, and the commands that show a definition.

use std::sync::Arc;

use nerode_analysis::{self as analysis, Code, Effort};
use nerode_ide::Refactoring;
use nerode_syntax::Span;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::workspace_edit::workspace_edit;
use crate::lsp::abilities::Abilities;
use crate::lsp::commands::{
    APPLY_EDIT, EXPLAIN, SHOW_DIAGRAM, SHOW_MINIMAL, WHY_DIFFERENT, can_run,
};
use crate::lsp::publish::in_document;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::{failed, learn};

/// The title, kind and command of each action that shows something and changes nothing.
const VIEWS: [(&str, &str, &str); 3] = [
    ("Show minimal DFA", "refactor.show.minimal", SHOW_MINIMAL),
    ("Show diagram", "refactor.show.diagram", SHOW_DIAGRAM),
    ("Explain with L*", "refactor.show.explain", EXPLAIN),
];
/// The same for the one that is about the state at the cursor.
const STATE_VIEW: (&str, &str, &str) =
    ("Why is this state different from…", "refactor.show.why", WHY_DIFFERENT);
/// No menu is longer, even if the whole of a broken file is selected.
const MAX_FIXES: usize = 50;

/// The `data` of a refactoring whose edit is made only when it is chosen.
#[derive(Deserialize, Serialize)]
struct Postponed {
    document: VersionedTextDocumentIdentifier,
    id: String,
    range: Range,
}

pub async fn list(server: &Server, params: CodeActionParams) -> Result<CodeActionResponse> {
    let snapshot = server.snapshot(&params.text_document.uri)?;
    server.touch(&params.text_document.uri);
    let diagnostics = snapshot.checked().await;
    learn(snapshot, move |snapshot, effort| {
        let only = params.context.only.filter(|kinds| !kinds.is_empty());
        let selection = snapshot.span(params.range);
        let menu = Menu { snapshot, abilities: &snapshot.context.abilities, selection, only };
        let mut actions = menu.quick_fixes(&diagnostics);
        actions.extend(menu.refactorings(effort));
        actions.extend(menu.views());
        actions.into_iter().filter_map(|action| menu.as_the_client_takes(action)).collect()
    })
    .await
}

pub async fn resolve(server: &Server, mut action: CodeAction) -> Result<CodeAction> {
    let Some(data) = &action.data else { return Ok(action) };
    let Postponed { document, id, range } =
        Postponed::deserialize(data).map_err(|error| Error::invalid_params(error.to_string()))?;
    let snapshot = server.snapshot(&document.uri)?;
    if snapshot.buffer.version != document.version {
        return Err(Error::content_modified());
    }
    let edit = learn(snapshot, move |snapshot, effort| {
        let selection = snapshot.span(range);
        Menu { snapshot, abilities: &snapshot.context.abilities, selection, only: None }
            .edit(&id, effort)
    });
    action.edit = Some(edit.await??);
    Ok(action)
}

struct Menu<'a> {
    snapshot: &'a Snapshot,
    abilities: &'a Abilities,
    selection: Span,
    only: Option<Vec<CodeActionKind>>,
}

impl Menu<'_> {
    fn as_the_client_takes(&self, mut action: CodeAction) -> Option<CodeActionOrCommand> {
        if self.abilities.action_literals {
            action.is_preferred = action.is_preferred.filter(|_| self.abilities.preferred_actions);
            return Some(action.into());
        }
        let edit = action.edit.filter(|_| self.abilities.edits_by_command());
        let applying =
            |edit| Command::new(action.title, APPLY_EDIT.into(), Some(vec![json!(edit)]));
        action.command.or(edit.map(applying)).map(Into::into)
    }

    /// A kind that is asked for includes those below it.
    fn wants(&self, kind: &str) -> bool {
        let includes = |asked: &CodeActionKind| {
            let rest = kind.strip_prefix(asked.as_str());
            asked.as_str().is_empty() || rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
        };
        self.only.as_ref().is_none_or(|kinds| kinds.iter().any(includes))
    }

    fn quick_fixes(&self, diagnostics: &[analysis::Diagnostic]) -> Vec<CodeAction> {
        let (snapshot, selection) = (self.snapshot, self.selection);
        let selected = diagnostics.iter().filter(|diagnostic| {
            let (shown_at, _) = diagnostic.place();
            self.wants(CodeActionKind::QUICKFIX.as_str())
                && (Arc::ptr_eq(&diagnostic.source, snapshot.source())
                    || diagnostic.via_import.is_some())
                && shown_at.start <= selection.end
                && selection.start <= shown_at.end
        });
        let fixes = selected.flat_map(|diagnostic| {
            diagnostic.fixes.iter().map(move |fix| CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![in_document(snapshot, diagnostic)]),
                // Editors apply a preferred fix without asking.
                is_preferred: Some(
                    diagnostic.fixes.len() == 1
                        && !fix.changes_language
                        && diagnostic.code != Code::AmbiguousNotation,
                ),
                edit: Some(self.changes(&fix.edits)),
                ..Default::default()
            })
        });
        fixes.take(MAX_FIXES).collect()
    }

    fn refactorings(&self, effort: &Effort) -> Vec<CodeAction> {
        let quick = Effort::quick(&self.snapshot.superseded);
        let offered = nerode_ide::refactorings(self.snapshot.analysis(), self.selection, &quick);
        let wanted = offered.into_iter().filter(|refactoring| self.wants(refactoring.kind));
        wanted.filter_map(|refactoring| self.refactoring(refactoring, effort)).collect()
    }

    fn refactoring(&self, refactoring: Refactoring, effort: &Effort) -> Option<CodeAction> {
        let Refactoring { id, kind, title } = refactoring;
        let mut action = CodeAction { title, kind: Some(kind.into()), ..Default::default() };
        if self.abilities.resolves_edits {
            let buffer = &self.snapshot.buffer;
            let document = VersionedTextDocumentIdentifier::new(buffer.uri.clone(), buffer.version);
            let range = self.snapshot.range(self.selection);
            action.data = Some(json!(Postponed { document, id: id.to_owned(), range }));
        } else {
            action.edit = Some(self.edit(id, effort).ok()?);
        }
        Some(action)
    }

    fn edit(&self, id: &str, effort: &Effort) -> Result<WorkspaceEdit> {
        let edits =
            nerode_ide::refactoring_edits(self.snapshot.analysis(), id, self.selection, effort);
        Ok(self.changes(&edits.map_err(failed)?))
    }

    fn changes(&self, edits: &[nerode_syntax::TextEdit]) -> WorkspaceEdit {
        let (source, files) = (self.snapshot.source(), &self.snapshot.context.files);
        workspace_edit(self.snapshot, files, [(source, edits)])
    }

    fn views(&self) -> Vec<CodeAction> {
        let spec = self.snapshot.spec();
        let has_meaning = |&item: &analysis::Item| {
            let id = nerode_ide::definition_of(spec, item);
            id.is_some_and(|id| !matches!(spec[id].body, analysis::Body::Invalid(_)))
        };
        let item = nerode_ide::subject_at(spec, self.selection.start).filter(has_meaning);
        let Some(selector) = item.and_then(|item| Selector::of(self.snapshot, item)) else {
            return Vec::new();
        };
        let at_cursor = Selector {
            position: Some(self.snapshot.position(self.selection.start)),
            ..selector.clone()
        };
        let on_state = nerode_ide::has_other_states(spec, self.selection.start)
            .then_some((STATE_VIEW, &at_cursor));
        let views = VIEWS.into_iter().map(|view| (view, &selector)).chain(on_state);
        let possible =
            views.filter(|((_, kind, name), _)| self.wants(kind) && can_run(self.abilities, name));
        let actions = possible.map(|((title, kind, name), selector)| CodeAction {
            title: title.to_owned(),
            kind: Some(kind.into()),
            command: Some(Command::new(title.into(), name.into(), Some(vec![json!(selector)]))),
            ..Default::default()
        });
        actions.collect()
    }
}
