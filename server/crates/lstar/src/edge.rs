//! Sparse transitions: lists of edges in letter order.

use crate::Letter;

/// A letter and where it leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    /// The letter that is read.
    pub letter: Letter,
    /// A state, or in a teacher's edges a handle.
    pub target: u32,
}

impl Edge {
    /// The target of `letter` in a list that has each letter at most once, in order.
    #[inline]
    pub fn follow(edges: &[Self], letter: Letter) -> Option<u32> {
        match edges.get(letter as usize) {
            Some(edge) if edge.letter == letter => Some(edge.target),
            _ => Some(edges[edges.binary_search_by_key(&letter, |edge| edge.letter).ok()?].target),
        }
    }

    /// The first of this many letters that such a list lacks.
    #[inline]
    pub fn first_missing(edges: &[Self], letters: u32) -> Option<Letter> {
        let listed = || (0..).zip(edges).take_while(|(at, edge)| edge.letter == *at).count();
        (edges.len() < letters as usize).then(|| listed() as Letter)
    }

    /// Each letter that either of two such lists has, with its target in each.
    #[inline]
    pub fn align(
        mut left: &[Self],
        mut right: &[Self],
    ) -> impl Iterator<Item = (Letter, Option<u32>, Option<u32>)> {
        std::iter::from_fn(move || {
            let letter = match (left.first(), right.first()) {
                (Some(one), Some(other)) => one.letter.min(other.letter),
                (one, other) => one.or(other)?.letter,
            };
            let take = |edges: &mut &[Self]| {
                edges.first().filter(|first| first.letter == letter)?;
                Some(edges.split_off_first()?.target)
            };
            Some((letter, take(&mut left), take(&mut right)))
        })
    }
}
