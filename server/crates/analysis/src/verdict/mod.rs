//! Decides assertions.

mod as_meant;
mod corrections;
mod messages;

use std::sync::Arc;

use nerode_automata::{Algorithm, Dfa, Learned, SymbolSet, Term, Word, learn, shortest_word};

use nerode_syntax::Span;
use nerode_syntax::ast::Relation;

use as_meant::Slip;

use crate::{Analysis, AssertionId, Claim, Effort, Failure, Language, Spec};

/// The outcome of an assertion.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It holds.
    Holds,
    /// It holds only because it checks nothing.
    Vacuous,
    /// It holds only through a likely slip, such as a wildcard of a narrower alphabet.
    FailsAsMeant,
    /// It does not hold.
    Fails(Witness),
}

/// A shortest word that shows an assertion to be wrong.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The word.
    pub word: Word,
    /// The expression after the relation that fails, by its place in [`Claim::right`].
    pub right: usize,
    /// Whether the expression before the relation has the word.
    pub in_left: bool,
    /// Whether that expression after it has the word.
    pub in_right: bool,
}

impl Witness {
    /// What it shows, as in "`a` is in `A` but not in `B`". Give the word and the sides as they are
    /// to be shown.
    pub fn describe(&self, relation: Relation, word: &str, [left, right]: [&str; 2]) -> String {
        match (relation, self.in_left) {
            (Relation::Accepts, _) => format!("{left} rejects {word}"),
            (Relation::Rejects, _) => format!("{left} accepts {word}"),
            (_, true) => format!("{word} is in {left} but not in {right}"),
            (_, false) => format!("{word} is in {right} but not in {left}"),
        }
    }
}

/// An assertion that has a meaning, and what is needed to decide it.
#[derive(Clone, Copy)]
struct Decider<'a> {
    analysis: &'a Analysis,
    spec: &'a Spec,
    id: AssertionId,
    claim: &'a Claim,
    effort: &'a Effort,
}

/// One thing that is wrong with an assertion.
#[derive(Clone, Debug)]
enum Fault {
    Fails(Witness),
    /// It holds as written, but without the slip this word would be a counterexample.
    FailsAsMeant(Slip, Word),
    EmptyLeft,
    /// This expression after the relation has no words.
    EmptyRight(usize),
    /// Each word of this expression after the relation needs a character that the left side lacks.
    NeedsCharacters(usize),
}

fn is_wrong(relation: Relation, in_left: bool, in_right: bool) -> bool {
    match relation {
        Relation::Equal => in_left != in_right,
        Relation::Subset => in_left && !in_right,
        Relation::Accepts => !in_left && in_right,
        Relation::Rejects => in_left && in_right,
    }
}

impl Analysis {
    /// Decides an assertion.
    pub fn verdict(&self, id: AssertionId, effort: &Effort) -> Result<Verdict, Failure> {
        let faults = Decider::new(self, id, effort)?.faults()?;
        let otherwise = match faults.first() {
            None => Verdict::Holds,
            Some(Fault::FailsAsMeant(..)) => Verdict::FailsAsMeant,
            Some(_) => Verdict::Vacuous,
        };
        let witnesses = faults.into_iter().filter_map(|fault| match fault {
            Fault::Fails(witness) => Some(witness),
            _ => None,
        });
        Ok(witnesses.min_by_key(|witness| witness.word.len()).map_or(otherwise, Verdict::Fails))
    }
}

impl<'a> Decider<'a> {
    fn new(analysis: &'a Analysis, id: AssertionId, effort: &'a Effort) -> Result<Self, Failure> {
        let spec = analysis.spec();
        let claim = spec[id].claim.as_ref().map_err(|errors| Failure::Errors(errors.clone()))?;
        Ok(Decider { analysis, spec, id, claim, effort })
    }

    fn learn(self, side: &Language) -> Result<Arc<Learned>, Failure> {
        self.analysis.learn_side(side, self.effort)
    }

