//! Which definitions are used as patterns, and which symbols each should cover.
//!
//! In `Session rejects Twice`, `Session` is under test and `Twice = .* open open .*` is a pattern. If
//! `Twice` was written under a smaller alphabet, its `.` misses symbols of `Session`, and the assertion
//! checks too little. We say that the pattern *faces* the symbols of `Session`.
//!
//! A definition under test keeps its alphabet: `Byte = .{8}` means eight bits wherever it is used.
//! What stands after `rejects`, `&`, `-` or `~` is a pattern. What stands before `rejects`, `<=` or `&`
//! is one only if it searches, as `.* x` does.

use std::sync::Arc;

use nerode_automata::{Dfa, StateId, SymbolSet, Term};
use nerode_syntax::ast::Relation;

use super::Environment;
use crate::{Analysis, Claim, Effort, Failure};

impl Analysis {
    /// The symbols that each side of a claim faces. A side that is no pattern faces none.
    pub(crate) fn symbols_faced_by_sides(
        &self,
        claim: &Claim,
        effort: &Effort,
    ) -> Result<Vec<SymbolSet>, Failure> {
        if matches!(claim.relation, Relation::Equal | Relation::Accepts) {
            return Ok(claim.sides().map(|_| SymbolSet::default()).collect());
        }
        let (mut compared, mut is_pattern) = (Vec::new(), Vec::new());
        for (at, side) in claim.sides().enumerate() {
            let environment = self.environment(side, effort)?;
            compared.push(environment.symbols_compared(&side.term)?);
            is_pattern.push(if at == 0 {
                // In `EndsInOne rejects "10"`, `.* 1` is under test, though it searches. It is a
                // pattern only against other definitions, or if it also ends in `.*`.
                let dfa = &environment.learn_side(&side.term)?.dfa;
                let faces_names = claim.right.iter().all(|it| it.lone_name().is_some());
                is_search(dfa) && (faces_names || is_open_ended(dfa))
            } else {
                claim.relation == Relation::Rejects && environment.is_pattern(&side.term, false)
            });
        }
        let compared = SymbolSet::union_of(&compared);
        let faced = |is_pattern| if is_pattern { compared.clone() } else { SymbolSet::default() };
        Ok(is_pattern.into_iter().map(faced).collect())
    }
}

impl Environment<'_> {
    /// The symbols that each operand faces inside `term`.
    pub(super) fn symbols_faced_by_operands(&self, term: &Term) -> Result<Vec<SymbolSet>, Failure> {
        let mut faced = vec![SymbolSet::default(); self.learned.len()];
        let mut terms = vec![(term, Arc::new(SymbolSet::default()))];
        while let Some((term, outside)) = terms.pop() {
            let mut add = |&index: &usize| faced[index] = faced[index].union(&outside);
            match term {
                Term::Operand(index) => add(index),
                Term::Sync(components) => components.iter().for_each(add),
                Term::Filter { all, .. } => {
                    let inside = Arc::new(match all.is_empty() {
                        true => self.alphabet.symbols.clone(),
                        false => self.symbols_named(term)?.union(&outside),
                    });
                    for (at, part) in term.children().enumerate() {
                        let is_pattern = self.is_pattern(part, at == 0 && !all.is_empty());
                        terms.push((part, Arc::clone(if is_pattern { &inside } else { &outside })));
                    }
                }
                _ => terms.extend(term.children().map(|part| (part, Arc::clone(&outside)))),
            }
        }
        Ok(faced)
    }

    /// A definition such as `.`, `.*` or `\w+` is never a pattern: it is there to name a set of symbols.
    fn is_pattern(&self, term: &Term, is_first: bool) -> bool {
        let Term::Operand(index) = term else { return !is_first };
        let dfa = &self.learned[*index].dfa;
        if is_first { is_search(dfa) } else { !names_a_set(dfa) }
    }

    /// The symbols that a side names and has in its words. After `@hide` or `&`, some may be in none.
    fn symbols_compared(&self, side: &Term) -> Result<SymbolSet, Failure> {
        let named = self.symbols_named(side)?;
        if side.literal_word().is_some() {
            return Ok(named);
        }
        Ok(named.intersection(&self.symbols_used(&self.learn_side(side)?.dfa)?))
    }

    /// The symbols that a term names. A `~` adds none, since `A <= ~B` says no more than `A rejects B`.
    fn symbols_named(&self, term: &Term) -> Result<SymbolSet, Failure> {
        let used = |&index: &usize| self.symbols_used(&self.learned[index].dfa);
        let parts: Result<Vec<_>, _> = match term {
            Term::Symbol(symbol) => return Ok(symbol.clone().into()),
            Term::Symbols(set) => return Ok(set.intersection(&self.alphabet.symbols)),
            Term::Any => return Ok(self.alphabet.symbols.clone()),
            Term::Text(_) => return Ok(term.literal_word().into_iter().flatten().collect()),
            Term::Operand(index) => return used(index),
            Term::Sync(components) => components.iter().map(used).collect(),
            _ => term.children().map(|part| self.symbols_named(part)).collect(),
        };
        Ok(SymbolSet::union_of(&parts?))
    }

    /// The symbols in the words of `dfa`. They are cached, as many assertions may ask.
    fn symbols_used(&self, dfa: &Dfa) -> Result<SymbolSet, Failure> {
        let key = ("used", dfa.fingerprint());
        let used = self.analysis.cached(key, self.span, self.effort, |_| Ok(dfa.used_symbols()));
        used.map(Arc::unwrap_or_clone)
    }
}

/// Whether it is one symbol of a set, or a run of any length.
fn names_a_set(dfa: &Dfa) -> bool {
    let edges = || (0..dfa.live_count() as StateId).flat_map(|state| dfa.edges(state));
    dfa.live_count() <= 2 && edges().all(|edge| edge.letter == dfa.edges(0)[0].letter)
}

/// Whether it is like `.* x`, in that no beginning rules a word out.
fn is_search(dfa: &Dfa) -> bool {
    dfa.dead().is_none() && !names_a_set(dfa)
}

/// Whether it is like `x .*`, in that a word that is in stays in.
fn is_open_ended(dfa: &Dfa) -> bool {
    let stays = |state| dfa.edges(state).iter().all(|edge| edge.target == state);
    (0..dfa.live_count() as StateId).filter(|&state| dfa.is_accepting(state)).all(stays)
}
