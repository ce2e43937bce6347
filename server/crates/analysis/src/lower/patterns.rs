//! Classes, regex literals and `@events`, cut down to the alphabet.

use std::sync::{Arc, Mutex, PoisonError};

use nerode_automata::{
    Algorithm, Budget, Limits, Monitor, Symbol, SymbolSet, Term, content_hash, learn,
};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};
use rustc_hash::FxHashMap;

use super::regex::{Leaf, Regex};
use super::{Lowering, misnamed};
use crate::checks::names_in_class;
use crate::{Code, Diagnostic};

/// The work that the pattern of `@events` may take, since names are resolved without a monitor.
const EVENTS_WORK: u64 = 50_000_000;

/// The terms of the patterns that were read without an error. One `\w` takes longer to read than
/// ten ordinary lines, so they are handed from each version of a file to the next.
#[derive(Debug, Default)]
pub(crate) struct Patterns {
    current: Mutex<FxHashMap<u128, Arc<Term>>>,
    earlier: FxHashMap<u128, Arc<Term>>,
}

impl Patterns {
    pub(crate) fn for_next_version(&self) -> Patterns {
        let earlier = self.current.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Patterns { current: Mutex::default(), earlier }
    }

    fn get(&self, key: u128, read: impl FnOnce() -> Option<Term>) -> Option<Term> {
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let known = current.get(&key).or_else(|| self.earlier.get(&key)).cloned();
        let term = known.or_else(|| read().map(Arc::new))?;
        Some((**current.entry(key).or_insert(term)).clone())
    }
}

impl<'a> Lowering<'a> {
    /// A class or a regex literal.
    pub(super) fn pattern(&mut self, expr: &Expr) -> Term {
        let (spec, alphabet) = (self.scope.spec, self.scope.alphabet);
        let key = content_hash(&(&spec.text()[expr.span], alphabet.hash));
        let read = || {
            let (regex, term) = self.read(expr)?;
            let leaves = if alphabet.has_all_chars { Vec::new() } else { regex.leaves() };
            let is_cut_away = |leaf: &&Leaf| {
                !leaf.matches.is_empty() && leaf.matches.intersection(&alphabet.symbols).is_empty()
            };
            let cut_away = leaves.iter().filter(is_cut_away);
            (cut_away.inspect(|leaf| self.report_cut_away(leaf, expr.span)).count() == 0)
                .then_some(term)
        };
        spec.patterns.get(key, read).unwrap_or(Term::NOTHING)
    }

    /// `@events(pattern)`
    pub(super) fn events(&mut self, pattern: &Expr) -> Term {
        let (spec, alphabet) = (self.scope.spec, self.scope.alphabet);
        let key = content_hash(&("events", &spec.text()[pattern.span], alphabet.hash));
        spec.patterns.get(key, || self.select_events(pattern)).unwrap_or(Term::NOTHING)
    }

    fn select_events(&mut self, pattern: &Expr) -> Option<Term> {
        let ExprKind::Regex { .. } = pattern.kind else { return None };
        let (_, term) = self.read(pattern)?;
        let (spec, events) = (self.scope.spec, self.scope.alphabet.symbols.events());
        let error =
            |code, message: String| Diagnostic::new(code, spec.source(), pattern.span, message);
        let budget =
            Budget::new(Limits { work: EVENTS_WORK, ..Limits::default() }, Monitor::default());
        let names = learn(&term, &SymbolSet::all_chars(), &[], Algorithm::Fast, &budget)
            .map_err(|stop| {
                self.faults.report(|| error(Code::Limit, format!("the pattern {stop}")))
            })
            .ok()?;
        let step = |state, c| names.dfa.step(state, names.dfa.classes().char_letter(c)?);
        let matching = events.iter().filter(|event| {
            event.chars().try_fold(0, step).is_some_and(|state| names.dfa.is_accepting(state))
        });
        let selected: SymbolSet = matching.cloned().map(Symbol::Event).collect();
        if selected.is_empty() {
            self.undeclared(pattern.span, [], || {
                let message =
                    format!("no event of the alphabet matches {}", spec.quote(pattern.span));
                error(Code::NoMatchingEvent, message).help(match events {
                    [] => "the alphabet has no named events",
                    _ => "the pattern must match a whole name; put `.*` around a part of one",
                })
            });
            return None;
        }
        Some(Term::symbols(selected))
    }

    fn read(&mut self, expr: &Expr) -> Option<(Regex<'a>, Term)> {
        let regex = Regex::of(self.scope.spec.source(), expr);
        let read = regex.and_then(|regex| regex.term().map(|term| (regex, term)));
        read.map_err(|error| self.faults.report(|| *error)).ok()
    }

    fn report_cut_away(&mut self, leaf: &Leaf, whole: Span) {
        let scope = self.scope;
        if let Some(symbol) = leaf.literal.map(Symbol::Char) {
            let error = || misnamed::outside(scope, leaf.span, &scope.quote_symbol(&symbol));
            return self.undeclared(leaf.span, [symbol.clone()], error);
        }
        self.undeclared(leaf.span, [], || {
            let message =
                format!("{} has no character of the alphabet", scope.spec.quote(leaf.span));
            let mut error =
                Diagnostic::new(Code::EmptyClass, scope.spec.source(), leaf.span, message);
            if !scope.alphabet.symbols.events().is_empty() {
                error =
                    error.help("classes and regex literals match characters, never named events");
            }
            error.suggest(names_in_class(scope, whole).as_deref())
        });
    }
}
