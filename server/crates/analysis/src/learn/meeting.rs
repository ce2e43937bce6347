//! The symbols that a pattern is set against. It is not too narrow for lacking any other, so
//! `Odd <= [01]*` holds whatever the alphabet has beside `0` and `1`.

use std::sync::Arc;

use nerode_automata::{Learned, SymbolSet, Term};

use super::{Cached, literal_word};
use crate::{Analysis, Claim, Effort, Failure, Language};

impl Cached for SymbolSet {
    fn bytes(&self) -> usize {
        size_of_val(self.events()) + self.ranges().len() * size_of::<[char; 2]>()
    }
}

impl Analysis {
    /// Those that meet through the relation of a claim.
    pub(super) fn symbols_compared(
        &self,
        claim: &Claim,
        effort: &Effort,
    ) -> Result<SymbolSet, Failure> {
        let mut met = Vec::new();
        for side in claim.sides() {
            let mut named = self.symbols_named(&side.term, side, effort)?;
            // Some may be hidden, or cut away.
            if literal_word(&side.term).is_none() {
                let learned = self.learn_side(side, effort)?;
                named = named.intersection(&self.symbols_used(side, &learned, effort)?);
            }
            met.push(named);
        }
        Ok(SymbolSet::union_of(&met))
    }

    /// Those that meet inside a language, through `&`, `-` or `@sync`.
    pub(super) fn symbols_joined(
        &self,
        language: &Language,
        effort: &Effort,
    ) -> Result<SymbolSet, Failure> {
        let (mut met, mut terms) = (Vec::new(), vec![&language.term]);
        while let Some(term) = terms.pop() {
            let joins = matches!(term, Term::Filter { all, .. } if !all.is_empty());
            if joins || matches!(term, Term::Sync(_)) {
                met.push(self.symbols_named(term, language, effort)?);
            } else {
                terms.extend(term.children());
            }
        }
        Ok(SymbolSet::union_of(&met))
    }

    /// The symbols that a part of `language` speaks of. A `~` adds none, as it may only turn the
    /// relation round.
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
            Term::Text(_) => return Ok(literal_word(term).into_iter().flatten().collect()),
            Term::Operand(index) => return used(index),
            Term::Sync(components) => components.iter().map(used).collect(),
            _ => term.children().map(|part| self.symbols_named(part, language, effort)).collect(),
        };
        Ok(SymbolSet::union_of(&parts?))
    }

    /// Many assertions may ask this of one large machine.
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
