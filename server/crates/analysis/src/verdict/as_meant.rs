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
use super::{Decider, Fault, is_wrong};
use crate::learn::Rereading;
use crate::{Code, Diagnostic, Failure, Language, Source, checks};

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

impl<'a> Decider<'a> {
    /// If the assertion holds only because of a slip: that slip, and a word that would be a
    /// counterexample without it.
    pub(super) fn slip(self) -> Counterexample {
        let found = match self.when_reread() {
            Ok(None) => self.when_corrected(),
            found => found,
        };
        let Err(Failure::Errors(errors)) = found else { return found };
        // These errors are not in the user's text, so only a limit is worth reporting.
        let Some(limit) = errors.iter().find(|it| it.code == Code::Limit) else { return Ok(None) };
        let message =
            format!("the assertion may hold only through a slip: without it, {}", limit.message);
        let help = "mend or allow the warnings of what it uses, such as `narrow-wildcard`, or raise the limits";
        let span = self.spec.keyword_of(self.spec[self.id].span);
        Err(Failure::Errors([self.spec.diagnostic(Code::Limit, span, message).help(help)].into()))
    }

    fn when_reread(self) -> Counterexample {
        let Decider { analysis, claim, .. } = self;
        if claim.sides().any(|side| side.contents.has_wildcard_elsewhere)
            && !claim.is_by_example()
            && !self.is_allowed(Code::NarrowWildcard)
            && let faced = analysis.symbols_faced_by_sides(claim, self.effort)?
            && let Some((side, word)) = self.refute(faced.into_iter().map(Rereading::wider))?
        {
            let lacks_a_symbol = |it: &Language| {
                it.contents.has_wildcard
                    && !word.iter().all(|symbol| it.alphabet.symbols.contains(symbol))
            };
            let mut used = analysis.with_dependencies(side.uses());
            let narrow = used.find(|(it, id)| it.spec[*id].language().is_some_and(lacks_a_symbol));
            let (file, span) =
                narrow.map_or((analysis, side.span), |(it, id)| (it, it.spec[id].name_span));
            return Ok(Some((Slip::NarrowWildcard(Arc::clone(&file.spec.source), span), word)));
        }
        if claim.sides().any(|side| side.contents.has_sync)
            && !self.is_allowed(Code::SyncBlocksSymbol)
            && let Some((_, word)) = self.refute(repeat(Rereading::Unblocked))?
        {
            return Ok(Some((Slip::BlockedSymbol, word)));
        }
        Ok(None)
    }

    fn is_allowed(self, code: Code) -> bool {
        self.claim.sides().any(|side| self.spec.allows_at(code, side.span.start))
    }

    /// Decides the claim with each side in its new reading. If it then fails, gives a side that
    /// changed, and a counterexample.
    fn refute(
        self,
        mut readings: impl Iterator<Item = Rereading>,
    ) -> Result<Option<(&'a Language, Word)>, Failure> {
        let Decider { analysis, claim, effort, .. } = self;
        let or_written = |new: Option<Arc<Learned>>, side| new.map_or_else(|| self.learn(side), Ok);
        let mut reread = |it| analysis.reread(it, &readings.next().expect("one for each"), effort);
        let new_left = reread(&claim.left)?;
        for side in &claim.right {
            let new_right = reread(side)?;
            let changed = match (&new_left, &new_right) {
                (_, Some(_)) => side,
                (Some(_), None) => &claim.left,
                (None, None) => continue,
            };
            let left = &or_written(new_left.clone(), &claim.left)?.dfa;
            let word = match side.term.literal_word().filter(|_| claim.is_list()) {
                Some(word) => is_wrong(claim.relation, left.accepts(&word), true).then_some(word),
                None => {
                    let sides = [left, &or_written(new_right, side)?.dfa];
                    self.counterexample(claim.relation, sides, claim.left.span.to(side.span))?
                }
            };
            if let Some(word) = word {
                return Ok(Some((changed, word)));
            }
        }
        Ok(None)
    }

