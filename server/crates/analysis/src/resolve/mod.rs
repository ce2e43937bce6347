//! Builds a [`Spec`], statement by statement.

mod alphabets;
mod declare;
mod files;
mod foreign;
mod imports;
mod lower;
mod machines;
mod store;
mod stray;

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet};
use nerode_formats::{Asker, ReadOptions, Reader, WrittenMachine};
use nerode_syntax::ast::{Assert, Expr, Statement, StatementKind};
use nerode_syntax::{Span, parse, parse_expression};

use files::ImportStack;
pub(crate) use foreign::foreign;
use lower::StatementErrors;
pub(crate) use lower::{Lowering, Regex, within};
pub use store::Store;

use crate::spec::{PatternCache, Scope};
use crate::{
    Alphabet, Assertion, Body, Claim, Code, Definition, DefinitionId, Diagnostic, Errors, Item,
    Language, Loader, Source, Spec,
};

impl Spec {
    /// Resolves one file with [`Store::resolve`]. For many files, keep a [`Store`].
    pub fn new(source: Arc<Source>, loader: &dyn Loader) -> Arc<Spec> {
        Store::default().resolve(source, loader)
    }

    /// Reads another tool's file, whatever its extension, as a spec with one definition.
    pub fn foreign(source: Arc<Source>, reader: &Reader, options: &ReadOptions) -> Arc<Spec> {
        let read = reader.read(source.text(), options);
        Arc::new(foreign(source, read, Asker::CommandLine))
    }

    /// A lone expression as the last definition of a spec. It sees the definitions and the last
    /// alphabet of `after`.
    pub fn expression(source: Arc<Source>, after: Option<&Arc<Spec>>) -> Arc<Spec> {
        Arc::new(expression(source, after))
    }

    /// The meaning of any expression in this spec's tree.
    pub fn language_of(&self, expr: &Expr) -> Result<Language, Errors> {
        let mut lowering = Lowering::new(self.scope_at(expr.span.start));
        let language = lowering.language(expr);
        let broken = self.tree.errors().iter().find(|error| expr.span.touches(error.span.start));
        let broken = broken.map(|error| [Diagnostic::from_problem(&self.source, error)].into());
        broken.or_else(|| lowering.errors.cause()).map_or(Ok(language), Err)
    }
}

/// A spec in the making.
struct Resolver {
    spec: Spec,
    /// The syntax errors of the statement at hand, if it is broken.
    broken: Option<Errors>,
    /// The symbols that the alphabet in force lacks, each with the place of its error.
    undeclared: Vec<(Span, Symbol)>,
    /// How many events `..Name` has copied so far.
    spread_events: usize,
    /// Whether any comment may allow `narrow-wildcard`, which spares most files the search.
    may_allow_narrow: bool,
}

/// Resolves a `.nerode` file.
fn file(source: Arc<Source>, files: &mut ImportStack, earlier: Option<&Spec>) -> Spec {
    let tree = parse(source.text());
    let patterns =
        earlier.map_or_else(PatternCache::default, |spec| spec.patterns.for_next_version());
    let mut resolver = Resolver::new(Spec { source, tree, patterns, ..Spec::default() });
    let statements = resolver.spec.tree.statements().to_vec();
    for (index, statement) in statements.iter().enumerate() {
        let next = statements.get(index + 1).map_or(u32::MAX, |next| next.span.start);
        resolver.broken =
            statement.broken.then(|| resolver.syntax_errors(statement.span.start, next));
        resolver.statement(statement, files);
    }
    resolver.finish()
}

/// Resolves a lone expression, which sees all that `after` defines.
fn expression(source: Arc<Source>, after: Option<&Arc<Spec>>) -> Spec {
    let (tree, expr) = parse_expression(source.text());
    let mut resolver = Resolver::new(Spec { source, tree, lone: Some(expr), ..Spec::default() });
    if let Some(after) = after {
        let last = after.alphabet_at(u32::MAX);
        let alphabet = Alphabet { statement: None, ..Alphabet::clone(last) };
        resolver.spec.alphabets = vec![(0, Arc::new(alphabet))];
        for (id, definition) in after.definitions() {
            let body = Body::Imported(Arc::clone(after), id);
            let Definition { name, alphabet, .. } = definition;
            resolver.spec.add(Definition::implicit(name, Span::at(0), alphabet, body));
        }
    }
    resolver.broken =
        (!resolver.spec.errors.is_empty()).then(|| resolver.syntax_errors(0, u32::MAX));
    let mut lowering = resolver.lowering();
    let language = lowering.language(&expr);
    let errors = lowering.errors;
    let body = resolver.report(errors).map_or(Body::Written(language), Body::Invalid);
    let mut spec = resolver.spec;
    let whole = Span::from(0..spec.text().len());
    spec.definitions.push(Definition::implicit("Expression", whole, spec.alphabet_at(0), body));
    spec
}

impl Resolver {
    fn new(mut spec: Spec) -> Resolver {
        let errors = spec.tree.errors().iter();
        spec.errors = errors.map(|error| Diagnostic::from_problem(&spec.source, error)).collect();
        let allowed = spec.tree.comments().iter().flat_map(|&comment| spec.allowed_in(comment));
        let may_allow_narrow =
            allowed.map(|name| &spec.text()[name]).any(|it| it == Code::NarrowWildcard.as_str());
        Resolver { spec, broken: None, undeclared: Vec::new(), spread_events: 0, may_allow_narrow }
    }

