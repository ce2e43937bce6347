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
        for warning in foreign.flat_map(|file| &file.errors).filter(|found| !found.is_error()) {
            let warning = Diagnostic { via_import: Some(import.span), ..warning.clone() };
            found.push(warning.note_in(&spec.source, import.span, "it is imported here"));
        }
    }
}
