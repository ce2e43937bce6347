//! Questions about the states of a machine as it is written. Diagnostics, hover, refactorings and
//! diagrams all ask here.

mod diagram;
mod difference;
mod quotient;

use std::sync::Arc;

use nerode_automata::{Learned, Machine, Path, StateId, Symbol, SymbolSet, Term, Walker};
use nerode_formats::WrittenMachine;
use nerode_syntax::Span;

pub use difference::Difference;
pub use quotient::Quotient;

use crate::{Analysis, Body, Definition, DefinitionId, Effort, Failure, Language, Spec};

/// A machine without errors, in the file where it is written.
pub struct MachineAnalysis<'a> {
    /// The analysis of that file.
    pub analysis: &'a Analysis,
    /// Its definition there.
    pub id: DefinitionId,
    /// Its names and places.
    pub written: &'a WrittenMachine,
    /// Follows its transitions.
    pub walker: Arc<Walker>,
    language: &'a Language,
}

impl Analysis {
    /// A definition as a machine, even if it is imported. `None` if it is an expression.
    pub fn machine(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<Option<MachineAnalysis<'_>>, Failure> {
        let (analysis, id) = self.origin(id);
        let definition = &analysis.spec()[id];
        match (&definition.body, definition.machine.as_deref()) {
            (Body::Invalid(errors), _) => Err(Failure::Errors(errors.clone())),
            (Body::Written(language), Some(written)) => {
                let walker = analysis.walker(id, written, effort)?;
                Ok(Some(MachineAnalysis { analysis, id, written, walker, language }))
            }
            _ => Ok(None),
        }
    }
}

impl<'a> MachineAnalysis<'a> {
    /// The file.
    pub fn spec(&self) -> &'a Spec {
        self.analysis.spec()
    }

    /// Its definition.
    pub fn definition(&self) -> &'a Definition {
        &self.spec()[self.id]
    }

    /// Where the label of a transition is written.
    pub fn label_span(&self, transition: u32) -> Span {
        self.spec().label_span(self.written, transition)
    }

    /// The symbols on which a state of a deterministic machine has no transition.
    pub fn missing(&self, state: StateId) -> SymbolSet {
        self.walker.missing(state, &self.language.alphabet.symbols)
    }

    /// The states that no word leads to.
    pub fn unreachable_states(&self) -> Vec<StateId> {
        self.written.states().filter(|&state| !self.walker.is_reachable(state)).collect()
    }

    /// The way of a word through it.
    pub fn path(&self, word: &[Symbol], effort: &Effort) -> Result<Option<Path>, Failure> {
        let path = effort.run(self.analysis.settings().limits, |it| self.walker.path(word, it));
        path.map_err(|halt| self.analysis.failure(halt, self.language.span))
    }

    /// The words that lead from a state to acceptance.
    fn learn_from(&self, state: StateId, effort: &Effort) -> Result<Arc<Learned>, Failure> {
        let machine = Machine { starts: vec![state], ..Machine::clone(&self.walker.graph) };
        let language = Language { term: Term::Machine(machine.into()), ..self.language.clone() };
        self.analysis.learn_language(&language, effort)
    }
}
