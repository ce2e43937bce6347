//! The observation table: the words S, their extensions S·Σ, the suffixes E, and which rows are equal.

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

use crate::answers::{Fingerprint, Keys};
use crate::{Budget, Column, DEAD, Edge, Letter, Prefix, StateId, Stop, Teacher};

pub(crate) const NONE: u32 = u32::MAX;

/// Memory and work that a row costs beside its edges, with the slack of growing vectors.
const ROW_BYTES: usize = 96;
const LOOKUP_WORK: usize = 25;

/// The table (S, E, T). Words of S are numbered in the order in which they were added.
#[derive(Debug)]
pub struct Table {
    pub(crate) letters: u32,
    pub(crate) words: Vec<Word>,
    /// The extensions of each word in turn. Of the letters that lead to [`DEAD`], only the first.
    edges: Vec<Edge>,
    /// One for each prefix handle in S ∪ S·Σ, in row order.
    pub(crate) rows: Vec<Row>,
    row_of_prefix: Vec<u32>,
    /// Each column but the first, as a letter before an earlier column.
    suffixes: Vec<(Letter, Column)>,
    /// For each column, the first one that was made from it. Most have no other.
    first_longer: Vec<Column>,
    other_longer: FxHashMap<(Letter, Column), Column>,
    filled_columns: Column,
    keys: Keys,
    /// For each distinct row of S, the first word that has it.
    pub(crate) states: Vec<u32>,
    /// The first row with each fingerprint in S, and its hash, so that growing reads no row.
    distinct: HashTable<(u32, u32)>,
}

/// A word of S.
#[derive(Debug)]
pub(crate) struct Word {
    /// The word without its last letter, and that letter.
    pub(crate) origin: (u32, Letter),
    pub(crate) prefix: Prefix,
    edges_end: u32,
}

#[derive(Debug)]
pub(crate) struct Row {
    fingerprint: Fingerprint,
    pub(crate) prefix: Prefix,
    /// The first word of S, and the letter after it, that lead here.
    pub(crate) origin: (u32, Letter),
    /// The distinct row of S that equals this one, once that is known.
    pub(crate) state: StateId,
}

impl Table {
    /// |S|.
    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The word of S with this number.
    pub fn word(&self, mut number: u32) -> Vec<Letter> {
        let mut letters = Vec::new();
        while number != 0 {
            let (shorter, letter) = self.words[number as usize].origin;
            letters.push(letter);
            number = shorter;
        }
        letters.reverse();
        letters
    }

    /// The number of a word of S without its last letter, and that letter. `None` for the empty word.
    pub fn split_word(&self, number: u32) -> Option<(u32, Letter)> {
        (number != 0).then(|| self.words[number as usize].origin)
    }

    /// |E|.
    pub fn column_count(&self) -> Column {
        self.suffixes.len() as Column + 1
    }

    /// The suffix that heads a column.
    pub fn suffix(&self, column: Column) -> impl Iterator<Item = Letter> {
        std::iter::successors(self.split_suffix(column), |&(_, rest)| self.split_suffix(rest))
            .map(|(letter, _)| letter)
    }

    /// A column's first letter, and the column of the rest. `None` for the empty word.
    pub fn split_suffix(&self, column: Column) -> Option<(Letter, Column)> {
        column.checked_sub(1).map(|at| self.suffixes[at as usize])
    }

    /// The column of `letter` followed by the suffix of `rest`, if there is one.
    pub fn column_of(&self, letter: Letter, rest: Column) -> Option<Column> {
        let first = Some(self.first_longer[rest as usize]).filter(|&first| first != NONE)?;
        let is_first = self.split_suffix(first) == Some((letter, rest));
        if is_first { Some(first) } else { self.other_longer.get(&(letter, rest)).copied() }
    }

    /// S = E = {ε}.
    pub(crate) fn new(teacher: &mut impl Teacher, budget: &Budget) -> Result<Self, Stop> {
        let mut table = Self {
            letters: teacher.letters(),
            words: Vec::new(),
            edges: Vec::new(),
            rows: Vec::new(),
            row_of_prefix: Vec::new(),
            suffixes: Vec::new(),
            first_longer: vec![NONE],
            other_longer: FxHashMap::default(),
            filled_columns: 1,
            keys: Keys::new(),
            states: Vec::new(),
            distinct: HashTable::new(),
        };
        let empty = teacher.empty_prefix()?;
        table.add_row(empty, (NONE, 0), teacher, budget)?;
        table.add_word((NONE, 0), empty, teacher, budget)?;
        Ok(table)
    }

    /// Adds a word of S·Σ to S, and its extensions to S·Σ. Returns its number.
    pub(crate) fn add_word(
        &mut self,
        origin: (u32, Letter),
        prefix: Prefix,
        teacher: &mut impl Teacher,
        budget: &Budget,
    ) -> Result<u32, Stop> {
        let (number, first) = (self.words.len() as u32, self.edges.len());
        if prefix != DEAD {
            teacher.extend(prefix, &mut self.edges)?;
        }
        if self.edges.len() - first < self.letters as usize {
            let listed =
                (0..).zip(&self.edges[first..]).take_while(|(at, edge)| edge.letter == *at).count();
            self.edges.insert(first + listed, Edge { letter: listed as Letter, target: DEAD });
        }
        budget.allocate(size_of::<Word>() + size_of_val(&self.edges[first..]))?;
        self.words.push(Word { origin, prefix, edges_end: self.edges.len() as u32 });
        for at in first..self.edges.len() {
            let Edge { letter, target } = self.edges[at];
            if self.row_of(target).is_none() {
                self.add_row(target, (number, letter), teacher, budget)?;
            }
        }
        self.classify_word(number);
        budget.reach_states(self.states.len())?;
        Ok(number)
    }

