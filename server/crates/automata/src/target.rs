//! From a term to its minimal DFA.

use nerode_lstar::Run;

use crate::graph::Graph;
use crate::nfa::Nfa;
use crate::{Algorithm, Budget, Classes, Dfa, NfaTeacher, Stats, Stop, SymbolSet, Term, compile};

/// A minimal DFA, and what L* asked to find it.
#[derive(Clone, Debug)]
pub struct Learned {
    /// The last hypothesis.
    pub dfa: Dfa,
    /// The queries for the term itself, without those for parts that were learned first.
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
        let Target { classes, nfa } = Target::new(term, alphabet, operands, budget)?;
        let run = run(nfa, algorithm, budget)?;
        let (graph, stats) = (Graph::new(&run.hypothesis(), classes.len()), run.stats());
        drop(run);
        Ok(Learned { dfa: Dfa::new(graph, classes), stats })
    })
}

pub(crate) fn run(nfa: Nfa, algorithm: Algorithm, budget: &Budget) -> Result<Run, Stop> {
    nerode_lstar::learn(&mut NfaTeacher::new(&nfa, algorithm, budget)?, algorithm, budget, &mut ())
}

/// A term made ready to teach, for callers that run the learner themselves to watch it.
#[derive(Debug)]
pub struct Target {
    classes: Classes,
    nfa: Nfa,
}

impl Target {
    /// Compiles a term, with the same meaning as in [`learn`].
    pub fn new(
        term: &Term,
        alphabet: &SymbolSet,
        operands: &[&Dfa],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (classes, nfa) = compile::compile(term, alphabet, operands, budget)?;
        Ok(Self { classes, nfa })
    }

    /// The symbols behind the teacher's letters.
    pub fn classes(&self) -> &Classes {
        &self.classes
    }

    /// The teacher for one run of `algorithm`. For [`Algorithm::Angluin`] each counterexample is
    /// the first of the shortest.
    pub fn teacher<'a>(
        &'a self,
        algorithm: Algorithm,
        budget: &'a Budget,
    ) -> Result<NfaTeacher<'a>, Stop> {
        NfaTeacher::new(&self.nfa, algorithm, budget)
    }
}
