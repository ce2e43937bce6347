//! The minimal form of a definition: a `dfa` block that keeps as much of it as can be kept.
//!
//! A deterministic machine is edited line by line. Anything else gets a new block.

mod export;
mod fresh;
mod names;
mod rewrite;
mod rows;
mod spelling;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use nerode_analysis::{Analysis, DefinitionId, Effort, Failure, Item};
use nerode_automata::Learned;
use nerode_formats::{Block, Export};
use nerode_notation::Speller;

pub(crate) use export::with_export;
pub use export::write_minimal;
use names::Naming;
pub(crate) use rewrite::{Joining, Survivors, rewrite, survivors};
pub(crate) use spelling::Spellings;
pub(crate) use spelling::written_classes;
pub use view::{minimal_spec, written_spec};

use crate::states::Written;

/// A definition in the file where it is written, and its minimal DFA.
pub(crate) struct MinimalForm<'a> {
    analysis: &'a Analysis,
    id: DefinitionId,
    learned: Arc<Learned>,
    written: Option<Written<'a>>,
    effort: &'a Effort,
}

impl<'a> MinimalForm<'a> {
    pub(crate) fn new(
        analysis: &'a Analysis,
        id: DefinitionId,
        effort: &'a Effort,
    ) -> Result<Self, Failure> {
        let learned = analysis.learn(id, effort)?;
        let (analysis, id) = analysis.origin(id);
        Ok(MinimalForm {
            analysis,
            id,
            learned,
            written: Written::new(analysis, id, effort)?,
            effort,
        })
    }

    /// The statement to put in place of the definition.
    pub(crate) fn in_place(&self) -> Result<String, Failure> {
        let definition = &self.analysis.spec()[self.id];
        let speller = self.analysis.spec().speller_at(definition.span.start);
        let speller = Spellings::of(self.analysis, self.id, self.effort).teach(speller);
        match self.edited(&definition.name, &speller)? {
            Some(statement) => Ok(statement),
            None => self.fresh(Export::new(&definition.name, &self.learned.dfa), &speller),
        }
    }

    /// The block as written, less what is redundant. `None` unless it is deterministic.
    fn edited(&self, name: &str, speller: &Speller) -> Result<Option<String>, Failure> {
        let Some(written) = &self.written else { return Ok(None) };
        let Some(groups) = written.groups(self.effort)? else { return Ok(None) };
        let joining = Joining { speller, is_thorough: true, allows_else: true };
        let edited = rewrite(written, &survivors(&groups, |_| true), Some(joining));
        let head = (written.definition().name_span.end - written.definition().span.start) as usize;
        Ok(edited.map(|mut statement| {
            statement.replace_range(..head, &format!("dfa {name}"));
            statement
        }))
    }

    /// A new block. It spells out the dead state if `export` says so, or if the machine does.
    fn fresh(&self, export: Export, speller: &Speller) -> Result<String, Failure> {
        let naming = Naming::new(self.written.as_ref(), export.dfa, self.effort)?;
        let show_dead = export.show_dead || naming.names.len() > export.dfa.live_count();
        let block =
            Block::of_dfa(&Export { state_names: &naming.names, show_dead, ..export }, speller);
        let spec = self.analysis.spec();
        let statement = spec.statement(Item::Definition(self.id));
        Ok(fresh::write(spec, statement, self.written.as_ref(), &naming, &block))
    }
}
