//! Assertions that hold only through a slip of the kind that a warning points out.
//!
//! A slip can shrink what is forbidden, or the system that is checked, until nothing is left to
//! find. So an assertion that holds is decided again as it was probably meant.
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

type Found = Result<Option<(Slip, Word)>, Failure>;

impl Analysis {
    /// For an assertion that holds, a slip that it owes that to, and a counterexample without it.
    pub(super) fn slip(&self, id: AssertionId, effort: &Effort) -> Found {
        let found = match self.when_reread(id, effort) {
            Ok(None) => self.when_corrected(id, effort),
            found => found,
        };
        match found {
            // No other statement reports these, as they are not in the text as it is written.
            Err(Failure::Errors(errors)) => match errors.iter().find(|it| it.code == Code::Limit) {
                Some(limit) => Err(Failure::Errors([undecided(&self.spec, id, limit)].into())),
                None => Ok(None),
            },
            found => found,
        }
    }

    fn when_reread(&self, id: AssertionId, effort: &Effort) -> Found {
        let Ok(claim) = &self.spec[id].claim else { return Ok(None) };
        if claim.sides().any(|side| side.contents.has_other_range)
            && !claim.is_by_example()
            && !self.is_meant(id, Code::NarrowWildcard)
            && let faced = self.symbols_faced_by_sides(claim, effort)?
            && let wider = faced.into_iter().map(Reading::wider)
            && let Some((side, word)) = self.refute(claim, wider, effort)?
        {
            let lacks_a_symbol = |it: &Language| {
                it.contents.has_range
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

    /// A counterexample with each side in another reading, and a side that its reading changes.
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

    fn when_corrected<'a>(&'a self, id: AssertionId, effort: &Effort) -> Found {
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
        // Where no event takes part, a string that spells one is a keyword.
        let is_over_events = self.languages_in(sides()).any(Language::is_over_events);
        let characters = if is_over_events { Characters::AsEvents } else { Characters::AsWritten };
        let Some(corrected) = self.corrected(characters, effort)? else { return Ok(None) };
        let Some(word) = corrected.analysis.any_counterexample(id, effort)? else {
            return Ok(None);
        };
        // Nor did anybody mean a label to be an event there.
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

    /// Whether a side of an equality that holds has words that it owes to the reading as written.
    /// The other side then vouches for that reading, unless the words only got past a filter.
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
    Diagnostic::new(Code::Limit, &spec.source, spec.keyword_of(spec[id].span), message)
        .help("mend or allow the warnings of what it uses, such as `narrow-wildcard`, or raise the limits")
}
