//! Questions about the states of a machine as it is written.

mod difference;
mod groups;
mod walk;

use std::sync::Arc;

use nerode_analysis::{
    Analysis, Body, Definition, DefinitionId, Effort, Failure, Item, Language, Moves, Referent,
    Spec, WrittenMachine,
};
use nerode_automata::{Learned, Machine, StateId, SymbolSet, Term};
use nerode_syntax::ast::{self, Statement, StatementKind};

pub(crate) use difference::Difference;
pub use difference::{StateChoices, has_other_states, other_states, state_difference};
pub(crate) use groups::Groups;
pub(crate) use walk::{Position, Walker};

/// A machine without errors, in the file where it is written.
pub(crate) struct Written<'a> {
    pub(crate) analysis: &'a Analysis,
    pub(crate) id: DefinitionId,
    pub(crate) machine: &'a WrittenMachine,
    /// `None` unless it is deterministic.
    pub(crate) moves: Option<Arc<Moves>>,
    language: &'a Language,
}

impl<'a> Written<'a> {
    /// `None` if the definition is no machine.
    pub(crate) fn new(
        analysis: &'a Analysis,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<Option<Self>, Failure> {
        let (analysis, id) = analysis.origin(id);
        let definition = &analysis.spec()[id];
        match (&definition.body, definition.machine.as_deref()) {
            (Body::Invalid(errors), _) => Err(Failure::Errors(errors.clone())),
            (Body::Written(language), Some(machine)) => {
                let moves = analysis.moves(id, effort)?;
                Ok(Some(Written { analysis, id, machine, moves, language }))
            }
            _ => Ok(None),
        }
    }

    pub(crate) fn spec(&self) -> &'a Spec {
        self.analysis.spec()
    }

    pub(crate) fn definition(&self) -> &'a Definition {
        &self.spec()[self.id]
    }

    /// Its statement and block, unless it is another tool's file.
    pub(crate) fn syntax(&self) -> Option<(&'a Statement, ast::Machine)> {
        let statement = self.spec().statement(Item::Definition(self.id))?;
        let StatementKind::Machine(block) = statement.kind else { return None };
        Some((statement, block))
    }

    /// Its states and transitions, with `else` worked out.
    pub(crate) fn graph(&self) -> &Arc<Machine> {
        self.moves.as_ref().map_or(&self.machine.graph, |moves| &moves.graph)
    }

    pub(crate) fn states(&self) -> std::ops::Range<StateId> {
        0..self.machine.state_count() as StateId
    }

    /// For each state, whether it accepts.
    pub(crate) fn accepting(&self) -> Vec<bool> {
        let mut accepting = vec![false; self.machine.state_count()];
        self.graph().accepting.iter().for_each(|&state| accepting[state as usize] = true);
        accepting
    }

    /// `name`, or one like it if a state has that.
    pub(crate) fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut choices = [name.to_owned()].into_iter().chain(numbered);
        choices.find(|name| self.machine.state_named(name).is_none()).unwrap_or_default()
    }

    /// The symbols on which a state of a deterministic machine has no transition.
    pub(crate) fn missing(&self, moves: &Moves, state: StateId) -> SymbolSet {
        let label =
            |&at: &u32| &*moves.symbols[moves.graph.transitions[at as usize].label as usize];
        let read = SymbolSet::union_of(moves.leaving(state).iter().map(label));
        self.definition().alphabet.symbols.difference(&read)
    }

    /// The words that lead from a state to acceptance.
    fn learn_from(&self, state: StateId, effort: &Effort) -> Result<Arc<Learned>, Failure> {
        let machine = Machine { starts: vec![state], ..Machine::clone(self.graph()) };
        self.learn(Term::Machine(Arc::new(machine)), effort)
    }

    /// Learns a term that has the machine's alphabet and operands.
    fn learn(&self, term: Term, effort: &Effort) -> Result<Arc<Learned>, Failure> {
        let mut language = self.language.clone();
        language.term = term;
        self.analysis.learn_language(&language, effort)
    }
}

/// The state whose name a cursor is on.
pub(crate) fn state_at(spec: &Spec, offset: u32) -> Option<(DefinitionId, StateId)> {
    match spec.reference_at(offset)?.referent {
        Referent::State(id, state) => Some((id, state)),
        _ => None,
    }
}
