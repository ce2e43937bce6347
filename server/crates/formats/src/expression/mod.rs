//! A DFA as a short regular expression.
//!
//! State elimination gives very different results for a language, for its reverse, and for what is
//! left of it without a leading or trailing `.*`. Each is tried if its DFA is small.

mod algebra;
mod eliminate;
mod polish;
mod union;

use nerode_automata::{Algorithm, Budget, Dfa, Limits, Monitor, Term, learn};

use algebra::{Algebra, Id};
use eliminate::eliminate;

/// The most states of a reverse, complement or other DFA that is only learned as an alternative.
const SMALL: usize = 128;
/// An expression that a person would still read has no more symbols than this.
const READABLE: usize = 2000;

/// The language as an expression to read, for [`nerode_notation::Speller::term`], unless it is too long.
/// It is the same on every run.
pub fn readable_term(dfa: &Dfa) -> Option<Term> {
    if dfa.live_count() > 5 * READABLE {
        return None;
    }
    let mut algebra = Algebra::new(READABLE);
    let plain = shortest(dfa, &mut algebra);
    let complement = derive(dfa, Term::Operand(0).complement());
    let negated = complement.and_then(|complement| shortest(&complement, &mut algebra));
    // A complement is harder to read, so it has to be much shorter.
    let is_better = |&negated: &Id| {
        plain.is_none_or(|plain| algebra.size(plain) > 3 * algebra.size(negated) / 2 + 4)
    };
    match negated.filter(is_better) {
        Some(negated) => Some(algebra.term(negated).complement()),
        None => plain.map(|plain| algebra.term(plain)),
    }
}

/// The language in symbols, sequences, unions and repetitions alone, within a size.
pub(crate) fn plain_term(dfa: &Dfa, most_symbols: usize) -> Option<Term> {
    let mut algebra = Algebra::new(most_symbols);
    shortest(dfa, &mut algebra).map(|id| algebra.term(id))
}

fn shortest(dfa: &Dfa, algebra: &mut Algebra) -> Option<Id> {
    if dfa.is_empty() {
        return Some(Algebra::NOTHING);
    }
    let direct = either_way(dfa, algebra);
    if direct.is_some_and(|id| algebra.size(id) <= 3) {
        return direct;
    }
    let padded = without_padding(dfa, algebra);
    padded.into_iter().chain(direct).min_by_key(|&id| algebra.size(id))
}

fn either_way(dfa: &Dfa, algebra: &mut Algebra) -> Option<Id> {
    let forwards = eliminate(dfa, false, algebra);
    let reverse = derive(dfa, Term::Reverse(Term::Operand(0).into()));
    let backwards = reverse.and_then(|reverse| eliminate(&reverse, true, algebra));
    forwards.into_iter().chain(backwards).min_by_key(|&id| algebra.size(id))
}

/// `.* X`, `X .*` or `.* X .*` with the least X, if the language has one of these forms.
fn without_padding(dfa: &Dfa, algebra: &mut Algebra) -> Option<Id> {
    let symbols = dfa.used_symbols();
    let any = Term::symbols(symbols.clone());
    let (mut core, mut is_padded) = (None::<Dfa>, [false; 2]);
    for (side, is_padded) in is_padded.iter_mut().enumerate() {
        let extended = |min| {
            let mut parts = vec![any.clone().repeat(min, None), Term::Operand(0)];
            parts.rotate_left(side);
            Term::Concat(parts)
        };
        *is_padded = derive(dfa, extended(0)).as_ref() == Some(dfa);
        if *is_padded {
            let least = Term::Filter { all: vec![Term::Operand(0)], none: vec![extended(1)] };
            core = Some(derive(core.as_ref().unwrap_or(dfa), least)?);
        }
    }
    let core = either_way(&core?, algebra)?;
    let any = algebra.symbols(symbols);
    let [before, after] = is_padded.map(|is| algebra.repeat(any, 0, (!is).then_some(0)));
    Some(algebra.concat([before, core, after]))
}

/// The DFA of a term whose one operand is `dfa`, if it is small and soon found.
fn derive(dfa: &Dfa, term: Term) -> Option<Dfa> {
    let work = 2_000_000 + 1000 * dfa.edge_count().min(100_000) as u64;
    let budget = Budget::new(Limits { states: SMALL, memory: 1 << 27, work }, Monitor::default());
    Some(learn(&term, dfa.alphabet(), &[dfa], Algorithm::Fast, &budget).ok()?.dfa)
}
