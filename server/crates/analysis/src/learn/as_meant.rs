//! Assertions that hold only through a slip of the kind that a warning points out.
//!
//! A slip can shrink what is forbidden, or the system that is checked, until nothing is left to
//! find. So an assertion that holds is decided again as it was probably meant. A comment that
//! allows the warning says that the text is meant as it is written.

use std::sync::Arc;

use nerode_automata::{Term, Word};
use nerode_syntax::ast::Relation;
use nerode_syntax::{Span, TextEdit, apply_edits};
use rustc_hash::FxHashSet;

use super::rereading::Reading;
use super::verdict::Fault;
use crate::{
    Analysis, AssertionId, Claim, Code, DefinitionId, Diagnostic, Effort, Failure, Language, checks,
};

/// Why an assertion holds as it is written, and not as it was probably meant.
#[derive(Clone, Debug)]
pub(crate) enum Slip {
    /// The side at this place uses a pattern that was written under a narrower alphabet.
    NarrowWildcard(Span),
    /// An operand of `@sync` on the left blocks a symbol.
    BlockedSymbol,
    /// This warning, whose fix makes the assertion fail.
    Warned(Box<Diagnostic>),
}

/// A spec with the fixes of its doubtful spellings applied.
#[derive(Debug)]
pub(super) struct Mended {
    /// In source order.
    warnings: Vec<Diagnostic>,
    analysis: Analysis,
}

type Found = Result<Option<(Slip, Word)>, Failure>;

impl Analysis {
    /// For an assertion that holds, a slip that it owes that to, and a counterexample without it.
    pub(super) fn slip(&self, id: AssertionId, claim: &Claim, effort: &Effort) -> Found {
        let tries = [Self::with_wider_patterns, Self::with_nothing_blocked, Self::with_fixes];
        tries.iter().find_map(|read| read(self, id, claim, effort).transpose()).transpose()
    }

    /// The definition on the left is under test, so it stays as it is: `Bits rejects "2"` holds.
    fn with_wider_patterns(&self, _: AssertionId, claim: &Claim, effort: &Effort) -> Found {
        let widen = |side: &Language| {
            let is_in_doubt = side.contents.has_other_range
                && !self.spec.allows_at(Code::NarrowWildcard, side.span.start);
            let wider = || self.reread(side, Reading::Wider(&side.alphabet), effort);
            is_in_doubt.then(wider).transpose().map(Option::flatten)
        };
        let pairs: Vec<[&Language; 2]> = match claim.relation {
            Relation::Rejects | Relation::Subset => {
                claim.right.iter().map(|pattern| [&claim.left, pattern]).collect()
            }
            _ => self.emptiness(claim).into_iter().collect(),
        };
        for [other, pattern] in pairs {
            let Some(wider) = widen(pattern)? else { continue };
            let other = self.learn_side(other, effort)?;
            if let Some(word) =
                self.counterexample(claim, &other.dfa, &wider.dfa, pattern.span, effort)?
            {
                return Ok(Some((Slip::NarrowWildcard(pattern.span), word)));
            }
        }
        Ok(None)
    }

    fn with_nothing_blocked(&self, _: AssertionId, claim: &Claim, effort: &Effort) -> Found {
        let (system, others) = match (claim.relation, self.emptiness(claim)) {
            (Relation::Rejects | Relation::Subset, _) => (&claim.left, &claim.right[..]),
            (_, Some([nothing, meeting])) => (meeting, std::slice::from_ref(nothing)),
            _ => return Ok(None),
        };
        let free = || self.reread(system, Reading::Unblocked, effort);
        let Some(free) = system.contents.has_sync.then(free).transpose()?.flatten() else {
            return Ok(None);
        };
        // Where the other side is composed too, the two are compared as they are.
        for other in others.iter().filter(|other| !other.contents.has_sync) {
            let dfa = &self.learn_side(other, effort)?.dfa;
            if let Some(word) = self.counterexample(claim, &free.dfa, dfa, other.span, effort)? {
                return Ok(Some((Slip::BlockedSymbol, word)));
            }
        }
        Ok(None)
    }

