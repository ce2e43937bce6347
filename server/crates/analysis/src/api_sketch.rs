//! Learning on demand. Signatures only, until the bodies land.

use std::sync::Arc;

use nerode_automata::{
    Algorithm, Dfa, Learned, Limits, Machine, Monitor, StateId, Symbol, SymbolSet, Term, Word,
};

use crate::{AssertionId, DefinitionId, Diagnostic, Errors, Item, Language, Spec};

/// How to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings {
    /// Which variant of L*.
    pub algorithm: Algorithm,
    /// How large one definition may grow.
    pub limits: Limits,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { algorithm: Algorithm::Fast, limits: Limits::default() }
    }
}

/// Results by content, shared by any number of analyses and threads. It forgets what is long unused.
#[derive(Debug, Default)]
pub struct Cache {}

/// How hard a question to an [`Analysis`] may try. The default goes up to the limits.
#[derive(Clone, Debug, Default)]
pub struct Effort {
    monitor: Monitor,
}

impl Effort {
    /// Up to the limits, unless `monitor` is cancelled.
    pub fn full(monitor: &Monitor) -> Effort {
        todo!()
    }
    /// A few milliseconds for each thing to learn. What needs more is [`Failure::Deferred`].
    pub fn quick(monitor: &Monitor) -> Effort {
        todo!()
    }
    /// No learning and no waiting. What is not in the cache is [`Failure::Deferred`].
    pub fn cached() -> Effort {
        todo!()
    }
}

/// Why a question has no answer.
#[derive(Clone, Debug)]
pub enum Failure {
    /// The thing asked about has these errors, or something that it uses has. A limit is one too.
    Errors(Errors),
    /// It needs more than the [`Effort`] allows.
    Deferred,
    /// The monitor was cancelled.
    Cancelled,
}

/// A spec, and what has been learned about it so far. Any thread may ask, in any order.
#[derive(Debug)]
pub struct Analysis {
    spec: Arc<Spec>,
}

/// All that L* needs to learn a language, for callers that run it themselves.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The language, with `else` worked out.
    pub term: Term,
    /// Its alphabet.
    pub alphabet: Arc<crate::Alphabet>,
    /// The definitions that it uses.
    pub operands: Vec<Arc<Learned>>,
}

/// The outcome of an assertion.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It holds.
    Holds,
    /// It holds only because it checks nothing.
    Vacuous,
    /// It does not hold.
    Fails(Witness),
}

/// A shortest word that shows an assertion to be wrong.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The word.
    pub word: Word,
    /// The expression after the relation that fails, by its place in [`Claim::right`](crate::Claim).
    pub right: usize,
    /// Whether the expression before the relation has the word.
    pub in_left: bool,
    /// Whether that expression after it has the word.
    pub in_right: bool,
}

/// A deterministic written machine, with the symbols of each label known.
#[derive(Debug)]
pub struct Moves {
    /// The same states, and the same transitions in the same order, with a label for each meaning of `else`.
    pub graph: Arc<Machine>,
    /// The symbols of each label of `graph`.
    pub symbols: Vec<Arc<SymbolSet>>,
}

impl Moves {
    /// The transitions that leave a state, by their places in `graph.transitions`.
    pub fn leaving(&self, state: StateId) -> &[u32] {
        todo!()
    }
    /// For each written state, its state in the machine's minimal DFA; `None` if it is unreachable.
    pub fn minimal_states(&self, minimal: &Dfa) -> Vec<Option<StateId>> {
        todo!()
    }
}

/// The way that a word takes through a written machine: an accepting one if there is any, and
/// otherwise one that reads as much as possible.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The state before the first step.
    pub start: StateId,
    /// Each transition taken, by its place in `graph.transitions`, with the number of symbols read after it.
    pub steps: Vec<(usize, usize)>,
    /// The state after the last step.
    pub end: StateId,
    /// How many symbols were read. If that is not all, `end` has no transition for the next.
    pub read: usize,
    /// Whether the machine accepts the word.
    pub accepted: bool,
}

impl Analysis {
    /// Learns nothing yet.
    pub fn new(spec: Arc<Spec>, cache: &Arc<Cache>, settings: Settings) -> Analysis {
        todo!()
    }
    /// The spec.
    pub fn spec(&self) -> &Arc<Spec> {
        &self.spec
    }
    /// How it learns.
    pub fn settings(&self) -> Settings {
        todo!()
    }
    /// The analysis of the file where a definition is written, past any imports.
    pub fn origin(&self, id: DefinitionId) -> (&Analysis, DefinitionId) {
        todo!()
    }
    /// The minimal DFA of a definition. Only what it uses is learned with it.
    pub fn learn(&self, id: DefinitionId, effort: &Effort) -> Result<Arc<Learned>, Failure> {
        todo!()
    }
    /// The minimal DFA of an expression from [`Spec::language_of`], or of a side of an assertion.
    pub fn learn_language(
        &self,
        language: &Language,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        todo!()
    }
    /// Learns what a definition uses, but not the definition.
    pub fn lesson(&self, id: DefinitionId, effort: &Effort) -> Result<Lesson, Failure> {
        todo!()
    }
    /// Decides an assertion.
    pub fn verdict(&self, id: AssertionId, effort: &Effort) -> Result<Verdict, Failure> {
        todo!()
    }
    /// The moves of a definition that is a deterministic machine, even if it is an `nfa` or imported.
    pub fn moves(&self, id: DefinitionId, effort: &Effort) -> Result<Option<Arc<Moves>>, Failure> {
        todo!()
    }
    /// The way of a word through a definition that is a machine, even if it is imported.
    pub fn trace(
        &self,
        id: DefinitionId,
        word: &[Symbol],
        effort: &Effort,
    ) -> Result<Option<Trace>, Failure> {
        todo!()
    }
    /// The diagnostics of one item that [`Spec::diagnostics`] lacks. It fails only as
    /// [`Failure::Deferred`] or [`Failure::Cancelled`].
    pub fn findings(&self, item: Item, effort: &Effort) -> Result<Vec<Diagnostic>, Failure> {
        todo!()
    }
    /// The spec's diagnostics and the findings of all items, in source order. It fails as [`Self::findings`] does.
    pub fn diagnostics(&self, effort: &Effort) -> Result<Vec<Diagnostic>, Failure> {
        todo!()
    }
}
