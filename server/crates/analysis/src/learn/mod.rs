//! Learns the definitions of a spec on demand, each after those that it uses.

mod analyses;
mod cache;
mod definition;
mod effort;
mod errors;
mod memory;
mod patterns;
mod rereading;

use std::hash::Hash;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use nerode_automata::{Budget, Learned, Stop, Walker, content_hash};
use nerode_syntax::Span;
use rustc_hash::FxHashSet;

pub use analyses::Analyses;
pub(crate) use analyses::Imported;
pub use cache::{Cache, CacheStats};
pub use definition::Environment;
use effort::Halt;
pub(crate) use effort::catch_errors;
pub use effort::{Effort, Failure, Settings};
use memory::{Footprint, KeptMemory};
pub(crate) use rereading::Rereading;
use rereading::Rereadings;

use crate::{Body, Code, DefinitionId, Diagnostic, Errors, Language, Spec};

/// A spec, and what has been learned about it so far. Any thread may ask, in any order.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) spec: Arc<Spec>,
    pub(crate) shared: Shared,
    known: Vec<Known>,
    /// The analyses of the files that it imports.
    pub(crate) imported: Imported,
    /// For an imported file, its [`Spec::stray_lines`]. With any, none of its definitions is learned.
    stray_lines: Option<Errors>,
    /// Made when an assertion needs it: with strings such as `"open"` left as they are, and with
    /// them read as events.
    pub(crate) corrected: [OnceLock<Option<Corrected>>; 2],
    rereadings: Rereadings,
}

/// What an analysis has in common with those of its corrected copies.
#[derive(Clone, Debug)]
pub(crate) struct Shared {
    cache: Arc<Cache>,
    settings: Settings,
    kept_memory: Arc<KeptMemory>,
}

impl Shared {
    pub(crate) fn analysis(&self, spec: Arc<Spec>, imported: Imported) -> Analysis {
        Analysis {
            known: spec.definitions.iter().map(|_| Known::default()).collect(),
            spec,
            shared: self.clone(),
            imported,
            stray_lines: None,
            corrected: Default::default(),
            rereadings: Default::default(),
        }
    }
}

/// A copy of a spec with the fixes of its warnings applied.
#[derive(Debug)]
pub(crate) struct Corrected {
    /// The warnings of this file that were fixed, in source order.
    pub(crate) warnings: Vec<Diagnostic>,
    /// It has the same definitions and assertions, with the same ids.
    pub(crate) analysis: Arc<Analysis>,
}

/// What is known of one definition.
#[derive(Debug, Default)]
struct Known {
    outcome: OnceLock<Result<Arc<Learned>, Errors>>,
    /// The greatest effort that was too small, so that its many users do not each try again.
    deferred_at: AtomicU8,
    /// A hash of all that decides the outcome.
    key: OnceLock<u128>,
    walker: OnceLock<Arc<Walker>>,
    /// The steps that it took to learn, with those of the costliest chain of definitions below it.
    work: AtomicU64,
}

impl Analysis {
    /// Learns nothing yet. [`Analyses`] is for many specs that import the same files.
    pub fn new(spec: Arc<Spec>, cache: &Arc<Cache>, settings: Settings) -> Analysis {
        Analyses::new(cache, settings).of(spec)
    }

    /// Whether more memory might have changed an answer so far, here or in an imported file.
    pub fn has_run_out_of_memory(&self) -> bool {
        self.shared.kept_memory.has_run_out()
    }

    /// The spec.
    pub fn spec(&self) -> &Arc<Spec> {
        &self.spec
    }

    /// How it learns.
    pub fn settings(&self) -> Settings {
        self.shared.settings
    }

    /// A budget for a search of the caller's own.
    pub fn budget(&self, effort: &Effort) -> Budget {
        effort.budget(self.shared.settings.limits)
    }

    /// The analysis of the file where a definition is written, past any imports.
    pub fn origin(&self, id: DefinitionId) -> (&Analysis, DefinitionId) {
        let mut origin = (self, id);
        while let Body::Imported(file, id) = &origin.0.spec[origin.1].body
            && origin.0.stray_lines.is_none()
        {
            origin = (origin.0.imported(file), *id);
        }
        origin
    }

    /// The analysis of a file that this one imports from.
    pub(crate) fn imported(&self, file: &Arc<Spec>) -> &Analysis {
        &self.imported[&Arc::as_ptr(file).addr()]
    }

