//! A teacher that gives supplied counterexamples before its own, and notes each one that it gives.

use nerode_automata::{Edge, Letter, Stop, Symbol, Word};
use nerode_lstar::{Answers, Column, Counterexample, DEAD, Hypothesis, Prefix, Teacher};

use super::Refutation;
use crate::Error;
use crate::letters::Letters;

pub(super) struct Lecturer<'a, T> {
    teacher: T,
    name: &'a str,
    letters: &'a Letters,
    supplied: std::vec::IntoIter<Vec<Letter>>,
    refutations: Vec<Refutation>,
    refusal: Option<String>,
}

impl<'a, T: Teacher> Lecturer<'a, T> {
    pub(super) fn new(
        teacher: T,
        name: &'a str,
        letters: &'a Letters,
        supplied: &[Word],
    ) -> Result<Self, Error> {
        let read = |word: &Word| -> Result<Vec<Letter>, Error> {
            let outside = |symbol: &Symbol| {
                let speller = letters.speller();
                Error::Refused(format!(
                    "`{}` is no counterexample: `{}` is not in the alphabet of `{name}`",
                    speller.short_word(word),
                    speller.symbol(symbol)
                ))
            };
            let letter = |symbol| letters.classes.letter(symbol).ok_or_else(|| outside(symbol));
            word.iter().map(letter).collect()
        };
        let supplied = supplied.iter().map(read).collect::<Result<Vec<_>, _>>()?.into_iter();
        Ok(Self { teacher, name, letters, supplied, refutations: Vec::new(), refusal: None })
    }

    /// The answer to each hypothesis that was wrong, unless a supplied word ended the run.
    pub(super) fn finish(self) -> Result<Vec<Refutation>, Error> {
        self.refusal.map_or(Ok(self.refutations), |reason| Err(Error::Refused(reason)))
    }

    fn is_in_target(&mut self, word: &[Letter]) -> Result<bool, Stop> {
        let (mut prefix, mut edges) = (self.teacher.empty_prefix()?, Vec::new());
        for &letter in word {
            edges.clear();
            if prefix != DEAD {
                self.teacher.extend(prefix, &mut edges)?;
            }
            prefix = Edge::follow(&edges, letter).unwrap_or(DEAD);
        }
        Ok(self.teacher.accepts(prefix, 0))
    }

    /// Why a word on which the hypothesis is right cannot refute it.
    fn refusal(&mut self, word: &[Letter], hypothesis: &Hypothesis) -> Result<String, Stop> {
        let (name, number) = (self.name, self.refutations.len() + 1);
        let verdict = if hypothesis.accepts(word) { "accept" } else { "reject" };
        let advice = match self.teacher.counterexample(hypothesis)? {
            Some(found) => {
                format!("`{}` would be one", self.letters.spell(&whole(&found, hypothesis)))
            }
            None => "no word is one, since that hypothesis is right".into(),
        };
        Ok(format!(
            "`{}` is no counterexample to hypothesis {number}: the hypothesis and `{name}` both \
             {verdict} it; {advice}",
            self.letters.spell(word)
        ))
    }
}

fn whole(found: &Counterexample, hypothesis: &Hypothesis) -> Vec<Letter> {
    [hypothesis.access_word(found.state).as_slice(), &found.rest].concat()
}

impl<T: Teacher> Teacher for Lecturer<'_, T> {
    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Result<Option<Counterexample>, Stop> {
        let supplied = self.supplied.next();
        let is_supplied = supplied.is_some();
        let found = match supplied {
            Some(word) if self.is_in_target(&word)? == hypothesis.accepts(&word) => {
                self.refusal = Some(self.refusal(&word, hypothesis)?);
                return Err(Stop::Cancelled);
            }
            Some(rest) => Some(Counterexample { state: 0, rest }),
            None => self.teacher.counterexample(hypothesis)?,
        };
        self.refutations.extend(found.iter().map(|found| {
            let word = whole(found, hypothesis);
            let (is_in_target, known_letters) =
                (!hypothesis.accepts(&word), word.len() - found.rest.len());
            Refutation { word, is_in_target, is_supplied, known_letters, further: 0 }
        }));
        Ok(found)
    }

    fn further_tail(
        &mut self,
        hypothesis: &Hypothesis,
    ) -> Result<Option<(Vec<Letter>, Column)>, Stop> {
        let Some(refutation) = self.refutations.last_mut().filter(|last| !last.is_supplied) else {
            return Ok(None);
        };
        let tail = self.teacher.further_tail(hypothesis)?;
        refutation.further += usize::from(tail.is_some());
        Ok(tail)
    }

    fn letters(&self) -> u32 {
        self.teacher.letters()
    }

    fn empty_prefix(&mut self) -> Result<Prefix, Stop> {
        self.teacher.empty_prefix()
    }

    fn extend(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        self.teacher.extend(prefix, edges)
    }

    fn add_column(&mut self, letter: Letter, rest: Column) -> Result<(), Stop> {
        self.teacher.add_column(letter, rest)
    }

    fn accepts(&mut self, prefix: Prefix, column: Column) -> bool {
        self.teacher.accepts(prefix, column)
    }

    fn answer_row(&mut self, prefix: Prefix, answers: &mut Answers) -> Result<(), Stop> {
        self.teacher.answer_row(prefix, answers)
    }
}
