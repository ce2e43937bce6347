//! The walker of each machine, which knows what its labels mean.

use std::sync::Arc;

use nerode_automata::{Term, Walker};
use nerode_formats::WrittenMachine;

use super::Environment;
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
        let walker = environment.walker(self.key(id), id, written)?;
        if written.is_dfa_block() && !walker.is_deterministic() {
            return Err(Failure::Errors(not_a_dfa(
                &self.spec,
                self.spec[id].span,
                written,
                &walker,
            )));
        }
        Ok(Arc::clone(self.known(id).walker.get_or_init(|| walker)))
    }
}

impl Environment<'_> {
    /// The term of a `dfa`, with each `else` worked out over this environment's alphabet and operands
    /// in place of those that it was written with.
    pub(crate) fn with_else(
        &self,
        id: DefinitionId,
        dfa: &WrittenMachine,
    ) -> Result<Term, Failure> {
        let mut walker = self.walker(self.key(&Term::Machine(Arc::clone(&dfa.graph))), id, dfa)?;
        // If its labels overlap only here, `else` keeps the meaning that it has as written.
        if !walker.is_deterministic()
            && let Some(own) = &self.analysis.spec[id].machine
        {
            walker = self.analysis.walker(id, own, self.effort)?;
        }
        Ok(Term::Machine(Arc::clone(&walker.graph)))
    }

    /// `key` is a hash of the machine and the environment.
    fn walker(
        &self,
        key: u128,
        id: DefinitionId,
        WrittenMachine { graph, else_label, .. }: &WrittenMachine,
    ) -> Result<Arc<Walker>, Failure> {
        let span = self.analysis.spec[id].name_span;
        self.analysis.cached(("walker", key, else_label), span, self.effort, |budget| {
            Walker::new(graph, *else_label, &self.alphabet.symbols, &self.dfas(), budget)
        })
    }
}
