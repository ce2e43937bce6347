//! A file with its names resolved. Nothing here learns, so it is made anew on every keystroke.

use std::ops::Index;
use std::path::PathBuf;
use std::sync::Arc;

use nerode_syntax::ast::{Expr, Statement};
use nerode_syntax::{Span, Tree};

use crate::names::Names;
use crate::{
    Alphabet, Assertion, AssertionId, Body, Definition, DefinitionId, Diagnostic, Errors, Item,
    Language, Loader, Source,
};

/// A resolved file. Another tool's file is one too, with an empty tree and one definition.
#[derive(Debug)]
pub struct Spec {
    pub(crate) source: Arc<Source>,
    pub(crate) tree: Tree,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) assertions: Vec<Assertion>,
    /// Each alphabet with the offset from which it holds. The first holds from 0.
    pub(crate) alphabets: Vec<(u32, Arc<Alphabet>)>,
    pub(crate) imports: Vec<ImportedFile>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) names: Names,
    /// The first definition of each of `names`.
    pub(crate) named: Vec<DefinitionId>,
}

/// The file that an `import` statement names.
#[derive(Debug)]
pub struct ImportedFile {
    /// The path as written, with its quotes.
    pub span: Span,
    /// The path that the loader was asked for.
    pub path: PathBuf,
    /// The file, unless it could not be read or is part of a cycle.
    pub spec: Option<Arc<Spec>>,
}

impl Spec {
    /// Resolves a spec, or reads another tool's file if its extension says that it is one.
    pub fn new(source: Arc<Source>, loader: &dyn Loader) -> Arc<Spec> {
        todo!()
    }

    /// The same as [`Spec::new`] for a later version of this file, but faster: imported files and
    /// regex literals that are unchanged are not resolved again.
    pub fn revise(&self, source: Arc<Source>, loader: &dyn Loader) -> Arc<Spec> {
        todo!()
    }

    // Next: pub fn foreign(source: Arc<Source>, reader: &Reader, options: &ReadOptions) -> Arc<Spec>

    /// A lone expression as the last definition of a spec. It sees the definitions and the last
    /// alphabet of `after`.
    pub fn expression(source: Arc<Source>, after: Option<&Arc<Spec>>) -> Arc<Spec> {
        todo!()
    }

    /// The file.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The text of the file.
    #[inline]
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The syntax tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The diagnostics that need no learning, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The files that its `import` statements name.
    pub fn imports(&self) -> &[ImportedFile] {
        &self.imports
    }

    /// Every path whose content or absence this spec depends on, through any number of imports.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        todo!()
    }

    /// The definitions in source order, those with errors too.
    pub fn definitions(
        &self,
    ) -> impl DoubleEndedIterator<Item = (DefinitionId, &Definition)> + ExactSizeIterator {
        self.definitions.iter().enumerate().map(|(at, found)| (DefinitionId(at as u32), found))
    }

    /// The assertions in source order, those with errors too.
    pub fn assertions(&self) -> impl ExactSizeIterator<Item = (AssertionId, &Assertion)> {
        self.assertions.iter().enumerate().map(|(at, found)| (AssertionId(at as u32), found))
    }

    /// All definitions, and then all assertions.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        let definitions = (0..self.definitions.len() as u32).map(DefinitionId);
        let assertions = (0..self.assertions.len() as u32).map(AssertionId);
        definitions.map(Item::Definition).chain(assertions.map(Item::Assertion))
    }

    /// The statement that holds an item.
    pub fn span_of(&self, item: Item) -> Span {
        match item {
            Item::Definition(id) => self[id].span,
            Item::Assertion(id) => self[id].span,
        }
    }

    /// The node of an item's statement. A lone expression or another tool's file has none.
    pub fn statement(&self, item: Item) -> Option<&Statement> {
        self.tree.statement_at(self.span_of(item).start)
    }

    /// The definition or assertion that a cursor is in, or at either end of.
    pub fn item_at(&self, offset: u32) -> Option<Item> {
        let started = self.assertions.partition_point(|found| found.span.start <= offset);
        let assertion = started.checked_sub(1).map(|at| Item::Assertion(AssertionId(at as u32)));
        let started = self.definitions.partition_point(|found| found.span.start <= offset);
        let definition = self.definitions[..started].last().map(|last| {
            // One import makes several definitions.
            let is_before =
                |found: &Definition| found.span != last.span || found.name_span.end < offset;
            let at = self.definitions[..started - 1].partition_point(is_before);
            Item::Definition(DefinitionId(at as u32))
        });
        [assertion, definition]
            .into_iter()
            .flatten()
            .find(|&item| self.span_of(item).touches(offset))
    }

    /// The first definition with this name, wherever it stands.
    pub fn definition_named(&self, name: &str) -> Option<DefinitionId> {
        self.names.find(name).map(|number| self.named[number as usize])
    }

    /// The last definition, which is what the file as a whole stands for.
    pub fn last_definition(&self) -> Option<DefinitionId> {
        self.definitions().next_back().map(|(id, _)| id)
    }

    /// The definitions whose statements end at or before `offset`: those that can be used there.
    pub fn definitions_above(&self, offset: u32) -> &[Definition] {
        &self.definitions[..self.definitions.partition_point(|found| found.span.end <= offset)]
    }

    /// The alphabet in force at `offset`.
    pub fn alphabet_at(&self, offset: u32) -> &Arc<Alphabet> {
        &self.alphabets[self.alphabets.partition_point(|(from, _)| *from <= offset) - 1].1
    }

    /// Where a definition is written, past any imports.
    pub fn origin(&self, id: DefinitionId) -> (&Spec, DefinitionId) {
        let mut origin = (self, id);
        while let Body::Imported(spec, id) = &origin.0[origin.1].body {
            origin = (spec, *id);
        }
        origin
    }

    /// The comment above a definition, where it is written.
    pub fn documentation(&self, id: DefinitionId) -> Option<String> {
        todo!()
    }

    /// The meaning of any expression in this spec's tree.
    pub fn language_of(&self, expr: &Expr) -> Result<Language, Errors> {
        todo!()
    }
}

impl Index<DefinitionId> for Spec {
    type Output = Definition;

    #[inline]
    fn index(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}

impl Index<AssertionId> for Spec {
    type Output = Assertion;

    fn index(&self, id: AssertionId) -> &Assertion {
        &self.assertions[id.0 as usize]
    }
}
