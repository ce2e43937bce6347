//! The observation table as it stood at some step, with its cells.
//!
//! The splits so far say which cells were filled. Their values are read from the result, which the
//! teacher has proved to have the target's language.

use nerode_automata::{Algorithm, Letter, StateId};
use nerode_lstar::{Class, Column};
use rustc_hash::FxHashSet;

use super::{Recording, Size, Step};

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
    /// Each cell with whether it is new. A sparse table leaves many empty.
    pub(crate) cells: Vec<Option<(bool, bool)>>,
}

impl Recording {
    /// The table after a step. What it has beyond `step.before` is new.
    pub(crate) fn snapshot(&self, step: &Step) -> Snapshot {
        let (words, columns) = (&self.table().words, Vec::from_iter(0..step.after.columns));
        let mut snapshot = self.excerpt(step, 0..step.after.words, &columns);
        let in_s: FxHashSet<_> = (0..step.after.words).filter_map(|at| words.parent(at)).collect();
        for (number, row) in (0..).zip(&snapshot.words) {
            let letters = 0..self.stats().letters as Letter;
            for letter in letters.filter(|&letter| !in_s.contains(&(number, letter))) {
                let word = [row.word.as_slice(), &[letter]].concat();
                snapshot.extensions.push(self.row(word, number, step, &columns));
            }
        }
        snapshot
    }

    /// Some words of S in some columns.
    pub(crate) fn excerpt(
        &self,
        step: &Step,
        words: impl Iterator<Item = u32>,
        columns: &[Column],
    ) -> Snapshot {
        let table = self.table();
        let suffix = |&at: &Column| (self.suffix(at), at >= step.before.columns);
        Snapshot {
            suffixes: columns.iter().map(suffix).collect(),
            words: words.map(|at| self.row(table.words.word(at), at, step, columns)).collect(),
            extensions: Vec::new(),
        }
    }

    /// The row of `word`, which came with the word of S that has the number `added_with`.
    fn row(&self, word: Vec<Letter>, added_with: u32, step: &Step, columns: &[Column]) -> Row {
        let (is_new, state) =
            (added_with >= step.before.words, self.result().run(0, word.iter().copied()));
        let unsorted = Size { splits: 0, ..step.after };
        let now =
            self.filled(state, if added_with < step.sorted_words { step.after } else { unsorted });
        let earlier = self.filled(state, step.before);
        let cell = |&column: &Column| {
            now[column as usize].then(|| {
                (self.cell(state, column), is_new || earlier.get(column as usize) != Some(&true))
            })
        };
        Row { word, is_new, cells: columns.iter().map(cell).collect() }
    }

    fn cell(&self, state: StateId, column: Column) -> bool {
        let result = self.result();
        result.is_accepting(result.run(state, self.table().suffixes.suffix(column)))
    }

    /// For each column, whether a row of this state has a cell in it: whether the column is ε, or
    /// has split a class while the row was in it.
    fn filled(&self, state: StateId, size: Size) -> Vec<bool> {
        let is_full = self.stats().algorithm == Algorithm::Angluin;
        let mut filled = Vec::from_iter((0..size.columns).map(|column| is_full || column == 0));
        let dropped = self.dropped_splits.as_deref().filter(|_| !size.has_fringe_moved);
        let (splits, last_classes) =
            (dropped.unwrap_or(&self.table().splits), self.classes_of(state));
        let mut class = 0;
        for (new, split) in (1..).zip(&splits[..size.splits]) {
            if split.class == class {
                filled[split.column as usize] = true;
                // Running each suffix is slow in a deep tree. The last table knows the classes of
                // each state, so only dropped splits need that.
                let leaves = match dropped {
                    Some(_) => self.cell(state, split.column) == split.leaving_cell,
                    None => last_classes.contains(&new),
                };
                class = if leaves { new } else { class };
            }
        }
        filled
    }

    /// The classes that a state was in, under the last splits.
    fn classes_of(&self, state: StateId) -> FxHashSet<Class> {
        let last = self.run.state_of_class.iter().position(|&other| other == state);
        let split_from =
            |class: &Class| Some(self.table().splits[class.checked_sub(1)? as usize].class);
        std::iter::successors(last.map(|class| class as Class), split_from).collect()
    }
}
