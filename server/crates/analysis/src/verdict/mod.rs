//! Decides assertions.

mod as_meant;
mod corrections;
mod messages;

use std::sync::Arc;

use nerode_automata::{Algorithm, Budget, Dfa, SymbolSet, Term, Word, learn, shortest_word};
use nerode_syntax::Span;
use nerode_syntax::ast::Relation;

use as_meant::Slip;

use crate::{Analysis, AssertionId, Claim, Effort, Failure};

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
        let faults = self.faults(id, effort)?;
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

    /// All that is wrong with an assertion, in source order.
    fn faults(&self, id: AssertionId, effort: &Effort) -> Result<Vec<Fault>, Failure> {
        let mut faults = self.faults_as_written(id, effort)?;
        if faults.is_empty() {
            let slip = self.slip(id, effort)?;
            faults.extend(slip.map(|(slip, word)| Fault::FailsAsMeant(slip, word)));
        }
        Ok(faults)
    }

    fn faults_as_written(&self, id: AssertionId, effort: &Effort) -> Result<Vec<Fault>, Failure> {
        let claim =
            self.spec[id].claim.as_ref().map_err(|errors| Failure::Errors(Arc::clone(errors)))?;
        let left = self.learn_side(&claim.left, effort)?;
        if left.dfa.is_empty() && matches!(claim.relation, Relation::Subset | Relation::Rejects) {
            return Ok(vec![Fault::EmptyLeft]);
        }
        let own_symbols = self.event_alphabet(claim, &left.dfa);
        let faults = (0..claim.right.len())
            .map(|index| self.fault(claim, &left.dfa, own_symbols.as_ref(), index, effort));
        faults.filter_map(Result::transpose).collect()
    }

    fn fault(
        &self,
        claim: &Claim,
        left: &Dfa,
        own_symbols: Option<&SymbolSet>,
        index: usize,
        effort: &Effort,
    ) -> Result<Option<Fault>, Failure> {
        let (relation, side) = (claim.relation, &claim.right[index]);
        let fails = |word: Word, in_right| {
            Fault::Fails(Witness { in_left: left.accepts(&word), word, right: index, in_right })
        };
        let is_list = claim.is_list();
        if let Some(word) = side.term.literal_word().filter(|_| is_list) {
            let is_out_of_reach =
                own_symbols.is_some_and(|own| !word.iter().all(|symbol| own.contains(symbol)));
            return Ok(match is_wrong(relation, left.accepts(&word), true) {
                true => Some(fails(word, true)),
                false => is_out_of_reach.then_some(Fault::NeedsCharacters(index)),
            });
        }

        let right = &self.learn_side(side, effort)?.dfa;
        if is_list && right.is_empty() {
            return Ok(Some(Fault::EmptyRight(index)));
        }
        let halted = |halt| self.failure(halt, claim.left.span.to(side.span));
        if let Some(word) = self.counterexample(claim, left, right, side.span, effort)? {
            let in_right = right.accepts(&word);
            return Ok(Some(fails(word, in_right)));
        }
        let Some(own) = own_symbols else { return Ok(None) };
        let within_reach = |budget: &Budget| {
            let all = learn(&Term::Any.repeat(0, None), own, &[], Algorithm::Fast, budget)?.dfa;
            shortest_word(&all, right, |in_all, in_right| in_all && in_right, budget)
        };
        let example = self.cached(("within", own, right.fingerprint()), effort, within_reach);
        Ok(example.map_err(halted)?.is_none().then_some(Fault::NeedsCharacters(index)))
    }

    /// A shortest word that breaks the claim's relation between two languages.
    fn counterexample(
        &self,
        claim: &Claim,
        left: &Dfa,
        right: &Dfa,
        side: Span,
        effort: &Effort,
    ) -> Result<Option<Word>, Failure> {
        self.breach(claim.relation, left, right, claim.left.span.to(side), effort)
    }

    /// Likewise for any relation. A limit is reported at `span`.
    fn breach(
        &self,
        relation: Relation,
        left: &Dfa,
        right: &Dfa,
        span: Span,
        effort: &Effort,
    ) -> Result<Option<Word>, Failure> {
        let key = ("witness", left.fingerprint(), right.fingerprint(), relation);
        let is_wrong = |in_left, in_right| is_wrong(relation, in_left, in_right);
        let word = self.cached(key, effort, |budget| shortest_word(left, right, is_wrong, budget));
        word.map(Arc::unwrap_or_clone).map_err(|halt| self.failure(halt, span))
    }

    /// For `A rejects X` where A is over named events and lacks characters that X could have: the
    /// characters of A's alphabet, and every event in force.
    fn event_alphabet(&self, claim: &Claim, left: &Dfa) -> Option<SymbolSet> {
        let in_force = &claim.left.alphabet;
        let alphabets = || claim.left.operands.iter().map(|&(id, _)| &self.spec[id].alphabet);
        let is_in_question = claim.relation == Relation::Rejects
            && alphabets().all(|own| own.hash != in_force.hash)
            && alphabets().any(|own| !own.symbols.events().is_empty());
        is_in_question.then(|| {
            let events: SymbolSet = in_force.symbols.event_symbols().collect();
            let is_lone = matches!(claim.left.term, Term::Operand(_));
            let used = if is_lone { SymbolSet::default() } else { left.used_symbols() };
            SymbolSet::union_of(alphabets().map(|own| &own.symbols).chain([&events, &used]))
        })
    }
}
