//! Counterexamples from the conflicts of a pairing: a whole one, and the ends of as many more as are
//! worth their columns. These choices decide only how fast the learner gets there.

use nerode_lstar::{BLOCK, Column, Counterexample, DEAD, Hypothesis, Prefix};

use super::Rows;
use super::pairing::{Conflict, NONE, Pairing};
use super::runs::Runs;
use crate::{Edge, Letter, StateId, Stop};

/// The weight that a round's unexamined columns may have, for each state of the NFA.
const SPARSE_WEIGHT: usize = 9;
/// The conflicts to look through for each one that needs a column.
const PATIENCE: usize = 32;
/// A column that takes no more work than this is always worth having.
const CHEAP_COLUMN: u64 = 40 * BLOCK as u64;

/// Letters, then the suffix of a column.
type Tail = (Vec<Letter>, Column);

#[derive(Debug, Default)]
pub(super) struct Refutation {
    pairing: Pairing,
    conflicts: Vec<Conflict>,
    stage: Stage,
    /// The conflict that this stage looks at next.
    next: usize,
    /// The handles that need no more columns this round: most are told from their partners by one.
    is_exposed: Vec<bool>,
    first_new_column: Column,
    /// The size of the hypothesis when it last doubled, and the work done by then.
    last_leap: (usize, u64),
    rounds_since_leap: usize,
}

/// The kinds of further counterexample, in the order in which they are taken.
#[derive(Debug, Default)]
enum Stage {
    /// Any, while the columns are light. Sparse columns cost little, and tell few rows apart.
    Sparse { most_weight: usize, most_work: u64 },
    /// One for each row of the table that the new columns do not account for.
    Rows,
    /// Likewise for sets beyond the table, until those become rare.
    Beyond { patience: usize },
    /// Longer runs of one letter, where they look like counting.
    Runs(Runs),
    /// The longest, from its end, for as long as the rounds that it may save would take. Otherwise a
    /// counter can take a round for each state.
    Longest { tail: Tail, most_work: u64, last_work: u64 },
    #[default]
    Done,
}

/// What a refutation asks.
pub(super) struct Round<'r, 'a> {
    pub(super) rows: &'r mut Rows<'a>,
    pub(super) hypothesis: &'r Hypothesis<'r>,
}

impl Refutation {
    pub(super) fn counterexample(
        &mut self,
        round: &mut Round,
    ) -> Result<Option<Counterexample>, Stop> {
        let (rows, hypothesis) = (&mut *round.rows, round.hypothesis);
        let work_before = rows.budget.work_done();
        self.conflicts = self.pairing.find_conflicts(rows, hypothesis)?;
        let Some(&conflict) = self.conflicts.first() else { return Ok(None) };
        self.rounds_since_leap += 1;
        if hypothesis.state_count() >= 2 * self.last_leap.0 {
            self.last_leap = (hypothesis.state_count(), rows.budget.work_done());
            self.rounds_since_leap = 0;
        }
        let work = rows.budget.work_done();
        let most_weight = rows.columns.weight + SPARSE_WEIGHT * rows.subsets.nfa.len();
        // While the hypothesis creeps, a round must not cost much more than its search did.
        let most_work = if self.is_creeping() { work + (work - work_before) } else { u64::MAX };
        (self.stage, self.next) = (Stage::Sparse { most_weight, most_work }, 1);
        self.first_new_column = rows.columns.len();
        self.is_exposed.clear();
        self.is_exposed.resize(self.pairing.partners.len(), false);
        let (row, (mut rest, column)) = self.tail(conflict, round, |_, _, _| Ok(false))?;
        let (state, letter) = hypothesis.origin(row).expect("only the start has no origin");
        rest.insert(0, letter);
        rest.extend(hypothesis.table().suffix(column));
        round.rows.budget.work(20 * rest.len())?;
        Ok(Some(Counterexample { state, rest }))
    }

