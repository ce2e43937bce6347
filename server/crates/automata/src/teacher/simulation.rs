//! Which states of an NFA simulate which. A state that can match every move of another accepts
//! all that the other does, so a set that has the first has no need of the second.
//!
//! In `.* a .{24} .*`, a state further along `.{24}` simulates those before it. So a set keeps only
//! the earliest `a` that it has seen, and there are dozens of sets instead of 2²⁴.

use super::chunks::{Chunk, chunk};
use crate::nfa::{Nfa, StateSet};
use crate::{Budget, Edge, Lists, StateId, Stop};

/// The relation takes a bit for each pair of states.
const MOST_STATES: usize = 16_384;
/// The most edges to make in taking out empty moves.
const MOST_EDGES: usize = 1 << 20;

/// The work to expect, unless there are too many states.
pub(super) fn cost(nfa: &Nfa) -> Option<u64> {
    (nfa.len() <= MOST_STATES).then_some(2 * nfa.len() as u64 * nfa.edges.items().len() as u64)
}

/// For each state, those that it simulates. Of two that simulate each other, only the later is listed.
/// `None` if finding them takes more than `most_work`.
pub(super) fn simulated_states(
    nfa: &Nfa,
    budget: &Budget,
    most_work: u64,
) -> Result<Option<Lists<Chunk>>, Stop> {
    budget.allocate(nfa.len() * nfa.len() / 2)?;
    let deadline = budget.work_done() + most_work;
    let Some(simulators) = simulators(nfa, budget, deadline)? else { return Ok(None) };
    let mut needless = vec![vec![0_u32; nfa.len().div_ceil(32)]; nfa.len()];
    for (weak, simulators_of_weak) in simulators.iter().enumerate() {
        for strong in members(simulators_of_weak) {
            if strong < weak || !contains(&simulators[strong], weak) {
                needless[strong][weak / 32] |= 1 << (weak % 32);
            }
        }
    }
    let mut simulated = Lists::default();
    for row in needless {
        simulated
            .push((0..).zip(row).filter(|(_, bits)| *bits != 0).map(|(at, bits)| chunk(at, bits)));
    }
    Ok(Some(simulated))
}

/// For each state, the states that simulate it. It starts from all pairs that acceptance allows, and
/// takes out a pair when one has an edge that the other cannot match, until nothing changes.
fn simulators(nfa: &Nfa, budget: &Budget, deadline: u64) -> Result<Option<Vec<Vec<u64>>>, Stop> {
    let Some((accepting, backward)) = without_empty_moves(nfa, budget)? else { return Ok(None) };
    let words = nfa.len().div_ceil(64);
    let (mut all, mut all_accepting) = (vec![0; words], vec![0; words]);
    for (state, &accepts) in accepting.iter().enumerate() {
        all[state / 64] |= 1 << (state % 64);
        all_accepting[state / 64] |= u64::from(accepts) << (state % 64);
    }
    let at_first = |&accepts: &bool| if accepts { all_accepting.clone() } else { all.clone() };
    let mut simulators: Vec<Vec<u64>> = accepting.iter().map(at_first).collect();
    // For each letter into the state at hand, the states with an edge to one of its simulators.
    let mut matching: Vec<u64> = Vec::new();
    let mut place_of_letter = vec![None; nfa.letters as usize];
    let mut is_stale = vec![true; nfa.len()];
    // Changes spread backwards, so targets go before sources. Unreachable states are in no set.
    let order = nfa.postorder();
    while order.iter().any(|&state| is_stale[state as usize]) {
        for &state in &order {
            if !std::mem::take(&mut is_stale[state as usize]) {
                continue;
            }
            let entering = &backward[state];
            matching.clear();
            for edges in entering.chunk_by(|a, b| a.letter == b.letter) {
                place_of_letter[edges[0].letter as usize] = Some(matching.len());
                matching.resize(matching.len() + words, 0);
            }
            let mut work = (1 + entering.len()) * words;
            for simulator in members(&simulators[state as usize]) {
                work += 2 + 2 * backward[simulator as StateId].len();
                for &Edge { letter, target: source } in &backward[simulator as StateId] {
                    if let Some(place) = place_of_letter[letter as usize] {
                        matching[place + source as usize / 64] |= 1 << (source % 64);
                    }
                }
            }
            let by_letter = entering.chunk_by(|a, b| a.letter == b.letter);
            for (edges, matching) in by_letter.zip(matching.chunks(words)) {
                place_of_letter[edges[0].letter as usize] = None;
                for source in edges.iter().map(|edge| edge.target as usize) {
                    for (kept, allowed) in simulators[source].iter_mut().zip(matching) {
                        is_stale[source] |= *kept & !allowed != 0;
                        *kept &= allowed;
                    }
                }
            }
            budget.work(work)?;
            if budget.work_done() > deadline {
                return Ok(None);
            }
        }
    }
    Ok(Some(simulators))
}

type Backward = (Vec<bool>, Lists<Edge>);

/// Acceptance and backward edges of the same NFA with its empty moves replaced by edges.
fn without_empty_moves(nfa: &Nfa, budget: &Budget) -> Result<Option<Backward>, Stop> {
    let (mut accepting, mut edges) = (Vec::new(), Vec::new());
    let mut reached = StateSet::new(nfa.len());
    for state in nfa.states() {
        reached.clear();
        reached.insert(state);
        budget.work(3 * reached.close(|state| nfa.empty_moves[state].iter().copied()))?;
        accepting.push(reached.members.iter().any(|&member| nfa.accepting[member as usize]));
        let leaving = reached.members.iter().flat_map(|&member| &nfa.edges[member]);
        edges.extend(leaving.map(|edge| (edge.target, Edge { target: state, ..*edge })));
        if edges.len() > MOST_EDGES {
            return Ok(None);
        }
    }
    Ok(Some((accepting, Lists::group(nfa.len(), edges.into_iter()).sorted())))
}

fn contains(set: &[u64], state: usize) -> bool {
    set[state / 64] >> (state % 64) & 1 == 1
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(word, &bits)| {
        let rest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
        std::iter::successors((bits != 0).then_some(bits), rest)
            .map(move |bits| word * 64 + bits.trailing_zeros() as usize)
    })
}
