//! A spec and all that it imports, with each doubtful spelling as it was probably meant.

use std::sync::Arc;

use nerode_formats::{Asker, Reader};
use nerode_syntax::{TextEdit, apply_edits};

use crate::learn::{Corrected, Imported, catch_errors};
use crate::{
    Analysis, Body, Code, Definition, Diagnostic, Effort, Failure, ImportedFile, Item, Spec,
    checks, resolve,
};

/// How to read characters that look like events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Characters {
    AsWritten,
    AsEvents,
}

impl Corrected {
    pub(super) fn warnings_of<'a>(&'a self, definition: &Definition) -> Vec<&'a Diagnostic> {
        match &definition.body {
            Body::Imported(file, _) => warnings_in(&self.warnings, file).collect(),
            _ => checks::within(&self.warnings, definition.span).collect(),
        }
    }
}

/// The warnings that lie in an imported file. They are found by file, as they are shown only at
/// its first import.
fn warnings_in<'a>(all: &'a [Diagnostic], file: &Spec) -> impl Iterator<Item = &'a Diagnostic> {
    all.iter().filter(|warning| Arc::ptr_eq(&warning.source, &file.source))
}

impl Analysis {
    /// `None` if there is nothing to correct. Another tool's file is corrected by its importer.
    pub(super) fn corrected(
        &self,
        characters: Characters,
        effort: &Effort,
    ) -> Result<Option<&Corrected>, Failure> {
        let slot = &self.corrected[characters as usize];
        if !self.spec.is_foreign && slot.get().is_none() {
            let corrected = Corrector { analysis: self, characters, effort }.correct()?;
            slot.get_or_init(|| corrected);
        }
        Ok(slot.get().and_then(Option::as_ref))
    }
}

struct Corrector<'a> {
    analysis: &'a Analysis,
    characters: Characters,
    effort: &'a Effort,
}

impl Corrector<'_> {
    fn correct(&self) -> Result<Option<Corrected>, Failure> {
        let mut warnings = checks::spellings(self.analysis, self.effort)?;
        if self.characters == Characters::AsWritten {
            warnings.retain(|warning| warning.code != Code::CharactersForEvents);
        }
        let Some(corrected) = self.apply_fixes(warnings)? else { return Ok(None) };
        // Renaming a state can make a `dfa` nondeterministic. Such a fix is left out, so that the
        // other fixes still get their check.
        let mut kept = Vec::new();
        for warning in &corrected.warnings {
            if let Code::NeverAccepts | Code::UnreachableState = warning.code
                && let Some(Item::Definition(id)) = self.analysis.spec.item_at(warning.span.start)
                && let Err(errors) = catch_errors(corrected.analysis.learn(id, self.effort))?
                && errors[0].code != Code::Limit
            {
                continue;
            }
            kept.push(warning.clone());
        }
        if kept.len() < corrected.warnings.len() {
            self.apply_fixes(kept)
        } else {
            Ok(Some(corrected))
        }
    }

    fn apply_fixes(&self, warnings: Vec<Diagnostic>) -> Result<Option<Corrected>, Failure> {
        let Analysis { spec, shared, .. } = self.analysis;
        let (mut files, mut imported) = (Vec::new(), self.analysis.imported.clone());
        for import in &spec.imports {
            let new = self.correct_import(import, &warnings)?;
            files.push(new.as_ref().map(|it| Arc::clone(&it.spec)).or(import.spec.clone()));
            imported.extend(new.map(|it| (Arc::as_ptr(&it.spec).addr(), it)));
        }
        let own = warnings.iter().filter(|warning| warning.via_import.is_none());
        let mut edits: Vec<TextEdit> = own.flat_map(|it| it.fixes[0].edits.clone()).collect();
        if edits.is_empty() && imported.len() == self.analysis.imported.len() {
            return Ok(None);
        }
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        let new = spec.with_text(apply_edits(spec.text(), &edits), files);
        let is_alike = new.items().eq(spec.items());
        Ok(is_alike
            .then(|| Corrected { warnings, analysis: shared.analysis(new, imported).into() }))
    }

    fn correct_import(
        &self,
        import: &ImportedFile,
        warnings: &[Diagnostic],
    ) -> Result<Option<Arc<Analysis>>, Failure> {
        let Some(file) = &import.spec else { return Ok(None) };
        if !file.is_foreign {
            let Some(analysis) = self.analysis.imported.get(&Arc::as_ptr(file).addr()) else {
                return Ok(None);
            };
            let corrected = analysis.corrected(self.characters, self.effort)?;
            return Ok(corrected.map(|corrected| Arc::clone(&corrected.analysis)));
        }
        let is_in_doubt =
            import.options.labels.is_none() && warnings_in(warnings, file).next().is_some();
        Ok(Reader::for_path(&import.path).filter(|_| is_in_doubt).map(|reader| {
            let read = reader.read_as_meant(file.text(), &import.options);
            let spec = Arc::new(resolve::foreign(Arc::clone(&file.source), read, Asker::Import));
            self.analysis.shared.analysis(spec, Imported::default()).into()
        }))
    }
}
