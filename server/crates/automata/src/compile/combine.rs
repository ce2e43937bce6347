//! Products of any number of languages: `&` and `-`, `@sync` and `@shuffle`.

use super::Compiler;
use super::parts::{self, Attempt, Part};
use super::product::{Factor, Product, Role};
use crate::nfa::Nfa;
use crate::teacher::Subsets;
use crate::{Edge, Lists, PartialDfa, Stop, Term};

/// The whole product is the better way for most terms, so pairs get only this share of each turn.
const PAIRS_SHARE: u64 = 8;
/// How many times the work of a pair that merged tuples the next one may take, unasked.
const NEXT_PAIR_GROWTH: u64 = 4;

impl Compiler<'_, '_> {
    /// The words that are in each of `all` and in none of `none`.
    pub(super) fn filter(&self, all: &[Term], none: &[Term]) -> Result<Nfa, Stop> {
        let (mut required, mut excluded) = (Vec::new(), Vec::new());
        for term in all {
            match term {
                Term::Filter { all, none } if all.is_empty() => excluded.extend(none),
                _ => required.push(term),
            }
        }
        excluded.extend(none);
        let required = self.required(&required)?.into_iter();
        let mut factors = Vec::from_iter(required.map(|dfa| Factor { dfa, role: Role::Required }));
        if factors.is_empty() {
            factors.push(Factor { dfa: self.everything().into(), role: Role::Required });
        }
        // Many languages to take away are one factor, if their union is cheap to learn.
        if excluded.len() > 1
            && let Attempt::Learned(union) = self.learn_if_cheap(Part::Union(&excluded))?
        {
            factors.push(Factor { dfa: union.into(), role: Role::Excluded });
            excluded.clear();
        }
        for term in excluded {
            factors.push(self.factor(term, Role::Excluded)?);
        }
        self.product(factors)
    }

    /// Operands that share a letter make a nondeterministic product, whose tuples say nothing of
    /// how many sets it has. So those are always learned two at a time.
    pub(super) fn shuffle(&self, terms: &[Term]) -> Result<Nfa, Stop> {
        let factors = terms.iter().map(|term| self.factor(term, Role::Interleaved));
        let mut factors: Vec<Factor> = factors.collect::<Result<_, _>>()?;
        let mut users = vec![None; self.letters.count() as usize];
        let last_to_share = (0..factors.len()).filter(|&at| {
            let letters = factors[at].dfa.edges.items().iter().map(|edge| edge.letter as usize);
            letters.filter(|&letter| *users[letter].get_or_insert(at) != at).count() > 0
        });
        for _ in 0..last_to_share.max().unwrap_or(0).min(factors.len().saturating_sub(2)) {
            let dfa = self.learn_operand(|| {
                let two = Product::new(&factors[..2]).finish(self.budget)?;
                self.run(Subsets::new(two, self.budget)?).map(Some)
            })?;
            factors.splice(..2, dfa.map(|dfa| Factor { dfa, role: Role::Interleaved }));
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

    fn factor(&self, term: &Term, role: Role) -> Result<Factor, Stop> {
        Ok(Factor { dfa: self.learn(term)?, role })
    }

    fn everything(&self) -> PartialDfa {
        let (letters, mut edges) = (self.letters.count(), Lists::default());
        edges.push((0..letters).map(|letter| Edge { letter, target: 0 }));
        PartialDfa { letters, edges, accepting: vec![true] }
    }

    /// The product of all factors at once is small where one of them cuts the others down. Learning
    /// the first two as one, again and again, keeps it small where many tuples are equivalent.
    /// Nothing tells which beforehand, so the two ways take turns, with a growing allowance of work.
    fn product(&self, mut factors: Vec<Factor>) -> Result<Nfa, Stop> {
        let size = |it: &Factor| it.dfa.live_count() + it.dfa.edges.items().len();
        let mut allowance = parts::allowance(factors.iter().map(size).sum());
        let mut whole = Product::new(&factors);
        while factors.len() > 2 && !whole.finish_by(self.deadline(allowance), self.budget)? {
            if self.learn_first_factors(&mut factors, allowance / PAIRS_SHARE)? {
                whole = Product::new(&factors);
            }
            allowance *= 2;
        }
        whole.finish(self.budget)
    }

    /// Learns the first two factors as one while the allowance lasts, and says whether that merged
    /// any tuples. A step that merges many has shown the way to be good, and earns a larger next one.
    fn learn_first_factors(&self, factors: &mut Vec<Factor>, allowance: u64) -> Result<bool, Stop> {
        let (mut deadline, mut has_merged) = (self.deadline(allowance), false);
        while factors.len() > 2 {
            let (started, mut two) = (self.budget.work_done(), Product::new(&factors[..2]));
            let learned =
                self.budget.temporarily(|| match two.finish_by(deadline, self.budget)? {
                    true => self.try_to_learn(two.finish(self.budget)?, deadline),
                    false => Ok(None),
                });
            let Some((dfa, tuples)) = learned? else { break };
            if parts::merges_many(&dfa, tuples) {
                deadline += NEXT_PAIR_GROWTH * (self.budget.work_done() - started);
                has_merged = true;
            }
            let mut role = factors[0].role.clone();
            if let Role::Synchronized(letters) = &mut role {
                letters.extend(factors[1].role.own_letters());
                letters.sort_unstable();
                letters.dedup();
            }
            factors.splice(..2, [Factor { dfa: dfa.into(), role }]);
        }
        Ok(has_merged)
    }
}
