//! Learns one language, once the definitions that it uses are learned.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nerode_automata::{
    Algorithm, Budget, Dfa, Learned, Stop, Symbol, SymbolSet, Term, content_hash, learn,
};
use nerode_syntax::Span;

use super::{Cached, Halt};
use crate::errors;
use crate::{Alphabet, Analysis, Body, DefinitionId, Effort, Failure, Language};

/// A chain of this many definitions may each take all the work that the limit allows.
const COSTLY_LINKS: u64 = 32;

/// All that L* needs to learn a language, for callers that run it themselves.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The language, with `else` worked out.
    pub term: Term,
    /// Its alphabet.
    pub alphabet: Arc<Alphabet>,
    /// The definitions that it uses.
    pub operands: Vec<Arc<Learned>>,
}

impl Lesson {
    /// The DFAs of the operands, as the learner takes them.
    pub fn dfas(&self) -> Vec<&Dfa> {
        self.operands.iter().map(|operand| &operand.dfa).collect()
    }
}

/// What the terms of one language refer to.
pub(crate) struct Operands<'a> {
    pub(crate) alphabet: &'a Alphabet,
    pub(crate) learned: Vec<Arc<Learned>>,
}

impl Operands<'_> {
    /// A hash of what a term means. It knows operands by their languages, not by their names.
    pub(crate) fn key(&self, term: &Term) -> u128 {
        fn collect(term: &Term, operands: &Operands, used: &mut Vec<u128>) {
            let fingerprint = |&index: &usize| operands.learned[index].dfa.fingerprint();
            match term {
                Term::Operand(index) => used.push(fingerprint(index)),
                Term::Sync(indices) => used.extend(indices.iter().map(fingerprint)),
                _ => term.children().for_each(|child| collect(child, operands, used)),
            }
        }
        let mut used = Vec::new();
        if !self.learned.is_empty() {
            collect(term, self, &mut used);
        }
        content_hash(&(term, self.alphabet.hash, used))
    }

    pub(crate) fn dfas(&self) -> Vec<&Dfa> {
        self.learned.iter().map(|learned| &learned.dfa).collect()
    }
}

/// The words of a term as symbols, if each is one symbol long.
pub(crate) fn single_symbols(
    term: &Term,
    alphabet: &SymbolSet,
    operands: &[&Dfa],
    budget: &Budget,
) -> Result<Option<SymbolSet>, Stop> {
    Ok(match term {
        Term::Symbol(symbol) => Some(symbol.clone().into()),
        Term::Symbols(set) => Some(set.intersection(alphabet)),
        Term::Any => Some(alphabet.clone()),
        Term::Operand(index) => operands[*index].single_symbols(),
        Term::Text(text) if text.chars().nth(1).is_some() => None,
        _ => learn(term, alphabet, operands, Algorithm::Fast, budget)?.dfa.single_symbols(),
    })
}

impl Cached for Learned {
    fn bytes(&self) -> usize {
        self.dfa.memory()
    }
}

impl Cached for Option<Symbol> {
    fn bytes(&self) -> usize {
        0
    }
}

impl Analysis {
    /// Learns what a definition uses, but not the definition.
    pub fn lesson(&self, id: DefinitionId, effort: &Effort) -> Result<Lesson, Failure> {
        let (analysis, id) = self.origin(id);
        let (language, operands) = analysis.prepare(id, effort)?;
        let term = analysis.with_else_resolved(id, &operands, effort)?;
        let term = term.unwrap_or_else(|| language.term.clone());
        Ok(Lesson { term, alphabet: Arc::clone(&language.alphabet), operands: operands.learned })
    }

    /// Learns a definition that is no import.
    pub(super) fn learn_definition(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        let (language, operands) = self.prepare(id, effort)?;
        let resolved = self.with_else_resolved(id, &operands, effort)?;
        let term = resolved.as_ref().unwrap_or(&language.term);
        let span = self.spec[id].name_span;
        let halted = |halt| self.failure(halt, if span.is_empty() { language.span } else { span });
        let learned = self.learn_term(self.key(id), term, &operands, effort).map_err(halted)?;
        let is_new = operands.learned.iter().all(|operand| !Arc::ptr_eq(operand, &learned));
        match self.charge(id, language, is_new.then_some(&learned.dfa)) {
            Ok(()) => Ok(learned),
            Err(stop) => Err(halted(Halt::Limit(stop))),
        }
    }

