//! From expressions to terms.

mod misnamed;
mod patterns;
mod regex;

use std::sync::Arc;

use nerode_automata::{Symbol, Term};
use nerode_notation::unescape;
use nerode_syntax::Span;
use nerode_syntax::ast::{ChainOperator, Expr, ExprKind, Function, Name};
use rustc_hash::FxHashMap;

pub(crate) use misnamed::not_a_definition;
pub(crate) use regex::{Regex, read_class, within};

use crate::spec::{Contents, Scope};
use crate::{Alphabet, DefinitionId, Diagnostic, Errors, Language};

/// More errors than this in one statement have one cause, and only hide it.
const MOST_ERRORS: usize = 50;

/// Resolves the expressions of one statement.
pub(crate) struct Lowering<'a> {
    pub(crate) scope: Scope<'a>,
    /// All but the term and the span of the language that is being resolved.
    language: Language,
    operand_places: FxHashMap<DefinitionId, usize>,
    pub(crate) errors: StatementErrors,
}

/// What went wrong in one statement.
#[derive(Default)]
pub(crate) struct StatementErrors {
    pub(crate) own: Vec<Diagnostic>,
    /// Symbols that would mend the errors at these places if the alphabet listed them.
    pub(crate) undeclared: Vec<(Span, Symbol)>,
    /// Errors of another statement that spoil this one.
    pub(crate) inherited: Option<Errors>,
}

/// What surrounds an expression, which decides how to mend a name there.
#[derive(Clone, Copy)]
pub(crate) enum Surroundings {
    Plain,
    /// The operand of the repetition with this span.
    Repeated(Span),
    /// A whole label of a `dfa`.
    DfaLabel,
}

impl StatementErrors {
    pub(crate) fn report(&mut self, error: impl FnOnce() -> Diagnostic) {
        if self.own.len() < MOST_ERRORS {
            self.own.push(error());
        }
    }

