//! Learns a language again, with the definitions that it uses read in another way.

use std::sync::Arc;

use nerode_automata::{Learned, SymbolSet, Term};
use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Environment;
use crate::{Alphabet, Analysis, Code, DefinitionId, Effort, Failure, Language};

/// On the way from an assertion down to a definition, each `&` or `-` may add symbols that its wildcards
/// should cover: in `A - P`, those of `A` for `P`.
/// After this many additions the whole alphabet is added at once. Otherwise a definition could be
/// learned again for each of exponentially many ways down to it.
const EXACT_ADDITIONS: u8 = 2;

/// Another way to read a definition.
#[derive(Clone)]
pub(crate) enum Rereading {
    /// With wildcards, classes and `@events` that range over these symbols too. The number counts
    /// the additions so far.
    Wider(Arc<Alphabet>, u8),
    /// With each operand of `@sync` taking part only in the symbols that it uses.
    Unblocked,
}

/// The new language of a definition. `None` if the reading leaves it as it is.
type Reread = Option<Arc<Learned>>;
type Key = (DefinitionId, Option<(u128, u8)>);

/// The definitions of one file that have been reread, as many assertions may use them.
pub(super) type Rereadings = Mutex<FxHashMap<Key, Reread>>;

/// An operand that a reading may change, and how it is read in turn.
struct Affected<'a> {
    index: usize,
    file: &'a Analysis,
    id: DefinitionId,
    language: &'a Language,
    reading: Rereading,
}

impl Rereading {
    pub(crate) fn wider(symbols: SymbolSet) -> Rereading {
        Rereading::Wider(Arc::new(unlisted(symbols)), 0)
    }
}

impl Affected<'_> {
    fn key(&self) -> Key {
        match &self.reading {
            Rereading::Wider(added, additions) => (self.id, Some((added.hash, *additions))),
            Rereading::Unblocked => (self.id, None),
        }
    }

    fn is_done(&self) -> bool {
        self.file.rereadings.lock().contains_key(&self.key())
    }
}

impl Analysis {
    /// A side of an assertion in another reading. `None` if that changes nothing.
    pub(crate) fn reread(
        &self,
        side: &Language,
        reading: &Rereading,
        effort: &Effort,
    ) -> Result<Reread, Failure> {
        // A chain of definitions may be of any length, so the search keeps its own stack.
        let mut stack = self.affected_operands(side, reading, effort)?;
        while let Some(next) = stack.pop() {
            if next.is_done() {
                continue;
            }
            let mut used = next.file.affected_operands(next.language, &next.reading, effort)?;
            used.retain(|operand| !operand.is_done());
            if used.is_empty() {
                let new =
                    next.file.reread_one(next.language, Some(next.id), &next.reading, effort)?;
                next.file.rereadings.lock().insert(next.key(), new);
            } else {
                stack.extend([next].into_iter().chain(used));
            }
        }
        self.reread_one(side, None, reading, effort)
    }

