//! The operands of `&`. Each is learned alone, unless that is far dearer than learning them together.
//!
//! `/.*a.{40}/` has too many states for any memory, but with `& .{0,42}` it has 84. So an operand
//! with many sets of states takes turns with the product of all operands as they were written.

use std::rc::Rc;

use super::Compiler;
use super::parts::{Operands, Part};
use crate::interner::Interner;
use crate::nfa::Nfa;
use crate::teacher::Subsets;
use crate::{Budget, Edge, Lists, PartialDfa, Stop, Term};

/// The work of an operand's first turn: a few milliseconds.
const FIRST_TURN: u64 = 4_000_000;
/// The product gets this share of each turn, which is all that is lost where it does not help.
const TOGETHER_SHARE: u64 = 4;

impl Compiler<'_, '_> {
    /// Minimal DFAs with the same intersection as these terms.
    pub(super) fn required(&self, terms: &[&Term]) -> Result<Vec<Rc<PartialDfa>>, Stop> {
        let mut dfas = Vec::new();
        for term in terms {
            let mut whole = None;
            let is_needed = |subsets: &mut Subsets| {
                let mut turn = FIRST_TURN;
                while terms.len() > 1
                    && whole.is_none()
                    && !subsets.finish_by(self.deadline(turn))?
                {
                    whole = self.learn_together(terms, self.deadline(turn / TOGETHER_SHARE))?;
                    turn *= 2;
                }
                Ok(whole.is_none())
            };
            match self.learn_if(term, is_needed)? {
                Some(dfa) => dfas.push(dfa),
                None => return Ok(Vec::from_iter(whole.map(Rc::new))),
            }
        }
        Ok(dfas)
    }

    /// The minimal DFA of an intersection, if it is learned by `deadline`.
    fn learn_together(&self, terms: &[&Term], deadline: u64) -> Result<Option<PartialDfa>, Stop> {
        let nfa = |term| self.operand(Part::Whole(term), Operands::AsWritten);
        self.budget.temporarily(|| {
            let mut product = nfa(terms[0])?;
            for term in &terms[1..] {
                match intersection(&product, &nfa(term)?, self.budget, deadline)? {
                    Some(larger) => product = larger,
                    None => return Ok(None),
                }
            }
            Ok(self.try_to_learn(product, deadline)?.map(|(dfa, _)| dfa))
        })
    }
}

/// The pairs of states that words reach, if they are made by `deadline`.
fn intersection(
    left: &Nfa,
    right: &Nfa,
    budget: &Budget,
    deadline: u64,
) -> Result<Option<Nfa>, Stop> {
    let mut pairs = Interner::default();
    let start = left.start.zip(right.start).map(|(one, other)| pairs.intern(&[one, other]));
    let (mut accepting, mut edges, mut empty_moves) =
        (Vec::new(), Lists::default(), Lists::default());
    while accepting.len() < pairs.len() {
        let pair = &pairs[accepting.len() as u32];
        let (one, other) = (pair[0], pair[1]);
        let (ours, theirs) = (&left.edges[one], &right.edges[other]);
        let with_letter = |letter| {
            let first = theirs.partition_point(|edge| edge.letter < letter);
            theirs[first..].iter().take_while(move |edge| edge.letter == letter)
        };
        let count: usize = ours.iter().map(|edge| with_letter(edge.letter).count()).sum();
        budget.work(40 + 5 * ours.len() + 30 * count)?;
        if budget.work_done() > deadline {
            return Ok(None);
        }
        budget.allocate(64 + 16 * count)?;
        accepting.push(left.accepting[one as usize] && right.accepting[other as usize]);
        let together = ours.iter().flat_map(|our| with_letter(our.letter).map(move |it| (our, it)));
        edges.push(together.map(|(our, their)| Edge {
            letter: our.letter,
            target: pairs.intern(&[our.target, their.target]),
        }));
        let ours = left.empty_moves[one].iter().map(|&to| [to, other]);
        let theirs = right.empty_moves[other].iter().map(|&to| [one, to]);
        empty_moves.push(ours.chain(theirs).map(|pair| pairs.intern(&pair)));
    }
    Ok(Some(Nfa::new(left.letters, start, accepting, edges.sorted(), empty_moves).trimmed()))
}
