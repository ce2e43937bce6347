//! Line L4 on a sparse table. With no fringe, this is Hopcroft's refinement, keeping its witnesses.
//!
//! Say that the column *e* has split a class. For a letter *a*, mark each word *s* of S whose *s·a*
//! lies on one side of that split. A class with both marked and unmarked words is inconsistent, and
//! the column *a·e* splits it. The words of S need no query, since T(*s*, *a·e*) = T(*s·a*, *e*).
//!
//! Splits are taken first in, first out. That is why one side is enough: earlier splits have already
//! put all the *a*-successors of a class inside the class that *e* split, so those that are not on
//! this side are on the other.
//!
//! For example, take the words of exactly two `a`s, and S = {ε, a, aa}. The column ε splits off {aa}.
//! The letter `a` leads there from a but not from ε, so the column `a` splits {ε, a}.

use super::Learner;
use super::rows::Row;
use crate::{Column, Letter, Split, Step, Teacher};

/// A word of S, and the cell of its successor in the column at hand.
type Predecessor = (Row, bool);

impl Learner<'_> {
    /// New words of S can be inconsistent with any split, so each round starts from the first.
    /// False if it stopped because the fringe has cost too much.
    pub(super) fn make_consistent<T: Teacher>(
        &mut self,
        teacher: &mut T,
    ) -> Result<bool, T::Error> {
        self.partition.arrange(self.rows.all(), &self.table.splits);
        let predecessors = self.rows.predecessors(teacher);
        self.budget.work(1000 + 20 * self.rows.bound() + 6 * predecessors.items().len())?;
        let (rows_in_s, has_fringe) =
            (self.rows.in_s().count(), self.rows.fringe().next().is_some());
        let mut by_letter: Vec<Vec<Predecessor>> = vec![Vec::new(); teacher.letters() as usize];
        let (mut letters, mut marked_classes) = (Vec::new(), Vec::new());
        let mut next = 0;
        while let Some(&Split { column, .. }) = self.table.splits.get(next)
            && self.partition.class_count() < rows_in_s
        {
            // Splits by one column are of different classes, so they can be taken together.
            while let Some(split) = self.table.splits.get(next).filter(|it| it.column == column) {
                let (rows, has_left) = self.partition.side(next);
                for edge in rows.iter().flat_map(|&row| &predecessors[row]) {
                    let list = &mut by_letter[edge.letter as usize];
                    letters.extend(list.is_empty().then_some(edge.letter));
                    list.push((edge.target, split.leaving_cell == has_left));
                }
                self.budget.work(5 + 2 * rows.len())?;
                next += 1;
            }
            for letter in letters.drain(..) {
                self.budget.work(6 * by_letter[letter as usize].len())?;
                for (row, cell) in by_letter[letter as usize].drain(..) {
                    marked_classes.extend(self.partition.mark(row).map(|class| (class, cell)));
                }
                let mut longer = None;
                for (class, leaving_cell) in marked_classes.drain(..) {
                    let (marked, others) = self.partition.members(class);
                    let is_in_s = |row: &&Row| !has_fringe || self.rows.word(**row).is_some();
                    let Some(&unmarked) = others.iter().find(is_in_s) else {
                        self.partition.unmark(class);
                        continue;
                    };
                    if has_fringe && self.is_fringe_too_costly(teacher) {
                        return Ok(false);
                    }
                    let witnesses = [marked[0], unmarked];
                    let longer =
                        *longer.get_or_insert_with(|| self.table.suffixes.insert(column, letter));
                    let split = Split { class, column: longer, leaving_cell };
                    if has_fringe {
                        self.mark_fringe(teacher, split)?;
                    }
                    self.partition.split(class);
                    self.table.splits.push(split);
                    self.report_inconsistency(witnesses, letter, column);
                }
                self.budget.reach_states(self.partition.class_count())?;
            }
        }
        self.budget.reach_states(self.partition.class_count())?;
        Ok(true)
    }

    /// Asks on which side of a split each fringe row of its class belongs.
    fn mark_fringe<T: Teacher>(
        &mut self,
        teacher: &mut T,
        Split { class, column, leaving_cell }: Split,
    ) -> Result<(), T::Error> {
        let (_, unmarked) = self.partition.members(class);
        let mut fringe = unmarked.to_vec();
        fringe.retain(|&row| self.rows.word(row).is_none());
        for (cell, row) in self.ask(teacher, &fringe, column)?.into_iter().zip(fringe) {
            if cell == leaving_cell {
                self.partition.mark(row);
            }
        }
        Ok(())
    }

    #[inline]
    fn report_inconsistency(&mut self, rows: [Row; 2], letter: Letter, suffix: Column) {
        if self.observer.is_some() {
            let mut words = rows.map(|row| self.rows.word(row).expect("both are in S"));
            words.sort_unstable();
            self.table.report(Step::Inconsistent { words, letter, suffix }, &mut self.observer);
        }
    }
}