    /// The syntax errors that start between two offsets, or else the nearest one.
    fn syntax_errors(&self, from: u32, to: u32) -> Errors {
        let all = &self.spec.errors[..self.spec.tree.errors().len()];
        let first = all.partition_point(|error| error.span.start < from).min(all.len() - 1);
        let count = all[first..].partition_point(|error| error.span.start < to).max(1);
        all[first..first + count].into()
    }

    fn finish(mut self) -> Spec {
        self.offer_declarations();
        self.spec.stray_lines = self.stray_lines();
        match stray::other_format(&self.spec) {
            Some(error) => Spec {
                stray_lines: Some([error.clone()].into()),
                errors: vec![error],
                source: self.spec.source,
                ..Spec::default()
            },
            None => self.spec,
        }
    }

    fn statement(&mut self, statement: &Statement, files: &mut ImportStack) {
        match statement.kind {
            StatementKind::Alphabet(items) => self.alphabet(statement.span, items),
            StatementKind::Import(import) => self.import(statement.span, import, files),
            StatementKind::Assert(assert) => self.assertion(statement.span, assert),
            StatementKind::Let(_) | StatementKind::Machine(_) => self.definition(statement),
            StatementKind::Error => {}
        }
    }

    fn lowering(&self) -> Lowering<'_> {
        Lowering::new(self.spec.scope_at(u32::MAX))
    }

    /// Reports the errors of a statement, and says why it has no meaning if it has none. The names in
    /// a broken statement may be half typed, so only its syntax errors count.
    fn report(&mut self, errors: StatementErrors) -> Option<Errors> {
        self.broken.clone().or_else(|| {
            let cause = errors.cause();
            self.spec.errors.extend(errors.own);
            self.undeclared.extend(errors.undeclared);
            cause
        })
    }

    fn assertion(&mut self, span: Span, assert: Assert) {
        let mut lowering = self.lowering();
        let left = lowering.language(&assert.left);
        let right =
            self.spec.tree[assert.right].iter().map(|side| lowering.language(side)).collect();
        let errors = lowering.errors;
        let claim = match (self.report(errors), assert.relation) {
            (None, Some((relation, _))) => Ok(Claim { left, relation, right }),
            (Some(errors), _) => Err(errors),
            (None, None) => unreachable!("an assertion without a relation is broken"),
        };
        self.spec.assertions.push(Assertion { span, claim });
    }

    fn definition(&mut self, statement: &Statement) {
        let mut lowering = self.lowering();
        let (mut language, machine) = lower_definition(&mut lowering, statement);
        if self.may_allow_narrow && self.spec.allows_at(Code::NarrowWildcard, statement.span.start)
        {
            // It is meant as it is, so its users need not know of its wildcards.
            language.wildcard_range = None;
            language.contents.has_wildcard = false;
            language.contents.has_wildcard_elsewhere = false;
        }
        let errors = lowering.errors;
        let body = self.report(errors).map_or(Body::Written(language), Body::Invalid);
        if let Some(name) = statement.name() {
            let alphabet = Arc::clone(self.spec.alphabet_at(u32::MAX));
            let (name_span, name) = (name.span, name.text(self.spec.text()).into());
            self.add(Definition { name, name_span, span: statement.span, alphabet, machine, body });
        }
    }

    fn add(&mut self, definition: Definition) {
        let name_span = definition.name_span;
        let (id, first) = self.spec.add(definition);
        if first != id && self.broken.is_none() {
            let error = self
                .spec
                .diagnostic_about(Code::DuplicateDefinition, name_span, "is already defined")
                .note(self.spec[first].name_span, "it is first defined here")
                .help("give one of them another name");
            // Either may be the one that was meant, so neither gives an answer.
            for DefinitionId(index) in [first, id] {
                self.spec.definitions[index as usize].body = Body::Invalid([error.clone()].into());
            }
            self.spec.errors.push(error);
        }
    }
}

/// The language of a `let`, `dfa` or `nfa` statement, and its machine if it has one.
fn lower_definition(
    lowering: &mut Lowering,
    statement: &Statement,
) -> (Language, Option<Box<WrittenMachine>>) {
    match statement.kind {
        StatementKind::Let(definition) => (lowering.language(&definition.value), None),
        StatementKind::Machine(block) => {
            let (machine, mut language) = machines::read(lowering, statement.span, block);
            language.contents.has_wildcard |= machine.else_label.is_some();
            (language, Some(Box::new(machine)))
        }
        _ => unreachable!("no other statement has a language of its own"),
    }
}

impl Spec {
    /// A written definition, resolved again with `symbols` in force, if it has an `@events`. No other
    /// part of a term depends on the alphabet before it is learned. The operands stay the same.
    pub(crate) fn with_events_of(
        &self,
        id: DefinitionId,
        symbols: &SymbolSet,
    ) -> Option<(Language, Option<Box<WrittenMachine>>)> {
        let (statement, own) = (self.statement(Item::Definition(id))?, &self[id].alphabet);
        if symbols.events() == own.symbols.events()
            || !self.text()[statement.span].contains("@events")
        {
            return None;
        }
        let alphabet = &Arc::new(Alphabet::new(symbols.clone(), own.listed.clone(), None));
        let mut lowering = Lowering::new(Scope { alphabet, ..self.scope_at(statement.span.start) });
        Some(lower_definition(&mut lowering, statement))
    }

    /// Appends a definition, and gives its id and that of the first definition with its name.
    fn add(&mut self, definition: Definition) -> (DefinitionId, DefinitionId) {
        let id = DefinitionId(self.definitions.len() as u32);
        let (number, is_new) = self.names.intern(&definition.name);
        self.named.extend(is_new.then_some(id));
        self.definitions.push(definition);
        (id, self.named[number as usize])
    }
}