    fn add_row(
        &mut self,
        prefix: Prefix,
        origin: (u32, Letter),
        teacher: &mut impl Teacher,
        budget: &Budget,
    ) -> Result<(), Stop> {
        budget.allocate(ROW_BYTES)?;
        let mut answers = self.keys.answers(0..self.filled_columns);
        if prefix != DEAD {
            teacher.answer_row(prefix, &mut answers)?;
        }
        if self.row_of_prefix.len() <= prefix as usize {
            self.row_of_prefix.resize(prefix as usize + 1, NONE);
        }
        self.row_of_prefix[prefix as usize] = self.rows.len() as u32;
        self.rows.push(Row { fingerprint: answers.fingerprint(), prefix, origin, state: NONE });
        Ok(())
    }

    /// The column for `letter` followed by `rest`. A new one stays empty until [`Self::fill`].
    pub(crate) fn add_column(
        &mut self,
        letter: Letter,
        rest: Column,
        teacher: &mut impl Teacher,
        budget: &Budget,
    ) -> Result<Column, Stop> {
        if let Some(known) = self.column_of(letter, rest) {
            return Ok(known);
        }
        let column = self.column_count();
        match &mut self.first_longer[rest as usize] {
            first @ &mut NONE => *first = column,
            _ => _ = self.other_longer.insert((letter, rest), column),
        }
        self.first_longer.push(NONE);
        self.suffixes.push((letter, rest));
        budget.allocate(32)?;
        teacher.add_column(letter, rest)?;
        Ok(column)
    }

    /// Asks for the cells of the new columns, and finds the distinct rows of S anew.
    pub(crate) fn fill(&mut self, teacher: &mut impl Teacher, budget: &Budget) -> Result<(), Stop> {
        let columns = self.filled_columns..self.column_count();
        self.filled_columns = columns.end;
        for row in &mut self.rows {
            budget.work(LOOKUP_WORK)?;
            row.state = NONE;
            if row.prefix != DEAD && !columns.is_empty() {
                let mut answers = self.keys.answers(columns.clone());
                teacher.answer_row(row.prefix, &mut answers)?;
                row.fingerprint = row.fingerprint.wrapping_add(answers.fingerprint());
            }
        }
        self.distinct.clear();
        self.states.clear();
        for word in 0..self.words.len() as u32 {
            self.classify_word(word);
        }
        budget.reach_states(self.states.len())
    }

    /// Gives a word of S its state, a new one if no earlier word has its row.
    #[inline]
    fn classify_word(&mut self, word: u32) {
        let row = self.row_of_prefix[self.words[word as usize].prefix as usize];
        if !self.classify_row(row as usize) {
            let hash = hash(self.rows[row as usize].fingerprint);
            self.distinct.insert_unique(spread(hash), (row, hash), |&(_, hash)| spread(hash));
            self.rows[row as usize].state = self.states.len() as StateId;
            self.states.push(word);
        }
    }

    /// Gives a row the state of the equal row in S. False if there is none: the table is not closed.
    #[inline]
    pub(crate) fn classify_row(&mut self, row: usize) -> bool {
        if self.rows[row].state == NONE {
            let fingerprint = self.rows[row].fingerprint;
            let is_equal = |&(other, its_hash): &(u32, u32)| {
                its_hash == hash(fingerprint)
                    && self.rows[other as usize].fingerprint == fingerprint
            };
            match self.distinct.find(spread(hash(fingerprint)), is_equal) {
                Some(&(equal, _)) => self.rows[row].state = self.rows[equal as usize].state,
                None => return false,
            }
        }
        true
    }

    #[inline]
    pub(crate) fn row_of(&self, prefix: Prefix) -> Option<&Row> {
        self.row_of_prefix.get(prefix as usize).and_then(|&row| self.rows.get(row as usize))
    }

    #[inline]
    pub(crate) fn edges(&self, word: u32) -> &[Edge] {
        let start = word.checked_sub(1).map_or(0, |before| self.words[before as usize].edges_end);
        &self.edges[start as usize..self.words[word as usize].edges_end as usize]
    }

    /// The handle of a word of S followed by a letter.
    pub(crate) fn extension(&self, word: u32, letter: Letter) -> Prefix {
        Edge::follow(self.edges(word), letter).unwrap_or(DEAD)
    }

    /// The first letter after which two words of S have different rows.
    pub(crate) fn first_disagreement(&self, one: u32, other: u32) -> Option<Letter> {
        let row = |prefix: Option<Prefix>| {
            prefix.and_then(|prefix| self.row_of(prefix)).map_or(0, |row| row.fingerprint)
        };
        Edge::align(self.edges(one), self.edges(other))
            .find(|&(_, one, other)| row(one) != row(other))
            .map(|(letter, ..)| letter)
    }
}

/// The high bits depend on every bit of the row; the low bits of a sum of multiples do not.
#[inline]
fn hash(fingerprint: Fingerprint) -> u32 {
    (fingerprint >> 96) as u32
}

/// The hash table reads both ends of a 64-bit hash.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
