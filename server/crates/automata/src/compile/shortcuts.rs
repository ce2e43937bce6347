//! Ways to keep an automaton from growing far beyond its minimal DFA. Each learns something small
//! first, and puts the result in its place. None changes the language of the whole term.
//!
//! [`super::turns`] decides when they are tried, and for how long.

use std::rc::Rc;

use super::parts::Part;
use super::product::{Factor, Product};
use super::turns::{Turn, first_turn, take_turns};
use super::{Compiler, Operands, anchors, is_product};
use crate::nfa::{Nfa, intersection};
use crate::teacher::Subsets;
use crate::{PartialDfa, Stop, Term};

impl<'t, 'a> Compiler<'t, 'a> {
    /// The sets of states of an NFA that agrees with `term` on the words that are in all of
    /// `context`. That is either empty, or the operands of an `&` of which `term` is one.
    pub(super) fn subsets(
        &self,
        term: &'t Term,
        context: &[&'t Term],
    ) -> Result<Subsets<'a>, Stop> {
        let (whole, has_context) = (Part::Whole(term), context.len() > 1 && !is_product(term));
        let nfa = self.nfa(whole, Operands::AsWritten)?;
        let (size, subsets) = (nfa.size(), Subsets::new(nfa, self.budget)?);
        if !has_operands(whole) && !has_context {
            return Ok(subsets);
        }
        take_turns(subsets, size, self.budget, Subsets::finish_by, |turn| {
            if has_context && let Some(dfa) = self.learn_intersection(context, turn)? {
                return Subsets::new(dfa.into(), self.budget).map(Some);
            }
            let smaller = has_operands(whole).then(|| self.nfa(whole, Operands::Learned(turn)));
            let smaller = smaller.transpose()?.filter(|_| turn.has_merged());
            smaller.map(|nfa| Subsets::new(nfa, self.budget)).transpose()
        })
    }

    /// The product of some factors.
    pub(super) fn product(&self, mut factors: Vec<Factor>) -> Result<Nfa, Stop> {
        let size = factors.iter().map(|it| it.dfa.live_count() + it.dfa.edges.items().len()).sum();
        let whole = Product::new(&factors, self.budget);
        let product = take_turns(whole, size, self.budget, Product::finish_by, |turn| {
            self.learn_pairs(&mut factors, turn)?;
            Ok(turn.has_merged().then(|| Product::new(&factors, self.budget)))
        });
        product?.finish()
    }

    /// Shortcut: learns the operands of a part before the part, a long list by halves. `nfa` is
    /// the part as written. What cannot be learned in this turn stays an NFA.
    ///
    /// The NFA of `.*one.* | .*two.* | …` has a set of states for each choice of words seen so far,
    /// 2ⁿ in all, though one word is as good as several. Each half's minimal DFA has one state for
    /// "seen", so the union of the two has only a few times as many sets as the result has states.
    pub(super) fn learn_part(
        &self,
        part: Part<'_, 't>,
        mut nfa: Nfa,
        turn: &Turn,
    ) -> Result<Nfa, Stop> {
        let mut dfa = None;
        if self.parts.tried.borrow_mut().insert(part.key()) {
            let deadline = self.budget.work_done() + trial(&nfa);
            dfa = self.try_to_learn(turn, deadline, |_| Ok(Some(nfa.clone())))?;
        }
        if dfa.is_none() {
            if has_operands(part) {
                nfa = self.nfa(part, Operands::Learned(turn))?;
            }
            dfa = self.try_to_learn(turn, turn.deadline(), |_| Ok(Some(nfa.clone())))?;
        }
        let Some(dfa) = dfa else { return Ok(nfa) };
        self.remember(part, dfa.clone())?;
        Ok(dfa.into())
    }