    /// The sides `nothing` and `A & X` of an assertion that says `A rejects X` in that form.
    fn emptiness<'a>(&self, claim: &'a Claim) -> Option<[&'a Language; 2]> {
        let [left, right] = [&claim.left, &claim.right[0]];
        let mut orders = [[left, right], [right, left]].into_iter();
        orders.find(|[nothing, other]| {
            claim.relation == Relation::Equal
                && nothing.term == Term::NOTHING
                && self.is_intersection(other)
        })
    }

    fn is_intersection(&self, language: &Language) -> bool {
        let mut at = (self, language);
        while let Term::Operand(index) = at.1.term {
            let (analysis, id) = at.0.origin(at.1.operands[index].0);
            let Some(language) = analysis.spec[id].language() else { return false };
            at = (analysis, language);
        }
        matches!(&at.1.term, Term::Filter { all, .. } if all.len() > 1)
    }

    fn with_fixes(&self, id: AssertionId, claim: &Claim, effort: &Effort) -> Found {
        let (checking, only) = match (claim.relation, self.emptiness(claim)) {
            (Relation::Rejects | Relation::Subset, _) => (&claim.right[..], None),
            (_, Some([_, meeting])) => (std::slice::from_ref(meeting), None),
            // A word that is accepted is there, however it is spelled. But it may be two words.
            (Relation::Accepts, _) => (&claim.right[..], Some(Code::MissingComma)),
            (Relation::Equal, None) => return Ok(None),
        };
        let warning_in = |warnings: &[Diagnostic], span| {
            checks::within(warnings, span)
                .find(|it| only.is_none_or(|code| it.code == code))
                .cloned()
        };
        let own = |warnings| checking.iter().find_map(|side| warning_in(warnings, side.span));
        if only.is_some() && own(self.spec.diagnostics()).is_none() {
            return Ok(None);
        }
        let Some(Mended { warnings, analysis }) = self.mended(effort)? else { return Ok(None) };
        let in_used =
            || self.used_here(checking).find_map(|id| warning_in(warnings, self.spec[id].span));
        let Some(warning) = own(warnings).or_else(in_used) else { return Ok(None) };
        let faults = match analysis.faults_as_written(id, effort) {
            Err(Failure::Errors(_)) => return Ok(None),
            faults => faults?,
        };
        let word = faults.into_iter().find_map(|fault| match fault {
            Fault::Fails(witness) => Some(witness.word),
            _ => None,
        });
        Ok(word.map(|word| (Slip::Warned(warning.into()), word)))
    }

    /// The definitions of this file that `languages` use, directly or not.
    fn used_here(&self, languages: &[Language]) -> impl Iterator<Item = DefinitionId> {
        let mut waiting: Vec<_> = languages.iter().flat_map(|it| it.operands.clone()).collect();
        let mut seen = FxHashSet::default();
        std::iter::from_fn(move || {
            let (id, _) = std::iter::from_fn(|| waiting.pop()).find(|&(id, _)| seen.insert(id))?;
            waiting.extend(self.spec[id].language().into_iter().flat_map(|it| &it.operands));
            Some(id)
        })
    }

    /// `None` if the spec has no doubtful spelling.
    fn mended(&self, effort: &Effort) -> Result<Option<&Mended>, Failure> {
        if self.mended.get().is_none() {
            let warnings = checks::spellings(self, effort)?;
            let mut edits: Vec<TextEdit> =
                warnings.iter().flat_map(|warning| warning.fixes[0].edits.clone()).collect();
            edits.sort_by_key(|edit| edit.span.start);
            edits.dedup_by(|later, earlier| later.span.start < earlier.span.end);
            self.mended.get_or_init(|| {
                let text = (!edits.is_empty()).then(|| apply_edits(self.spec.text(), &edits))?;
                let spec = self.spec.with_text(text);
                let is_alike = spec.assertions.len() == self.spec.assertions.len();
                let (holdings, imported) = (Arc::clone(&self.holdings), self.imported.clone());
                let analysis =
                    Analysis::assemble(spec, &self.cache, self.settings, holdings, imported);
                is_alike.then(|| Box::new(Mended { warnings, analysis }))
            });
        }
        Ok(self.mended.get().and_then(Option::as_deref))
    }
}
