//! The product of two NFAs: a state for each pair of their states that a word reaches.

use super::Nfa;
use crate::interner::Interner;
use crate::{Budget, Edge, Lists, Stop};

/// An NFA of the words that both accept, or `None` if the budget's work passes `deadline` first.
pub(crate) fn intersection(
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
