//! What targets are compared with.

use std::path::PathBuf;
use std::sync::Arc;

use nerode_analysis::{DefinitionId, Disk, Loader, Spec};
use nerode_automata::{Dfa, Learned};
use nerode_syntax::Span;
use rustc_hash::FxHashSet;

use super::operands::Operand;
use crate::cli::Error;
use crate::cli::target::Target;

pub struct Reference {
    learned: Arc<Learned>,
    /// The identity of its file, unless it is an expression.
    file: Option<PathBuf>,
    /// Its name, if it is a definition of a spec.
    name: Option<String>,
}

impl Reference {
    pub fn new(operand: &Operand, target: &Target) -> Result<Reference, Error> {
        let file = operand.path().map(|path| Disk.identity(path));
        let is_named = file.is_some() && !target.analysis.spec().is_foreign();
        Ok(Reference {
            learned: target.learn()?,
            file,
            name: is_named.then(|| target.name().into()),
        })
    }

    pub fn dfa(&self) -> &Dfa {
        &self.learned.dfa
    }

    /// The definition of `spec` that has the reference's name, unless it comes from the same file.
    pub fn namesake(&self, spec: &Spec) -> Option<DefinitionId> {
        let id = spec.definition_named(self.name.as_deref()?)?;
        (!self.is_in(spec) && !self.is_in(spec.origin(id).0)).then_some(id)
    }

    /// The path of the first import in `spec` that leads to the reference's file.
    pub fn import_in(&self, spec: &Spec) -> Option<Span> {
        let mut seen = FxHashSet::default();
        let import = spec.imports().iter().find(|import| {
            let mut waiting = Vec::from_iter(&import.spec);
            while let Some(file) = waiting.pop() {
                if seen.insert(Arc::as_ptr(file)) {
                    if self.is_in(file) {
                        return true;
                    }
                    waiting.extend(file.imports().iter().flat_map(|import| &import.spec));
                }
            }
            false
        });
        import.map(|import| import.span)
    }

    fn is_in(&self, spec: &Spec) -> bool {
        let files = self.file.as_ref().zip(spec.source().path());
        files.is_some_and(|(own, other)| *own == Disk.identity(other))
    }
}
