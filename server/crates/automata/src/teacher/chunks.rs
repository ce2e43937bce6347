//! Sets of an NFA's states as sparse bit sets. {1, 2, 64} is the chunks (0, 0b110) and (2, 0b1).

use crate::nfa::{Nfa, StateSet};
use crate::{Budget, Letter, StateId, Stop};

/// An index *i* in the high half, and in the low half a bit for each of the 32 states from 32·*i*.
pub(super) type Chunk = u64;

#[inline]
pub(super) fn chunk(index: u32, bits: u32) -> Chunk {
    u64::from(index) << 32 | u64::from(bits)
}

#[inline]
pub(super) fn for_each_state(chunks: &[Chunk], mut visit: impl FnMut(StateId)) {
    for &chunk in chunks {
        let (first, mut bits) = ((chunk >> 32) as u32 * 32, chunk as u32);
        while bits != 0 {
            visit(first + bits.trailing_zeros());
            bits &= bits - 1;
        }
    }
}

/// Whether a set has one of the states in `bits`, which has a `u32` for each index.
#[inline]
pub(super) fn meets(chunks: &[Chunk], bits: &[u32]) -> bool {
    chunks.iter().any(|&chunk| bits[(chunk >> 32) as usize] & chunk as u32 != 0)
}

/// The bits of the states that accept a suffix, for [`meets`].
pub(super) fn states_that_accept(
    suffix: &[Letter],
    nfa: &Nfa,
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let (mut states, mut sources) = (StateSet::new(nfa.len()), StateSet::new(nfa.len()));
    let by_empty_move = |state| nfa.backward_empty_moves()[state].iter().copied();
    states.extend(nfa.accepting_states());
    states.close(by_empty_move);
    for &letter in suffix.iter().rev() {
        sources.clear();
        let edges = states.members.iter().flat_map(|&state| &nfa.backward_edges()[state]);
        sources.extend(edges.filter(|edge| edge.letter == letter).map(|edge| edge.target));
        budget.work(20 * (states.members.len() + sources.close(by_empty_move)))?;
        std::mem::swap(&mut states, &mut sources);
    }
    let mut bits = vec![0; nfa.len().div_ceil(32)];
    states.members.iter().for_each(|&state| bits[state as usize / 32] |= 1 << (state % 32));
    Ok(bits)
}
