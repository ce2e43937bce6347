//! Counters give a counterexample a round, each with one more of the same letter. This guesses the
//! rest: it lengthens such a run for as long as each letter changes by the same number how many
//! states accept it.

use nerode_lstar::{BLOCK, Column};

use super::refutation::Round;
use crate::Letter;

#[derive(Debug, Default)]
pub(super) struct Runs {
    /// For each letter, the oldest of this round's columns that starts with two of it.
    pending: Vec<(Letter, Column)>,
    lengthened: u32,
}

impl Runs {
    /// Finds the runs among the columns from `first` on.
    pub(super) fn new(first: Column, round: &Round) -> Self {
        let table = round.hypothesis.table();
        let run = |column| {
            let (letter, rest) = table.split_suffix(column)?;
            (table.split_suffix(rest)?.0 == letter).then_some((letter, column))
        };
        let mut pending: Vec<_> = (first..table.column_count()).filter_map(run).collect();
        pending.sort_unstable();
        pending.dedup_by_key(|(letter, _)| *letter);
        Self { pending, lengthened: 0 }
    }

    /// A letter to put before a column.
    pub(super) fn next(&mut self, round: &Round) -> Option<(Letter, Column)> {
        let (table, columns) = (round.hypothesis.table(), &round.rows.columns);
        loop {
            let (letter, column) = self.pending.pop()?;
            let shorter =
                std::iter::successors(Some(column), |&at| Some(table.split_suffix(at)?.1));
            let mut ones = shorter.map(|column| columns.ones_in(column));
            let [long, middle, short] = [(); 3].map(|()| ones.next().map_or(0, i64::from));
            if long != middle && long - middle == middle - short {
                let known = table.column_of(letter, column);
                self.pending.push((letter, known.unwrap_or(table.column_count())));
                self.lengthened += u32::from(known.is_none());
                return Some((letter, column));
            }
        }
    }

    /// Whether a counter was found.
    pub(super) fn went_far(&self) -> bool {
        self.lengthened > BLOCK / 2
    }
}
