//! Intersections and differences of any number of languages.

use std::rc::Rc;

use super::Compiler;
use super::parts::Part;
use super::product::{Moves, Product};
use crate::nfa::Nfa;
use crate::{Edge, Letter, Lists, PartialDfa, Stop, Term};

/// A learned language, and whether its words are taken away.
type Factor = (Rc<PartialDfa>, bool);

impl Compiler<'_, '_> {
    /// The words that are in each of `all` and in none of `none`.
    ///
    /// The product of all at once is small where one factor cuts the others down. Learning them two
    /// at a time keeps it small where many tuples are equivalent. Nothing tells which beforehand, so
    /// the two take turns with a growing allowance, and the cost is a small multiple of the lesser.
    pub(super) fn filter(&self, all: &[Term], none: &[Term]) -> Result<Nfa, Stop> {
        let mut factors = self.factors(all, none)?;
        let size = |(dfa, _): &Factor| dfa.live_count() + dfa.edges.items().len();
        let mut allowance = super::parts::allowance(factors.iter().map(size).sum());
        loop {
            let deadline = if factors.len() > 2 { self.deadline(allowance) } else { u64::MAX };
            if let Some(whole) = self.product(&factors, deadline)? {
                return Ok(whole);
            }
            let deadline = self.deadline(allowance / 2);
            while factors.len() > 2
                && let Some(two) = self.product(&factors[..2], deadline)?
            {
                factors.splice(..2, [(self.learn_automaton(two)?, false)]);
            }
            allowance *= 4;
        }
    }

    fn factors(&self, all: &[Term], none: &[Term]) -> Result<Vec<Factor>, Stop> {
        let (mut factors, mut excluded) = (Vec::new(), Vec::new());
        for term in all {
            match term {
                Term::Filter { all, none } if all.is_empty() => excluded.extend(none),
                _ => factors.push((self.learn(term)?, false)),
            }
        }
        excluded.extend(none);
        if factors.is_empty() {
            factors.push((everything(self.letters.count()).into(), false));
        }
        // Many languages to take away are one factor, if their union is cheap to learn.
        let union = match excluded.len() {
            0 | 1 => None,
            _ => self.learn_if_cheap(Part::Union(&excluded))?.ok(),
        };
        match union {
            Some(union) => factors.push((union.into(), true)),
            None => {
                for term in excluded {
                    factors.push((self.learn(term)?, true));
                }
            }
        }
        Ok(factors)
    }

    fn product(&self, factors: &[Factor], deadline: u64) -> Result<Option<Nfa>, Stop> {
        let factors = factors.iter().map(|(dfa, is_excluded)| (&**dfa, *is_excluded));
        let product = Product::new(factors, Moves::All, self.letters.count());
        let built = self.budget.temporarily(|| product.build(self.budget, deadline))?;
        self.budget.allocate(8 * built.as_ref().map_or(0, Nfa::size))?;
        Ok(built)
    }
}

fn everything(letters: Letter) -> PartialDfa {
    let mut edges = Lists::default();
    edges.push((0..letters).map(|letter| Edge { letter, target: 0 }));
    PartialDfa { letters, edges, accepting: vec![true] }
}
