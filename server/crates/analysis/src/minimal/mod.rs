//! The minimal form of a definition: a `dfa` block that keeps as much of it as can be kept.
//!
//! A deterministic machine is edited line by line. Anything else gets a new block.

mod export;
mod fresh;
mod names;
mod rewrite;
mod rows;
mod spelling;
mod view;

use std::sync::Arc;

use nerode_automata::{Learned, StateId};
use nerode_formats::{Block, Export};
use nerode_notation::Speller;

pub use export::{with_export, write_minimal};
pub use names::Naming;
use rewrite::{Joining, rewrite, survivors};
use spelling::Spellings;
pub use view::{minimal_spec, written_spec};

use crate::{Analysis, DefinitionId, Effort, Failure, MachineAnalysis, Quotient};

/// A definition in the file where it is written, and its minimal DFA.
pub struct MinimalForm<'a> {
    analysis: &'a Analysis,
    id: DefinitionId,
    learned: Arc<Learned>,
    machine: Option<MachineAnalysis<'a>>,
    effort: &'a Effort,
}

impl<'a> MinimalForm<'a> {
    /// Learns the definition.
    pub fn new(
        analysis: &'a Analysis,
        id: DefinitionId,
        effort: &'a Effort,
    ) -> Result<Self, Failure> {
        let learned = analysis.learn(id, effort)?;
        let (analysis, id) = analysis.origin(id);
        Ok(MinimalForm { analysis, id, learned, machine: analysis.machine(id, effort)?, effort })
    }

    /// The statement to put in place of the definition.
    pub fn in_place(&self) -> Result<String, Failure> {
        let definition = &self.analysis.spec()[self.id];
        let speller = self.analysis.speller_for(self.id, self.effort);
        match self.edited(&definition.name, &speller)? {
            Some(statement) => Ok(statement),
            None => self.fresh(Export::new(&definition.name, &self.learned.dfa), &speller),
        }
    }

    /// The block as written, without its redundant states and lines. `None` unless it is deterministic.
    fn edited(&self, name: &str, speller: &Speller) -> Result<Option<String>, Failure> {
        let Some(machine) = &self.machine else { return Ok(None) };
        let Some(quotient) = machine.quotient(self.effort)? else { return Ok(None) };
        let joining = Joining { speller, is_thorough: true, allows_else: true };
        let edited = rewrite(machine, &survivors(machine, &quotient, |_| true), Some(joining));
        let head = (machine.definition().name_span.end - machine.definition().span.start) as usize;
        Ok(edited.map(|mut statement| {
            statement.replace_range(..head, &format!("dfa {name}"));
            statement
        }))
    }

    /// A new block. It spells out the dead state if `export` says so, or if the machine does.
    fn fresh(&self, export: Export, speller: &Speller) -> Result<String, Failure> {
        let naming = Naming::new(self.machine.as_ref(), export.dfa, self.effort)?;
        let show_dead = export.show_dead || naming.names.len() > export.dfa.live_count();
        let block =
            Block::of_dfa(&Export { state_names: &naming.names, show_dead, ..export }, speller);
        Ok(self.write_block(&block, &naming))
    }
}

impl MachineAnalysis<'_> {
    /// Its statement without the states that no word leads to. `None` if it is another tool's file.
    pub fn without_unreachable_states(&self) -> Option<String> {
        let kept = self.written.states().map(|it| self.walker.is_reachable(it).then_some(it));
        rewrite(self, &kept.collect(), None)
    }

    /// Its statement with each state that `is_merged` replaced by the representative of its class.
    pub fn with_merged_states(
        &self,
        quotient: &Quotient,
        is_merged: impl Fn(StateId) -> bool,
        effort: &Effort,
    ) -> Option<String> {
        let speller = &self.analysis.speller_for(self.id, effort);
        let joining =
            Joining { speller, is_thorough: false, allows_else: self.written.is_dfa_block() };
        rewrite(self, &survivors(self, quotient, is_merged), Some(joining))
    }
}
