//! The second check of an assertion that holds: does it still hold as it was probably meant?
//!
//! A *slip* is a mistake of the kind that a warning points out. It can leave an assertion with
//! nothing to find: `File rejects .* "close" read` holds for any `File` over events, since the string
//! is five characters. So the assertion is decided again in three ways:
//!
//! - with the wildcards of its patterns ranging over the wider alphabet (`learn/rereading.rs`);
//! - with no operand of `@sync` blocking a symbol that it never uses (likewise);
//! - with the fixes of the warnings about spelling applied (`corrections.rs`).
//!
//! A comment that allows the warning says that the text is meant as it is written.

use std::iter::repeat;
use std::sync::Arc;

use nerode_automata::{Learned, Symbol, Word};
use nerode_syntax::Span;
use nerode_syntax::ast::Relation;

use super::corrections::Characters;
use super::{Fault, is_wrong};
use crate::learn::Reading;
use crate::{
    Analysis, AssertionId, Claim, Code, Diagnostic, Effort, Failure, Language, Source, Spec, checks,
};

/// Why an assertion holds as it is written, and not as it was probably meant.
#[derive(Clone, Debug)]
pub(crate) enum Slip {
    /// The pattern that is named here was written under a narrower alphabet.
    NarrowWildcard(Arc<Source>, Span),
    /// An operand of `@sync` blocks a symbol.
    BlockedSymbol,
    /// These warnings, in any file, whose fixes make the assertion fail. There is at least one.
    Warned(Vec<Diagnostic>),
}

type Counterexample = Result<Option<(Slip, Word)>, Failure>;

impl Analysis {
    /// For an assertion that holds, a slip that it owes that to, and a counterexample without it.
    pub(super) fn slip(&self, id: AssertionId, effort: &Effort) -> Counterexample {
        let found = match self.when_reread(id, effort) {
            Ok(None) => self.when_corrected(id, effort),
            found => found,
        };
        match found {
            // These errors are not in the user's text, so only a limit is worth reporting.
            Err(Failure::Errors(errors)) => match errors.iter().find(|it| it.code == Code::Limit) {
                Some(limit) => Err(Failure::Errors([undecided(&self.spec, id, limit)].into())),
                None => Ok(None),
            },
            found => found,
        }
    }

    fn when_reread(&self, id: AssertionId, effort: &Effort) -> Counterexample {
        let Ok(claim) = &self.spec[id].claim else { return Ok(None) };
        if claim.sides().any(|side| side.contents.has_wildcard_elsewhere)
            && !claim.is_by_example()
            && !self.is_meant(id, Code::NarrowWildcard)
            && let faced = self.symbols_faced_by_sides(claim, effort)?
            && let wider = faced.into_iter().map(Reading::wider)
            && let Some((side, word)) = self.refute(claim, wider, effort)?
        {
            let lacks_a_symbol = |it: &Language| {
                it.contents.has_wildcard
                    && !word.iter().all(|symbol| it.alphabet.symbols.contains(symbol))
            };
            let mut used = self.with_dependencies(side.uses()).map(|(file, id)| (&file.spec, id));
            let narrow = used.find(|(spec, id)| spec[*id].language().is_some_and(lacks_a_symbol));
            let (spec, span) =
                narrow.map_or((&self.spec, side.span), |(it, id)| (it, it[id].name_span));
            return Ok(Some((Slip::NarrowWildcard(Arc::clone(&spec.source), span), word)));
        }
        if claim.sides().any(|side| side.contents.has_sync)
            && !self.is_meant(id, Code::SyncBlocksSymbol)
            && let Some((_, word)) = self.refute(claim, repeat(Reading::Unblocked), effort)?
        {
            return Ok(Some((Slip::BlockedSymbol, word)));
        }
        Ok(None)
    }

    fn is_meant(&self, id: AssertionId, code: Code) -> bool {
        let mut sides = self.spec[id].claim.iter().flat_map(Claim::sides);
        sides.any(|side| self.spec.allows_at(code, side.span.start))
    }

