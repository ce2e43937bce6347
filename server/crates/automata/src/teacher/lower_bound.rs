//! An early refusal for an NFA such as that of `.* a .{40}`, whose sets of states would fill the
//! memory before the table could tell that they are all different. It affects no result.

use super::chunks::{Chunk, for_each_state, meets, states_that_accept};
use crate::interner::Interner;
use crate::nfa::{Nfa, StateSet};
use crate::{Budget, Letter, StateId, Stop};

/// Fails if suffixes tell more of these sets apart than the result may have states. For each state
/// in them, it tries one suffix that the state accepts, until `deadline`.
pub(super) fn refuse_if_too_many(
    sets: &Interner<Chunk>,
    nfa: &Nfa,
    budget: &Budget,
    deadline: u64,
) -> Result<(), Stop> {
    let (ways, all) = (ways_to_acceptance(nfa), 0..sets.len() as u32);
    let mut members = StateSet::new(nfa.len());
    all.clone().rev().for_each(|set| for_each_state(&sets[set], |state| members.insert(state)));
    let (mut classes, mut count) = (vec![0_u32; sets.len()], 1_u32);
    for &member in &members.members {
        let way = std::iter::successors(ways[member as usize], |&(_, next)| ways[next as usize]);
        let suffix = Vec::from_iter(way.filter_map(|(letter, _)| letter));
        let accepting = states_that_accept(&suffix, nfa, budget)?;
        let mut parts = vec![[None; 2]; std::mem::take(&mut count) as usize];
        for (class, set) in classes.iter_mut().zip(all.clone()) {
            let part = &mut parts[*class as usize][usize::from(meets(&sets[set], &accepting))];
            *class = *part.get_or_insert(count);
            count = count.max(*class + 1);
        }
        budget.work(6 * sets.len())?;
        budget.reach_states(count as usize)?;
        if budget.work_done() > deadline {
            break;
        }
    }
    Ok(())
}

/// For each state that does not accept, the first move of a short way to one that does.
fn ways_to_acceptance(nfa: &Nfa) -> Vec<Option<(Option<Letter>, StateId)>> {
    let mut ways = vec![None; nfa.len()];
    for state in nfa.live_states() {
        let edges = nfa.backward_edges()[state].iter().map(|edge| (Some(edge.letter), edge.target));
        let empty_moves = nfa.backward_empty_moves()[state].iter().map(|&source| (None, source));
        for (letter, source) in edges.chain(empty_moves) {
            if !nfa.accepting[source as usize] {
                ways[source as usize].get_or_insert((letter, state));
            }
        }
    }
    ways
}
