//! The DFA of a closed and consistent table, as a view of that table.

use crate::{DEAD, Edge, Letter, Prefix, StateId, Table};

/// A complete DFA with one state for each distinct row of S. State 0 is the start.
#[derive(Clone, Copy, Debug)]
pub struct Hypothesis<'a> {
    pub(crate) table: &'a Table,
    pub(crate) accepting: &'a [bool],
}

impl<'a> Hypothesis<'a> {
    /// The table that this hypothesis was read from.
    pub fn table(&self) -> &'a Table {
        self.table
    }

    /// The number of states, a dead one included.
    pub fn state_count(&self) -> usize {
        self.table.states.len()
    }

    /// Whether a state accepts.
    #[inline]
    pub fn is_accepting(&self, state: StateId) -> bool {
        self.accepting[self.table.states[state as usize] as usize]
    }

    /// The state after one more letter.
    pub fn step(&self, state: StateId, letter: Letter) -> StateId {
        self.target(self.table.extension(self.word_number(state), letter))
    }

    /// Whether a word is accepted.
    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.is_accepting(word.iter().fold(0, |state, &letter| self.step(state, letter)))
    }

    /// The first word of S that reaches a state.
    pub fn access_word(&self, state: StateId) -> Vec<Letter> {
        self.table.word(self.word_number(state))
    }

    /// The number in S of a state's access word.
    #[inline]
    pub fn word_number(&self, state: StateId) -> u32 {
        self.table.states[state as usize]
    }

    /// The teacher's handle for a state's access word.
    #[inline]
    pub fn access_prefix(&self, state: StateId) -> Prefix {
        self.table.words[self.word_number(state) as usize].prefix
    }

    /// The handles of a state's access word followed by each letter. A letter that is left out
    /// leads to [`DEAD`].
    #[inline]
    pub fn extensions(&self, state: StateId) -> &'a [Edge] {
        self.table.edges(self.word_number(state))
    }

    /// The state of a handle from [`Self::extensions`].
    ///
    /// # Panics
    /// If the handle has no row in the table.
    #[inline]
    pub fn target(&self, prefix: Prefix) -> StateId {
        self.state_of(prefix).expect("every extension has a row")
    }

    /// The state that a handle's row belongs to, if the table has that row.
    #[inline]
    pub fn state_of(&self, prefix: Prefix) -> Option<StateId> {
        self.table.row_of(prefix).map(|row| row.state)
    }

    /// The state that the letters left out of [`Self::extensions`] lead to, if any is left out.
    pub fn default_target(&self) -> Option<StateId> {
        self.state_of(DEAD)
    }

    /// Every handle in the table with its state, in row order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (Prefix, StateId)> + use<'a> {
        self.table.rows.iter().map(|row| (row.prefix, row.state))
    }

    /// A state and a letter whose extension is this handle of the table, unless it is the start's.
    pub fn origin(&self, prefix: Prefix) -> Option<(StateId, Letter)> {
        let (word, letter) = self.table.row_of(prefix)?.origin;
        Some((self.target(self.table.words.get(word as usize)?.prefix), letter))
    }
}
