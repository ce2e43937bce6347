//! The warnings that bear on what one definition means.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::learn::catch_errors;
use crate::{Analysis, Code, DefinitionId, Diagnostic, Effort, Failure, Item, checks};

impl Analysis {
    /// The warnings that a definition, or one that it uses in any file, may not say what its author
    /// meant. It learns the definition; if that has errors, only some warnings are found.
    pub fn doubts(&self, id: DefinitionId, effort: &Effort) -> Result<Vec<Diagnostic>, Failure> {
        let is_learned = catch_errors(self.learn(id, effort))?.is_ok();
        let (mut found, mut files) = (Vec::new(), FxHashSet::default());
        for (analysis, id) in self.with_dependencies([id]) {
            let (spec, definition) = (&analysis.spec, &analysis.spec[id]);
            // An `import` passes on the warnings of another tool's file, unless it allows them.
            let is_given = Arc::ptr_eq(spec, &self.spec)
                || self.spec.lone.is_some()
                    && self.imported.contains_key(&Arc::as_ptr(spec).addr());
            if spec.is_foreign && !is_given {
                continue;
            }
            // Even an unused import adds its events to the alphabet, so all doubtful readings count.
            let is_reading = |it: &&Diagnostic| it.code == Code::DoubtfulReading;
            if files.insert(Arc::as_ptr(spec)) {
                found.extend(spec.diagnostics().iter().filter(is_reading).cloned());
            }
            let alphabet = spec.alphabet_at(definition.span.start).statement;
            let places = [definition.span].into_iter().chain(alphabet);
            let here = places.flat_map(|span| checks::within(spec.diagnostics(), span));
            found.extend(here.filter(|it| it.code.doubts_meaning() && !is_reading(it)).cloned());
            if is_learned && definition.language().is_some() {
                let item = Item::Definition(id);
                found.extend(checks::with_learning(analysis, item, Code::doubts_meaning, effort)?);
            }
        }
        let place = |it: &Diagnostic| (it.source.name().to_owned(), it.span, it.code);
        found.sort_by_cached_key(place);
        found.dedup_by_key(|it| place(it));
        Ok(found)
    }
}
