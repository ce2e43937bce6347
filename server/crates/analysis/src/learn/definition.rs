//! Learns one language, once the definitions that it uses are learned.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use nerode_automata::{Budget, Dfa, Learned, Stop, Term, content_hash, learn};
use nerode_syntax::Span;

use super::{Halt, errors};
use crate::{Alphabet, Analysis, Body, DefinitionId, Effort, Failure, Language};

/// A chain of this many definitions may each take all the work that the limit allows.
const COSTLY_LINKS: u64 = 32;

/// What a term needs to be learned: its alphabet, and the definitions that it uses.
pub struct Environment<'a> {
    /// The alphabet in force.
    pub alphabet: &'a Alphabet,
    /// What [`Term::Operand`] counts.
    pub(crate) learned: Vec<Arc<Learned>>,
}

impl Environment<'_> {
    /// A hash of what a term means. It knows operands by their languages, not by their names.
    pub(crate) fn key(&self, term: &Term) -> u128 {
        fn collect(term: &Term, environment: &Environment, used: &mut Vec<u128>) {
            let fingerprint = |&index: &usize| environment.learned[index].dfa.fingerprint();
            match term {
                Term::Operand(index) => used.push(fingerprint(index)),
                Term::Sync(indices) => used.extend(indices.iter().map(fingerprint)),
                _ => term.children().for_each(|child| collect(child, environment, used)),
            }
        }
        let mut used = Vec::new();
        if !self.learned.is_empty() {
            collect(term, self, &mut used);
        }
        content_hash(&(term, self.alphabet.hash, used))
    }

    /// The DFAs of the operands, as the learner takes them.
    pub fn dfas(&self) -> Vec<&Dfa> {
        self.learned.iter().map(|learned| &learned.dfa).collect()
    }
}

impl Analysis {
    /// A definition's term, with `else` worked out, for callers that run L* themselves. It learns
    /// what the definition uses, but not the definition.
    pub fn term(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<(Cow<'_, Term>, Environment<'_>), Failure> {
        let (analysis, id) = self.origin(id);
        let (language, environment) = analysis.prepare(id, effort)?;
        // Only a walker finds out whether a `dfa` is one.
        let term = match analysis.spec[id].machine.as_ref().filter(|it| it.is_dfa_block()) {
            Some(dfa) => {
                Cow::Owned(Term::Machine(analysis.walker(id, dfa, effort)?.machine.clone()))
            }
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
        let language = self.spec[id].language().expect("it has a term");
        let span = self.spec[id].name_span;
        let halted = |halt| self.failure(halt, if span.is_empty() { language.span } else { span });
        let learned = self.learn_term(self.key(id), &term, &environment, effort).map_err(halted)?;
        self.count_chain_work(id, language).map_err(|stop| halted(Halt::Limit(stop)))?;
        Ok(learned)
    }

    /// Each of a long chain of definitions may keep to the limit on work, while together they take
    /// minutes. So the work along a chain is limited too.
    fn count_chain_work(&self, id: DefinitionId, language: &Language) -> Result<(), Stop> {
        let limit = self.settings.limits.work;
        let origins = language.operands.iter().map(|&(operand, _)| self.origin(operand));
        let below = origins.map(|(file, operand)| file.known(operand).work.load(Relaxed)).max();
        let own = self.cache.work_of(self.cache_key(("learn", self.key(id))));
        let work = below.unwrap_or(0) + own.min(limit / COSTLY_LINKS);
        self.known(id).work.store(work, Relaxed);
        if work > limit { Err(Stop::Work) } else { Ok(()) }
    }

    /// The language and environment of a definition that is no import.
    pub(crate) fn prepare(
        &self,
        id: DefinitionId,
        effort: &Effort,
    ) -> Result<(&Language, Environment<'_>), Failure> {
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
        &self,
        language: &'a Language,
        effort: &Effort,
    ) -> Result<Environment<'a>, Failure> {
        let learned = language.operands.iter().map(|&(id, _)| self.learn(id, effort));
        let environment = Environment {
            alphabet: &language.alphabet,
            learned: learned.collect::<Result<_, _>>()?,
        };
        let mut faults = Vec::new();
        for (&(id, span), learned) in language.operands.iter().zip(&environment.learned) {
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
            let hidden = self.learn_part(term, *span, &environment, effort)?;
            if hidden.dfa.single_symbols().is_none() {
                faults.push(errors::hides_words(&self.spec, *span));
            }
        }
        if faults.is_empty() { Ok(environment) } else { Err(Failure::Errors(faults.into())) }
    }

    /// Learns a term inside a language.
    pub(super) fn learn_part(
        &self,
        term: &Term,
        span: Span,
        environment: &Environment,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        self.learn_term(environment.key(term), term, environment, effort)
            .map_err(|halt| self.failure(halt, span))
    }

    pub(super) fn learn_term(
        &self,
        key: u128,
        term: &Term,
        environment: &Environment,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Halt> {
        if let Term::Operand(index) = term
            && *environment.learned[*index].dfa.alphabet() == environment.alphabet.symbols
        {
            return Ok(Arc::clone(&environment.learned[*index]));
        }
        self.cached(("learn", key), effort, |budget| {
            learn(
                term,
                &environment.alphabet.symbols,
                &environment.dfas(),
                self.settings.algorithm,
                budget,
            )
        })
    }
}
