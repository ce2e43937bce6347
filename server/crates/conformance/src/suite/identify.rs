//! For each state, a few columns of the table that tell it from all the others.
//!
//! The fewest are NP-hard to find, so the choice is greedy.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nerode_automata::{Budget, StateId, Stop};
use nerode_lstar::{Column, Hypothesis};

/// A set of more states than this is first halved by a column that they all share.
const LARGE_GROUP: usize = 512;

/// The rows of S, with one bit a cell.
#[derive(Debug)]
pub(super) struct Cells {
    states: usize,
    /// For each column, the states that accept its suffix.
    columns: Vec<Bits>,
    lengths: Vec<u32>,
}

impl Cells {
    pub(super) fn new(hypothesis: &Hypothesis, budget: &Budget) -> Result<Cells, Stop> {
        let (states, table) = (hypothesis.state_count(), hypothesis.table());
        let cell_count = states.saturating_mul(table.column_count() as usize);
        budget.allocate(cell_count / 8)?;
        budget.work(cell_count.saturating_mul(4))?;
        let all = || 0..states as StateId;
        let mut columns = vec![Bits::new(all().map(|state| hypothesis.is_accepting(state)))];
        let mut lengths = vec![0];
        for (letter, rest) in
            (1..table.column_count()).filter_map(|column| table.split_suffix(column))
        {
            let after = &columns[rest as usize];
            columns.push(Bits::new(
                all().map(|state| after.has(hypothesis.step(state, letter) as usize)),
            ));
            lengths.push(lengths[rest as usize] + 1);
        }
        Ok(Cells { states, columns, lengths })
    }

    pub(super) fn accepts(&self, state: StateId, column: Column) -> bool {
        self.columns[column as usize].has(state as usize)
    }

    /// The length of a column's suffix.
    pub(super) fn length(&self, column: Column) -> u32 {
        self.lengths[column as usize]
    }

    /// The columns that split a group of states.
    fn splitting(&self, group: &[StateId]) -> Vec<Split> {
        let split = |column| {
            let bits = Bits::new(group.iter().map(|&state| self.accepts(state, column)));
            Split { column, accepting: bits.count(), bits }
        };
        let splits = (0..self.columns.len() as Column).map(split);
        splits.filter(|split| (1..group.len()).contains(&split.accepting)).collect()
    }
}

/// A column, cut down to a group of states.
struct Split {
    column: Column,
    bits: Bits,
    accepting: usize,
}

/// The identification sets. Each is in order, and has the empty suffix.
#[derive(Debug)]
pub(super) struct Identifiers {
    of_state: Vec<Vec<Column>>,
    all: Vec<Column>,
}

impl Identifiers {
    pub(super) fn new(cells: &Cells, budget: &Budget) -> Result<Identifiers, Stop> {
        let mut chooser = Chooser { cells, budget, is_used: vec![false; cells.columns.len()] };
        chooser.is_used[0] = true;
        let mut of_state = vec![Vec::new(); cells.states];
        let halves = |group: Vec<StateId>, column, mut shared: Vec<Column>| {
            shared.push(column);
            let (yes, no): (Vec<_>, Vec<_>) =
                group.iter().partition(|&&state| cells.accepts(state, column));
            [(yes, shared.clone()), (no, shared)]
        };
        // Each group holds the states that its shared columns leave alike.
        let mut groups = Vec::from(halves((0..cells.states as StateId).collect(), 0, Vec::new()));
        while let Some((group, shared)) = groups.pop() {
            budget.work(2 * group.len() * cells.columns.len())?;
            let splitting = cells.splitting(&group);
            if let Some(column) = chooser.halving(group.len(), &splitting) {
                groups.extend(halves(group, column, shared));
                continue;
            }
            for (member, &state) in group.iter().enumerate() {
                let mut columns = chooser.isolating(member, group.len(), &splitting)?;
                columns.extend_from_slice(&shared);
                columns.sort_unstable();
                budget.allocate(size_of_val(&*columns))?;
                of_state[state as usize] = columns;
            }
        }
        let all = (0..)
            .zip(chooser.is_used)
            .filter_map(|(column, used)| used.then_some(column))
            .collect();
        Ok(Identifiers { of_state, all })
    }

    pub(super) fn of(&self, state: StateId) -> &[Column] {
        &self.of_state[state as usize]
    }

    /// Their union, W, which tells every two states apart.
    pub(super) fn all(&self) -> &[Column] {
        &self.all
    }
}

struct Chooser<'a> {
    cells: &'a Cells,
    budget: &'a Budget,
    is_used: Vec<bool>,
}

impl Chooser<'_> {
    /// Greater for a better column. Of those that tell as many states apart, one that is in use
    /// keeps W small, and a short one keeps the words short.
    fn merit(&self, told_apart: usize, column: Column) -> (usize, bool, Reverse<u32>) {
        (told_apart, self.is_used[column as usize], Reverse(self.cells.length(column)))
    }

    /// A column that splits a large group fairly evenly.
    fn halving(&mut self, size: usize, splits: &[Split]) -> Option<Column> {
        let smaller_side = |split: &Split| split.accepting.min(size - split.accepting);
        let best =
            splits.iter().max_by_key(|split| self.merit(smaller_side(split), split.column))?;
        (size > LARGE_GROUP && smaller_side(best) >= size / 8).then(|| self.take(best.column))
    }

    /// Columns that tell one member of a group from the others.
    fn isolating(
        &mut self,
        member: usize,
        size: usize,
        splits: &[Split],
    ) -> Result<Vec<Column>, Stop> {
        self.budget.work(10 * splits.len())?;
        let rated = splits.iter().enumerate().map(|(at, split)| {
            let others =
                if split.bits.has(member) { size - split.accepting } else { split.accepting };
            (self.merit(others, split.column), at)
        });
        // A column tells ever fewer states apart, so only the best needs to be rated again.
        let mut candidates: BinaryHeap<_> = rated.collect();
        let mut alike = Bits::new(std::iter::repeat_n(true, size));
        let (mut left, mut chosen) = (size, Vec::new());
        while left > 1 {
            self.budget.work(40 + 2 * alike.0.len())?;
            let ((rating, ..), at) = candidates.pop().expect("the rows of S are distinct");
            let split = &splits[at];
            let still_alike = Bits(alike.agreeing(&split.bits, member).collect());
            match left - still_alike.count() {
                0 => {}
                told_apart if told_apart < rating => {
                    candidates.push((self.merit(told_apart, split.column), at))
                }
                told_apart => {
                    (alike, left) = (still_alike, left - told_apart);
                    chosen.push(self.take(split.column));
                }
            }
        }
        Ok(chosen)
    }

    fn take(&mut self, column: Column) -> Column {
        self.is_used[column as usize] = true;
        column
    }
}

#[derive(Debug)]
struct Bits(Vec<u64>);

impl Bits {
    fn new(bits: impl ExactSizeIterator<Item = bool>) -> Bits {
        let mut words = vec![0; bits.len().div_ceil(64)];
        bits.enumerate().for_each(|(at, bit)| words[at / 64] |= u64::from(bit) << (at % 64));
        Bits(words)
    }

    fn has(&self, at: usize) -> bool {
        self.0[at / 64] >> (at % 64) & 1 == 1
    }

    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The words of this set, cut down to the places where `column` is as it is at `member`.
    fn agreeing(&self, column: &Bits, member: usize) -> impl Iterator<Item = u64> {
        let flip = if column.has(member) { 0 } else { u64::MAX };
        self.0.iter().zip(&column.0).map(move |(word, cells)| word & (cells ^ flip))
    }
}