    fn when_corrected(self) -> Counterexample {
        let Decider { analysis, spec, claim, effort, .. } = self;
        let is_by_example = claim.is_by_example();
        let sides = Vec::from_iter(claim.sides().skip(usize::from(is_by_example)));
        let is_warned =
            |it: &&Language| checks::within(spec.diagnostics(), it.span).next().is_some();
        if is_by_example && !sides.iter().any(is_warned)
            || analysis.corrected(Characters::AsEvents, effort)?.is_none()
        {
            return Ok(None);
        }
        // In an assertion about characters only, `"open"` means its letters, even if an event has that name.
        let is_over_events = self.any_language_in(&sides, Language::is_over_events);
        let characters = if is_over_events { Characters::AsEvents } else { Characters::AsWritten };
        let Some(corrected) = analysis.corrected(characters, effort)? else { return Ok(None) };
        let as_meant = Decider::new(&corrected.analysis, self.id, effort)?;
        let Some(word) = as_meant.any_counterexample()? else { return Ok(None) };
        // If an assertion about characters now fails on an event, the correction was a wrong guess.
        if !is_over_events && word.iter().any(|symbol| matches!(symbol, Symbol::Event(_))) {
            return Ok(None);
        }

        let warnings_in = |sides: &[&'a Language]| {
            let own = sides.iter().flat_map(|side| checks::within(&corrected.warnings, side.span));
            let mut warnings: Vec<&Diagnostic> = own.collect();
            for (file, id) in analysis.with_dependencies(sides.iter().flat_map(|it| it.uses())) {
                let corrected = file.corrected(characters, effort)?;
                warnings.extend(corrected.iter().flat_map(|it| it.warnings_of(&file.spec[id])));
            }
            let counted = warnings.into_iter().filter(|warning| !self.is_allowed(warning.code));
            Ok(Vec::from_iter(counted.take(checks::MOST_MARKS).cloned()))
        };
        let warnings = warnings_in(&sides)?;
        if warnings.is_empty() {
            return Ok(None);
        }
        if claim.relation == Relation::Equal {
            for (doubtful, meant) in as_meant.claim.sides().enumerate() {
                if warnings_in(&[sides[1 - doubtful]])?.is_empty()
                    && self.loses_a_word(sides[doubtful], || as_meant.learn(meant))?
                {
                    return Ok(None);
                }
            }
        }
        Ok(Some((Slip::Warned(warnings), word)))
    }

    /// Whether a side of an equality that holds has a word that it would lose by its correction. The
    /// other side has that word too, so the text was meant as it is written. That proves nothing
    /// after `-`, `~` and the like, where a slip lets more words through.
    fn loses_a_word(
        self,
        side: &'a Language,
        corrected: impl FnOnce() -> Result<Arc<Learned>, Failure>,
    ) -> Result<bool, Failure> {
        if self.any_language_in(&[side], Language::filters) {
            return Ok(false);
        }
        let sides = [&self.learn(side)?.dfa, &corrected()?.dfa];
        Ok(self.counterexample(Relation::Subset, sides, side.span)?.is_some())
    }

    /// Whether one of `sides`, or a language in any file that they use, `is_wanted`.
    fn any_language_in(self, sides: &[&'a Language], is_wanted: fn(&Language) -> bool) -> bool {
        let used = self.analysis.with_dependencies(sides.iter().flat_map(|side| side.uses()));
        let used = used.filter_map(|(file, id)| file.spec[id].language());
        sides.iter().copied().chain(used).any(is_wanted)
    }

    /// A counterexample as written, or else in another reading, since slips may come together.
    fn any_counterexample(self) -> Result<Option<Word>, Failure> {
        for fault in self.faults_as_written()? {
            if let Fault::Fails(witness) = fault {
                return Ok(Some(witness.word));
            }
        }
        Ok(self.when_reread()?.map(|(_, word)| word))
    }
}
