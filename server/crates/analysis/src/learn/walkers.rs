//! The walker of each machine, which knows what its labels mean.

use std::sync::Arc;

use nerode_automata::{Term, Walker};
use nerode_formats::WrittenMachine;

use super::definition::Environment;
use super::not_a_dfa::not_a_dfa;
use crate::{Analysis, DefinitionId, Effort, Failure};

impl Analysis {
    /// The walker of a machine that is written in this file. It fails for a `dfa` that is not one.
    pub(crate) fn walker(
        &self,
        id: DefinitionId,
        written: &WrittenMachine,
        effort: &Effort,
    ) -> Result<Arc<Walker>, Failure> {
        if let Some(walker) = self.known(id).walker.get() {
            return Ok(Arc::clone(walker));
        }
        let (_, environment) = self.prepare(id, effort)?;
        let walker = self.walker_in(&environment, self.key(id), id, written, effort)?;
        if written.is_dfa_block() && !walker.is_deterministic() {
            return Err(Failure::Errors(not_a_dfa(&self.spec, id, written, &walker)));
        }
        Ok(Arc::clone(self.known(id).walker.get_or_init(|| walker)))
    }

    /// The term of a `dfa` with `else`, in another environment than its own.
    pub(super) fn with_else_in(
        &self,
        environment: &Environment,
        id: DefinitionId,
        written: &WrittenMachine,
        effort: &Effort,
    ) -> Result<Term, Failure> {
        let key = environment.key(&Term::Machine(Arc::clone(&written.graph)));
        let mut walker = self.walker_in(environment, key, id, written, effort)?;
        // If its labels overlap only there, `else` keeps the meaning that it has as written.
        if let Some(own) = self.spec[id].machine.as_ref().filter(|_| !walker.is_deterministic()) {
            walker = self.walker(id, own, effort)?;
        }
        Ok(Term::Machine(Arc::clone(&walker.machine)))
    }

    /// `key` is a hash of the machine and the environment.
    fn walker_in(
        &self,
        environment: &Environment,
        key: u128,
        id: DefinitionId,
        WrittenMachine { graph, else_label, .. }: &WrittenMachine,
        effort: &Effort,
    ) -> Result<Arc<Walker>, Failure> {
        let (alphabet, operands) = (&environment.alphabet.symbols, environment.dfas());
        self.cached(("walker", key, else_label), effort, |budget| {
            Walker::new(graph, *else_label, alphabet, &operands, budget)
        })
        .map_err(|halt| self.failure(halt, self.spec[id].name_span))
    }
}
