//! Learns one language, once the definitions that it uses are learned.

mod not_a_dfa;
mod walker;

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nerode_automata::{Dfa, Learned, Stop, Term, content_hash, learn};
use nerode_syntax::Span;

use super::{Halt, errors};
use crate::{Alphabet, Analysis, Body, DefinitionId, Effort, Failure, Item, Language};

/// A chain of this many definitions may each take all the work that the limit allows.
const COSTLY_LINKS: u64 = 32;

/// What a term needs to be learned: its alphabet, and the definitions that it uses.
pub struct Environment<'a> {
    /// The alphabet in force.
    pub alphabet: &'a Alphabet,
    /// What [`Term::Operand`] counts.
    pub(crate) learned: Vec<Arc<Learned>>,
    /// Where a limit is reported.
    pub(super) span: Span,
    pub(super) analysis: &'a Analysis,
    pub(super) effort: &'a Effort,
}

impl Environment<'_> {
    /// A hash of what a term means. It knows operands by their languages, not by their names.
    pub(crate) fn key(&self, term: &Term) -> u128 {
        let mut used = Vec::new();
        let fingerprint = |&index: &usize| self.learned[index].dfa.fingerprint();
        if !self.learned.is_empty() {
            term.visit(&mut |part| match part {
                Term::Operand(index) => used.push(fingerprint(index)),
                Term::Sync(indices) => used.extend(indices.iter().map(fingerprint)),
                _ => {}
            });
        }
        content_hash(&(term, self.alphabet.hash, used))
    }

    /// The DFAs of the operands, as the learner takes them.
    pub fn dfas(&self) -> Vec<&Dfa> {
        self.learned.iter().map(|learned| &learned.dfa).collect()
    }

    pub(super) fn learn(&self, term: &Term) -> Result<Arc<Learned>, Failure> {
        self.learn_by_key(self.key(term), term, self.span)
    }

    /// Like [`Self::learn`], but a lone operand keeps its own alphabet.
    pub(super) fn learn_side(&self, term: &Term) -> Result<Arc<Learned>, Failure> {
        match term {
            Term::Operand(index) => Ok(Arc::clone(&self.learned[*index])),
            _ => self.learn(term),
        }
    }

    fn learn_by_key(&self, key: u128, term: &Term, span: Span) -> Result<Arc<Learned>, Failure> {
        let alphabet = &self.alphabet.symbols;
        if let Term::Operand(index) = term
            && self.learned[*index].dfa.alphabet() == alphabet
        {
            return Ok(Arc::clone(&self.learned[*index]));
        }
        self.analysis.cached(("learn", key), span, self.effort, |budget| {
            learn(term, alphabet, &self.dfas(), self.analysis.settings().algorithm, budget)
        })
    }
}

impl Analysis {
    /// A definition's term, with `else` worked out, for callers that run L* themselves. It learns
    /// what the definition uses, but not the definition.
    pub fn term<'a>(
        &'a self,
        id: DefinitionId,
        effort: &'a Effort,
    ) -> Result<(Cow<'a, Term>, Environment<'a>), Failure> {
        let (analysis, id) = self.origin(id);
        let (language, environment) = analysis.prepare(id, effort)?;
        // Only a walker finds out whether a `dfa` is one.
        let term = match analysis.spec[id].machine.as_ref().filter(|it| it.is_dfa_block()) {
            Some(dfa) => Cow::Owned(Term::Machine(analysis.walker(id, dfa, effort)?.graph.clone())),
            None => Cow::Borrowed(&language.term),
        };
        Ok((term, environment))
    }

    /// Learns a definition that is no import.
    pub(super) fn learn_definition(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        let (term, environment) = self.term(id, effort)?;
        let name = self.spec[id].name_span;
        let span = if name.is_empty() { environment.span } else { name };
        let learned = environment.learn_by_key(self.key(id), &term, span)?;
        self.count_chain_work(id).map_err(|stop| self.failure(Halt::Limit(stop), span))?;
        Ok(learned)
    }

    /// Each of a long chain of definitions may keep to the limit on work, while together they take
    /// minutes. So the work along a chain is limited too.
    fn count_chain_work(&self, id: DefinitionId) -> Result<(), Stop> {
        let limit = self.settings().limits.work;
        let origins = self.spec.uses(Item::Definition(id)).map(|operand| self.origin(operand));
        let below = origins.map(|(file, operand)| file.known(operand).work.load(Relaxed)).max();
        let own = self.shared.cache.work_of(self.cache_key(("learn", self.key(id))));
        let work = below.unwrap_or(0) + own.min(limit / COSTLY_LINKS);
        self.known(id).work.store(work, Relaxed);
        if work > limit { Err(Stop::Work) } else { Ok(()) }
    }

    /// The language and environment of a definition that is no import.
    pub(super) fn prepare<'a>(
        &'a self,
        id: DefinitionId,
        effort: &'a Effort,
    ) -> Result<(&'a Language, Environment<'a>), Failure> {
        if let Body::Invalid(errors) = &self.spec[id].body {
            return Err(Failure::Errors(Arc::clone(errors)));
        }
        self.stray_lines.clone().map_or(Ok(()), |errors| Err(Failure::Errors(errors)))?;
        let language = self.spec[id].language().expect("callers go to the origin first");
        let environment = self.environment(language, effort)?;
        self.known(id).key.get_or_init(|| {
            let key = environment.key(&language.term);
            match self.spec[id].machine.as_ref().and_then(|machine| machine.else_label) {
                Some(label) => content_hash(&(key, label)),
                None => key,
            }
        });
        Ok((language, environment))
    }

    /// A hash of what a definition that was prepared means.
    pub(crate) fn key(&self, id: DefinitionId) -> u128 {
        *self.known(id).key.get().expect("it was prepared")
    }

    /// Learns the definitions that a language uses, and checks the rules that need them.
    pub(crate) fn environment<'a>(
        &'a self,
        language: &'a Language,
        effort: &'a Effort,
    ) -> Result<Environment<'a>, Failure> {
        let (alphabet, span) = (&*language.alphabet, language.span);
        let learned = language.uses().map(|id| self.learn(id, effort)).collect::<Result<_, _>>()?;
        let environment = Environment { alphabet, learned, span, analysis: self, effort };
        let mut faults = Vec::new();
        for (&(id, span), learned) in language.operands.iter().zip(&environment.learned) {
            if self.spec[id].alphabet.hash != alphabet.hash {
                let key = ("outside", learned.dfa.fingerprint(), alphabet.hash);
                let outside = || learned.dfa.used_symbols().difference(&alphabet.symbols).example();
                if let Some(symbol) = &*self.cached(key, span, effort, |_| Ok(outside()))? {
                    faults.push(errors::foreign_symbol(&self.spec, id, span, symbol));
                }
            }
        }
        for (span, term) in &language.hidden {
            let hidden = environment.learn_by_key(environment.key(term), term, *span)?;
            if hidden.dfa.single_symbols().is_none() {
                faults.push(errors::hides_words(&self.spec, *span));
            }
        }
        if faults.is_empty() { Ok(environment) } else { Err(Failure::Errors(faults.into())) }
    }
}
