//! A file with its names resolved. Nothing here learns, so it is made anew on every keystroke.

mod allow;
mod alphabet;
mod classes;
mod definition;
mod edits;
mod import_options;
mod item;
mod language;
pub mod layout;
mod patterns;
mod references;
mod scope;
mod suggest;

use std::ops::Index;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, OnceLock};

use nerode_automata::SymbolSet;
use nerode_formats::{ReadOptions, WrittenMachine};
use nerode_notation::{Names, cite_source};
use nerode_syntax::ast::{self, AlphabetItemKind, Expr, Line, LineKind, Statement, StatementKind};
use nerode_syntax::{Span, Tree};
use rustc_hash::FxHashMap;

pub use alphabet::Alphabet;
pub use definition::{Assertion, Body, Claim, Definition};
pub use item::{AssertionId, DefinitionId, Item};
pub(crate) use language::Contents;
pub use language::Language;
pub(crate) use patterns::PatternCache;
use references::touching;
pub use references::{Reference, Referent};
pub(crate) use scope::Scope;
pub(crate) use suggest::Suggester;

use crate::{Code, Diagnostic, Errors, Source};

/// A resolved file. Another tool's file is one too, with an empty tree and one definition.
#[derive(Debug, Default)]
pub struct Spec {
    pub(crate) source: Arc<Source>,
    pub(crate) tree: Tree,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) assertions: Vec<Assertion>,
    /// Each alphabet with the offset from which it holds. Before the first, all characters do.
    pub(crate) alphabets: Vec<(u32, Arc<Alphabet>)>,
    pub(crate) imports: Vec<ImportedFile>,
    /// The diagnostics that came up while resolving.
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) stray_lines: Option<Errors>,
    /// `errors`, and the warnings that need no learning.
    pub(crate) diagnostics: OnceLock<Vec<Diagnostic>>,
    pub(crate) names: Names,
    /// The first definition of each of `names`.
    pub(crate) named: Vec<DefinitionId>,
    /// Where each name is first declared, for errors about names that are used too early.
    pub(crate) declarations: OnceLock<FxHashMap<Box<str>, Span>>,
    /// The text, if all of it is one expression.
    pub(crate) lone: Option<Expr>,
    pub(crate) is_foreign: bool,
    /// A cycle that its imports lead to, as the names of its files.
    pub(crate) cycle: Option<Arc<[String]>>,
    /// The longest chain of imports from here.
    pub(crate) import_depth: usize,
    /// Whether an import was too deep to follow. That depends on who imported this file, so another
    /// importer may have to resolve it again.
    pub(crate) is_cut_short: bool,
    pub(crate) patterns: PatternCache,
    pub(crate) suggester: Suggester,
}

/// The file that an `import` statement names.
#[derive(Debug)]
pub struct ImportedFile {
    /// The path as written, with its quotes.
    pub span: Span,
    /// The path that the loader was asked for.
    pub path: PathBuf,
    pub(crate) options: ReadOptions,
    /// The file, unless it could not be read or closes a cycle.
    pub spec: Option<Arc<Spec>>,
}

impl Spec {
    /// Whether it is another tool's file.
    pub fn is_foreign(&self) -> bool {
        self.is_foreign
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

    /// A diagnostic about this file.
    pub(crate) fn diagnostic(&self, code: Code, span: Span, text: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, &self.source, span, text)
    }

    /// A diagnostic whose message quotes the marked text, and goes on with `rest`.
    pub(crate) fn diagnostic_about(&self, code: Code, span: Span, rest: &str) -> Diagnostic {
        self.diagnostic(code, span, format!("{} {rest}", self.quote(span)))
    }

    /// The text of a span, for a message.
    pub(crate) fn quote(&self, span: Span) -> String {
        cite_source(&self.text()[span])
    }

    /// The syntax tree.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The lines of a machine in this file.
    pub fn lines(&self, machine: ast::MachineBlock) -> &[Line] {
        self.tree.lines(machine, self.text())
    }

    /// Where the label of a transition of one of its machines is written.
    pub fn label_span(&self, machine: &WrittenMachine, transition: u32) -> Span {
        machine.label_spans(&self.tree, self.text())[transition as usize]
    }

    /// The errors of lines that are no statement. With any, no definition here is fit for use
    /// outside the editor, since each may lack a part or its alphabet.
    pub fn stray_lines(&self) -> Option<&Errors> {
        self.stray_lines.as_ref()
    }

