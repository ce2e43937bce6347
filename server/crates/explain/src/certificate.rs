//! Why no smaller DFA has the language: a word for each state, and suffixes of E that tell each two
//! of those words apart.
//!
//! There are n² pairs, so the suffixes are kept as a tree of n − 1 splits. The suffix for a pair is
//! that of the split where the two part.

use nerode_automata::{Budget, Dfa, Letter, StateId, Stop};
use nerode_lstar::{Column, Table};

use crate::letters::Letters;

/// With more states than this, the certificate is given as its tree and not pair by pair.
const MOST_STATES_IN_PAIRS: usize = 16;

#[derive(Debug)]
pub(crate) struct Certificate {
    /// For each state but the start, the state and letter before it on a shortest way there.
    pub(crate) origins: Vec<Option<(StateId, Letter)>>,
    /// The first splits all states, and each comes before the splits of its parts.
    pub(crate) splits: Vec<Split>,
    /// For each state, its column for each earlier state, if there are few.
    pub(crate) pairs: Option<Vec<Vec<Column>>>,
}

/// Some states, in two parts: those that reject a suffix, and those that accept it.
#[derive(Debug)]
pub(crate) struct Split {
    pub(crate) column: Column,
    pub(crate) parts: [Part; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    State(StateId),
    /// Several states, which this split divides further.
    Split(usize),
}

impl Certificate {
    pub(crate) fn new(
        dfa: &Dfa,
        letters: &Letters,
        table: &Table,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let states = dfa.state_count() as StateId;
        let cells = Cells::new(dfa, letters, table, budget)?;
        let shortest = |one, other| {
            let columns = 0..table.column_count();
            let separating = columns.filter(|&at| cells.get(one, at) != cells.get(other, at));
            let shortest = separating.min_by_key(|&at| table.suffix(at).count());
            shortest.expect("the states of a hypothesis have distinct rows")
        };
        let pairs = |one| (0..one).map(|other| shortest(one, other)).collect();
        Ok(Self {
            origins: origins(dfa, letters),
            splits: splits(states, &cells),
            pairs: (states as usize <= MOST_STATES_IN_PAIRS)
                .then(|| (0..states).map(pairs).collect()),
        })
    }

    /// A shortest word that reaches a state.
    pub(crate) fn access_word(&self, state: StateId) -> Vec<Letter> {
        let origin = |state: StateId| self.origins[state as usize];
        let way = std::iter::successors(origin(state), |&(before, _)| origin(before));
        let mut word: Vec<Letter> = way.map(|(_, letter)| letter).collect();
        word.reverse();
        word
    }
}

fn origins(dfa: &Dfa, letters: &Letters) -> Vec<Option<(StateId, Letter)>> {
    let own_letter = |letter| letters.classes.letter(&dfa.classes().example(letter));
    let own: Vec<Letter> = (0..dfa.classes().len() as Letter).filter_map(own_letter).collect();
    let mut origins = vec![None; dfa.state_count()];
    // States are numbered breadth first, so the first edge into one ends a shortest way there.
    for state in 0..dfa.live_count() as StateId {
        let edges = dfa.edges(state);
        for edge in edges.iter().filter(|edge| edge.target != 0) {
            origins[edge.target as usize].get_or_insert((state, own[edge.letter as usize]));
        }
        if edges.len() < own.len() {
            let missing = (0..).zip(edges).take_while(|(at, edge)| edge.letter == *at).count();
            origins[dfa.live_count()].get_or_insert((state, own[missing]));
        }
    }
    origins
}

fn splits(states: StateId, cells: &Cells) -> Vec<Split> {
    let mut splits = Vec::new();
    // Each group waits with the first column in which its states may differ.
    let mut groups = vec![(Vec::from_iter(0..states), 0)];
    while states > 1 && splits.len() < groups.len() {
        let (group, mut column) = std::mem::take(&mut groups[splits.len()]);
        while group.iter().all(|&state| cells.get(state, column) == cells.get(group[0], column)) {
            column += 1;
        }
        let (accepting, rejecting) = group.iter().partition(|&&state| cells.get(state, column));
        let parts = [rejecting, accepting].map(|part: Vec<StateId>| match *part {
            [only] => Part::State(only),
            _ => {
                groups.push((part, column + 1));
                Part::Split(groups.len() - 1)
            }
        });
        splits.push(Split { column, parts });
    }
    splits
}

/// For each column of the table, a bit for each state: whether it accepts that suffix.
struct Cells(Vec<Vec<u64>>);

impl Cells {
    fn new(dfa: &Dfa, letters: &Letters, table: &Table, budget: &Budget) -> Result<Self, Stop> {
        let states = dfa.state_count();
        let count = states.saturating_mul(table.column_count() as usize);
        budget.allocate(count / 8)?;
        budget.work(count.saturating_mul(4))?;
        let mut cells = Self(Vec::new());
        for column in 0..table.column_count() {
            let split = table.split_suffix(column).and_then(|(letter, rest)| {
                Some((dfa.classes().letter(&letters.symbols[letter as usize])?, rest))
            });
            let accepts = |state| match split {
                Some((letter, rest)) => {
                    dfa.step(state, letter).is_some_and(|to| cells.get(to, rest))
                }
                None => dfa.is_accepting(state),
            };
            let mut bits = vec![0; states.div_ceil(64)];
            for state in 0..dfa.live_count() {
                bits[state / 64] |= u64::from(accepts(state as StateId)) << (state % 64);
            }
            cells.0.push(bits);
        }
        Ok(cells)
    }

    fn get(&self, state: StateId, column: Column) -> bool {
        self.0[column as usize][state as usize / 64] >> (state % 64) & 1 == 1
    }
}
