//! An NFA as L*'s teacher.
//!
//! A prefix is the set of states that it reaches ([`subsets`]), and a suffix the set of states that
//! accept it ([`columns`]), so a membership query asks whether two sets meet, and no word is built.

mod columns;
mod history;
mod nibbles;
mod pairing;
mod refutation;
mod rows;
mod runs;
mod shortest;
mod simulation;
mod subsets;

use columns::Columns;
use nerode_lstar::{Answers, Column, Counterexample, Hypothesis, Prefix, Teacher};
use refutation::{Refutation, Round};
use rows::Rows;
use subsets::Subsets;

use crate::nfa::Nfa;
use crate::{Algorithm, Budget, Edge, Letter, Stop};

/// The exact teacher of a [`crate::Target`], for one run.
#[derive(Debug)]
pub struct NfaTeacher<'a> {
    letters: Letter,
    algorithm: Algorithm,
    rows: Rows<'a>,
    refutation: Refutation,
}

impl<'a> NfaTeacher<'a> {
    pub(crate) fn new(
        nfa: &'a Nfa,
        algorithm: Algorithm,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let rows = Rows::new(Subsets::new(nfa, budget)?, Columns::new(nfa, budget)?, budget);
        Ok(Self { letters: nfa.letters, algorithm, rows, refutation: Refutation::default() })
    }
}

impl Teacher for NfaTeacher<'_> {
    fn letters(&self) -> u32 {
        self.letters
    }

    fn empty_prefix(&mut self) -> Result<Prefix, Stop> {
        Ok(self.rows.subsets.start())
    }

    #[inline]
    fn extend(&mut self, prefix: Prefix, edges: &mut Vec<Edge>) -> Result<(), Stop> {
        self.rows.subsets.extend(prefix, edges)
    }

    fn add_column(&mut self, letter: Letter, rest: Column) -> Result<(), Stop> {
        self.rows.columns.add(letter, rest)
    }

    #[inline]
    fn accepts(&mut self, prefix: Prefix, column: Column) -> bool {
        self.rows.accepts(prefix, column)
    }

    #[inline]
    fn answer_row(&mut self, prefix: Prefix, answers: &mut Answers) -> Result<(), Stop> {
        self.rows.read(prefix, answers.columns().start, |blocks, bits| answers.blocks(blocks, bits))
    }

    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Result<Option<Counterexample>, Stop> {
        match self.algorithm {
            Algorithm::Angluin => {
                shortest::counterexample(&mut self.rows, self.letters, hypothesis)
            }
            Algorithm::Fast => {
                self.refutation.counterexample(&mut Round { rows: &mut self.rows, hypothesis })
            }
        }
    }

    fn further_tail(
        &mut self,
        hypothesis: &Hypothesis,
    ) -> Result<Option<(Vec<Letter>, Column)>, Stop> {
        self.refutation.further_tail(&mut Round { rows: &mut self.rows, hypothesis })
    }
}
