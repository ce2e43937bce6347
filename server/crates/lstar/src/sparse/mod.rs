//! L* on a sparse table: a cell is asked for only where it can split a class of rows.
//!
//! Line numbers are those of `docs/learning.md`. The *fringe* is the rows of S·Σ that no word of S
//! has. Every class holds a word of S, so the table is closed from the first split on.

mod closedness;
mod consistency;
mod partition;
mod rows;

use partition::Partition;
use rows::{Row, Rows, handle_of, row_of};

use crate::{
    Budget, Class, Column, Edge, Letter, Observer, PartialDfa, Run, StateId, Stats, Step, Stop,
    Table, Teacher,
};

/// The learner of [`crate::Algorithm::Fast`], one hypothesis at a time.
///
/// Call [`Self::hypothesis`], look for counterexamples in any way, give them to [`Self::refute`],
/// and repeat. Each call takes the same teacher. After an error of the teacher's, nothing that was
/// learned is lost, and the call can be made again.
pub struct Learner<'a> {
    budget: &'a Budget,
    observer: Observer<'a>,
    table: Table,
    rows: Rows,
    /// Each row's cell in the column ε, once it has been asked for.
    accepting: Vec<Option<bool>>,
    partition: Partition,
    /// The budget's count of work when the run began. `None` once the fringe has moved into S.
    fringe_since: Option<u64>,
    /// The size of the last hypothesis, and of the last one that was refuted.
    states: usize,
    refuted_states: usize,
    state_of_class: Vec<StateId>,
    stats: Stats,
}

pub(crate) fn learn<'a, T: Teacher>(
    teacher: &mut T,
    budget: &'a Budget,
    observer: Observer<'a>,
) -> Result<Run, T::Error> {
    let mut learner = Learner::new(teacher, budget, observer)?;
    loop {
        let hypothesis = learner.hypothesis(teacher)?;
        let counterexamples = teacher.counterexamples(&hypothesis)?;
        if counterexamples.is_empty() {
            return Ok(learner.finish(hypothesis));
        }
        learner.refute(teacher, &counterexamples)?;
    }
}

impl<'a> Learner<'a> {
    /// Line L1.
    pub fn new<T: Teacher>(
        teacher: &mut T,
        budget: &'a Budget,
        mut observer: Observer<'a>,
    ) -> Result<Self, T::Error> {
        let fringe_since = Some(budget.work_done());
        let mut table = Table::default();
        let rows = Rows::new(&mut table, teacher, budget)?;
        table.report(Step::Started, &mut observer);
        Ok(Self {
            budget,
            observer,
            table,
            rows,
            accepting: Vec::new(),
            partition: Partition::default(),
            fringe_since,
            states: 0,
            refuted_states: 0,
            state_of_class: Vec::new(),
            stats: Stats { letters: teacher.letters() as usize, ..Stats::default() },
        })
    }

    /// Lines L4 to L7: makes the table closed and consistent, and reads the hypothesis from it.
    pub fn hypothesis<T: Teacher>(&mut self, teacher: &mut T) -> Result<PartialDfa, T::Error> {
        while !(self.close(teacher)? && self.make_consistent(teacher)?) {
            self.absorb_fringe(teacher)?;
        }
        self.states = self.partition.class_count();
        self.partition.drop_order();
        if self.states <= self.refuted_states {
            return Err(Stop::Contradiction.into());
        }
        let hypothesis = self.read_hypothesis(teacher);
        self.budget.work(20 * self.states + 4 * hypothesis.edges.items().len())?;
        self.stats.equivalence_queries += 1;
        self.table.report(Step::Hypothesis(&hypothesis), &mut self.observer);
        Ok(hypothesis)
    }

    /// Line L10: the prefixes of words on which the last hypothesis is wrong join S.
    pub fn refute<T: Teacher>(
        &mut self,
        teacher: &mut T,
        counterexamples: &[Vec<Letter>],
    ) -> Result<(), T::Error> {
        for counterexample in counterexamples {
            self.stats.note_counterexample(counterexample);
            self.budget.work(10 * counterexample.len())?;
            counterexample.iter().try_fold(0, |word, &letter| {
                self.rows.add_word((word, letter), &mut self.table, teacher, self.budget)
            })?;
            self.refuted_states = self.states;
        }
        self.table.report(Step::Counterexamples(counterexamples), &mut self.observer);
        Ok(())
    }

    /// The table as it stands.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// What has been asked so far.
    pub fn stats(&self) -> Stats {
        self.stats.with_size_of(&self.table)
    }

    /// Ends the run with the result of the last call, which was to [`Self::hypothesis`].
    pub fn finish(self, hypothesis: PartialDfa) -> Run {
        let stats = self.stats();
        Run { dfa: hypothesis, stats, table: self.table, state_of_class: self.state_of_class }
    }

    /// Line L7. Any word of S stands for its class, since the table is consistent.
    fn read_hypothesis(&mut self, teacher: &impl Teacher) -> PartialDfa {
        let mut members = vec![0; self.states];
        self.rows.in_s().for_each(|row| members[self.partition.class_of(row) as usize] = row);
        let accepts = |class: Class| self.accepting[members[class as usize] as usize] == Some(true);
        let to_class =
            |edge: &Edge| Edge { target: self.partition.class_of(row_of(edge.target)), ..*edge };
        let edges = |class: Class| {
            teacher.extensions(handle_of(members[class as usize])).iter().map(to_class)
        };
        let start = self.partition.class_of(self.rows.start());
        let (hypothesis, states) =
            PartialDfa::of_classes(teacher.letters(), (start, members.len()), accepts, edges);
        self.state_of_class = states;
        hypothesis
    }

    /// Membership queries: the cells of some rows in one column.
    fn ask<T: Teacher>(
        &mut self,
        teacher: &mut T,
        rows: &[Row],
        column: Column,
    ) -> Result<Vec<bool>, T::Error> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        self.budget.work(60 + 2 * rows.len())?;
        let handles = Vec::from_iter(rows.iter().map(|&row| handle_of(row)));
        let (mut cells, suffix) =
            (Vec::with_capacity(rows.len()), self.table.suffixes.suffix(column));
        teacher.accepts(&handles, suffix, &mut cells)?;
        self.stats.membership_queries += rows.len() as u64;
        Ok(cells)
    }

    fn is_fringe_too_costly(&self, teacher: &impl Teacher) -> bool {
        let allowed = self.fringe_since.zip(teacher.fringe_work());
        allowed.is_some_and(|(since, work)| self.budget.work_done() - since > work)
    }

    /// Only fringe rows need queries, and long suffixes make those slow. An exact teacher has to
    /// visit every handle for its last answer anyway, so all of them join S now.
    /// That is sound, since the proof asks only that S be prefix-closed.
    fn absorb_fringe<T: Teacher>(&mut self, teacher: &mut T) -> Result<(), T::Error> {
        self.table.report(Step::FringeMoves, &mut self.observer);
        let words = self.table.words.count();
        self.rows.absorb_fringe(&mut self.table, teacher, self.budget)?;
        self.stats.moved_rows = (self.table.words.count() - words) as usize;
        self.fringe_since = None;
        // Sorting the new rows by the old columns would take queries; splitting afresh takes none.
        self.table.splits = Vec::with_capacity(self.rows.bound());
        self.table.report(Step::FringeMoved, &mut self.observer);
        Ok(())
    }
}