    /// Why the statement has no meaning, if it has none.
    pub(crate) fn cause(&self) -> Option<Errors> {
        if self.own.is_empty() { self.inherited.clone() } else { Some(self.own[..].into()) }
    }
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(scope: Scope<'a>) -> Lowering<'a> {
        let inherited = scope.alphabet.errors.clone();
        let errors = StatementErrors { inherited, ..StatementErrors::default() };
        let language = Language::new(Term::NOTHING, scope.alphabet);
        Lowering { scope, language, operand_places: FxHashMap::default(), errors }
    }

    /// The language of one whole expression. It means nothing if there are errors.
    pub(crate) fn language(&mut self, expr: &Expr) -> Language {
        let term = self.term(expr);
        self.finish(expr.span, term)
    }

    /// The language of `term`, which is made of the terms since the last language.
    pub(crate) fn finish(&mut self, span: Span, term: Term) -> Language {
        self.operand_places.clear();
        let next = Language::new(Term::NOTHING, self.scope.alphabet);
        Language { span, term, ..std::mem::replace(&mut self.language, next) }
    }

    fn term(&mut self, expr: &Expr) -> Term {
        self.term_in(expr, Surroundings::Plain)
    }

    pub(crate) fn term_in(&mut self, expr: &Expr, place: Surroundings) -> Term {
        let tree = self.scope.spec.tree();
        match expr.kind {
            ExprKind::Name => self.bare_name(Name { span: expr.span }, place),
            ExprKind::QuotedName => self.quoted_name(Name { span: expr.span }),
            ExprKind::String => self.string(expr.span),
            ExprKind::Class | ExprKind::Regex { .. } => {
                let term = self.pattern(expr);
                self.language.contents.has_wildcard |=
                    patterns::is_cut_down(&term, self.scope.alphabet);
                term
            }
            ExprKind::Any => {
                self.wildcard();
                Term::Any
            }
            ExprKind::Epsilon => Term::EMPTY_WORD,
            ExprKind::Nothing | ExprKind::Else | ExprKind::Error => Term::NOTHING,
            ExprKind::Group(inner) => self.term(&tree[inner]),
            ExprKind::Union(parts) => Term::Union(self.terms(&tree[parts])),
            ExprKind::Concat(parts) => Term::Concat(self.terms(&tree[parts])),
            ExprKind::Chain { first, rest } => {
                let (mut all, mut none) = (vec![self.term(&tree[first])], Vec::new());
                for link in &tree[rest] {
                    let term = self.term(&link.operand);
                    match link.operator {
                        ChainOperator::Intersect => all.push(term),
                        ChainOperator::Subtract => none.push(term),
                    }
                }
                Term::Filter { all, none }
            }
            ExprKind::Complement(inner) => {
                self.wildcard();
                self.term(&tree[inner]).complement()
            }
            ExprKind::Repeat { operand, min, max } => {
                self.term_in(&tree[operand], Surroundings::Repeated(expr.span)).repeat(min, max)
            }
            ExprKind::Call { function, arguments } => self.call(function, &tree[arguments]),
        }
    }

    fn terms(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Term {
        let mut boxed = |expr| Box::new(self.term(expr));
        match (function, arguments) {
            (Function::Reverse, [only]) => Term::Reverse(boxed(only)),
            (Function::Prefixes, [only]) => Term::Prefixes(boxed(only)),
            (Function::Hide, [term, hidden]) => {
                let (term, symbols) = (boxed(term), boxed(hidden));
                self.language.hidden.push((hidden.span, (*symbols).clone()));
                Term::Hide { term, symbols }
            }
            (Function::Events, [pattern]) => self.events(pattern),
            (Function::Shuffle, _) => Term::Shuffle(self.terms(arguments)),
            (Function::Sync, _) => {
                self.language.contents.has_sync = true;
                let names = arguments.iter().filter_map(Expr::name);
                Term::Sync(names.filter_map(|name| self.component(name)).collect())
            }
            // The parser has reported the number of arguments.
            (Function::Reverse | Function::Prefixes | Function::Hide | Function::Events, _) => {
                Term::NOTHING
            }
        }
    }

    /// An operand of `@sync`. Its wildcards are meant to range over its own alphabet.
    fn component(&mut self, name: Name) -> Option<usize> {
        let scope = self.scope;
        let id = scope.definition(&name.text(scope.spec.text()));
        if id.is_none() {
            self.errors.report(|| misnamed::not_a_definition(scope, name));
        }
        let used = scope.spec.original_language(id?);
        self.language.contents.has_wildcard_elsewhere |=
            used.is_some_and(|used| used.contents.has_wildcard_elsewhere);
        Some(self.operand(id?, name.span))
    }

    fn bare_name(&mut self, name: Name, place: Surroundings) -> Term {
        let scope = self.scope;
        let text = name.text(scope.spec.text());
        match (scope.definition(&text), scope.listed_symbol(&text)) {
            (None, Some(symbol)) => return Term::Symbol(symbol),
            (Some(id), None) => {
                scope.spec.original_language(id).into_iter().for_each(|used| self.take_in(used));
                return Term::Operand(self.operand(id, name.span));
            }
            (Some(id), Some(_)) => self.errors.report(|| misnamed::ambiguous(scope, name, id)),
            (None, None) if scope.spec.declaration_from(&text, name.span).is_some() => {
                self.errors.report(|| misnamed::not_a_definition(scope, name));
            }
            (None, None) => self.undeclared(name.span, [Symbol::named(&text)], || {
                misnamed::unknown(scope, name, place)
            }),
        }
        Term::NOTHING
    }

    fn quoted_name(&mut self, name: Name) -> Term {
        let scope = self.scope;
        let text = name.text(scope.spec.text());
        scope.symbol(&text).map(Term::Symbol).unwrap_or_else(|| {
            self.undeclared(name.span, [Symbol::named(&text)], || misnamed::quoted(scope, name));
            Term::NOTHING
        })
    }

    fn string(&mut self, span: Span) -> Term {
        let scope = self.scope;
        let text = unescape(&scope.spec.text()[span]);
        if !scope.alphabet.has_all_chars {
            let outside = text.chars().filter(|&c| !scope.alphabet.symbols.contains_char(c));
            if let Some(first) = outside.clone().next() {
                let error = misnamed::string(scope, span, first);
                let symbols = outside.filter(|_| error.fixes.is_empty()).map(Symbol::Char);
                self.undeclared(error.span, symbols.collect::<Vec<_>>(), || error);
            }
        }
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Term::EMPTY_WORD,
            (Some(only), None) => Term::Symbol(Symbol::Char(only)),
            _ => Term::Text(text.into()),
        }
    }

    /// Reports symbols that the alphabet lacks, unless an earlier error may be why it lacks them.
    fn undeclared(
        &mut self,
        span: Span,
        symbols: impl IntoIterator<Item = Symbol>,
        error: impl FnOnce() -> Diagnostic,
    ) {
        if let Some(cause) = &self.scope.alphabet.gaps {
            self.errors.inherited = Some(Arc::clone(cause));
        } else {
            self.errors.undeclared.extend(symbols.into_iter().map(|symbol| (span, symbol)));
            self.errors.report(error);
        }
    }

    fn operand(&mut self, id: DefinitionId, span: Span) -> usize {
        *self.operand_places.entry(id).or_insert_with(|| {
            self.language.operands.push((id, span));
            self.language.operands.len() - 1
        })
    }

    /// Notes a `.` or `~`. It has no meaning while an error hides a part of the alphabet.
    fn wildcard(&mut self) {
        self.errors.inherited = self.errors.inherited.take().or(self.scope.alphabet.gaps.clone());
        self.language.contents.has_wildcard = true;
        self.note_wildcard(self.scope.alphabet);
    }

    /// Notes what a definition that is used here has.
    fn take_in(&mut self, used: &Language) {
        let Contents { has_wildcard, has_wildcard_elsewhere, has_sync } = used.contents;
        let is_elsewhere = used.alphabet.hash != self.scope.alphabet.hash;
        let own = &mut self.language.contents;
        own.has_wildcard |= has_wildcard;
        own.has_wildcard_elsewhere |= has_wildcard_elsewhere || has_wildcard && is_elsewhere;
        own.has_sync |= has_sync;
        used.wildcard_range.iter().for_each(|range| self.note_wildcard(range));
    }

    fn note_wildcard(&mut self, range: &Arc<Alphabet>) {
        if self.language.wildcard_range.as_ref().is_none_or(|narrowest| range.size < narrowest.size)
        {
            self.language.wildcard_range = Some(Arc::clone(range));
        }
    }
}