    fn affected_operands<'a>(
        &'a self,
        language: &Language,
        reading: &Rereading,
        effort: &Effort,
    ) -> Result<Vec<Affected<'a>>, Failure> {
        let faced = match reading {
            Rereading::Wider(..) if language.contents.has_wildcard_elsewhere => {
                self.environment(language, effort)?.symbols_faced_by_operands(&language.term)?
            }
            _ => Vec::new(),
        };
        let components: FxHashSet<_> = sync_calls(&language.term).into_iter().flatten().collect();
        let all = &language.alphabet.symbols;
        let affected = language.uses().enumerate().filter_map(|(index, id)| {
            let is_meant = || self.spec.allows_at(Code::NarrowWildcard, self.spec[id].span.start);
            let (file, id) = self.origin(id);
            let language = file.spec[id].language()?;
            let (own, contents) = (&language.alphabet.symbols, language.contents);
            let mut reading = reading.clone();
            if let Rereading::Wider(added, additions) = &mut reading {
                if let Some(faced) = faced.get(index).filter(|it| !it.is_subset(&added.symbols)) {
                    let more = if *additions < EXACT_ADDITIONS { faced } else { all };
                    *added = unlisted(added.symbols.union(more)).into();
                    *additions = EXACT_ADDITIONS.min(*additions + 1);
                }
                // An operand of `@sync` keeps its alphabet, which says what it takes part in.
                if components.contains(&index) {
                    *added = unlisted(added.symbols.intersection(own)).into();
                }
            }
            let is_affected = match &reading {
                Rereading::Wider(added, _) => {
                    let is_narrow = contents.has_wildcard && !added.symbols.is_subset(own);
                    (contents.has_wildcard_elsewhere || is_narrow) && !is_meant()
                }
                Rereading::Unblocked => contents.has_sync,
            };
            is_affected.then_some(Affected { index, file, id, language, reading })
        });
        Ok(affected.collect())
    }

    /// Rereads a language whose affected operands are done.
    fn reread_one(
        &self,
        language: &Language,
        id: Option<DefinitionId>,
        reading: &Rereading,
        effort: &Effort,
    ) -> Result<Reread, Failure> {
        let mut environment = self.environment(language, effort)?;
        let written = environment.learned.clone();
        for operand in self.affected_operands(language, reading, effort)? {
            if let Some(new) = &operand.file.rereadings.lock()[&operand.key()] {
                environment.learned[operand.index] = Arc::clone(new);
            }
        }
        let own = &*language.alphabet;
        let mut wider = None;
        match reading {
            Rereading::Wider(added, _) if added.symbols.is_subset(&own.symbols) => {}
            Rereading::Wider(added, _) => wider = Some(unlisted(own.symbols.union(&added.symbols))),
            Rereading::Unblocked => environment.unblock(language)?,
        }
        let mut pairs = environment.learned.iter().zip(&written);
        if wider.is_none() && pairs.all(|(new, old)| Arc::ptr_eq(new, old)) {
            return Ok(None);
        }
        let environment = Environment { alphabet: wider.as_ref().unwrap_or(own), ..environment };
        let Some(id) = id else { return environment.learn_side(&language.term).map(Some) };
        let reselected = self.spec.with_events_of(id, &environment.alphabet.symbols);
        let (language, machine) = match &reselected {
            Some((language, machine)) => (language, machine),
            None => (language, &self.spec[id].machine),
        };
        match machine.as_ref().filter(|machine| machine.else_label.is_some()) {
            Some(dfa) => environment.learn(&environment.with_else(id, dfa)?).map(Some),
            None => environment.learn(&language.term).map(Some),
        }
    }
}

impl Environment<'_> {
    /// Takes from the alphabet of each component of a `@sync` the symbols that it blocks.
    fn unblock(&mut self, language: &Language) -> Result<(), Failure> {
        for call in sync_calls(&language.term) {
            let used = Vec::from_iter(call.iter().map(|&at| self.learned[at].dfa.used_symbols()));
            let wanted = SymbolSet::union_of(&used);
            for (&at, used) in call.iter().zip(used) {
                let (span, component) = (language.operands[at].1, &self.learned[at]);
                let blocks = !component.dfa.alphabet().intersection(&wanted).is_subset(&used);
                if blocks && !self.analysis.spec.allows_at(Code::SyncBlocksSymbol, span.start) {
                    let (alphabet, learned) = (&unlisted(used), vec![Arc::clone(component)]);
                    let alone = Environment { alphabet, learned, span, ..*self };
                    self.learned[at] = alone.learn(&Term::Operand(0))?;
                }
            }
        }
        Ok(())
    }
}

fn unlisted(symbols: SymbolSet) -> Alphabet {
    Alphabet::new(symbols, SymbolSet::default(), None)
}

fn sync_calls(term: &Term) -> Vec<&[usize]> {
    match term {
        Term::Sync(components) => vec![components],
        _ => term.children().flat_map(sync_calls).collect(),
    }
}
