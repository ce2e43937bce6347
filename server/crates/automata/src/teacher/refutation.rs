//! Counterexamples from the conflicts of a pairing: a whole one, and the ends of as many more as are
//! worth their columns.

use nerode_lstar::{Column, Counterexample, Hypothesis, Prefix};

use super::Rows;
use super::pairing::{Conflict, NONE, Pairing};
use crate::{Edge, Letter, StateId, Stop};

/// Each round takes counterexamples unexamined until their columns hold this many ones for each
/// state of the NFA. Sparse columns are nearly free and tell few rows apart, so all are worth having.
const FREE_ONES: usize = 8;

#[derive(Debug)]
pub(super) struct Refutation {
    nfa_states: usize,
    pairing: Pairing,
    /// The handles that the columns of this round are known to tell from their partners.
    is_exposed: Vec<bool>,
    conflicts: std::vec::IntoIter<Conflict>,
    first_new_column: Column,
    free_ones_end: usize,
    free_letters: usize,
}

/// A set, and a suffix on which it differs from its partner: perhaps a letter, then a column.
struct Fault {
    prefix: Prefix,
    letter: Option<Letter>,
    column: Column,
}

impl Refutation {
    pub(super) fn new(nfa_states: usize) -> Self {
        Self {
            nfa_states,
            pairing: Pairing::default(),
            is_exposed: Vec::new(),
            conflicts: Vec::new().into_iter(),
            first_new_column: 0,
            free_ones_end: 0,
            free_letters: 0,
        }
    }

    pub(super) fn counterexample(
        &mut self,
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<Option<Counterexample>, Stop> {
        self.conflicts = self.pairing.find_conflicts(rows, hypothesis)?.into_iter();
        let Some(conflict) = self.conflicts.next() else { return Ok(None) };
        self.first_new_column = rows.columns.len();
        self.free_ones_end = rows.columns.ones + FREE_ONES * self.nfa_states;
        self.free_letters = FREE_ONES * self.nfa_states;
        self.is_exposed.clear();
        self.is_exposed.resize(self.pairing.partners.len(), false);

        let fault = self.locate(conflict, rows, hypothesis)?;
        let (row, mut rest) = self.climb(&fault, |_, _| Ok(false))?;
        let (state, letter) = hypothesis.origin(row).expect("only the start has no origin");
        rest.insert(0, letter);
        rest.extend(hypothesis.table().suffix(fault.column));
        rows.budget.work(20 * rest.len())?;
        Ok(Some(Counterexample { state, rest }))
    }

    /// The end of the next counterexample that is worth its columns.
    pub(super) fn further_tail(
        &mut self,
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<Option<(Vec<Letter>, Column)>, Stop> {
        while let Some(conflict) = self.conflicts.next() {
            let is_free = self.free_letters > 0 && rows.columns.ones < self.free_ones_end;
            if !is_free && self.is_exposed(conflict.source, rows, hypothesis)? {
                continue;
            }
            let fault = self.locate(conflict, rows, hypothesis)?;
            let (_, letters) = self.climb(&fault, |search, prefix| {
                Ok(!is_free && search.is_exposed(prefix, rows, hypothesis)?)
            })?;
            self.free_letters = self.free_letters.saturating_sub(letters.len());
            rows.budget.work(40 + 20 * letters.len())?;
            return Ok(Some((letters, fault.column)));
        }
        Ok(None)
    }

    fn locate(
        &self,
        conflict: Conflict,
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<Fault, Stop> {
        let Conflict { source, edge: Edge { letter, target }, expected } = conflict;
        if rows.accepts(target, 0) != hypothesis.is_accepting(expected) {
            return Ok(Fault { prefix: source, letter: Some(letter), column: 0 });
        }
        let mut difference = |state: StateId| -> Result<Option<Column>, Stop> {
            let column = rows.first_difference([target, hypothesis.access_prefix(state)], 0)?;
            Ok(column.filter(|&column| column < self.first_new_column))
        };
        if let Some(column) = difference(expected)? {
            return Ok(Fault { prefix: source, letter: Some(letter), column });
        }
        let column =
            difference(self.pairing.partners[target as usize])?.ok_or(Stop::Contradiction)?;
        Ok(Fault { prefix: target, letter: None, column })
    }

    /// Goes back from a fault to a row of the table, or to just below a set that `is_far_enough`.
    /// Gives the set where it stopped and the letters from there to the fault's column.
    fn climb(
        &mut self,
        fault: &Fault,
        mut is_far_enough: impl FnMut(&mut Self, Prefix) -> Result<bool, Stop>,
    ) -> Result<(Prefix, Vec<Letter>), Stop> {
        let (mut prefix, mut letters) = (fault.prefix, Vec::from_iter(fault.letter));
        loop {
            self.is_exposed[prefix as usize] = true;
            let (parent, letter) = self.pairing.parents[prefix as usize];
            if parent == NONE || is_far_enough(self, parent)? {
                letters.reverse();
                return Ok((prefix, letters));
            }
            letters.push(letter);
            prefix = parent;
        }
    }

    fn is_exposed(
        &mut self,
        prefix: Prefix,
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<bool, Stop> {
        if !self.is_exposed[prefix as usize] {
            let access = hypothesis.access_prefix(self.pairing.partners[prefix as usize]);
            let difference = rows.first_difference([prefix, access], self.first_new_column)?;
            self.is_exposed[prefix as usize] = difference.is_some();
        }
        Ok(self.is_exposed[prefix as usize])
    }
}
