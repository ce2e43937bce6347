//! The same DFA over finer or coarser letters.

use crate::{Budget, Edge, Letter, Lists, PartialDfa, StateId, Stop};

/// [`relabel`] for finer letters, which counts the memory that their edges take.
pub(crate) fn split_letters<'a>(
    dfa: &PartialDfa,
    letters: usize,
    new_letters: impl Fn(Letter) -> &'a [Letter],
    budget: &Budget,
) -> Result<PartialDfa, Stop> {
    let edges: usize = dfa.edges.items().iter().map(|edge| new_letters(edge.letter).len()).sum();
    budget.allocate(size_of::<Edge>() * edges + 5 * dfa.live_count())?;
    Ok(relabel(dfa, letters, new_letters))
}

/// Replaces each letter by any number of new ones, of which there are `letters` in all.
pub(crate) fn relabel<'a>(
    dfa: &PartialDfa,
    letters: usize,
    new_letters: impl Fn(Letter) -> &'a [Letter],
) -> PartialDfa {
    let mut edges = Lists::with_capacity(dfa.live_count(), dfa.edges.items().len());
    for state in 0..dfa.live_count() as StateId {
        edges.push(dfa.edges[state].iter().flat_map(|&Edge { letter, target }| {
            new_letters(letter).iter().map(move |&letter| Edge { letter, target })
        }));
    }
    PartialDfa { letters: letters as u32, edges: edges.sorted(), accepting: dfa.accepting.clone() }
}