    /// Decides a claim with each side in its new reading. If it then fails, gives a side that
    /// changed, and a counterexample.
    fn refute<'a>(
        &self,
        claim: &'a Claim,
        mut readings: impl Iterator<Item = Reading>,
        effort: &Effort,
    ) -> Result<Option<(&'a Language, Word)>, Failure> {
        let or_written = |new: &Option<Arc<Learned>>, side| {
            new.clone().map_or_else(|| self.learn_side(side, effort), Ok)
        };
        let mut reread = |side| self.reread(side, &readings.next().expect("one for each"), effort);
        let new_left = reread(&claim.left)?;
        for side in &claim.right {
            let new_right = reread(side)?;
            let changed = match (&new_left, &new_right) {
                (_, Some(_)) => side,
                (Some(_), None) => &claim.left,
                (None, None) => continue,
            };
            let left = &or_written(&new_left, &claim.left)?.dfa;
            let word = match side.term.literal_word().filter(|_| claim.is_list()) {
                Some(word) => is_wrong(claim.relation, left.accepts(&word), true).then_some(word),
                None => {
                    let right = &or_written(&new_right, side)?.dfa;
                    self.counterexample(claim, left, right, side.span, effort)?
                }
            };
            if let Some(word) = word {
                return Ok(Some((changed, word)));
            }
        }
        Ok(None)
    }

    fn when_corrected<'a>(&'a self, id: AssertionId, effort: &Effort) -> Counterexample {
        let Ok(claim) = &self.spec[id].claim else { return Ok(None) };
        let is_by_example = claim.is_by_example();
        let sides = || claim.sides().skip(usize::from(is_by_example));
        let is_warned =
            |side: &Language| checks::within(self.spec.diagnostics(), side.span).next().is_some();
        if is_by_example && !sides().any(is_warned) {
            return Ok(None);
        }
        if self.corrected(Characters::AsEvents, effort)?.is_none() {
            return Ok(None);
        }
        // In an assertion about characters only, `"open"` means its letters, even if an event has that name.
        let is_over_events = self.languages_in(sides()).any(Language::is_over_events);
        let characters = if is_over_events { Characters::AsEvents } else { Characters::AsWritten };
        let Some(corrected) = self.corrected(characters, effort)? else { return Ok(None) };
        let Some(word) = corrected.analysis.any_counterexample(id, effort)? else {
            return Ok(None);
        };
        // There, a counterexample with an event only shows that the correction was a wrong guess.
        if !is_over_events && word.iter().any(|symbol| matches!(symbol, Symbol::Event(_))) {
            return Ok(None);
        }

        let counts = |warning: &&Diagnostic| !self.is_meant(id, warning.code);
        let warnings_in = |sides: &[&'a Language]| {
            let own = sides.iter().flat_map(|side| checks::within(&corrected.warnings, side.span));
            let mut warnings: Vec<&Diagnostic> = own.collect();
            for (file, id) in self.with_dependencies(sides.iter().flat_map(|it| it.uses())) {
                let corrected = file.corrected(characters, effort)?;
                warnings
                    .extend(corrected.into_iter().flat_map(|it| it.warnings_of(&file.spec[id])));
            }
            Ok(Vec::from_iter(warnings.into_iter().filter(counts).take(checks::MOST_MARKS)))
        };
        let warnings = warnings_in(&Vec::from_iter(sides()))?;
        if warnings.is_empty() {
            return Ok(None);
        }
        if claim.relation == Relation::Equal {
            for (doubtful, plain) in [(0, 1), (1, 0)] {
                if warnings_in(&[self.side(id, plain)?])?.is_empty()
                    && self.is_confirmed_by_other_side(id, doubtful, &corrected.analysis, effort)?
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some((Slip::Warned(warnings.into_iter().cloned().collect()), word)))
    }

    /// Whether a side of an equality that holds has a word that it would lose by its correction. The
    /// other side has that word too, so the text was meant as it is written. That proves nothing
    /// after `-`, `~` and the like, where a slip lets more words through.
    fn is_confirmed_by_other_side(
        &self,
        id: AssertionId,
        index: usize,
        corrected: &Analysis,
        effort: &Effort,
    ) -> Result<bool, Failure> {
        let side = self.side(id, index)?;
        if self.languages_in([side].into_iter()).any(Language::filters) {
            return Ok(false);
        }
        let written = &self.learn_side(side, effort)?.dfa;
        let meant = &corrected.learn_side(corrected.side(id, index)?, effort)?.dfa;
        let word = self.breach(Relation::Subset, written, meant, side.span, effort)?;
        Ok(word.is_some())
    }

    fn side(&self, id: AssertionId, index: usize) -> Result<&Language, Failure> {
        let claim = self.spec[id].claim.as_ref().map_err(|it| Failure::Errors(Arc::clone(it)))?;
        Ok(claim.sides().nth(index).expect("an equality has two sides"))
    }

    /// `sides`, and the languages in any file that they use.
    fn languages_in<'a>(
        &'a self,
        sides: impl Iterator<Item = &'a Language>,
    ) -> impl Iterator<Item = &'a Language> {
        let sides = Vec::from_iter(sides);
        let used = self.with_dependencies(Vec::from_iter(sides.iter().flat_map(|it| it.uses())));
        sides.into_iter().chain(used.filter_map(|(file, id)| file.spec[id].language()))
    }

    /// A counterexample as written, or else in another reading, since slips may come together.
    fn any_counterexample(
        &self,
        id: AssertionId,
        effort: &Effort,
    ) -> Result<Option<Word>, Failure> {
        for fault in self.faults_as_written(id, effort)? {
            if let Fault::Fails(witness) = fault {
                return Ok(Some(witness.word));
            }
        }
        Ok(self.when_reread(id, effort)?.map(|(_, word)| word))
    }
}

/// The error for an assertion whose other reading passes a limit.
fn undecided(spec: &Spec, id: AssertionId, limit: &Diagnostic) -> Diagnostic {
    let message =
        format!("the assertion may hold only through a slip: without it, {}", limit.message);
    spec.diagnostic(Code::Limit, spec.keyword_of(spec[id].span), message)
        .help("mend or allow the warnings of what it uses, such as `narrow-wildcard`, or raise the limits")
}