    pub(super) fn further_tail(&mut self, round: &mut Round) -> Result<Option<Tail>, Stop> {
        loop {
            let conflict = self.conflicts.get(self.next).copied();
            self.next += 1;
            let found = match (&mut self.stage, conflict) {
                (&mut Stage::Sparse { most_weight, most_work }, Some(conflict))
                    if round.rows.columns.weight < most_weight
                        && round.rows.budget.work_done() < most_work =>
                {
                    self.sparse_tail(conflict, round)?
                }
                (Stage::Sparse { .. }, _) => self.begin(Stage::Rows),
                (Stage::Rows, Some(conflict)) => self.row_tail(conflict, round)?,
                (Stage::Rows, None) => self.begin(Stage::Beyond { patience: PATIENCE }),
                (&mut Stage::Beyond { patience: left @ 1.. }, Some(conflict)) => {
                    self.tail_beyond(conflict, left, round)?
                }
                (Stage::Beyond { .. }, _) => {
                    self.begin(Stage::Runs(Runs::new(self.first_new_column, round)))
                }
                (Stage::Runs(runs), _) => match runs.next(round) {
                    Some((letter, column)) => {
                        round.rows.budget.work(40)?;
                        Some((vec![letter], column))
                    }
                    None if runs.went_far() => return Ok(None),
                    None => self.begin_longest(round)?,
                },
                (Stage::Longest { .. } | Stage::Done, _) => return Ok(self.next_of_longest(round)),
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    fn begin(&mut self, stage: Stage) -> Option<Tail> {
        (self.stage, self.next) = (stage, 0);
        None
    }

    fn sparse_tail(&mut self, conflict: Conflict, round: &mut Round) -> Result<Option<Tail>, Stop> {
        if conflict.edge.target == DEAD {
            return Ok(None);
        }
        Ok(Some(self.tail(conflict, round, |this, _, set| Ok(this.is_exposed[set as usize]))?.1))
    }

    fn row_tail(&mut self, conflict: Conflict, round: &mut Round) -> Result<Option<Tail>, Stop> {
        if self.is_exposed(conflict.row, round)? || self.blames_target(conflict, round)? {
            return Ok(None);
        }
        self.is_exposed[conflict.row as usize] = true;
        // The row itself may be right, and one that the hypothesis passes on its way wrong.
        let mut step = (conflict.source, conflict.edge.letter);
        while step.0 != NONE {
            round.rows.budget.work(20)?;
            let extensions = round.hypothesis.extensions(self.pairing.partners[step.0 as usize]);
            if self.is_exposed(Edge::follow(extensions, step.1).unwrap_or(DEAD), round)? {
                return Ok(None);
            }
            step = self.pairing.parents[step.0 as usize];
        }
        Ok(Some(self.tail(conflict, round, |_, _, _| Ok(false))?.1))
    }

    fn tail_beyond(
        &mut self,
        conflict: Conflict,
        patience: usize,
        round: &mut Round,
    ) -> Result<Option<Tail>, Stop> {
        if self.is_exposed[conflict.source as usize] {
            return Ok(None);
        }
        if self.is_exposed(conflict.source, round)? || self.blames_target(conflict, round)? {
            self.stage = Stage::Beyond { patience: patience - 1 };
            return Ok(None);
        }
        self.stage = Stage::Beyond { patience: patience + PATIENCE };
        Ok(Some(self.tail(conflict, round, |this, round, set| this.is_exposed(set, round))?.1))
    }

    fn begin_longest(&mut self, round: &mut Round) -> Result<Option<Tail>, Stop> {
        let last = *self.conflicts.last().expect("a counterexample came first");
        let (_, longest) = self.tail(last, round, |_, _, _| Ok(false))?;
        let is_long =
            longest.0.len() > 2 * BLOCK as usize && self.pairing.had_full_reach(round.rows);
        let last_work = round.rows.budget.work_done();
        let most_work = last_work + 8 * (last_work - self.last_leap.1);
        let tail = is_long.then_some(longest);
        Ok(self.begin(tail.map_or(Stage::Done, |tail| Stage::Longest {
            tail,
            most_work,
            last_work,
        })))
    }

    fn is_creeping(&self) -> bool {
        self.rounds_since_leap >= 2
    }

    fn next_of_longest(&mut self, round: &Round) -> Option<Tail> {
        let Stage::Longest { tail: (letters, column), most_work, last_work } = &mut self.stage
        else {
            return None;
        };
        let work = round.rows.budget.work_done();
        let was_cheap = work - std::mem::replace(last_work, work) <= CHEAP_COLUMN;
        let letter = letters.pop().filter(|_| was_cheap || work < *most_work)?;
        let longer = round.hypothesis.table().column_of(letter, *column);
        Some((vec![letter], std::mem::replace(column, longer.unwrap_or(round.rows.columns.len()))))
    }

    /// Goes back from a conflict to a row of the table, or to just below a set that `is_far_enough`.
    /// Gives the set where it stopped, and a suffix on which the hypothesis is wrong after it.
    fn tail(
        &mut self,
        conflict: Conflict,
        round: &mut Round,
        is_far_enough: impl Fn(&mut Self, &mut Round, Prefix) -> Result<bool, Stop>,
    ) -> Result<(Prefix, Tail), Stop> {
        let (mut set, (mut letters, column)) = self.locate(conflict, round)?;
        loop {
            self.is_exposed[set as usize] = true;
            let (parent, letter) = self.pairing.parents[set as usize];
            if parent == NONE || is_far_enough(self, round, parent)? {
                letters.reverse();
                round.rows.budget.work(40 + 20 * letters.len())?;
                return Ok((set, (letters, column)));
            }
            letters.push(letter);
            set = parent;
        }
    }

    /// The end of a conflict that differs from its partner, and a suffix that shows it.
    fn locate(
        &self,
        conflict: Conflict,
        Round { rows, hypothesis }: &mut Round,
    ) -> Result<(Prefix, Tail), Stop> {
        let Conflict { source, edge: Edge { letter, target }, expected, .. } = conflict;
        if rows.accepts(target, 0) != hypothesis.is_accepting(expected) {
            return Ok((source, (vec![letter], 0)));
        }
        let mut difference = |state: StateId| {
            rows.best_difference([target, hypothesis.access_prefix(state)], self.first_new_column)
        };
        if let Some(column) = difference(expected)? {
            return Ok((source, (vec![letter], column)));
        }
        let column = difference(self.pairing.partners[target as usize])?;
        Ok((target, (Vec::new(), column.ok_or(Stop::Contradiction)?)))
    }

    /// Whether a conflict is explained by its target's having been paired wrongly on another way.
    fn blames_target(&mut self, conflict: Conflict, round: &mut Round) -> Result<bool, Stop> {
        let (parent, _) = self.pairing.parents[conflict.edge.target as usize];
        Ok(parent != NONE
            && parent != conflict.source
            && self.is_exposed(conflict.edge.target, round)?)
    }

    fn is_exposed(&mut self, set: Prefix, round: &mut Round) -> Result<bool, Stop> {
        if !self.is_exposed[set as usize] {
            let access = round.hypothesis.access_prefix(self.pairing.partners[set as usize]);
            self.is_exposed[set as usize] =
                set != access && round.rows.differ_from([set, access], self.first_new_column)?;
        }
        Ok(self.is_exposed[set as usize])
    }
}
