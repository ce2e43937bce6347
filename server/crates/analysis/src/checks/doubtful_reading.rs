//! Passes on the warnings of other tools' files that a spec imports.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Found;
use crate::{Diagnostic, Spec};

pub(super) fn check(spec: &Spec, found: &mut Found) {
    let mut seen = FxHashSet::default();
    for import in &spec.imports {
        let foreign =
            import.spec.iter().filter(|file| file.is_foreign && seen.insert(Arc::as_ptr(file)));
        // All the warnings show at the import, where one of each fix is enough.
        let mut offered = FxHashSet::default();
        for warning in foreign.flat_map(|file| &file.errors).filter(|found| !found.is_error()) {
            let remedies = warning.remedies.iter().filter(|&options| offered.insert(options));
            let fixes = spec.option_fixes(import.span, remedies);
            let warning = Diagnostic { via_import: Some(import.span), fixes, ..warning.clone() };
            found.push(warning.note_in(&spec.source, import.span, "it is imported here"));
        }
    }
}
