//! Learned automata run side by side: intersection, difference, composition and interleaving.

use crate::graph::Graph;
use crate::interner::Interner;
use crate::lists::Lists;
use crate::nfa::Builder;
use crate::{Budget, Edge, Letter, StateId, Stop};

/// Automata whose states, one from each, make the states of another.
pub(super) struct Product {
    parts: Vec<Graph>,
    moves: Moves,
}

enum Moves {
    /// Any one part moves.
    Alone,
    /// For each letter, the parts that must all have an edge for it. The last part, if `last_is_excluded`,
    /// follows along, and accepts by rejecting.
    Together { movers: Lists<u32>, last_is_excluded: bool },
}

impl Product {
    pub(super) fn shuffle(parts: Vec<Graph>) -> Self {
        Self { parts, moves: Moves::Alone }
    }

    /// Each part comes with the letters that it takes part in.
    pub(super) fn sync(parts: Vec<(Graph, Vec<Letter>)>, letters: Letter) -> Self {
        let roles =
            parts.iter().zip(0..).flat_map(|((_, own), at)| own.iter().map(move |&l| (l, at)));
        let movers = Lists::group(letters as usize, roles);
        let parts = parts.into_iter().map(|(graph, _)| graph).collect();
        Self { parts, moves: Moves::Together { movers, last_is_excluded: false } }
    }

    /// The words that are in each of `parts`, of which there must be one, and not in `excluded`.
    pub(super) fn filter(mut parts: Vec<Graph>, excluded: Graph, letters: Letter) -> Self {
        let mut movers = Lists::default();
        (0..letters).for_each(|_| movers.push(0..parts.len() as u32));
        parts.push(excluded);
        Self { parts, moves: Moves::Together { movers, last_is_excluded: true } }
    }

    /// Adds a path from `from` to `to` for each word of the product.
    pub(super) fn add(
        &self,
        builder: &mut Builder,
        from: StateId,
        to: StateId,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut tuples = Interner::default();
        let (mut tuple, mut next) = (vec![0; self.parts.len()], Vec::new());
        tuples.intern(&tuple);
        let first = builder.add_states(1)?;
        builder.add_empty_move(from, first)?;
        let mut source = 0;
        while (source as usize) < tuples.len() {
            budget.allocate(16 + size_of_val(&*tuple))?;
            tuple.copy_from_slice(&tuples[source]);
            if self.accepts(&tuple) {
                builder.add_empty_move(first + source, to)?;
            }
            for (mover, part) in self.parts.iter().enumerate() {
                for &edge in part.edges(tuple[mover]) {
                    budget.work(2)?;
                    if self.step(&tuple, mover, edge, &mut next) {
                        budget.work(30 + 4 * tuple.len())?;
                        let (target, is_new) = tuples.intern(&next);
                        builder.add_states(usize::from(is_new))?;
                        builder.add_edge(first + source, edge.letter, first + target)?;
                    }
                }
            }
            source += 1;
        }
        Ok(())
    }

    fn accepts(&self, tuple: &[StateId]) -> bool {
        let excluded = matches!(self.moves, Moves::Together { last_is_excluded: true, .. });
        self.parts.iter().zip(tuple).enumerate().all(|(at, (part, &state))| {
            part.is_accepting(state) != (excluded && at + 1 == tuple.len())
        })
    }

    /// Puts in `next` where `mover`'s edge leads. False if it is blocked, or another part leads it.
    #[inline]
    fn step(&self, tuple: &[StateId], mover: usize, edge: Edge, next: &mut Vec<StateId>) -> bool {
        let follow = |part: usize| Edge::follow(self.parts[part].edges(tuple[part]), edge.letter);
        let (followers, last_is_excluded) = match &self.moves {
            Moves::Alone => (&[][..], false),
            Moves::Together { movers, last_is_excluded } => match movers[edge.letter].split_first()
            {
                Some((&leader, rest)) if leader as usize == mover => (rest, *last_is_excluded),
                _ => return false,
            },
        };
        tuple.clone_into(next);
        next[mover] = edge.target;
        for &part in followers {
            let Some(target) = follow(part as usize) else { return false };
            next[part as usize] = target;
        }
        if last_is_excluded {
            next[tuple.len() - 1] = follow(tuple.len() - 1).unwrap_or(StateId::MAX);
        }
        true
    }
}
