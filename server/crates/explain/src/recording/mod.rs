//! What happened in a run.
//!
//! S and E only grow, so a step keeps just their sizes, and any earlier table can be read from the
//! last one.

mod record;
mod scripted;
mod snapshot;

use nerode_automata::{Dfa, Letter, PartialDfa, Stats};
use nerode_lstar::{Column, Run, Split, Table};
use nerode_notation::plural;
pub(crate) use record::record;
pub(crate) use snapshot::{Row, Snapshot};

/// Beyond any of these, a run is summarised by rounds.
const MOST_STEPS: usize = 60;
const MOST_ROWS: usize = 160;
/// Beyond either of these, a request for every step is refused.
const MOST_ROWS_ON_REQUEST: usize = 2_000;
const MOST_CELLS_ON_REQUEST: usize = 2_000_000;

#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) run: Run,
    /// What was asked before this run, to learn parts of the term.
    pub(crate) parts: Stats,
    pub(crate) steps: Vec<Step>,
    pub(crate) rounds: Vec<Round>,
    /// The splits that the sparse table had when its fringe moved into S, if it did.
    dropped_splits: Option<Vec<Split>>,
}

/// |S|, |E| and the number of splits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub(crate) words: u32,
    pub(crate) columns: Column,
    splits: usize,
    has_fringe_moved: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    /// An index into [`Recording::rounds`].
    pub(crate) round: usize,
    pub(crate) kind: StepKind,
    pub(crate) before: Size,
    pub(crate) after: Size,
    /// How many words of S have had their rows sorted into classes. The rows that came with later
    /// words have only their cell in column ε.
    sorted_words: u32,
}

/// A [`nerode_lstar::Step`]. The hypothesis and the counterexample are in the [`Round`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    Started,
    NotClosed,
    Inconsistent { words: [u32; 2], letter: Letter, suffix: Column },
    FringeMoved,
    Hypothesis,
    Counterexample,
}

/// The steps up to a hypothesis, and the teacher's answer to it.
#[derive(Debug, Default)]
pub(crate) struct Round {
    /// How often the table was not closed.
    pub(crate) closings: usize,
    /// How often it was not consistent.
    pub(crate) inconsistencies: usize,
    /// How many words joined S when the fringe moved there, if it did in this round.
    pub(crate) moved_words: Option<u32>,
    /// The table of the hypothesis.
    pub(crate) size: Size,
    pub(crate) states: usize,
    /// The hypothesis, unless it is too large to be shown.
    pub(crate) dfa: Option<Dfa>,
    /// `None` in the last round.
    pub(crate) refutation: Option<Refutation>,
    /// The table once the counterexample is in it.
    pub(crate) refined: Size,
}

/// The answer "no" to an equivalence query.
#[derive(Debug)]
pub(crate) struct Refutation {
    pub(crate) word: Vec<Letter>,
    pub(crate) is_in_target: bool,
    /// Whether it was supplied, not found by the teacher.
    pub(crate) is_supplied: bool,
    /// The other counterexamples that the fast algorithm took from the same query.
    pub(crate) further: Vec<Vec<Letter>>,
}

impl Recording {
    /// The last hypothesis, which has the language of the target.
    pub(crate) fn result(&self) -> &PartialDfa {
        &self.run.dfa
    }

    /// The last table.
    pub(crate) fn table(&self) -> &Table {
        &self.run.table
    }

    /// The suffix of a column.
    pub(crate) fn suffix(&self, column: Column) -> Vec<Letter> {
        self.table().suffixes.suffix(column).collect()
    }

    /// All the steps of a round up to its hypothesis, as one.
    pub(crate) fn whole_round(&self, round: usize) -> Step {
        let before = round.checked_sub(1).map(|last| self.rounds[last].size).unwrap_or_default();
        let after = self.rounds[round].size;
        Step { round, kind: StepKind::Hypothesis, before, after, sorted_words: after.words }
    }

    pub(crate) fn stats(&self) -> Stats {
        self.run.stats
    }

    /// |S ∪ S·Σ| when S has this many words. S is prefix-closed, so all of it but ε is in S·Σ.
    pub(crate) fn row_count(&self, words: u32) -> usize {
        1 + words as usize * self.stats().letters
    }

    /// Whether the run is summarised by default.
    pub(crate) fn is_large(&self) -> bool {
        self.steps.len() > MOST_STEPS || self.row_count(self.stats().rows as u32) > MOST_ROWS
    }

    pub(crate) fn check_every_step_fits(&self) -> Result<(), String> {
        let cells = |step: &Step| self.row_count(step.after.words) * step.after.columns as usize;
        let rows = self.row_count(self.stats().rows as u32);
        let cells = self.steps.iter().map(cells).fold(0, usize::saturating_add);
        if rows <= MOST_ROWS_ON_REQUEST && cells <= MOST_CELLS_ON_REQUEST {
            return Ok(());
        }
        Err(format!(
            "every step would mean {} with up to {rows} rows and {cells} cells in all; the limits \
             are {MOST_ROWS_ON_REQUEST} rows and {MOST_CELLS_ON_REQUEST} cells, and the summary by \
             rounds has none",
            plural(self.steps.len(), "table")
        ))
    }
}
