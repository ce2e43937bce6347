//! `import` statements.

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet};
use nerode_notation::printable;
use nerode_syntax::ast::{Import, ImportItem};
use nerode_syntax::{Span, tokens};

use super::files::{ImportError, MAX_IMPORT_DEPTH};
use super::{ImportStack, Resolver};
use crate::diagnostic::OrError;
use crate::{
    Alphabet, Body, Code, Definition, DefinitionId, Diagnostic, Errors, ImportedFile, LoadError,
    Spec,
};

impl Spec {
    /// Whether a fault in its text may hide an import, so that [`Self::imports`] lacks a file.
    pub fn may_hide_imports(&self) -> bool {
        let text = self.text();
        let keywords = || tokens(text).filter(|token| &text[token.span] == "import").count();
        !self.is_foreign
            && self.errors.iter().any(Diagnostic::is_error)
            && (self.stray_lines.is_some() || keywords() > self.imports.len())
    }
}

impl Resolver {
    pub(super) fn import(&mut self, span: Span, import: Import, files: &mut ImportStack) {
        let opened = import.path.map(|path| self.open(path, import, files));
        let file = match (self.broken.clone(), opened) {
            (None, Some(opened)) => opened.map_err(|error| self.fail(*error)),
            (Some(errors), _) => Err(errors),
            (None, None) => unreachable!("an import without a path is broken"),
        };
        let (mut events, mut failure) = (Vec::new(), file.as_ref().err().cloned());
        for index in 0..import.items.len() {
            let item = self.spec.tree[import.items][index];
            let found = file.clone().and_then(|file| match self.find(&file, item, index) {
                Ok(id) => Ok((file, id)),
                Err(error) => Err(self.fail(*error)),
            });
            let (alphabet, body) = match found {
                Ok((file, id)) => (imported_alphabet(&file, id), Body::Imported(file, id)),
                Err(errors) => (Arc::new(Alphabet::unknown(&errors)), Body::Invalid(errors)),
            };
            failure = failure.or_else(|| alphabet.gaps.clone());
            events.push(Arc::clone(&alphabet));
            let name = item.local_name();
            let (name_span, name) = (name.span, name.text(self.spec.text()).into());
            self.add(Definition { name, name_span, span, alphabet, machine: None, body });
        }
        events.dedup_by_key(|alphabet| alphabet.hash);
        let events = events.iter().flat_map(|alphabet| alphabet.symbols.events());
        let events: SymbolSet = events.cloned().map(Symbol::Event).collect();
        self.import_events(span.end, events, failure);
    }

    fn fail(&mut self, error: Diagnostic) -> Errors {
        self.spec.errors.push(error.clone());
        [error].into()
    }

    /// The file that `import` names with the path at `span`.
    fn open(&mut self, span: Span, import: Import, files: &mut ImportStack) -> OrError<Arc<Spec>> {
        let source = Arc::clone(&self.spec.source);
        let error = |code, message: &str| Diagnostic::new(code, &source, span, printable(message));
        let Some(path) = source.import_path(&source.text()[span]) else {
            let message = "the path is relative to this file, which is in no folder yet";
            return Err(error(Code::ImportFailed, message).help("save this file first").into());
        };
        let options = self.spec.read_options(import, &path)?;
        let path = files.store.plain_path(&path, files.loader);
        let outcome = files.import(&path, &options);
        let spec = outcome.as_ref().ok().cloned();
        self.spec.imports.push(ImportedFile { span, path: path.clone(), options, spec });
        let cycle = match outcome {
            Ok(file) => {
                self.spec.import_depth = self.spec.import_depth.max(file.import_depth + 1);
                let Some(cycle) = file.cycle.clone() else { return Ok(file) };
                cycle
            }
            Err(ImportError::Cycle(names)) => names,
            Err(ImportError::TooDeep(depth)) => {
                self.spec.import_depth = self.spec.import_depth.max(depth);
                self.spec.is_cut_short = true;
                let message = format!("imports nest more than {MAX_IMPORT_DEPTH} deep, the limit");
                return Err(error(Code::Limit, &message).into());
            }
            Err(ImportError::Unreadable(cause)) => {
                let code =
                    if let LoadError::TooLarge = cause { Code::Limit } else { Code::ImportFailed };
                let message = format!("cannot read `{}`: {cause}", path.display());
                return Err(error(code, &message).into());
            }
        };
        let message = format!("imports form a cycle: {}", spell_cycle(&cycle, source.name()));
        let error = error(Code::ImportCycle, &message);
        self.spec.cycle = Some(cycle);
        Err(error.help("move what the files share into one that imports none of them").into())
    }

    /// The definition of `file` that an import's item with this index names.
    fn find(&self, file: &Spec, item: ImportItem, index: usize) -> OrError<DefinitionId> {
        let (spec, span) = (&self.spec, item.name.span);
        let error =
            |message: String| spec.diagnostic(Code::ImportFailed, span, printable(&message));
        let (name, file_name) = (item.name.text(spec.text()), file.source.name());
        if file.is_foreign {
            let many = || error(format!("`{file_name}` holds one automaton, so it gives one name"));
            return if index == 0 { Ok(DefinitionId(0)) } else { Err(many().into()) };
        }
        if let Some([cause]) = file.stray_lines.as_deref()
            && cause.code == Code::UnreadableAutomaton
        {
            return Err(error(cause.message.clone()).into());
        }
        file.definition_named(&name).ok_or_else(|| {
            let names = file.definitions.iter().map(|definition| &*definition.name);
            let missing = error(format!("`{file_name}` has no definition {}", spec.quote(span)));
            let missing = match file.tree.errors().first() {
                Some(first) => missing.note_in(&file.source, first.span, &first.message),
                None => missing,
            };
            missing.suggest(spec.suggester.nearest(&name, names).as_deref()).into()
        })
    }
}

/// A line of the file that is no statement may have been meant to give it other symbols.
fn imported_alphabet(file: &Spec, id: DefinitionId) -> Arc<Alphabet> {
    match file.stray_lines.clone() {
        None => Arc::clone(&file[id].alphabet),
        gaps => Arc::new(Alphabet { gaps, ..Alphabet::clone(&file[id].alphabet) }),
    }
}

/// `a → b → a`. It starts at `importer` if that is in the cycle, and otherwise at the first name in
/// alphabetical order, so that it does not depend on which file was opened first.
fn spell_cycle(names: &[String], importer: &str) -> String {
    let first = (0..names.len()).min_by_key(|&at| (names[at] != importer, &names[at])).unwrap_or(0);
    [&names[first..], &names[..=first]].concat().join(" → ")
}
