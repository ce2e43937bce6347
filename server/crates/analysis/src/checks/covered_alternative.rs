//! Alternatives of a `let` whose words the others already have.

use nerode_automata::{Algorithm, Budget, Dfa, Limits, Stop, SymbolSet, Term, Word, learn};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};
use rustc_hash::FxHashSet;

use super::{Checked, Found, MOST_MARKS};
use crate::{Code, Failure};

/// The check gives up on a definition after this much work, and keeps what it has found.
const MOST_WORK: u64 = 2_000_000;

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let Checked { analysis, spec, effort, .. } = *checked;
    let Some(id) = checked.definition().filter(|&id| spec[id].machine.is_none()) else {
        return Ok(());
    };
    let definition = &spec[id];
    let unions =
        spec.find_expressions(checked.item, |expr| matches!(expr.kind, ExprKind::Union(_)));
    if unions.is_empty() {
        return Ok(());
    }
    // The search must find all that the unions use learned, whatever the effort.
    definition.language().map(|language| analysis.environment(language, effort)).transpose()?;
    let key = ("covered", analysis.key(id), &spec.text()[definition.span]);
    let covered =
        analysis.cached(key, definition.span, effort, |_| Ok(search(checked, &unions)))?;
    for &(union, index) in covered.iter().take(MOST_MARKS) {
        let spans: Vec<Span> = spec.tree.children(unions[union]).map(|part| part.span).collect();
        let alternative = spec.quote(spans[index]);
        let message = format!("the other alternatives already have every word of {alternative}");
        let warning = spec.diagnostic(Code::CoveredAlternative, spans[index], message);
        found.push(warning.removal("alternative", spec.remove_item(&spans, index)));
    }
    Ok(())
}

/// Each covered alternative, as the number of its union and its own number there.
///
/// It has a small budget of its own, and no monitor, so that its result depends only on the text.
fn search(checked: &Checked, unions: &[&Expr]) -> Vec<(usize, usize)> {
    let limits = Limits { work: MOST_WORK, ..Default::default() };
    let budget = Budget::new(limits, Default::default());
    let mut covered = Vec::new();
    for (number, union) in unions.iter().enumerate() {
        let Ok(language) = checked.spec.language_of(union) else { continue };
        let Term::Union(parts) = &language.term else { continue };
        let operands = language.uses().map(|id| checked.analysis.learn(id, checked.effort));
        let Ok(operands) = operands.collect::<Result<Vec<_>, _>>() else { continue };
        let operands = operands.iter().map(|operand| &operand.dfa).collect();
        let alphabet = &language.alphabet.symbols;
        let mut union = Union { parts, alphabet, operands, budget: &budget, covered: Vec::new() };
        let outcome = union.search();
        union.covered.sort_unstable();
        covered.extend(union.covered.into_iter().map(|index| (number, index)));
        if outcome.and(budget.work(20 * parts.len())).is_err() {
            break;
        }
    }
    covered
}

struct Union<'a> {
    parts: &'a [Term],
    alphabet: &'a SymbolSet,
    operands: Vec<&'a Dfa>,
    budget: &'a Budget,
    /// All of these can go at once.
    covered: Vec<usize>,
}

impl Union<'_> {
    fn search(&mut self) -> Result<(), Stop> {
        let (mut words, mut patterns) = (FxHashSet::<Word>::default(), Vec::new());
        let mut literals = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            match part.literal_word() {
                Some(word) if words.contains(&word) => self.covered.push(index),
                Some(word) => {
                    words.insert(word.clone());
                    literals.push((index, word));
                }
                None => patterns.push(index),
            }
        }
        let learn = |index: usize| Ok((index, self.learn(&self.parts[index])?));
        let mut patterns = patterns.into_iter().map(learn).collect::<Result<Vec<_>, Stop>>()?;
        let mut kept = Vec::new();
        for (index, word) in literals {
            if self.any_accepts(&patterns, &word)? {
                self.covered.push(index);
                words.remove(&word);
            } else {
                kept.push(index);
            }
        }
        for at in (0..patterns.len()).rev() {
            let (index, dfa) = patterns.remove(at);
            // Most alternatives have a shortest word of their own, which spares the comparison.
            let is_suspect = match dfa.shortest_accepted() {
                Some(word) => words.contains(&word) || self.any_accepts(&patterns, &word)?,
                None => false,
            };
            let others = patterns.iter().map(|(other, _)| *other).chain(kept.iter().copied());
            if is_suspect && self.is_within(index, others)? {
                self.covered.push(index);
            } else {
                patterns.push((index, dfa));
            }
        }
        Ok(())
    }

    fn is_within(&self, part: usize, others: impl Iterator<Item = usize>) -> Result<bool, Stop> {
        let none = others.map(|other| self.parts[other].clone()).collect();
        Ok(self.learn(&Term::Filter { all: vec![self.parts[part].clone()], none })?.is_empty())
    }

    fn any_accepts(&self, patterns: &[(usize, Dfa)], word: &Word) -> Result<bool, Stop> {
        self.budget.work(patterns.len() * (4 + word.len()))?;
        Ok(patterns.iter().any(|(_, dfa)| dfa.accepts(word)))
    }

    fn learn(&self, term: &Term) -> Result<Dfa, Stop> {
        // Starting a run costs about this much, which the learner does not count.
        self.budget.work(5_000)?;
        Ok(learn(term, self.alphabet, &self.operands, Algorithm::Fast, self.budget)?.dfa)
    }
}
