//! Gives each new row a class that holds a word of S.

use super::Learner;
use super::rows::Row;
use crate::{Class, Split, Step, Teacher};

/// The first split, whose column is ε. Every row has that cell.
const BY_ACCEPTANCE: Split = Split { class: 0, column: 0, leaving_cell: true };

impl Learner<'_> {
    /// False if it stopped because the fringe has cost too much.
    pub(super) fn close<T: Teacher>(&mut self, teacher: &mut T) -> Result<bool, T::Error> {
        if self.is_fringe_too_costly(teacher) {
            return Ok(false);
        }
        self.ask_acceptance(teacher)?;
        if self.table.splits.is_empty() {
            self.split_by_acceptance(teacher)?;
        } else if !self.sort_new_rows(teacher)? {
            return Ok(false);
        }
        self.rows.new = Vec::new();
        Ok(true)
    }

    fn ask_acceptance<T: Teacher>(&mut self, teacher: &mut T) -> Result<(), T::Error> {
        self.accepting.resize(self.rows.bound(), None);
        self.partition.grow(self.rows.bound());
        let mut rows = self.rows.new.clone();
        rows.retain(|&row| self.accepting[row as usize].is_none());
        for (cell, row) in self.ask(teacher, &rows, 0)?.into_iter().zip(rows) {
            self.accepting[row as usize] = Some(cell);
        }
        Ok(())
    }

    /// Splits all rows by the column ε, if they differ in it. If only the fringe has the other
    /// cell, such a row joins S: line L6, which no later split needs.
    fn split_by_acceptance<T: Teacher>(&mut self, teacher: &mut T) -> Result<(), T::Error> {
        let first_cell = self.accepting[self.rows.start() as usize];
        let differs = |row: Row| self.accepting[row as usize] != first_cell;
        let is_split = self.rows.all().any(differs);
        let newcomer = self.rows.fringe().find(|&(row, ..)| differs(row));
        if let Some((_, word, letter)) = newcomer.filter(|_| !self.rows.in_s().any(differs)) {
            self.rows.add_word((word, letter), &mut self.table, teacher, self.budget)?;
            self.table.report(Step::NotClosed, &mut self.observer);
            self.ask_acceptance(teacher)?;
        }
        self.table.splits.extend(is_split.then_some(BY_ACCEPTANCE));
        for row in self.rows.all() {
            let has_left = is_split && self.accepting[row as usize] == Some(true);
            self.partition.assign(row, has_left.into());
        }
        Ok(())
    }

    /// Takes the new rows through the splits in their order, with a query at each that they meet.
    fn sort_new_rows<T: Teacher>(&mut self, teacher: &mut T) -> Result<bool, T::Error> {
        let accepts = |row: &Row| self.accepting[*row as usize] == Some(true);
        let (accepting, rejecting) = self.rows.new.iter().copied().partition(accepts);
        let mut classes: Vec<Vec<Row>> = vec![rejecting, accepting];
        for at in 1..self.table.splits.len() {
            let Split { class, column, leaving_cell } = self.table.splits[at];
            let rows = &mut classes[class as usize];
            if !rows.is_empty() && self.is_fringe_too_costly(teacher) {
                return Ok(false);
            }
            let mut cells = self.ask(teacher, rows, column)?.into_iter();
            let leaving = rows.extract_if(.., |_| cells.next() == Some(leaving_cell)).collect();
            classes.push(leaving);
        }
        for (class, rows) in classes.into_iter().enumerate() {
            rows.into_iter().for_each(|row| self.partition.assign(row, class as Class));
        }
        Ok(true)
    }
}
