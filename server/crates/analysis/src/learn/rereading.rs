//! Learns a language again, with the definitions that it uses read in another way.

use std::sync::Arc;

use nerode_automata::{Learned, SymbolSet, Term};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lesson::Operands;
use crate::{Alphabet, Analysis, Code, DefinitionId, Effort, Failure, Language};

/// Another way to read definitions.
#[derive(Clone, Copy)]
pub(super) enum Reading<'a> {
    /// With wildcards and classes that range over this alphabet too.
    Wider(&'a Alphabet),
    /// With each operand of `@sync` taking part only in the symbols that it uses.
    Unblocked,
}

/// The new language of a definition. `None` if the reading leaves it as it is.
type Reread = Option<Arc<Learned>>;
type Done = FxHashMap<(*const Analysis, DefinitionId), Reread>;

impl Analysis {
    /// A side of an assertion in another reading. `None` if that changes nothing.
    pub(super) fn reread(
        &self,
        side: &Language,
        reading: Reading,
        effort: &Effort,
    ) -> Result<Reread, Failure> {
        let mut done = Done::default();
        // A chain of definitions may be of any length, so the search keeps its own stack.
        let mut stack: Vec<_> = self.affected_operands(side, reading).collect();
        while let Some(&(analysis, id, language)) = stack.last() {
            let waiting = stack.len();
            if !done.contains_key(&(analysis, id)) {
                let used = analysis.affected_operands(language, reading);
                stack.extend(used.filter(|&(file, id, _)| !done.contains_key(&(file, id))));
                if stack.len() > waiting {
                    continue;
                }
                let new = analysis.reread_one(language, Some(id), reading, &done, effort)?;
                done.insert((analysis, id), new);
            }
            stack.pop();
        }
        self.reread_one(side, None, reading, &done, effort)
    }

    fn affected_operands<'a>(
        &'a self,
        language: &'a Language,
        reading: Reading,
    ) -> impl Iterator<Item = (&'a Analysis, DefinitionId, &'a Language)> {
        language.operands.iter().filter_map(move |&(id, _)| {
            let (analysis, id) = self.origin(id);
            let used = analysis.spec[id].language()?;
            let is_affected = match reading {
                Reading::Wider(_) => used.contents.has_range,
                Reading::Unblocked => used.contents.has_sync,
            };
            is_affected.then_some((analysis, id, used))
        })
    }

    /// Rereads a language whose affected operands are `done`.
    fn reread_one(
        &self,
        language: &Language,
        id: Option<DefinitionId>,
        reading: Reading,
        done: &Done,
        effort: &Effort,
    ) -> Result<Reread, Failure> {
        let mut learned = self.operands(language, effort)?.learned;
        let written = learned.clone();
        let mut calls = Vec::new();
        sync_calls(&language.term, &mut calls);
        let components: FxHashSet<usize> = calls.iter().copied().flatten().copied().collect();
        for (index, &(operand, _)) in language.operands.iter().enumerate() {
            // The alphabet of a component says what it takes part in, and so must stay.
            let is_fixed = matches!(reading, Reading::Wider(_)) && components.contains(&index);
            let (file, operand) = self.origin(operand);
            if let (false, Some(Some(new))) = (is_fixed, done.get(&(file, operand))) {
                learned[index] = Arc::clone(new);
            }
        }
        let own = &*language.alphabet;
        let mut wider = None;
        match reading {
            Reading::Wider(wide) if wide.symbols.is_subset(&own.symbols) => {}
            Reading::Wider(wide) => wider = Some(unlisted(own.symbols.union(&wide.symbols))),
            Reading::Unblocked => {
                for call in calls {
                    self.unblock(language, call, &mut learned, effort)?;
                }
            }
        }
        if wider.is_none() && learned.iter().zip(&written).all(|(new, old)| Arc::ptr_eq(new, old)) {
            return Ok(None);
        }
        let operands = Operands { alphabet: wider.as_ref().unwrap_or(own), learned };
        let resolved =
            id.map(|id| self.with_else_over(id, &operands, effort)).transpose()?.flatten();
        let term = resolved.as_ref().unwrap_or(&language.term);
        self.learn_part(term, language.span, &operands, effort).map(Some)
    }

    /// Takes from the alphabet of each component of a `@sync` the symbols that it blocks.
    fn unblock(
        &self,
        language: &Language,
        call: &[usize],
        learned: &mut [Arc<Learned>],
        effort: &Effort,
    ) -> Result<(), Failure> {
        let used: Vec<SymbolSet> = call.iter().map(|&at| learned[at].dfa.used_symbols()).collect();
        let wanted = SymbolSet::union_of(&used);
        for (&at, used) in call.iter().zip(used) {
            let span = language.operands[at].1;
            let blocks = !learned[at].dfa.alphabet().intersection(&wanted).is_subset(&used);
            if blocks && !self.spec.allows_at(Code::SyncBlocksSymbol, span.start) {
                let alone = vec![Arc::clone(&learned[at])];
                let operands = Operands { alphabet: &unlisted(used), learned: alone };
                learned[at] = self.learn_part(&Term::Operand(0), span, &operands, effort)?;
            }
        }
        Ok(())
    }
}

fn unlisted(symbols: SymbolSet) -> Alphabet {
    Alphabet::new(symbols, SymbolSet::default(), None)
}

fn sync_calls<'a>(term: &'a Term, calls: &mut Vec<&'a [usize]>) {
    match term {
        Term::Sync(components) => calls.push(components),
        _ => term.children().for_each(|child| sync_calls(child, calls)),
    }
}
