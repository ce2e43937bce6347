//! What targets are compared with.

use std::iter::successors;
use std::path::PathBuf;
use std::sync::Arc;

use nerode_analysis::{Body, DefinitionId, Language, Loader, Spec};
use nerode_automata::{Dfa, Learned, Term};
use nerode_syntax::Span;
use rustc_hash::FxHashSet;

use crate::cli::Error;
use crate::cli::target::{Selected, definition};
use crate::host::disk::Disk;

pub struct Reference {
    learned: Arc<Learned>,
    /// The identity of its file, unless it is an expression.
    file: Option<PathBuf>,
    /// The identities of that file, and of those from which it imports the reference.
    files: Vec<PathBuf>,
    /// Its name, if it is a definition of a spec.
    name: Option<String>,
    /// Whether the command line gives that name.
    is_named: bool,
}

impl Reference {
    pub fn new(
        target: &Selected,
        path: Option<&PathBuf>,
        is_named: bool,
    ) -> Result<Reference, Error> {
        let file = path.map(|path| Disk.identity(path));
        let spec: &Spec = target.analysis.spec();
        let has_name = file.is_some() && !spec.is_foreign();
        let steps = successors(Some((spec, target.id)), |&(spec, id)| stands_for(spec, id));
        let mut files: Vec<_> =
            steps.skip(1).filter_map(|(spec, _)| spec.source().path()).collect();
        files.dedup();
        Ok(Reference {
            learned: target.learn()?,
            files: files.into_iter().map(|path| Disk.identity(path)).chain(file.clone()).collect(),
            file,
            name: has_name.then(|| target.name().into()),
            is_named,
        })
    }

    pub fn dfa(&self) -> &Dfa {
        &self.learned.dfa
    }

    /// The definition of `spec` to compare with the reference, and a warning if that is a guess.
    pub fn counterpart(&self, spec: &Spec) -> Result<(DefinitionId, Option<String>), Error> {
        let last = definition(spec, None)?;
        let is_own_file = identity(spec).is_some_and(|file| self.file == Some(file));
        let Some(name) = self.name.as_deref().filter(|_| !is_own_file) else {
            return Ok((last, None));
        };
        let is_imported = |id: DefinitionId| matches!(spec[id].body, Body::Imported(..));
        let is_from_reference = |id: DefinitionId| is_imported(id) && self.is_in(spec.origin(id).0);
        if let Some(id) = spec.definition_named(name).filter(|&id| !is_from_reference(id)) {
            return Ok((id, None));
        }
        let ids = spec.definitions().map(|(id, _)| id);
        let own: Vec<_> = ids.filter(|&id| !is_imported(id) || id == last).collect();
        let mut alike = own.iter().filter(|&&id| spec[id].name.eq_ignore_ascii_case(name));
        let (file, taken) = (spec.source().name(), &spec[last].name);
        match (alike.next(), alike.next()) {
            (Some(&id), None) if !is_from_reference(id) => Ok((id, None)),
            _ if own.len() == 1 => Ok((last, None)),
            _ if self.is_named => Err(Error::Refused(format!(
                "{file} has several definitions, and no `{name}` of its own; \
                 name one so, or choose one as in `{file}::{taken}`"
            ))),
            _ => Ok((last, Some(format!("there is no `{name}` of its own, so the last is taken")))),
        }
    }

    /// The path of the first import in `spec` that leads to a file of the reference.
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
        identity(spec).is_some_and(|file| self.files.contains(&file))
    }
}

fn identity(spec: &Spec) -> Option<PathBuf> {
    spec.source().path().map(|path| Disk.identity(path))
}

/// The definition of which this one is only an import or another name.
fn stands_for(spec: &Spec, id: DefinitionId) -> Option<(&Spec, DefinitionId)> {
    match &spec[id].body {
        Body::Imported(file, id) => Some((file, *id)),
        Body::Written(Language { term: Term::Operand(at), operands, .. }) => {
            Some((spec, operands[*at].0))
        }
        _ => None,
    }
}
