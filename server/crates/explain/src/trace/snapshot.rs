//! The observation table as it stood at some step, with its cells.
//!
//! The learner keeps no cells. They are read from its result, which the teacher has proved to have
//! the target's language.

use nerode_automata::{Letter, StateId};
use nerode_lstar::Column;
use rustc_hash::FxHashSet;

use super::{Size, Trace};

#[derive(Debug)]
pub(crate) struct Snapshot {
    /// E, each suffix with whether it is new.
    pub(crate) suffixes: Vec<(Vec<Letter>, bool)>,
    /// S.
    pub(crate) words: Vec<Row>,
    /// The words of S·Σ that are not in S.
    pub(crate) extensions: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) word: Vec<Letter>,
    /// Whether it is new in its part of the table.
    pub(crate) is_new: bool,
    pub(crate) cells: Vec<bool>,
}

impl Trace {
    /// The table of size `after`. What it has beyond `before` is new.
    pub(crate) fn snapshot(&self, before: Size, after: Size) -> Snapshot {
        let table = self.table();
        let mut snapshot = self.excerpt(before, 0..after.words, 0..after.columns);
        let in_s: FxHashSet<_> = (0..after.words).filter_map(|at| table.split_word(at)).collect();
        for (number, row) in (0..).zip(&snapshot.words) {
            let letters = 0..self.stats().letters as Letter;
            for letter in letters.filter(|&letter| !in_s.contains(&(number, letter))) {
                let word = [row.word.as_slice(), &[letter]].concat();
                snapshot.extensions.push(self.row(word, row.is_new, &snapshot.suffixes));
            }
        }
        snapshot
    }

    /// Some words of S in some columns.
    pub(crate) fn excerpt(
        &self,
        before: Size,
        words: impl Iterator<Item = u32>,
        columns: impl Iterator<Item = Column>,
    ) -> Snapshot {
        let table = self.table();
        let suffixes: Vec<_> =
            columns.map(|at| (table.suffix(at).collect(), at >= before.columns)).collect();
        let words =
            words.map(|at| self.row(table.word(at), at >= before.words, &suffixes)).collect();
        Snapshot { suffixes, words, extensions: Vec::new() }
    }

    fn row(&self, word: Vec<Letter>, is_new: bool, suffixes: &[(Vec<Letter>, bool)]) -> Row {
        let result = self.result();
        let run = |from: StateId, word: &[Letter]| {
            word.iter().fold(from, |state, &letter| result.step(state, letter))
        };
        let state = run(0, &word);
        let cells = suffixes.iter().map(|(suffix, _)| result.is_accepting(run(state, suffix)));
        Row { word, is_new, cells: cells.collect() }
    }
}
