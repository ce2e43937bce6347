//! From a term to its minimal DFA.

use nerode_lstar::Run;

use crate::{Algorithm, Budget, Classes, Dfa, NfaTeacher, Stats, Stop, SymbolSet, Term, compile};

/// A minimal DFA, and what L* asked to find it.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The last hypothesis.
    pub dfa: Dfa,
    /// The queries for the term, with those for its parts that were learned first.
    pub stats: Stats,
}

/// Learns the minimal DFA of a term over an alphabet. [`Term::Operand`] indexes `operands`.
pub fn learn(
    term: &Term,
    alphabet: &SymbolSet,
    operands: &[&Dfa],
    algorithm: Algorithm,
    budget: &Budget,
) -> Result<Learned, Stop> {
    budget.temporarily(|| {
        let (Run { dfa, stats, .. }, classes) =
            Target::new(term, alphabet, operands, algorithm, budget)?.learn()?;
        Ok(Learned { dfa: Dfa::from_hypothesis(dfa, classes), stats })
    })
}

/// A term made ready to teach, for callers that want more of a run than its result.
#[derive(Debug)]
pub struct Target<'a> {
    /// The symbols behind the teacher's letters.
    pub classes: Classes,
    /// The teacher. For [`Algorithm::Angluin`] its counterexample is the first of the shortest.
    pub teacher: NfaTeacher<'a>,
    /// What was asked to learn parts of the term first, always by [`Algorithm::Fast`].
    pub parts: Stats,
}

impl<'a> Target<'a> {
    /// Compiles a term, with the same meaning as in [`learn`].
    pub fn new(
        term: &Term,
        alphabet: &SymbolSet,
        operands: &[&Dfa],
        algorithm: Algorithm,
        budget: &'a Budget,
    ) -> Result<Self, Stop> {
        let (classes, subsets, parts) = compile::compile(term, alphabet, operands, budget)?;
        Ok(Self { classes, teacher: NfaTeacher::new(subsets, algorithm, 0, budget), parts })
    }

    /// Runs L*. The run's counts include those of the parts.
    pub fn learn(self) -> Result<(Run, Classes), Stop> {
        let mut run = self.teacher.teach()?;
        run.stats.include(self.parts);
        Ok((run, self.classes))
    }
}
