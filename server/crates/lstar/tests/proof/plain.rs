//! The table as the proof has it.

use std::collections::HashSet;

use nerode_lstar::{Letter, Split, Table};
use nerode_testkit::PlainDfa;

use crate::teachers::Word;

/// S and E as lists of words.
#[derive(Clone, Debug, PartialEq)]
pub struct PlainTable {
    pub s: Vec<Word>,
    pub e: Vec<Word>,
}

impl PlainTable {
    pub fn of(table: &Table) -> Self {
        let Table { words, suffixes, .. } = table;
        let s = (0..words.count()).map(|word| words.word(word)).collect();
        Self { s, e: (0..suffixes.count()).map(|at| suffixes.suffix(at).collect()).collect() }
    }

    pub fn extensions(&self, target: &PlainDfa) -> Vec<Word> {
        let extend =
            |s| (0..target.letters() as u32).map(move |letter| [s, &[letter][..]].concat());
        self.s.iter().flat_map(|s| extend(s.as_slice())).collect()
    }

    fn row(&self, target: &PlainDfa, word: &[Letter]) -> Vec<bool> {
        self.e.iter().map(|e| target.accepts(&[word, e].concat())).collect()
    }

    /// The table after line L4 or L6, for the first fault in row, letter and column order.
    pub fn mended(&self, target: &PlainDfa) -> Option<Self> {
        let mut next = self.clone();
        let rows: Vec<_> = self.s.iter().map(|s| self.row(target, s)).collect();
        for (at, one) in self.s.iter().enumerate() {
            for other in (at + 1..rows.len()).filter(|&other| rows[other] == rows[at]) {
                for (letter, e) in
                    (0..target.letters() as u32).flat_map(|a| self.e.iter().map(move |e| (a, e)))
                {
                    let suffix = [&[letter], &e[..]].concat();
                    let accepts = |s: &Word| target.accepts(&[&s[..], &suffix].concat());
                    if accepts(one) != accepts(&self.s[other]) {
                        next.e.push(suffix);
                        return Some(next);
                    }
                }
            }
        }
        let is_new = |word: &Word| !rows.contains(&self.row(target, word));
        next.s.push(self.extensions(target).into_iter().find(is_new)?);
        Some(next)
    }

    /// S is prefix-closed and E is suffix-closed, and neither has a word twice.
    pub fn check_shape(&self) {
        assert!(self.s.iter().all(|s| self.s.contains(&s[..s.len().max(1) - 1].to_vec())));
        assert!(self.e.iter().all(|e| self.e.contains(&e[e.len().min(1)..].to_vec())));
        for words in [&self.s, &self.e] {
            assert_eq!(words.iter().collect::<HashSet<_>>().len(), words.len());
        }
    }

    /// The class of a word in a sparse table, and the columns in which its row has a cell.
    pub fn sort(&self, target: &PlainDfa, splits: &[Split], word: &[Letter]) -> (u32, Vec<&Word>) {
        let (mut class, mut filled) = (0, vec![&self.e[0]]);
        for (new, split) in (1..).zip(splits) {
            if split.class == class {
                let suffix = &self.e[split.column as usize];
                filled.push(suffix);
                if target.accepts(&[word, suffix].concat()) == split.leaving_cell {
                    class = new;
                }
            }
        }
        (class, filled)
    }
}