    /// The same shortcut for a long `A - B - C - …`: one factor, `B | C | …`, then replaces many.
    pub(super) fn learn_union_if_cheap(
        &self,
        terms: &[&'t Term],
    ) -> Result<Option<Rc<PartialDfa>>, Stop> {
        if terms.len() <= 2 {
            return Ok(None);
        }
        let nfa = self.nfa(Part::Union(terms), Operands::AsWritten)?;
        let turn = Turn::new(trial(&nfa), self.budget);
        self.learn_part(Part::Union(terms), nfa, &turn)?;
        Ok(self.known(Part::Union(terms)))
    }

    /// Shortcut: learns the first two factors of a product as one, again and again.
    ///
    /// `/[^a]*|.*z/ & /[^b]*|.*z/ & …` has a tuple for each choice of letters seen so far, 2ⁿ in all.
    /// But its minimal DFA stays small however many factors are taken in, so each step is cheap.
    fn learn_pairs(&self, factors: &mut Vec<Factor>, turn: &Turn) -> Result<(), Stop> {
        while factors.len() > 2 {
            let pair = |deadline| {
                let mut pair = Product::new(&factors[..2], self.budget);
                pair.finish_by(deadline)?.then(|| pair.finish()).transpose()
            };
            let Some(dfa) = self.try_to_learn(turn, turn.deadline(), pair)? else { break };
            let role = factors[0].role.joined_with(&factors[1].role);
            factors.splice(..2, [Factor { dfa: dfa.into(), role }]);
        }
        Ok(())
    }

    /// Shortcut: learns a whole intersection from the NFAs of its operands, to stand for one of them.
    ///
    /// `/.*a.{40}/` has 2⁴¹ states. But `/.*a.{40}/ & .{0,42}` has 85, and its NFA has few sets.
    fn learn_intersection(
        &self,
        terms: &[&'t Term],
        turn: &Turn,
    ) -> Result<Option<PartialDfa>, Stop> {
        let nfa = |term| self.operand(Part::Whole(term), Operands::AsWritten);
        self.try_to_learn(turn, turn.deadline(), |deadline| {
            terms[1..].iter().try_fold(Some(nfa(terms[0])?), |product, term| match product {
                Some(product) => intersection(&product, &nfa(term)?, self.budget, deadline),
                None => Ok(None),
            })
        })
    }

    /// The minimal DFA of the NFA that `build` gives, if that and its sets are made by `deadline`.
    fn try_to_learn(
        &self,
        turn: &Turn,
        deadline: u64,
        build: impl FnOnce(u64) -> Result<Option<Nfa>, Stop>,
    ) -> Result<Option<PartialDfa>, Stop> {
        let started = self.budget.work_done();
        if started > deadline {
            return Ok(None);
        }
        let attempt = self.budget.temporarily(|| {
            let Some(mut nfa) = build(deadline)? else { return Ok(None) };
            if nfa.edges.items().iter().any(|edge| edge.letter >= nfa.letters) {
                nfa.letters = anchors::letters_with_looks(nfa.letters);
            }
            let mut subsets = Subsets::new(nfa, self.budget)?;
            if !subsets.finish_by(deadline)? {
                return Ok(None);
            }
            let (sets, dfa) = (subsets.len(), self.run(subsets)?);
            turn.note_run(started, sets, dfa.live_count());
            Ok(Some(dfa))
        });
        // The whole may be within the limits though this attempt is not.
        attempt.or_else(|stop| match stop {
            Stop::States(_) | Stop::Memory(_) => Ok(None),
            _ => Err(stop),
        })
    }
}

/// The work for which a part is tried as written before it is taken apart. A quarter did better
/// than an eighth or a sixteenth on most of the benchmark's long unions.
fn trial(nfa: &Nfa) -> u64 {
    first_turn(nfa.size()) / 4
}

/// Whether [`Operands::Learned`] could give another NFA than [`Operands::AsWritten`].
fn has_operands(part: Part) -> bool {
    match part {
        Part::Whole(term) if is_product(term) => false,
        Part::Whole(term) => term.children().any(|child| child.children().next().is_some()),
        Part::Union(_) | Part::Concat(_) => true,
    }
}
