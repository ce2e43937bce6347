//! The rows of the sparse table: one for each handle in S ∪ S·Σ.

use std::collections::VecDeque;

use crate::{Budget, DEAD, Edge, Handle, Letter, Lists, Table, Teacher, WordTree};

/// A handle as an index, with [`DEAD`] first.
pub(super) type Row = u32;
pub(super) const DEAD_ROW: Row = 0;

#[inline]
pub(super) fn row_of(handle: Handle) -> Row {
    handle.wrapping_add(1)
}

#[inline]
pub(super) fn handle_of(row: Row) -> Handle {
    row.wrapping_sub(1)
}

const ABSENT: u32 = u32::MAX;
const IN_FRINGE: u32 = u32::MAX - 1;

/// The memory that a word and an edge take in the whole learner, with its splits and hypothesis.
const WORD_BYTES: usize = 100;
const EDGE_BYTES: usize = 12;

#[derive(Debug, Default)]
pub(super) struct Rows {
    /// For each row, the first word of S that has it, or else [`IN_FRINGE`] or [`ABSENT`].
    first_words: Vec<u32>,
    /// The row of each word of S.
    of_word: Vec<Row>,
    /// Rows that were in the fringe when they were met, oldest first, and the word of S and the
    /// letter that led there.
    met: VecDeque<(Row, u32, Letter)>,
    /// Rows that have no class yet.
    pub(super) new: Vec<Row>,
}

impl Rows {
    /// The rows of S = {ε}.
    pub(super) fn new<T: Teacher>(
        table: &mut Table,
        teacher: &mut T,
        budget: &Budget,
    ) -> Result<Self, T::Error> {
        let (mut rows, start) = (Self::default(), teacher.start());
        teacher.extend(start)?;
        rows.meet(row_of(start), 0, 0);
        rows.enter(row_of(start), table, teacher, budget)?;
        Ok(rows)
    }

    /// A number that is greater than every row.
    pub(super) fn bound(&self) -> usize {
        self.first_words.len()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Row> + Clone {
        (0..).zip(&self.first_words).filter(|(_, word)| **word != ABSENT).map(|(row, _)| row)
    }

    pub(super) fn in_s(&self) -> impl Iterator<Item = Row> + Clone {
        (0..).zip(&self.first_words).filter(|(_, word)| **word < IN_FRINGE).map(|(row, _)| row)
    }

    /// The rows of S·Σ that no word of S has, each with a word of S and the letter that lead there.
    pub(super) fn fringe(&self) -> impl Iterator<Item = (Row, u32, Letter)> {
        self.met.iter().copied().filter(|&(row, ..)| self.word(row).is_none())
    }

    /// The first word of S that has a row.
    #[inline]
    pub(super) fn word(&self, row: Row) -> Option<u32> {
        self.first_words.get(row as usize).copied().filter(|&word| word < IN_FRINGE)
    }

    pub(super) fn start(&self) -> Row {
        self.of_word[0]
    }

    /// For each row, the rows of S that lead to it, each with its letter.
    pub(super) fn predecessors(&self, teacher: &impl Teacher) -> Lists<Edge> {
        let edges = self.in_s().flat_map(|row| {
            let turn = move |edge: &Edge| (row_of(edge.target), Edge { target: row, ..*edge });
            teacher.extensions(handle_of(row)).iter().map(turn)
        });
        Lists::group(self.bound(), edges)
    }

    /// Puts a word of S followed by a letter in S, unless it is there. Gives its number.
    pub(super) fn add_word<T: Teacher>(
        &mut self,
        (shorter, letter): (u32, Letter),
        table: &mut Table,
        teacher: &mut T,
        budget: &Budget,
    ) -> Result<u32, T::Error> {
        let extensions = teacher.extensions(handle_of(self.of_word[shorter as usize]));
        let handle = Edge::follow(extensions, letter).unwrap_or(DEAD);
        teacher.extend(handle)?;
        let word = table.words.insert(shorter, letter);
        if word as usize == self.of_word.len() {
            self.enter(row_of(handle), table, teacher, budget)?;
        }
        Ok(word)
    }

    /// Moves fringe rows into S, breadth first, until S has every handle that a word reaches.
    pub(super) fn absorb_fringe<T: Teacher>(
        &mut self,
        table: &mut Table,
        teacher: &mut T,
        budget: &Budget,
    ) -> Result<(), T::Error> {
        let count = teacher.count_all_handles()?;
        table.words.reserve(count);
        self.of_word.reserve(count);
        self.new.reserve(count);
        self.first_words.resize(self.bound().max(count + 1), ABSENT);
        while let Some(&(row, shorter, letter)) = self.met.front() {
            if self.word(row).is_none() {
                teacher.extend(handle_of(row))?;
                table.words.push(shorter, letter);
                self.enter(row, table, teacher, budget)?;
            }
            self.met.pop_front();
        }
        self.met.shrink_to_fit();
        Ok(())
    }

    /// Gives the last word of S this row, and gives rows to its extensions.
    #[inline]
    fn enter<T: Teacher>(
        &mut self,
        row: Row,
        table: &mut Table,
        teacher: &T,
        budget: &Budget,
    ) -> Result<(), T::Error> {
        let word = self.of_word.len() as u32;
        self.of_word.push(row);
        if self.word(row).is_some() {
            return Ok(budget.allocate(WordTree::WORD_BYTES)?);
        }
        self.first_words[row as usize] = word;
        let extensions = teacher.extensions(handle_of(row));
        extensions.iter().for_each(|edge| self.meet(row_of(edge.target), word, edge.letter));
        // The dead row adds no fringe, so S takes it at once. Every hypothesis then has a dead state,
        // and can leave out the edges that lead there.
        if self.word(DEAD_ROW).is_none()
            && let Some(letter) = Edge::first_missing(extensions, teacher.letters())
        {
            self.meet(DEAD_ROW, word, letter);
            let dead_word = table.words.insert(word, letter);
            (self.first_words[DEAD_ROW as usize], table.dead_word) = (dead_word, Some(dead_word));
            self.of_word.push(DEAD_ROW);
        }
        Ok(budget.allocate(WORD_BYTES + EDGE_BYTES * extensions.len())?)
    }

    #[inline]
    fn meet(&mut self, row: Row, word: u32, letter: Letter) {
        if self.first_words.len() <= row as usize {
            self.first_words.resize(row as usize + 1, ABSENT);
        }
        if self.first_words[row as usize] == ABSENT {
            self.first_words[row as usize] = IN_FRINGE;
            self.met.push_back((row, word, letter));
            self.new.push(row);
        }
    }
}