    /// These definitions and all that they use in any file, each once, with the imports that lead there.
    pub(crate) fn with_dependencies(
        &self,
        definitions: impl IntoIterator<Item = DefinitionId>,
    ) -> impl Iterator<Item = (&Analysis, DefinitionId)> {
        let mut waiting: Vec<_> = definitions.into_iter().map(|id| (self, id)).collect();
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let (file, id) = std::iter::from_fn(|| waiting.pop())
                .find(|&(file, id)| seen.insert((std::ptr::from_ref(file), id)))?;
            match &file.spec[id].body {
                Body::Written(language) => waiting.extend(language.uses().map(|id| (file, id))),
                Body::Imported(spec, id) => waiting.push((file.imported(spec), *id)),
                Body::Invalid(_) => {}
            }
            Some((file, id))
        })
    }

    /// The minimal DFA of a definition. Only what it uses is learned with it.
    pub fn learn(&self, id: DefinitionId, effort: &Effort) -> Result<Arc<Learned>, Failure> {
        let (analysis, id) = self.origin(id);
        if analysis.known(id).outcome.get().is_none() {
            analysis.learn_with_dependencies(id, effort)?;
        }
        let outcome = analysis.known(id).outcome.get().expect("it has an outcome now");
        outcome.clone().map_err(Failure::Errors)
    }

    /// The minimal DFA of an expression from [`Spec::language_of`], or of a side of an assertion.
    pub fn learn_language(
        &self,
        language: &Language,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        self.environment(language, effort)?.learn(&language.term)
    }

    /// The language of a side. A lone name is not learned again over the assertion's alphabet.
    pub(crate) fn learn_side(
        &self,
        side: &Language,
        effort: &Effort,
    ) -> Result<Arc<Learned>, Failure> {
        self.environment(side, effort)?.learn_side(&side.term)
    }

    /// Gives an outcome to a definition and all that it uses. A chain of them may be of any length,
    /// so the search keeps its own stack: each definition with the number of its operands that are done.
    fn learn_with_dependencies(&self, id: DefinitionId, effort: &Effort) -> Result<(), Failure> {
        let mut stack = vec![(self, id, 0)];
        while let Some((analysis, id, done)) = stack.last_mut() {
            let (analysis, id, known) = (*analysis, *id, analysis.known(*id));
            let operands =
                analysis.spec[id].language().map_or(&[][..], |language| &language.operands);
            let outcome = if known.outcome.get().is_some() {
                stack.pop();
                continue;
            } else if known.deferred_at.load(Relaxed) >= effort.level as u8 {
                Err(Failure::Deferred)
            } else if let Some(&(operand, _)) = operands.get(*done) {
                let (file, operand) = analysis.origin(operand);
                match file.known(operand).outcome.get() {
                    Some(Err(errors)) => Err(Failure::Errors(Arc::clone(errors))),
                    Some(Ok(_)) => {
                        *done += 1;
                        continue;
                    }
                    None => {
                        stack.push((file, operand, 0));
                        continue;
                    }
                }
            } else {
                analysis.learn_definition(id, effort)
            };
            if let Err(Failure::Deferred) = outcome {
                for (analysis, id, _) in &stack {
                    analysis.known(*id).deferred_at.fetch_max(effort.level as u8, Relaxed);
                }
            }
            let outcome = catch_errors(outcome)?;
            known.outcome.get_or_init(|| outcome);
        }
        Ok(())
    }

    fn known(&self, id: DefinitionId) -> &Known {
        &self.known[id.0 as usize]
    }

    /// The result of a job that `key` determines, from the cache if it is there. A limit is reported
    /// at `span`.
    pub(crate) fn cached<T: Footprint>(
        &self,
        key: impl Hash,
        span: Span,
        effort: &Effort,
        job: impl FnOnce(&Budget) -> Result<T, Stop>,
    ) -> Result<Arc<T>, Failure> {
        let (key, Shared { cache, settings, kept_memory }) = (self.cache_key(key), &self.shared);
        if !kept_memory.has_room_for(key, settings.limits.memory) {
            return Err(self.failure(Halt::NoRoom, span));
        }
        let result = cache.get(key, settings.limits, effort, job);
        let result = result.map_err(|halt| self.failure(halt, span))?;
        kept_memory.add(key, result.bytes());
        Ok(result)
    }

    fn cache_key(&self, key: impl Hash) -> u128 {
        content_hash(&(key, self.shared.settings))
    }

    /// A halt as the failure of the name or expression at `span`.
    pub(crate) fn failure(&self, halt: Halt, span: Span) -> Failure {
        if let Halt::Limit(Stop::Memory(_)) | Halt::NoRoom = halt {
            self.shared.kept_memory.run_out();
        }
        let stop = match halt {
            Halt::Limit(stop) => stop.to_string(),
            Halt::NoRoom => format!(
                "has no room: with the other automata of this spec, it needs more than {} MiB, the limit",
                self.shared.settings.limits.memory >> 20
            ),
            Halt::Deferred => return Failure::Deferred,
            Halt::Cancelled => return Failure::Cancelled,
        };
        let subject = if span.is_empty() { "the automaton".into() } else { self.spec.quote(span) };
        let error = self.spec.diagnostic(Code::Limit, span, format!("{subject} {stop}"));
        let help = "make it smaller, or raise the limits on states and memory";
        Failure::Errors([error.help(help)].into())
    }
}
