//! A teacher that gives the user's counterexamples before its own.

use nerode_automata::{Edge, Letter, NfaTeacher, PartialDfa, Symbol, Word};
use nerode_lstar::{DEAD, Handle, Suffix, Teacher, WordTree};

use crate::Error;
use crate::letters::Letters;

pub(super) struct ScriptedTeacher<'a> {
    teacher: NfaTeacher<'a>,
    name: &'a str,
    letters: &'a Letters,
    supplied: Vec<Vec<Letter>>,
    hypotheses: usize,
}

impl<'a> ScriptedTeacher<'a> {
    pub(super) fn new(
        teacher: NfaTeacher<'a>,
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
        let supplied = supplied.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self { teacher, name, letters, supplied, hypotheses: 0 })
    }

    fn is_in_target(&mut self, word: &[Letter]) -> Result<bool, Error> {
        let (mut handle, mut cells) = (self.start(), Vec::new());
        for &letter in word {
            self.extend(handle)?;
            handle = Edge::follow(self.extensions(handle), letter).unwrap_or(DEAD);
        }
        self.accepts(&[handle], WordTree::default().suffix(0), &mut cells)?;
        Ok(cells[0])
    }

    /// Why a word on which the hypothesis is right cannot refute it.
    fn refusal(&mut self, word: &[Letter], hypothesis: &PartialDfa) -> Result<String, Error> {
        let (name, number) = (self.name, self.hypotheses);
        let verdict = if hypothesis.accepts(word) { "accept" } else { "reject" };
        let advice = match self.teacher.counterexamples(hypothesis)?.first() {
            Some(found) => format!("`{}` would be one", self.letters.spell(found)),
            None => "no word is one, since that hypothesis is right".into(),
        };
        Ok(format!(
            "`{}` is no counterexample to hypothesis {number}: the hypothesis and `{name}` both \
             {verdict} it; {advice}",
            self.letters.spell(word)
        ))
    }
}

impl Teacher for ScriptedTeacher<'_> {
    type Error = Error;

    fn counterexamples(&mut self, hypothesis: &PartialDfa) -> Result<Vec<Vec<Letter>>, Error> {
        let supplied = self.supplied.get(self.hypotheses).cloned();
        self.hypotheses += 1;
        match supplied {
            Some(word) if self.is_in_target(&word)? == hypothesis.accepts(&word) => {
                Err(Error::Refused(self.refusal(&word, hypothesis)?))
            }
            Some(word) => Ok(vec![word]),
            None => Ok(self.teacher.counterexamples(hypothesis)?),
        }
    }

    fn letters(&self) -> u32 {
        self.teacher.letters()
    }

    /// Moving the fringe into S would end the run before the supplied words are used up.
    fn fringe_work(&self) -> Option<u64> {
        self.teacher.fringe_work().filter(|_| self.hypotheses >= self.supplied.len())
    }

    fn count_all_handles(&mut self) -> Result<usize, Error> {
        Ok(self.teacher.count_all_handles()?)
    }

    fn start(&self) -> Handle {
        self.teacher.start()
    }

    fn extend(&mut self, handle: Handle) -> Result<(), Error> {
        Ok(self.teacher.extend(handle)?)
    }

    fn extensions(&self, handle: Handle) -> &[Edge] {
        self.teacher.extensions(handle)
    }

    fn accepts(
        &mut self,
        handles: &[Handle],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), Error> {
        Ok(self.teacher.accepts(handles, suffix, cells)?)
    }
}
