//! Classes, regex literals and `@events`, cut down to the alphabet.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nerode_automata::{Symbol, SymbolSet, Term, content_hash};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};

use super::regex::{Leaf, Regex};
use super::{Lowering, misnamed};
use crate::spec::PatternCache;
use crate::{Alphabet, Code};

/// How many Unicode classes such as `\w` the patterns of a file may hold. Each takes kilobytes.
const MOST_UNICODE_CLASSES: usize = 50_000;

/// Whether the term of a pattern would have more words under a wider alphabet.
pub(super) fn is_cut_down(term: &Term, alphabet: &Alphabet) -> bool {
    let is_cut = |it: &Term| matches!(it, Term::Symbols(set) if !set.is_subset(&alphabet.symbols));
    !alphabet.has_all_chars && term.has_part(&is_cut)
}

impl<'a> Lowering<'a> {
    /// The term of the pattern `expr`, which is read only if `key` is new.
    fn remembered(
        &mut self,
        key: u128,
        expr: &Expr,
        read: impl FnOnce(&mut Self) -> Option<Term>,
    ) -> Term {
        let spec = self.scope.spec;
        let PatternCache { current, earlier, classes } = &spec.patterns;
        let mut current = current.lock();
        if let Some(known) = current.get(&key) {
            return Term::clone(known);
        }
        let escapes = spec.text()[expr.span].split('\\').skip(1);
        let own = escapes.filter(|rest| rest.starts_with(['w', 'W', 'p', 'P'])).count();
        if classes.load(Relaxed) + own > MOST_UNICODE_CLASSES {
            let message = format!(
                "the file's patterns have more than {MOST_UNICODE_CLASSES} classes such as `\\w`, the limit"
            );
            let error = spec.diagnostic(Code::Limit, expr.span, message);
            self.errors.report(|| error.help("name the class once, as in `let Word = [\\w]`"));
            return Term::NOTHING;
        }
        let Some(term) = earlier.get(&key).cloned().or_else(|| read(self).map(Arc::new)) else {
            return Term::NOTHING;
        };
        classes.fetch_add(own, Relaxed);
        Term::clone(current.entry(key).or_insert(term))
    }

    /// A class or a regex literal.
    pub(super) fn pattern(&mut self, expr: &Expr) -> Term {
        let (spec, alphabet) = (self.scope.spec, self.scope.alphabet);
        let key = content_hash(&(&spec.text()[expr.span], alphabet.hash));
        let read = |this: &mut Self| {
            let (regex, term) = this.read(expr)?;
            let leaves = if alphabet.has_all_chars { Vec::new() } else { regex.leaves() };
            let is_cut_away = |leaf: &&Leaf| {
                !leaf.matches.is_empty() && leaf.matches.intersection(&alphabet.symbols).is_empty()
            };
            let cut_away = Vec::from_iter(leaves.iter().filter(is_cut_away));
            cut_away.iter().for_each(|leaf| this.report_cut_away(leaf, expr.span));
            cut_away.is_empty().then_some(term)
        };
        self.remembered(key, expr, read)
    }

    /// `@events(pattern)`
    pub(crate) fn events(&mut self, pattern: &Expr) -> Term {
        let (spec, alphabet) = (self.scope.spec, self.scope.alphabet);
        self.language.contents.has_wildcard = true;
        let key = content_hash(&("events", &spec.text()[pattern.span], alphabet.hash));
        self.remembered(key, pattern, |this| this.select_events(pattern))
    }

    fn select_events(&mut self, pattern: &Expr) -> Option<Term> {
        let ExprKind::Regex { .. } = pattern.kind else { return None };
        let (spec, events) = (self.scope.spec, self.scope.alphabet.symbols.events());
        let names = Regex::of(spec.source(), pattern).and_then(|regex| regex.matcher_for(events));
        let names = names.map_err(|error| self.errors.report(|| *error)).ok()?;
        let matching = events.iter().filter(|event| names.is_match(&***event));
        let selected: SymbolSet = matching.cloned().map(Symbol::Event).collect();
        if selected.is_empty() {
            self.undeclared(pattern.span, [], || {
                let message =
                    format!("no event of the alphabet matches {}", spec.quote(pattern.span));
                spec.diagnostic(Code::NoMatchingEvent, pattern.span, message).help(match events {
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
        read.map_err(|error| self.errors.report(|| *error)).ok()
    }

    fn report_cut_away(&mut self, leaf: &Leaf, whole: Span) {
        let scope = self.scope;
        if let Some(symbol) = leaf.literal.map(Symbol::Char) {
            let error = || misnamed::outside(scope, leaf.span, &scope.quote_symbol(&symbol));
            return self.undeclared(leaf.span, [symbol.clone()], error);
        }
        self.undeclared(leaf.span, [], || {
            let rest = "has no character of the alphabet";
            let mut error = scope.spec.diagnostic_about(Code::EmptyClass, leaf.span, rest);
            if scope.alphabet.has_events() {
                error =
                    error.help("classes and regex literals match characters, never named events");
            }
            error.suggest(scope.names_in_class(whole).as_deref())
        });
    }
}
