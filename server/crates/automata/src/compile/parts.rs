//! The runs of L* for parts of a term, and the DFAs that they gave.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Compiler;
use crate::teacher::Subsets;
use crate::{Algorithm, NfaTeacher, PartialDfa, Stats, Stop, Term};

/// A term, or one or more neighbouring operands of a union or concatenation.
#[derive(Clone, Copy)]
pub(super) enum Part<'list, 't> {
    Whole(&'t Term),
    Union(&'list [&'t Term]),
    Concat(&'t [Term]),
}

/// The address of a part's first term, and how many terms it has. A term is an operand of only one
/// operator, so no two parts with different languages have the same key. The lifetime keeps
/// temporary terms out, whose addresses would be used again.
type Key<'t> = (*const Term, usize, PhantomData<&'t Term>);

impl<'t> Part<'_, 't> {
    pub(super) fn key(self) -> Key<'t> {
        match self {
            Self::Whole(term) => (term, 1, PhantomData),
            Self::Union(terms) => (terms[0], terms.len(), PhantomData),
            Self::Concat(terms) => (&terms[0], terms.len(), PhantomData),
        }
    }
}

/// What has been learned so far.
#[derive(Default)]
pub(super) struct Parts<'t> {
    pub(super) dfas: RefCell<FxHashMap<Key<'t>, Rc<PartialDfa>>>,
    /// The parts that a shortcut has tried to learn as they are written.
    pub(super) tried: RefCell<FxHashSet<Key<'t>>>,
    pub(super) stats: RefCell<Stats>,
    /// The work of all runs so far. A run asks membership queries only for a limited amount of work,
    /// and then takes every handle at once. The runs for parts share that amount.
    work: Cell<u64>,
}

impl<'t> Compiler<'t, '_> {
    pub(super) fn known(&self, part: Part<'_, 't>) -> Option<Rc<PartialDfa>> {
        self.parts.dfas.borrow().get(&part.key()).cloned()
    }

    pub(super) fn remember(
        &self,
        part: Part<'_, 't>,
        dfa: PartialDfa,
    ) -> Result<Rc<PartialDfa>, Stop> {
        self.budget.allocate(5 * dfa.live_count() + size_of_val(dfa.edges.items()))?;
        Ok(self.parts.dfas.borrow_mut().entry(part.key()).or_insert(dfa.into()).clone())
    }

    /// Does a job whose memory is free again afterwards, and whose states are not the result's.
    pub(super) fn as_part<T>(&self, job: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
        self.budget.temporarily(job).map_err(|stop| match stop {
            Stop::States(limit) => Stop::PartStates(limit),
            _ => stop,
        })
    }

    /// One run of L*.
    pub(super) fn run(&self, subsets: Subsets) -> Result<PartialDfa, Stop> {
        let (started, Parts { work, stats, .. }) = (self.budget.work_done(), &self.parts);
        let run = NfaTeacher::new(subsets, Algorithm::Fast, work.get(), self.budget).teach()?;
        work.update(|work| work + self.budget.work_done() - started);
        stats.borrow_mut().include(run.stats);
        Ok(run.dfa)
    }
}
