//! Products of any number of languages: `&` and `-`, `@sync` and `@shuffle`.

use super::Compiler;
use super::product::{Factor, Product, Role};
use crate::nfa::Nfa;
use crate::teacher::Subsets;
use crate::{Edge, Lists, PartialDfa, Stop, Term};

impl<'t> Compiler<'t, '_> {
    /// The words that are in each of `all` and in none of `none`.
    pub(super) fn filter(&self, all: &'t [Term], none: &'t [Term]) -> Result<Nfa, Stop> {
        let (mut required, mut excluded) = (Vec::new(), Vec::new());
        // `A & ~B` is `A - B`, which needs no run for the complement.
        for term in all {
            match term {
                Term::Filter { all, none } if all.is_empty() => excluded.extend(none),
                _ => required.push(term),
            }
        }
        excluded.extend(none);
        let mut factors = Vec::new();
        for term in &required {
            factors.push(Factor { dfa: self.learn(term, &required)?, role: Role::Required });
        }
        if factors.is_empty() {
            factors.push(Factor { dfa: self.everything().into(), role: Role::Required });
        }
        if let Some(union) = self.learn_union_if_cheap(&excluded)? {
            factors.push(Factor { dfa: union, role: Role::Excluded });
            excluded.clear();
        }
        for term in excluded {
            factors.push(Factor { dfa: self.learn(term, &[])?, role: Role::Excluded });
        }
        self.product(factors)
    }

    /// Operands that share a letter make a nondeterministic product, which can have exponentially
    /// more sets than tuples. So up to the last such operand, they are learned two at a time.
    pub(super) fn shuffle(&self, terms: &'t [Term]) -> Result<Nfa, Stop> {
        let factor = |term| Ok(Factor { dfa: self.learn(term, &[])?, role: Role::Interleaved });
        let mut factors = terms.iter().map(factor).collect::<Result<Vec<_>, Stop>>()?;
        // The first operand that reads each letter.
        let mut users = vec![None; self.letters.count() as usize];
        let last_to_share = (0..factors.len()).filter(|&at| {
            let letters = factors[at].dfa.edges.items().iter().map(|edge| edge.letter as usize);
            letters.filter(|&letter| *users[letter].get_or_insert(at) != at).count() > 0
        });
        for _ in 0..last_to_share.max().unwrap_or(0).min(factors.len().saturating_sub(2)) {
            let pair = || Product::new(&factors[..2], self.budget).finish();
            let dfa = self.as_part(|| self.run(Subsets::new(pair()?, self.budget)?))?;
            factors.splice(..2, [Factor { dfa: dfa.into(), role: Role::Interleaved }]);
        }
        self.product(factors)
    }

    pub(super) fn sync(&self, operands: &[usize]) -> Result<Nfa, Stop> {
        let factor = |&index: &usize| {
            let (dfa, letters) = self.letters.operand(index, self.budget)?;
            Ok(Factor { dfa: dfa.into(), role: Role::Synchronized(letters) })
        };
        self.product(operands.iter().map(factor).collect::<Result<_, _>>()?)
    }

    fn everything(&self) -> PartialDfa {
        let (letters, mut edges) = (self.letters.count(), Lists::default());
        edges.push((0..letters).map(|letter| Edge { letter, target: 0 }));
        PartialDfa { letters, edges, accepting: vec![true] }
    }
}
