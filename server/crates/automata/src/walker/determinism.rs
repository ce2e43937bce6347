//! Whether a machine is a DFA, and where it is not.

use super::Walker;
use crate::{Budget, Stop, Symbol, SymbolSet, Transition};

/// Finding more than this in one machine helps nobody.
const MOST_CONFLICTS: usize = 20;

/// Two transitions from one state, on one symbol, to different states.
#[derive(Debug)]
pub struct Conflict {
    /// Their indices, the earlier first.
    pub transitions: [u32; 2],
    /// A symbol that both read.
    pub symbol: Symbol,
}

impl Walker {
    /// Whether it is a DFA, though perhaps not a complete one.
    pub fn is_deterministic(&self) -> bool {
        self.graph.starts.len() == 1
            && self.conflicts.is_empty()
            && self.wide_labels().next().is_none()
    }

    /// The first few conflicts among the labels that are single symbols.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The labels with a word that is not one symbol long.
    pub fn wide_labels(&self) -> impl Iterator<Item = u32> {
        (0..self.labels.len() as u32).filter(|&label| self.symbols(label).is_none())
    }

    /// The conflicts, and whether any labels from one state overlap.
    ///
    /// It sorts the ranges of symbols that leave each state, and compares each range with the earlier
    /// one that reaches furthest. Of `a-z`, `b` and `c`, both `b` and `c` are compared with `a-z`.
    pub(super) fn find_conflicts(
        &self,
        alphabet: &SymbolSet,
        budget: &Budget,
    ) -> Result<(Vec<Conflict>, bool), Stop> {
        if self.plainly_has_no_overlap() {
            return Ok((Vec::new(), false));
        }
        let (mut found, mut has_overlap, mut row) = (Vec::<Conflict>::new(), false, Vec::new());
        let sets = self.labels.iter().map(|label| label.symbols());
        let ranges: Vec<_> =
            sets.map(|set| set.map_or(Vec::new(), |it| ranges(it, alphabet))).collect();
        for state in (0..self.graph.states).filter(|&state| self.leaving(state).len() > 1) {
            row.clear();
            for &index in self.leaving(state) {
                let label = &ranges[self.transition(index).label as usize];
                budget.work(4 * label.len())?;
                row.extend(label.iter().map(|&(first, last)| (first, last, index)));
            }
            row.sort();
            let mut furthest: Option<(u32, u32)> = None;
            for &(first, last, index) in &row {
                let overlapping = furthest.filter(|&(end, _)| first <= end);
                has_overlap |= overlapping.is_some();
                if let Some((_, other)) = overlapping
                    && self.transition(index).to != self.transition(other).to
                    && found.iter().all(|known| known.transitions[1] != index.max(other))
                {
                    found.extend(self.conflict([index.min(other), index.max(other)]));
                    if found.len() == MOST_CONFLICTS {
                        return Ok((found, true));
                    }
                }
                furthest = furthest.filter(|&(end, _)| end >= last).or(Some((last, index)));
            }
        }
        Ok((found, has_overlap))
    }

    fn conflict(&self, transitions: [u32; 2]) -> Option<Conflict> {
        let [one, other] = transitions.map(|index| self.symbols(self.transition(index).label));
        Some(Conflict { transitions, symbol: one?.intersection(other?).example()? })
    }

    /// Only for speed. In a generated DFA no two labels overlap, and each state's transitions stand
    /// together with no label twice. Seeing that takes no index and no sorting.
    fn plainly_has_no_overlap(&self) -> bool {
        let mut is_seen = vec![false; self.graph.states as usize];
        let mut last_source = vec![None; self.labels.len()];
        let is_plain = |row: &[Transition]| {
            !std::mem::replace(&mut is_seen[row[0].from as usize], true)
                && row
                    .iter()
                    .all(|it| last_source[it.label as usize].replace(it.from) != Some(it.from))
        };
        let sets = || self.labels.iter().filter_map(|label| label.symbols());
        self.graph.transitions.chunk_by(|a, b| a.from == b.from).all(is_plain)
            && SymbolSet::union_of(sets()).len() == sets().map(SymbolSet::len).sum::<usize>()
    }
}

/// A set as ranges of numbers, with the events after the characters.
fn ranges(set: &SymbolSet, alphabet: &SymbolSet) -> Vec<(u32, u32)> {
    let events =
        set.events().iter().filter_map(|event| alphabet.events().binary_search(event).ok());
    let events = events.map(|index| char::MAX as u32 + 1 + index as u32).map(|code| (code, code));
    set.ranges().map(|range| (*range.start() as u32, *range.end() as u32)).chain(events).collect()
}
