//! An NFA as L*'s teacher.
//!
//! The handle of a word is the set of states that it reaches ([`subsets`]), so a membership query
//! only follows its suffix. The [`equivalence`] query is exact. [`simulation`] makes the sets fewer,
//! and [`lower_bound`] refuses a hopeless job early.

mod chunks;
mod equivalence;
mod lower_bound;
mod simulation;
mod subsets;

use nerode_lstar::{DEAD, Handle, Run, Suffix, Teacher};
pub(crate) use subsets::Subsets;

use crate::{Algorithm, Budget, Edge, Letter, PartialDfa, Stop};

/// The work for which a run keeps its fringe: about 0.1 ms. It is enough for counterexamples alone
/// to teach each definition in `examples/`, of which the hardest need 80,000 to 100,000.
const FRINGE_WORK: u64 = 110_000;
/// A machine with more handles than this would seldom be learned within that work, so none is spent.
const MOST_HANDLES_WITH_FRINGE: usize = 200;

/// The exact teacher of a [`crate::Target`], for one run.
#[derive(Debug)]
pub struct NfaTeacher<'a> {
    subsets: Subsets<'a>,
    algorithm: Algorithm,
    budget: &'a Budget,
    fringe_work: u64,
    /// For a full table, the answers so far by column and handle. With them a query for *a·e* takes
    /// one step, to a cell of the column *e*, however long that is.
    known_cells: Vec<Vec<Option<bool>>>,
}

impl<'a> NfaTeacher<'a> {
    /// `spent` is how much of [`FRINGE_WORK`] earlier runs have used.
    pub(crate) fn new(
        sets: Subsets<'a>,
        algorithm: Algorithm,
        spent: u64,
        budget: &'a Budget,
    ) -> Self {
        let fringe_work = FRINGE_WORK.saturating_sub(spent);
        Self { subsets: sets, algorithm, budget, fringe_work, known_cells: Vec::new() }
    }

    pub(crate) fn teach(mut self) -> Result<Run, Stop> {
        let (algorithm, budget) = (self.algorithm, self.budget);
        nerode_lstar::learn(&mut self, algorithm, budget, None)
    }

    fn cell(&mut self, mut handle: Handle, mut suffix: Suffix) -> Result<bool, Stop> {
        loop {
            let column = self.known_cells.get(suffix.column() as usize);
            if let Some(&Some(known)) = column.and_then(|cells| cells.get(handle as usize)) {
                return Ok(known);
            }
            let Some(letter) = suffix.next().filter(|_| handle != DEAD) else {
                return Ok(self.subsets.accepts(handle));
            };
            self.budget.work(4)?;
            self.subsets.extend(handle)?;
            handle = Edge::follow(self.subsets.extensions(handle), letter).unwrap_or(DEAD);
        }
    }

    fn remember(&mut self, handle: Handle, column: usize, cell: bool) -> Result<(), Stop> {
        self.known_cells.resize(self.known_cells.len().max(column + 1), Vec::new());
        let cells = &mut self.known_cells[column];
        let missing = (handle as usize + 1).saturating_sub(cells.len());
        cells.resize(cells.len() + missing, None);
        cells[handle as usize] = Some(cell);
        self.budget.allocate(missing)
    }
}

impl Teacher for NfaTeacher<'_> {
    type Error = Stop;

    fn letters(&self) -> u32 {
        self.subsets.letters
    }

    fn fringe_work(&self) -> Option<u64> {
        Some(if self.subsets.len() > MOST_HANDLES_WITH_FRINGE { 0 } else { self.fringe_work })
    }

    fn count_all_handles(&mut self) -> Result<usize, Stop> {
        self.subsets.finish_by(u64::MAX)?;
        Ok(self.subsets.len())
    }

    fn start(&self) -> Handle {
        self.subsets.start
    }

    #[inline]
    fn extend(&mut self, handle: Handle) -> Result<(), Stop> {
        self.subsets.extend(handle)
    }

    #[inline]
    fn extensions(&self, handle: Handle) -> &[Edge] {
        self.subsets.extensions(handle)
    }

    fn accepts(
        &mut self,
        handles: &[Handle],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), Stop> {
        for &handle in handles {
            let cell = self.cell(handle, suffix.clone())?;
            if self.algorithm == Algorithm::Angluin && handle != DEAD {
                self.remember(handle, suffix.column() as usize, cell)?;
            }
            cells.push(cell);
        }
        Ok(())
    }

    fn counterexamples(&mut self, hypothesis: &PartialDfa) -> Result<Vec<Vec<Letter>>, Stop> {
        let further_work = match self.algorithm {
            Algorithm::Fast => equivalence::FURTHER_WORK,
            Algorithm::Angluin => 0,
        };
        equivalence::counterexamples(&mut self.subsets, hypothesis, further_work, self.budget)
    }
}