    /// All that is wrong with the assertion, in source order.
    fn faults(self) -> Result<Vec<Fault>, Failure> {
        let mut faults = self.faults_as_written()?;
        if faults.is_empty() {
            faults.extend(self.slip()?.map(|(slip, word)| Fault::FailsAsMeant(slip, word)));
        }
        Ok(faults)
    }

    fn faults_as_written(self) -> Result<Vec<Fault>, Failure> {
        let left = &self.learn(&self.claim.left)?.dfa;
        if left.is_empty() && matches!(self.claim.relation, Relation::Subset | Relation::Rejects) {
            return Ok(vec![Fault::EmptyLeft]);
        }
        let own = self.event_alphabet(left);
        let faults = (0..self.claim.right.len()).map(|index| self.fault(left, own.as_ref(), index));
        faults.filter_map(Result::transpose).collect()
    }

    /// What is wrong with one expression after the relation. `own` is the [`Self::event_alphabet`].
    fn fault(
        self,
        left: &Dfa,
        own: Option<&SymbolSet>,
        index: usize,
    ) -> Result<Option<Fault>, Failure> {
        let (claim, side) = (self.claim, &self.claim.right[index]);
        let fails = |in_right, word: Word| {
            Fault::Fails(Witness { in_left: left.accepts(&word), word, right: index, in_right })
        };
        if let Some(word) = side.term.literal_word().filter(|_| claim.is_list()) {
            let is_out_of_reach = own.is_some_and(|own| !word.iter().all(|it| own.contains(it)));
            return Ok(match is_wrong(claim.relation, left.accepts(&word), true) {
                true => Some(fails(true, word)),
                false => is_out_of_reach.then_some(Fault::NeedsCharacters(index)),
            });
        }

        let (right, span) = (&self.learn(side)?.dfa, claim.left.span.to(side.span));
        if claim.is_list() && right.is_empty() {
            return Ok(Some(Fault::EmptyRight(index)));
        }
        if let Some(word) = self.counterexample(claim.relation, [left, right], span)? {
            return Ok(Some(fails(right.accepts(&word), word)));
        }
        let Some(own) = own else { return Ok(None) };
        let key = ("within", own, right.fingerprint());
        let within_reach = self.analysis.cached(key, span, self.effort, |budget| {
            let all = learn(&Term::Any.repeat(0, None), own, &[], Algorithm::Fast, budget)?.dfa;
            shortest_word(&all, right, |in_all, in_right| in_all && in_right, budget)
        })?;
        Ok(within_reach.is_none().then_some(Fault::NeedsCharacters(index)))
    }

    /// A shortest word that breaks a relation between two languages. A limit is reported at `span`.
    fn counterexample(
        self,
        relation: Relation,
        [left, right]: [&Dfa; 2],
        span: Span,
    ) -> Result<Option<Word>, Failure> {
        let key = ("witness", left.fingerprint(), right.fingerprint(), relation);
        let is_wrong = |in_left, in_right| is_wrong(relation, in_left, in_right);
        let search = |budget: &_| shortest_word(left, right, is_wrong, budget);
        self.analysis.cached(key, span, self.effort, search).map(Arc::unwrap_or_clone)
    }

    /// For `A rejects X` where A is over named events and lacks characters that X could have: the
    /// characters of A's alphabet, and every event in force.
    fn event_alphabet(self, left: &Dfa) -> Option<SymbolSet> {
        let (side, in_force) = (&self.claim.left, &self.claim.left.alphabet);
        let alphabets = || side.uses().map(|id| &self.spec[id].alphabet);
        let is_in_question = self.claim.relation == Relation::Rejects
            && alphabets().all(|own| own.hash != in_force.hash)
            && alphabets().any(|own| own.has_events());
        is_in_question.then(|| {
            let events: SymbolSet = in_force.symbols.event_symbols().collect();
            let is_lone = side.lone_name().is_some();
            let used = if is_lone { SymbolSet::default() } else { left.used_symbols() };
            SymbolSet::union_of(alphabets().map(|own| &own.symbols).chain([&events, &used]))
        })
    }
}
