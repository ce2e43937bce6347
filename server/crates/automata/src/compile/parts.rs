//! The runs of L* for parts of a term, and the DFAs that they gave.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::teacher::Subsets;
use crate::{Algorithm, Budget, NfaTeacher, PartialDfa, Stats, Stop, Term};

/// A term, or one or more neighbouring operands of a union or concatenation.
#[derive(Clone, Copy)]
pub(super) enum Part<'t> {
    Whole(&'t Term),
    Union(&'t [&'t Term]),
    Concat(&'t [Term]),
}

impl Part<'_> {
    /// The address of its first term, and how many it has. A term is an operand of only one
    /// operator, so no two parts with different languages have the same key.
    fn key(self) -> (*const Term, usize) {
        match self {
            Self::Whole(term) => (term, 1),
            Self::Union(terms) => (terms[0], terms.len()),
            Self::Concat(terms) => (&terms[0], terms.len()),
        }
    }
}

pub(super) struct Parts<'a> {
    budget: &'a Budget,
    dfas: RefCell<FxHashMap<(*const Term, usize), Rc<PartialDfa>>>,
    stats: RefCell<Stats>,
    /// The work of all runs so far. They share one allowance for keeping a fringe.
    work: Cell<u64>,
}

impl<'a> Parts<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        Self { budget, dfas: RefCell::default(), stats: RefCell::default(), work: Cell::new(0) }
    }

    pub(super) fn stats(&self) -> Stats {
        *self.stats.borrow()
    }

    pub(super) fn get(&self, part: Part) -> Option<Rc<PartialDfa>> {
        self.dfas.borrow().get(&part.key()).cloned()
    }

    pub(super) fn insert(&self, part: Part, dfa: PartialDfa) -> Result<Rc<PartialDfa>, Stop> {
        self.budget.allocate(5 * dfa.live_count() + size_of_val(dfa.edges.items()))?;
        let dfa = Rc::new(dfa);
        self.dfas.borrow_mut().insert(part.key(), Rc::clone(&dfa));
        Ok(dfa)
    }

    /// Builds a teacher's sets and runs L* on them. Their memory is free again afterwards.
    pub(super) fn learn(
        &self,
        subsets: impl FnOnce() -> Result<Subsets<'a>, Stop>,
    ) -> Result<PartialDfa, Stop> {
        self.budget.temporarily(|| self.run(subsets()?)).map_err(|stop| match stop {
            Stop::States(limit) => Stop::PartStates(limit),
            _ => stop,
        })
    }

    pub(super) fn run(&self, subsets: Subsets<'a>) -> Result<PartialDfa, Stop> {
        let started = self.budget.work_done();
        let teacher = NfaTeacher::new(subsets, Algorithm::Fast, self.budget);
        let run = teacher.after_work(self.work.get()).teach()?;
        self.work.update(|work| work + self.budget.work_done() - started);
        self.stats.borrow_mut().include(run.stats);
        Ok(run.dfa)
    }
}