    /// Whether its imports lead to a cycle. Of several, its errors name the one that was met first.
    pub fn leads_to_cycle(&self) -> bool {
        self.cycle.is_some()
    }

    /// The files that its `import` statements name.
    pub fn imports(&self) -> &[ImportedFile] {
        &self.imports
    }

    /// The expressions of an item, at any depth, that `is_wanted` picks, outer ones first. Of a
    /// machine's labels, only the first with each spelling is searched.
    pub(crate) fn find_expressions(
        &self,
        item: Item,
        is_wanted: impl Fn(&Expr) -> bool,
    ) -> Vec<&Expr> {
        let mut found = Vec::new();
        let search =
            |root| self.tree.visit(root, &mut |it| found.extend(is_wanted(it).then_some(it)));
        if let Item::Definition(id) = item
            && let Some(machine) = &self[id].machine
        {
            machine.label_exprs.iter().for_each(search);
        } else if let Some(statement) = self.statement(item) {
            self.sides(statement).for_each(search);
        } else if self.last_definition().map(Item::Definition) == Some(item) {
            self.lone.iter().for_each(search);
        }
        found
    }

    /// The outermost expressions of a statement; of a machine, those on lines that touch `range`.
    pub fn outermost_expressions<'a>(
        &'a self,
        statement: &'a Statement,
        range: Span,
    ) -> impl Iterator<Item = &'a Expr> {
        let lines =
            if let StatementKind::Machine(it) = statement.kind { self.lines(it) } else { &[] };
        let labels = touching(lines, range, |line| line.span).iter().flat_map(|it| match it.kind {
            LineKind::Transition(transition) => &self.tree[transition.labels],
            _ => &[],
        });
        self.sides(statement).chain(labels)
    }

    /// The value of a `let`, or the sides of an `assert`.
    pub(crate) fn sides<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = &'a Expr> {
        let (first, rest): (_, &[Expr]) = match &statement.kind {
            StatementKind::Let(definition) => (Some(&definition.value), &[]),
            StatementKind::Assert(assert) => (Some(&assert.left), &self.tree[assert.right]),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    /// The definitions that an item without errors names.
    pub fn uses(&self, item: Item) -> impl Iterator<Item = DefinitionId> {
        self.languages(item).into_iter().flatten().flat_map(Language::uses)
    }

    /// The definitions whose symbols an `alphabet` statement takes in with `..Name`.
    pub fn spread_in(&self, alphabet: Span) -> impl Iterator<Item = DefinitionId> {
        self.tree.alphabet_items(alphabet).iter().filter_map(|item| match item.kind {
            AlphabetItemKind::Spread(name) => self.definition_named(&name.text(self.text())),
            _ => None,
        })
    }

    /// The languages of an item that is written here and has no errors.
    pub fn languages(&self, item: Item) -> Option<impl Iterator<Item = &Language>> {
        let (first, rest): (&Language, &[Language]) = match item {
            Item::Definition(id) => (self[id].language()?, &[]),
            Item::Assertion(id) => self[id].claim.as_ref().map(|it| (&it.left, &*it.right)).ok()?,
        };
        Some([first].into_iter().chain(rest))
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
        assertion.into_iter().chain(definition).find(|&item| self.span_of(item).touches(offset))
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
        static CHARACTERS: LazyLock<Arc<Alphabet>> = LazyLock::new(|| {
            Alphabet::new(SymbolSet::all_chars(), SymbolSet::default(), None).into()
        });
        let started = self.alphabets.partition_point(|(from, _)| *from <= offset);
        self.alphabets[..started].last().map_or(&CHARACTERS, |(_, alphabet)| alphabet)
    }

    /// Where a definition is written, past any imports.
    pub fn origin(&self, id: DefinitionId) -> (&Spec, DefinitionId) {
        let mut origin = (self, id);
        while let Body::Imported(spec, id) = &origin.0[origin.1].body {
            origin = (spec, *id);
        }
        origin
    }

    /// The language of a definition, in whichever file it is written.
    pub(crate) fn original_language(&self, id: DefinitionId) -> Option<&Language> {
        let (file, id) = self.origin(id);
        file[id].language()
    }

    /// The comment above a definition, where it is written.
    pub fn documentation(&self, id: DefinitionId) -> Option<String> {
        let (spec, id) = self.origin(id);
        let text = spec.tree.documentation(spec.text(), spec.statement(Item::Definition(id))?)?;
        let lines: Vec<&str> = text.lines().filter(|line| !allow::is_directive(line)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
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
