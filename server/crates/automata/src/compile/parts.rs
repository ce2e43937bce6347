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

/// How a part came out.
pub(super) enum Attempt {
    Learned(PartialDfa),
    TooManySets(Nfa),
}

/// The work that an automaton of this size may take before its sets or tuples count as many: enough
/// for some twenty times as many as it has states.
pub(super) fn allowance(size: usize) -> u64 {
    200_000 + 1000 * size as u64
}

/// Whether learning saved more than a ninth of the states. A smaller gain does not pay for the run.
pub(super) fn merges_many(dfa: &PartialDfa, states_before: usize) -> bool {
    (dfa.live_count() + 1) * 9 < states_before * 8
}

/// A part gets this share of its allowance at first, so that a term pays little for parts that stay large.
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
            Term::Operand(index) => Some(self.letters.operand(*index, self.budget)?.0.into()),
            _ => self.learn_operand(|| {
                let mut subsets = self.subsets(term)?;
                is_needed(&mut subsets)?.then(|| self.run(subsets)).transpose()
            })?,
        };
        self.learned.borrow_mut().extend(dfa.clone().map(|dfa| (std::ptr::from_ref(term), dfa)));
        Ok(dfa)
    }

    /// Holds a run for an operand against the limits: only its result stays in memory.
    pub(super) fn learn_operand(
        &self,
        run: impl FnOnce() -> Result<Option<PartialDfa>, Stop>,
    ) -> Result<Option<Rc<PartialDfa>>, Stop> {
        let learned = self.budget.temporarily(run).map_err(|stop| match stop {
            Stop::States(limit) => Stop::PartStates(limit),
            _ => stop,
        });
        let Some(dfa) = learned? else { return Ok(None) };
        self.budget.allocate(5 * dfa.live_count() + size_of_val(dfa.edges.items()))?;
        Ok(Some(dfa.into()))
    }

    /// Learns a part as it is written, or else from its learned operands, if either is cheap.
    pub(super) fn learn_if_cheap(&self, part: Part) -> Result<Attempt, Stop> {
        let attempt = |nfa: Nfa, share: u64| {
            let deadline = self.deadline(allowance(nfa.size()) / share);
            let Some((dfa, sets)) = self.try_to_learn(nfa.clone(), deadline)? else {
                return Ok(Attempt::TooManySets(nfa));
            };
            self.merged_parts.update(|count| count + usize::from(merges_many(&dfa, sets)));
            Ok(Attempt::Learned(dfa))
        };
        let first = attempt(self.nfa(part, Operands::AsWritten)?, PART_SHARE)?;
        match first {
            Attempt::Learned(_) => Ok(first),
            _ => self.nfa_of_learned_operands(part)?.map_or(Ok(first), |nfa| attempt(nfa, 1)),
        }
    }

    /// `None` if learning the operands gained nothing, at any depth: `merged_parts` then stands still.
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

    pub(super) fn run(&self, subsets: Subsets<'a>) -> Result<PartialDfa, Stop> {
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
