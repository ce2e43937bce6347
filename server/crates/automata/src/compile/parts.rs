//! Learning parts of a term first. That changes no result, only how many sets the teacher meets.
//!
//! The NFA of `.*one.* | .*two.* | …` has a set of states for each choice of words seen so far, though
//! all but the empty choice are equivalent. With each half of the union replaced by its minimal DFA,
//! it has a few times as many sets as the result has states. So where sets grow much faster than the
//! NFA, the term is compiled again from its parts, each learned in the same way if that is cheap.

use std::rc::Rc;

use super::{Compiler, anchors};
use crate::nfa::Nfa;
use crate::teacher::Subsets;
use crate::{Algorithm, NfaTeacher, PartialDfa, Stop, Term};

/// A term, or some of the operands of one.
#[derive(Clone, Copy)]
pub(super) enum Part<'t> {
    Whole(&'t Term),
    Union(&'t [&'t Term]),
    Concat(&'t [Term]),
}

/// Whether the operands of what is being compiled are learned first, where that is cheap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operands {
    AsWritten,
    Learned,
}

/// The work that an automaton of this size may take before its sets or tuples count as many: enough
/// for some twenty times as many as it has states.
pub(super) fn allowance(size: usize) -> u64 {
    200_000 + 1000 * size as u64
}

/// Whether a minimal DFA is clearly smaller than the automaton that it was learned from.
pub(super) fn merges_many(dfa: &PartialDfa, states_before: usize) -> bool {
    (dfa.live_count() + 1) * 9 < states_before * 8
}

/// A part gets this share of that at first, so that a term pays little for parts that stay large.
const PART_SHARE: u64 = 16;

impl<'a> Compiler<'_, 'a> {
    /// The sets of states of a term, with as many made as it took to choose its NFA.
    pub(super) fn subsets(&self, term: &Term) -> Result<Subsets<'a>, Stop> {
        let nfa = self.nfa(Part::Whole(term), Operands::AsWritten)?;
        let deadline = self.deadline(allowance(nfa.size()));
        let mut subsets = Subsets::new(nfa, self.budget)?;
        if !has_operands(Part::Whole(term)) || subsets.finish_by(deadline)? {
            return Ok(subsets);
        }
        match self.nfa_of_learned_operands(Part::Whole(term))? {
            Some(smaller) => Subsets::new(smaller, self.budget),
            None => Ok(subsets),
        }
    }

    /// The minimal DFA of an operand that a product needs.
    pub(super) fn learn(&self, term: &Term) -> Result<Rc<PartialDfa>, Stop> {
        Ok(self.learn_if(term, |_| Ok(true))?.expect("it is needed"))
    }

    /// Likewise, unless a look at its sets of states shows that it is not needed.
    pub(super) fn learn_if(
        &self,
        term: &Term,
        is_needed: impl FnOnce(&mut Subsets) -> Result<bool, Stop>,
    ) -> Result<Option<Rc<PartialDfa>>, Stop> {
        if let Some(known) = self.learned.borrow().get(&std::ptr::from_ref(term)) {
            return Ok(Some(Rc::clone(known)));
        }
        let dfa = match term {
            Term::Operand(index) => self.letters.operand(*index, self.budget)?.0.into(),
            _ => {
                let learned = self.budget.temporarily(|| {
                    let mut subsets = self.subsets(term)?;
                    is_needed(&mut subsets)?.then(|| self.run(subsets)).transpose()
                });
                let learned = learned.map_err(|stop| match stop {
                    Stop::States(limit) => Stop::PartStates(limit),
                    _ => stop,
                });
                let Some(dfa) = learned? else { return Ok(None) };
                self.budget.allocate(5 * dfa.live_count() + size_of_val(dfa.edges.items()))?;
                dfa.into()
            }
        };
        self.learned.borrow_mut().insert(term, Rc::clone(&dfa));
        Ok(Some(dfa))
    }

    /// The minimal DFA of a part, or else its NFA if that has too many sets.
    pub(super) fn learn_if_cheap(&self, part: Part) -> Result<Result<PartialDfa, Nfa>, Stop> {
        let attempt = |nfa: Nfa, share: u64| {
            let deadline = self.deadline(allowance(nfa.size()) / share);
            let Some((dfa, sets)) = self.try_to_learn(nfa.clone(), deadline)? else {
                return Ok(Err(nfa));
            };
            self.merged_parts.update(|count| count + usize::from(merges_many(&dfa, sets)));
            Ok(Ok(dfa))
        };
        match attempt(self.nfa(part, Operands::AsWritten)?, PART_SHARE)? {
            Err(nfa) => {
                self.nfa_of_learned_operands(part)?.map_or(Ok(Err(nfa)), |it| attempt(it, 1))
            }
            learned => Ok(learned),
        }
    }

    /// `None` if learning the operands gained nothing.
    fn nfa_of_learned_operands(&self, part: Part) -> Result<Option<Nfa>, Stop> {
        let merged = self.merged_parts.get();
        let nfa = has_operands(part).then(|| self.nfa(part, Operands::Learned)).transpose()?;
        Ok(nfa.filter(|_| self.merged_parts.get() > merged))
    }

    /// The minimal DFA of an NFA and how many sets it has, if those are made by `deadline`.
    pub(super) fn try_to_learn(
        &self,
        mut nfa: Nfa,
        deadline: u64,
    ) -> Result<Option<(PartialDfa, usize)>, Stop> {
        if nfa.edges.items().iter().any(|edge| edge.letter >= nfa.letters) {
            nfa.letters = anchors::letters_with_looks(nfa.letters);
        }
        let attempt = self.budget.temporarily(|| {
            let mut subsets = Subsets::new(nfa, self.budget)?;
            let sets = subsets.finish_by(deadline)?.then(|| subsets.len());
            sets.map(|sets| Ok((self.run(subsets)?, sets))).transpose()
        });
        // The whole may be within the limits though this part is not.
        attempt.or_else(|stop| match stop {
            Stop::States(_) | Stop::Memory(_) => Ok(None),
            _ => Err(stop),
        })
    }

    fn run(&self, subsets: Subsets<'a>) -> Result<PartialDfa, Stop> {
        let run = NfaTeacher::new(subsets, Algorithm::Fast, self.budget).teach()?;
        self.stats.borrow_mut().include(run.stats);
        Ok(run.dfa)
    }

    pub(super) fn deadline(&self, allowance: u64) -> u64 {
        self.budget.work_done().saturating_add(allowance)
    }
}

/// Whether [`Operands::Learned`] could give another NFA.
fn has_operands(part: Part) -> bool {
    match part {
        Part::Whole(Term::Filter { .. } | Term::Shuffle(_)) => false,
        Part::Whole(term) => term.children().any(|child| child.children().next().is_some()),
        Part::Union(_) | Part::Concat(_) => true,
    }
}
