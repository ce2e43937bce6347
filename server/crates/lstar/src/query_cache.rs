//! Teachers that answer one plain word at a time.

use crate::{Edge, Handle, Letter, PartialDfa, Stop, Suffix, Teacher, WordTree};

/// The teacher of the textbooks. Wrap it in a [`QueryCache`] to learn from it.
pub trait WordTeacher {
    /// Why a query has no answer.
    type Error: From<Stop>;

    /// The size of the alphabet.
    fn letters(&self) -> u32;

    /// The membership query. It is answered once for each word.
    fn accepts(&mut self, word: &[Letter]) -> Result<bool, Self::Error>;

    /// The equivalence query: any word on which the hypothesis is wrong.
    fn counterexample(
        &mut self,
        hypothesis: &PartialDfa,
    ) -> Result<Option<Vec<Letter>>, Self::Error>;
}

/// A [`Teacher`] that spells out each query for a [`WordTeacher`], and remembers the answers. Its
/// handles are the nodes of the tree of all the words that it has seen.
#[derive(Debug)]
pub struct QueryCache<T> {
    /// The teacher that is asked.
    pub teacher: T,
    words: WordTree,
    answers: Vec<Option<bool>>,
    extensions: Vec<Vec<Edge>>,
}

impl<T> QueryCache<T> {
    /// Wraps a teacher, with nothing known yet.
    pub fn new(teacher: T) -> Self {
        Self { teacher, words: WordTree::default(), answers: Vec::new(), extensions: Vec::new() }
    }
}

impl<T: WordTeacher> Teacher for QueryCache<T> {
    type Error = T::Error;

    fn letters(&self) -> u32 {
        self.teacher.letters()
    }

    fn start(&self) -> Handle {
        0
    }

    fn extend(&mut self, handle: Handle) -> Result<(), T::Error> {
        self.extensions.resize(self.words.count() as usize, Vec::new());
        let edge = |letter| Edge { letter, target: self.words.insert(handle, letter) };
        self.extensions[handle as usize] = (0..self.teacher.letters()).map(edge).collect();
        Ok(())
    }

    fn extensions(&self, handle: Handle) -> &[Edge] {
        &self.extensions[handle as usize]
    }

    fn accepts(
        &mut self,
        handles: &[Handle],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), T::Error> {
        for &handle in handles {
            let word = suffix.clone().fold(handle, |word, letter| self.words.insert(word, letter));
            self.answers.resize(self.words.count() as usize, None);
            let answer = match self.answers[word as usize] {
                Some(known) => known,
                None => self.teacher.accepts(&self.words.word(word))?,
            };
            self.answers[word as usize] = Some(answer);
            cells.push(answer);
        }
        Ok(())
    }

    fn counterexamples(&mut self, hypothesis: &PartialDfa) -> Result<Vec<Vec<Letter>>, T::Error> {
        self.teacher.counterexample(hypothesis).map(Vec::from_iter)
    }
}
