//! Teachers that answer one plain word at a time.

use rustc_hash::FxHashMap;

use crate::{Column, Counterexample, DEAD, Edge, Hypothesis, Letter, Prefix, Stop, Teacher};

/// The teacher of the textbooks. Wrap it in [`Words`] to learn from it.
pub trait WordTeacher {
    /// The size of the alphabet.
    fn letters(&self) -> u32;

    /// The membership query. It is asked once for each word.
    fn accepts(&mut self, word: &[Letter]) -> bool;

    /// The equivalence query: any word on which the hypothesis is wrong.
    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Option<Vec<Letter>>;
}

/// A [`Teacher`] that spells out each query for a [`WordTeacher`], and remembers the answers.
#[derive(Debug)]
pub struct Words<T> {
    /// The teacher that is asked.
    pub teacher: T,
    prefixes: Vec<Vec<Letter>>,
    suffixes: Vec<Vec<Letter>>,
    answers: FxHashMap<Vec<Letter>, bool>,
}

impl<T: WordTeacher> Words<T> {
    /// Wraps a teacher for one run.
    pub fn new(teacher: T) -> Self {
        // The first handle is `DEAD`, which is never given out.
        let (prefixes, suffixes) = (vec![Vec::new(); 2], vec![Vec::new()]);
        Self { teacher, prefixes, suffixes, answers: FxHashMap::default() }
    }
}

impl<T: WordTeacher> Teacher for Words<T> {
    fn letters(&self) -> u32 {
        self.teacher.letters()
    }

    fn empty_prefix(&mut self) -> Result<Prefix, Stop> {
        Ok(DEAD + 1)
    }

    fn extend(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        for letter in 0..self.letters() {
            edges.push(Edge { letter, target: self.prefixes.len() as Prefix });
            self.prefixes.push([self.prefixes[prefix as usize].as_slice(), &[letter]].concat());
        }
        Ok(())
    }

    fn add_column(&mut self, letter: Letter, rest: Column) -> Result<(), Stop> {
        self.suffixes.push([&[letter], self.suffixes[rest as usize].as_slice()].concat());
        Ok(())
    }

    fn accepts(&mut self, prefix: Prefix, column: Column) -> bool {
        let word = [&*self.prefixes[prefix as usize], &*self.suffixes[column as usize]].concat();
        *self.answers.entry(word).or_insert_with_key(|word| self.teacher.accepts(word))
    }

    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Result<Option<Counterexample>, Stop> {
        Ok(self.teacher.counterexample(hypothesis).map(|rest| Counterexample { state: 0, rest }))
    }
}
