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

use nerode_automata::{Dfa, Learned, StateId, SymbolSet, Term};
use nerode_syntax::ast::Relation;

use crate::{Analysis, Claim, Effort, Failure, Language};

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
        let (compared, mut faced) = (self.symbols_compared(claim, effort)?, Vec::new());
        for side in claim.sides() {
            let is_pattern = match (claim.relation, faced.is_empty()) {
                (_, true) => {
                    // Against words or a pattern, `.* 1` is more likely the thing under test.
                    let dfa = &self.learn_side(side, effort)?.dfa;
                    let faces_names =
                        claim.right.iter().all(|it| matches!(it.term, Term::Operand(_)));
                    is_search(dfa) && (faces_names || is_open_ended(dfa))
                }
                (Relation::Rejects, false) => self.is_pattern(&side.term, false, side, effort)?,
                _ => false,
            };
            faced.push(if is_pattern { compared.clone() } else { SymbolSet::default() });
        }
        Ok(faced)
    }

    fn symbols_compared(&self, claim: &Claim, effort: &Effort) -> Result<SymbolSet, Failure> {
        let mut met = Vec::new();
        for side in claim.sides() {
            let mut named = self.symbols_named(&side.term, side, effort)?;
            // After `@hide` or `&`, a symbol that is named may occur in no word.
            if side.term.literal_word().is_none() {
                let learned = self.learn_side(side, effort)?;
                named = named.intersection(&self.symbols_used(side, &learned, effort)?);
            }
            met.push(named);
        }
        Ok(SymbolSet::union_of(&met))
    }

    /// The symbols that each operand of a language faces inside it.
    pub(super) fn symbols_faced_by_operands(
        &self,
        language: &Language,
        effort: &Effort,
    ) -> Result<Vec<SymbolSet>, Failure> {
        let mut faced = vec![SymbolSet::default(); language.operands.len()];
        let mut terms = vec![(&language.term, Arc::new(SymbolSet::default()))];
        while let Some((term, outside)) = terms.pop() {
            let mut add = |&index: &usize| faced[index] = faced[index].union(&outside);
            match term {
                Term::Operand(index) => add(index),
                Term::Sync(components) => components.iter().for_each(add),
                Term::Filter { all, .. } => {
                    let inside = Arc::new(match all.is_empty() {
                        true => language.alphabet.symbols.clone(),
                        false => self.symbols_named(term, language, effort)?.union(&outside),
                    });
                    for (at, part) in term.children().enumerate() {
                        let is_first = at == 0 && !all.is_empty();
                        let is_pattern = self.is_pattern(part, is_first, language, effort)?;
                        terms.push((part, Arc::clone(if is_pattern { &inside } else { &outside })));
                    }
                }
                _ => terms.extend(term.children().map(|part| (part, Arc::clone(&outside)))),
            }
        }
        Ok(faced)
    }

    /// A definition such as `.`, `.*` or `\w+` is never a pattern: it is there to name a set of symbols.
    fn is_pattern(
        &self,
        term: &Term,
        is_first: bool,
        language: &Language,
        effort: &Effort,
    ) -> Result<bool, Failure> {
        let Term::Operand(index) = term else { return Ok(!is_first) };
        let dfa = &self.learn(language.operands[*index].0, effort)?.dfa;
        Ok(if is_first { is_search(dfa) } else { !names_a_set(dfa) })
    }

    /// The symbols that a part of `language` names. A `~` adds none, since `A <= ~B` says no more than
    /// `A rejects B`.
    fn symbols_named(
        &self,
        term: &Term,
        language: &Language,
        effort: &Effort,
    ) -> Result<SymbolSet, Failure> {
        let used = |&index: &usize| {
            self.symbols_used(language, &*self.learn(language.operands[index].0, effort)?, effort)
        };
        let parts: Result<Vec<_>, _> = match term {
            Term::Symbol(symbol) => return Ok(symbol.clone().into()),
            Term::Symbols(set) => return Ok(set.intersection(&language.alphabet.symbols)),
            Term::Any => return Ok(language.alphabet.symbols.clone()),
            Term::Text(_) => return Ok(term.literal_word().into_iter().flatten().collect()),
            Term::Operand(index) => return used(index),
            Term::Sync(components) => components.iter().map(used).collect(),
            _ => term.children().map(|part| self.symbols_named(part, language, effort)).collect(),
        };
        Ok(SymbolSet::union_of(&parts?))
    }

    /// The symbols in the words of `learned`. They are cached, as many assertions may ask.
    fn symbols_used(
        &self,
        user: &Language,
        learned: &Learned,
        effort: &Effort,
    ) -> Result<SymbolSet, Failure> {
        let Learned { dfa, .. } = learned;
        let used = self.cached(("used", dfa.fingerprint()), effort, |_| Ok(dfa.used_symbols()));
        used.map(Arc::unwrap_or_clone).map_err(|halt| self.failure(halt, user.span))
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
