//! The fast equivalence query: exact, and linear in the sets of states that it meets.
//!
//! The hypothesis is right just when each reachable set of states can be paired with one of its
//! states, so that paired ones agree on acceptance and their edges lead to paired ones again. The
//! table's rows come paired, and the edges of access words fit by construction. So the search
//! starts at the other rows, and pairs no set twice: one that would need two partners is wrong for
//! one of them, in a column that tells the two apart.

use nerode_lstar::{DEAD, Hypothesis, Prefix};

use super::Rows;
use crate::{Edge, Letter, StateId, Stop};

pub(super) const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Pairing {
    /// For each handle, the state that it is paired with.
    pub(super) partners: Vec<StateId>,
    /// For each handle outside the table, the handle and letter by which it was reached.
    pub(super) parents: Vec<(Prefix, Letter)>,
    /// Each set to look at, with the row that it was reached from.
    queue: Vec<(Prefix, Prefix)>,
    /// How many sets a search may meet, however small the table. It grows with each round: a dense
    /// table needs few counterexamples, and a sparse one needs many.
    reach: usize,
    conflicts: Vec<Conflict>,
    edges: Vec<Edge>,
    /// The partner of the empty set, and its extensions that lead elsewhere. In a sparse table most
    /// sets are paired with it.
    blank: (Option<StateId>, Vec<Edge>),
    /// Whether each handle accepts, where that has been looked up.
    accepts: Vec<Option<bool>>,
    /// For each state of the NFA, its place when those nearest to acceptance come first.
    remoteness: Vec<u32>,
}

/// An edge to a set that does not fit the state that the hypothesis goes to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict {
    /// The row of the table that `source` was reached from.
    pub(super) row: Prefix,
    pub(super) source: Prefix,
    pub(super) edge: Edge,
    pub(super) expected: StateId,
}

impl Pairing {
    /// Pairs sets with states, breadth first, until all are paired or there are conflicts and the
    /// search has gone well past the table. No conflict means that the hypothesis is right.
    pub(super) fn find_conflicts(
        &mut self,
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<Vec<Conflict>, Stop> {
        rows.budget.work(rows.subsets.handles() + 8 * hypothesis.rows().len())?;
        self.partners.clear();
        self.partners.resize(rows.subsets.handles(), NONE);
        self.parents.clear();
        self.parents.resize(self.partners.len(), (NONE, 0));
        self.queue.clear();
        for (prefix, state) in hypothesis.rows() {
            self.partners[prefix as usize] = state;
            self.queue
                .extend((hypothesis.access_prefix(state) != prefix).then_some((prefix, prefix)));
        }
        self.blank.0 = None;
        self.reach = (16 * self.reach).max(256).min(2 * rows.subsets.nfa.len());
        let mut enough = self.queue.len() + self.reach + 2 * hypothesis.rows().len();
        let mut at = 0;
        while let Some(&source) = self.queue.get(at) {
            if self.queue.len() + self.conflicts.len() > enough {
                if self.conflicts.is_empty() && !rows.subsets.nfa.is_deterministic {
                    self.dive(rows, hypothesis)?;
                }
                if !self.conflicts.is_empty() {
                    break;
                }
                enough *= 2;
            }
            self.pair_targets(source, rows, hypothesis)?;
            at += 1;
        }
        Ok(std::mem::take(&mut self.conflicts))
    }

    /// Whether the last search could go through the whole NFA.
    pub(super) fn had_full_reach(&self, rows: &Rows) -> bool {
        self.reach >= 2 * rows.subsets.nfa.len()
    }

    /// Pairs and queues the sets that one leads to.
    #[inline]
    fn pair_targets(
        &mut self,
        (source, row): (Prefix, Prefix),
        rows: &mut Rows,
        hypothesis: &Hypothesis,
    ) -> Result<(), Stop> {
        self.edges.clear();
        rows.subsets.extend(source, &mut self.edges)?;
        self.partners.resize(rows.subsets.handles(), NONE);
        self.parents.resize(rows.subsets.handles(), (NONE, 0));
        self.accepts.resize(rows.subsets.handles(), None);
        let (state, blank) = (self.partners[source as usize], self.partners[DEAD as usize]);
        if state == blank && self.blank.0.is_none() {
            let all = hypothesis.extensions(blank).iter().copied();
            self.blank =
                (Some(blank), all.filter(|edge| hypothesis.target(edge.target) != blank).collect());
        }
        let theirs =
            if self.blank.0 == Some(state) { &self.blank.1 } else { hypothesis.extensions(state) };
        let mut has_died = false;
        for (letter, target, extension) in Edge::align(&self.edges, theirs) {
            let target = target.unwrap_or(DEAD);
            let expected = self.partners[extension.unwrap_or(DEAD) as usize];
            let partner = &mut self.partners[target as usize];
            let fits = if *partner == NONE {
                *partner = expected;
                self.parents[target as usize] = (source, letter);
                self.queue.push((target, row));
                *self.accepts[target as usize].get_or_insert_with(|| rows.accepts(target, 0))
                    == hypothesis.is_accepting(expected)
            } else {
                *partner == expected
            };
            // Of the letters on which a set dies too soon, one is enough.
            if !fits && (target != DEAD || !std::mem::replace(&mut has_died, true)) {
                self.conflicts.push(Conflict {
                    row,
                    source,
                    edge: Edge { letter, target },
                    expected,
                });
            }
        }
        rows.budget.work(20 + 4 * (self.edges.len() + theirs.len()))
    }

    /// Goes from the newest set straight towards acceptance. Breadth first, there can be
    /// exponentially many sets on the way to the first word.
    fn dive(&mut self, rows: &mut Rows, hypothesis: &Hypothesis) -> Result<(), Stop> {
        if self.remoteness.is_empty() {
            self.remoteness.resize(rows.subsets.nfa.len(), NONE);
            for (place, state) in (0..).zip(rows.subsets.nfa.live_states()) {
                self.remoteness[state as usize] = place;
            }
        }
        let mut next = self.queue.last().map(|&newest| (NONE, newest));
        while let Some((remoteness, source)) = next {
            let first_new = self.queue.len();
            self.pair_targets(source, rows, hypothesis)?;
            let with_remoteness = |&(prefix, row): &(Prefix, Prefix)| {
                let mut least = NONE;
                rows.subsets.for_each_member(prefix, |state| {
                    least = least.min(self.remoteness[state as usize])
                });
                (least, (prefix, row))
            };
            let nearest = self.queue[first_new..].iter().map(with_remoteness).min();
            next = nearest.filter(|&(least, _)| least < remoteness);
        }
        Ok(())
    }
}
