//! The `start` and `labels` of an `import`: what they ask of a reader, and fixes that write them.

use std::path::Path;

use nerode_formats::{Labels, ReadOptions, Reader};
use nerode_notation::{Fix, cite, spell_name, unescape};
use nerode_syntax::ast::{Import, Name, StatementKind};
use nerode_syntax::{Span, TextEdit};

use crate::diagnostic::OrError;
use crate::{Code, Spec};

impl Spec {
    /// The options of an import of the file at `path`.
    pub(crate) fn read_options(&self, import: Import, path: &Path) -> OrError<ReadOptions> {
        if let Some((path_span, end)) = import.path.zip(options_end(import))
            && Reader::for_path(path).is_none()
        {
            let message = "`start` and `labels` are for other tools' files, and this is a spec";
            let span = path_span.to(Span::at(end));
            return Err(self.diagnostic(Code::ImportFailed, span, message).into());
        }
        Ok(ReadOptions {
            start: import.start.map(|state| state.text(self.text()).into_owned()),
            labels: import.labels.map(|reading| self.reading(reading)).transpose()?,
        })
    }

    /// For the import that has `place` in it, a fix that sets each of these options.
    pub(crate) fn option_fixes<'a>(
        &self,
        place: Span,
        remedies: impl Iterator<Item = &'a ReadOptions>,
    ) -> Vec<Fix> {
        let statement = self.tree.statement_at(place.start).map(|statement| statement.kind);
        let Some(StatementKind::Import(import)) = statement else { return Vec::new() };
        let path = import.path.map(|path| unescape(&self.text()[path])).unwrap_or_default();
        let usual = Reader::for_path(Path::new(&*path)).and_then(|reader| reader.labels);
        let set = |option: &str, written: Option<Name>, value: &str| {
            let spelled = spell_name(value);
            let edit = match (written, options_end(import)) {
                (Some(written), _) if written.text(self.text()) == value => return None,
                (Some(written), _) => TextEdit::replace(written.span, &*spelled),
                (None, Some(end)) => TextEdit::insert(end, format!(", {option} {spelled}")),
                (None, None) => {
                    TextEdit::insert(import.path?.end, format!(" with {option} {spelled}"))
                }
            };
            let is_kept = option == "labels" && Some(value) == usual.map(Labels::name);
            let verb = if is_kept { "Keep this reading" } else { "Import" };
            let title = format!("{verb} with {}", cite(&format!("{option} {spelled}")));
            // Even after an error, it picks one of several meanings.
            Some(Fix { title, edits: vec![edit], changes_language: true })
        };
        let fix = |options: &ReadOptions| match options.labels {
            Some(labels) => set("labels", import.labels, labels.name()),
            None => set("start", import.start, options.start.as_ref()?),
        };
        remedies.filter_map(fix).collect()
    }

    fn reading(&self, written: Name) -> OrError<Labels> {
        let name = written.text(self.text());
        Labels::ALL.into_iter().find(|labels| labels.name() == name).ok_or_else(|| {
            let found = self.quote(written.span);
            let message = format!("expected `sequence`, `list` or `event`, found {found}");
            let meant = self.suggester.nearest(&name, Labels::ALL.map(Labels::name).into_iter());
            let error = self.diagnostic(Code::ImportFailed, written.span, message);
            error.suggest(meant.as_deref()).into()
        })
    }
}

fn options_end(import: Import) -> Option<u32> {
    import.start.into_iter().chain(import.labels).map(|value| value.span.end).max()
}
