//! A finished run: its result, what it asked, and why the result is minimal.

use crate::{Column, Letter, PartialDfa, StateId, Table};

/// Which cells of the table the learner fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// Only those that can split a class of rows. See [`crate::Learner`].
    #[default]
    Fast,
    /// All of them, as in Angluin's paper.
    Angluin,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Self; 2] = [Self::Fast, Self::Angluin];

    /// The name in options and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Angluin => "angluin",
        }
    }
}

/// What one run asked, or several together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The size of the learner's alphabet.
    pub letters: usize,
    /// How many runs are counted.
    pub runs: usize,
    /// |S|.
    pub rows: usize,
    /// The words that joined S when the fringe of a sparse table moved there.
    pub moved_rows: usize,
    /// |E|.
    pub columns: usize,
    /// The cells that the teacher was asked for.
    pub membership_queries: u64,
    /// The hypotheses that the teacher saw.
    pub equivalence_queries: usize,
    /// The length of the longest word with which the teacher refuted one.
    pub longest_counterexample: usize,
}

impl Stats {
    /// Adds the counts of other runs.
    pub fn include(&mut self, other: Stats) {
        self.runs += other.runs;
        self.rows += other.rows;
        self.moved_rows += other.moved_rows;
        self.columns += other.columns;
        self.membership_queries += other.membership_queries;
        self.equivalence_queries += other.equivalence_queries;
        self.longest_counterexample = self.longest_counterexample.max(other.longest_counterexample);
    }

    pub(crate) fn note_counterexample(&mut self, word: &[Letter]) {
        self.longest_counterexample = self.longest_counterexample.max(word.len());
    }

    /// These counts of one run, with the size of its table.
    pub(crate) fn with_size_of(self, table: &Table) -> Self {
        let (rows, columns) = (table.words.count() as usize, table.suffixes.count() as usize);
        Self { runs: 1, rows, columns, ..self }
    }
}

/// A hypothesis, with the table that it was read from.
#[derive(Clone, Debug)]
pub struct Run {
    /// The hypothesis. After [`crate::learn`], the teacher has accepted it.
    pub dfa: PartialDfa,
    /// The table.
    pub table: Table,
    /// What was asked.
    pub stats: Stats,
    /// The state of each class of the table.
    pub state_of_class: Vec<StateId>,
}

/// A place in the tree of splits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A leaf: one state of the hypothesis.
    State(StateId),
    /// Several states, which the branch with this number divides.
    Branch(u32),
}

/// A suffix that divides some states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    /// The suffix.
    pub column: Column,
    /// The states that reject it, and those that accept it.
    pub sides: [Node; 2],
}

impl Run {
    /// The n − 1 splits as a tree, each before those below it. Two states are told apart by the
    /// suffix of the branch where they part, so this is a proof that none can be merged.
    pub fn tree_of_splits(&self) -> Vec<Branch> {
        let mut top_of_class =
            Vec::from_iter(self.state_of_class.iter().map(|&it| Node::State(it)));
        let from_the_last = self.table.splits.iter().enumerate().rev().map(|(at, split)| {
            let staying = &mut top_of_class[split.class as usize];
            let mut sides = [std::mem::replace(staying, Node::Branch(at as u32)); 2];
            sides[usize::from(split.leaving_cell)] = top_of_class[at + 1];
            Branch { column: split.column, sides }
        });
        let mut branches = Vec::from_iter(from_the_last);
        branches.reverse();
        branches
    }
}
