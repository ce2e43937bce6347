//! Sends diagnostics in order, and remembers which files show some.

use std::collections::BTreeMap;
use std::sync::Arc;

use nerode_analysis::{Diagnostic, Severity};
use rustc_hash::FxHashMap;
use tokio::sync::mpsc;
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams, Url,
};

use super::snapshot::Snapshot;
use super::uri::UriKey;
use crate::host::tasks;

/// A longer list would slow the editor down at every keystroke, and tell nobody more.
const MOST_SHOWN: usize = 1_000;

pub struct Publisher {
    outbox: mpsc::UnboundedSender<PublishDiagnosticsParams>,
    /// The latest report of each open document.
    reports: BTreeMap<UriKey, Report>,
}

/// The diagnostics of one version of a document.
pub struct Report {
    own: PublishDiagnosticsParams,
    /// Those that lie in the files that it imports.
    imported: FxHashMap<Url, Vec<lsp::Diagnostic>>,
}

impl Report {
    pub fn new(snapshot: &Snapshot, diagnostics: &[Diagnostic]) -> Report {
        let mut own = Vec::new();
        let mut imported = FxHashMap::<Url, Vec<_>>::default();
        let mut shown: Vec<&Diagnostic> = diagnostics.iter().collect();
        if shown.len() > MOST_SHOWN {
            shown.sort_by_key(|diagnostic| diagnostic.code.severity());
            let left_out = shown.split_off(MOST_SHOWN - 1);
            let message =
                format!("{} more are not shown; `nerode check` lists all", left_out.len());
            let range = in_document(snapshot, left_out[0]).range;
            let severity = Some(DiagnosticSeverity::INFORMATION);
            own.push(lsp::Diagnostic { severity, ..lsp::Diagnostic::new_simple(range, message) });
        }
        for diagnostic in shown {
            own.push(in_document(snapshot, diagnostic));
            if !Arc::ptr_eq(&diagnostic.source, snapshot.source())
                && let Some(uri) = snapshot.uri_of(&diagnostic.source)
            {
                imported.entry(uri).or_default().push(in_its_file(snapshot, diagnostic));
            }
        }
        Report { imported, ..Report::of(snapshot, own) }
    }

    /// For a document whose check has panicked, which must not look as if it had passed.
    pub fn internal_error(snapshot: &Snapshot) -> Report {
        let message = "Nerode could not check this file because of a bug; its log has the details";
        Report::of(snapshot, vec![lsp::Diagnostic::new_simple(Default::default(), message.into())])
    }

    fn of(snapshot: &Snapshot, own: Vec<lsp::Diagnostic>) -> Report {
        let (uri, version) = (snapshot.buffer.uri.clone(), Some(snapshot.buffer.version));
        Report {
            own: PublishDiagnosticsParams::new(uri, own, version),
            imported: Default::default(),
        }
    }
}

impl Publisher {
    pub fn new(client: Client) -> Publisher {
        let (outbox, mut waiting) = mpsc::unbounded_channel();
        tasks::spawn(async move {
            while let Some(params) = waiting.recv().await {
                client.send_notification::<PublishDiagnostics>(params).await;
            }
        });
        Publisher { outbox, reports: BTreeMap::new() }
    }

    pub fn shows_any(&self, uri: &Url) -> bool {
        self.reports.get(&UriKey::new(uri)).is_some_and(|shown| !shown.own.diagnostics.is_empty())
    }

    /// Sends what differs from the document's last report.
    pub fn publish(&mut self, report: Report) {
        let key = UriKey::new(&report.own.uri);
        let old = self.reports.remove(&key);
        if old.is_none() {
            self.clear_other_spellings(&report.own.uri);
        }
        if old.as_ref().is_none_or(|old| old.own != report.own) {
            let _ = self.outbox.send(report.own.clone());
        }
        let before = old.map(|old| old.imported).unwrap_or_default();
        let cleared = before.keys().filter(|uri| !report.imported.contains_key(uri));
        let changed = report.imported.iter().filter(|&(uri, now)| before.get(uri) != Some(now));
        let stale: Vec<Url> = cleared.chain(changed.map(|(uri, _)| uri)).cloned().collect();
        self.reports.insert(key, report);
        stale.into_iter().for_each(|uri| self.publish_closed(uri));
    }

    /// While a file was closed, importers reported on it under our spelling of its URI.
    fn clear_other_spellings(&self, opened: &Url) {
        let (key, mut reported) =
            (UriKey::new(opened), self.reports.values().flat_map(|it| it.imported.keys()));
        if let Some(ours) = reported.find(|&uri| uri != opened && UriKey::new(uri) == key) {
            let _ = self.outbox.send(PublishDiagnosticsParams::new(ours.clone(), Vec::new(), None));
        }
    }

    /// Takes back all that a document has reported, now that it is closed.
    pub fn withdraw(&mut self, uri: &Url) {
        let imported = self.reports.remove(&UriKey::new(uri)).map(|old| old.imported);
        let stale = imported.unwrap_or_default().into_keys().chain([uri.clone()]);
        stale.for_each(|uri| self.publish_closed(uri));
    }

    /// A file that is not open shows what an importer finds in it. All importers find the same.
    fn publish_closed(&self, uri: Url) {
        if !self.reports.contains_key(&UriKey::new(&uri)) {
            let found = self.reports.values().find_map(|report| report.imported.get(&uri));
            let diagnostics = found.cloned().unwrap_or_default();
            let _ = self.outbox.send(PublishDiagnosticsParams::new(uri, diagnostics, None));
        }
    }
}

/// A diagnostic as the document shows it: one of an imported file stands at the import.
pub fn in_document(snapshot: &Snapshot, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let mut shown = in_its_file(snapshot, diagnostic);
    if !Arc::ptr_eq(&diagnostic.source, snapshot.source()) {
        shown.message =
            format!("line {} of this file: {}", shown.range.start.line + 1, shown.message);
        shown.range = snapshot.range(diagnostic.via_import.unwrap_or_default());
        shown.tags = None;
        if snapshot.context.abilities.related_information
            && let Some(location) = snapshot.location(&diagnostic.source, diagnostic.span)
        {
            let place = DiagnosticRelatedInformation { location, message: "written here".into() };
            shown.related_information.get_or_insert_default().insert(0, place);
        }
    }
    shown
}

fn in_its_file(snapshot: &Snapshot, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let abilities = &snapshot.context.abilities;
    let related = diagnostic.related.iter().filter_map(|related| {
        let location = snapshot.location(&related.source, related.span)?;
        Some(DiagnosticRelatedInformation { location, message: related.message.clone() })
    });
    lsp::Diagnostic {
        range: snapshot.range_in(&diagnostic.source, diagnostic.span),
        severity: Some(match diagnostic.code.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(diagnostic.code.as_str().to_owned())),
        source: Some("nerode".to_owned()),
        message: match &diagnostic.help {
            Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
            None => diagnostic.message.clone(),
        },
        related_information: (abilities.related_information && !diagnostic.related.is_empty())
            .then(|| related.collect()),
        tags: (abilities.fades_unneeded && diagnostic.code.marks_unneeded_text())
            .then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