    /// Counts a definition's own DFA and those that it builds on together against the limits.
    fn charge(&self, id: DefinitionId, language: &Language, own: Option<&Dfa>) -> Result<(), Stop> {
        let (limits, slot) = (self.settings.limits, self.slot(id));
        let origins = language.operands.iter().map(|&(operand, _)| self.origin(operand));
        let below = origins.map(|(file, operand)| file.slot(operand));
        // The DFAs are all kept, with room to grow.
        let weight = below.clone().map(|it| it.weight.load(Relaxed)).max().unwrap_or(0)
            + own.map_or(0, |dfa| 2 * dfa.memory());
        let key = own.map(|_| self.cache_key(("learn", self.key(id))));
        let work = below.map(|it| it.work.load(Relaxed)).max().unwrap_or(0)
            + key.map_or(0, |key| self.cache.work_of(key).min(limits.work / COSTLY_LINKS));
        slot.weight.store(weight, Relaxed);
        slot.work.store(work, Relaxed);
        if weight > limits.memory && !language.operands.is_empty() {
            Err(Stop::Memory(limits.memory))
        } else if work > limits.work {
            Err(Stop::Work)
        } else {
            Ok(())
        }
    }

    /// The language and operands of a definition that is no import.
    pub(crate) fn prepare(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<(&Language, Operands<'_>), Failure> {
        if let Body::Invalid(errors) = &self.spec[id].body {
            return Err(Failure::Errors(Arc::clone(errors)));
        }
        self.spoilt_by.clone().map_or(Ok(()), |errors| Err(Failure::Errors(errors)))?;
        let language = self.spec[id].language().expect("callers go to the origin first");
        let operands = self.operands(language, effort)?;
        self.slot(id).key.get_or_init(|| {
            let key = operands.key(&language.term);
            match self.spec[id].machine.as_ref().and_then(|machine| machine.else_label) {
                Some(label) => content_hash(&(key, label)),
                None => key,
            }
        });
        Ok((language, operands))
    }

    /// A hash of what a definition that was prepared means.
    pub(crate) fn key(&self, id: DefinitionId) -> u128 {
        *self.slot(id).key.get().expect("it was prepared")
    }

    /// Learns the definitions that a language uses, and checks the rules that need them.
    pub(crate) fn operands<'a>(
        &self,
        language: &'a Language,
        effort: &Effort,
    ) -> Result<Operands<'a>, Failure> {
        let learned = language.operands.iter().map(|&(id, _)| self.learn(id, effort));
        let operands =
            Operands { alphabet: &language.alphabet, learned: learned.collect::<Result<_, _>>()? };
        let mut faults = Vec::new();
        for (&(id, span), learned) in language.operands.iter().zip(&operands.learned) {
            if self.spec[id].alphabet.hash != language.alphabet.hash {
                let key = ("outside", learned.dfa.fingerprint(), language.alphabet.hash);
                let outside = |_: &Budget| {
                    Ok(learned.dfa.used_symbols().difference(&language.alphabet.symbols).example())
                };
                let symbol =
                    self.cached(key, effort, outside).map_err(|halt| self.failure(halt, span))?;
                faults.extend(
                    symbol
                        .iter()
                        .map(|symbol| errors::foreign_symbol(&self.spec, id, span, symbol)),
                );
            }
        }
        for (span, term) in &language.hidden {
            let hidden = self.learn_part(term, *span, &operands, effort)?;
            if hidden.dfa.single_symbols().is_none() {
                faults.push(errors::hides_words(&self.spec, *span));
            }
        }
        if faults.is_empty() { Ok(operands) } else { Err(Failure::Errors(faults.into())) }
    }

    /// Learns a term inside a language.
    pub(super) fn learn_part(
        &self,
        term: &Term,
        span: Span,
        operands: &Operands,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        self.learn_term(operands.key(term), term, operands, effort)
            .map_err(|halt| self.failure(halt, span))
    }

    pub(super) fn learn_term(
        &self,
        key: u128,
        term: &Term,
        operands: &Operands,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Halt> {
        if let Term::Operand(index) = term
            && *operands.learned[*index].dfa.alphabet() == operands.alphabet.symbols
        {
            return Ok(Arc::clone(&operands.learned[*index]));
        }
        self.cached(("learn", key), effort, |budget| {
            learn(
                term,
                &operands.alphabet.symbols,
                &operands.dfas(),
                self.settings.algorithm,
                budget,
            )
        })
    }
}
