//! Places for the states of formats that have no layout of their own.

use nerode_automata::StateId;

/// A column and a row for each state. The column is the distance from a start, and each column is
/// centred on row 0, with rows growing downwards.
pub(super) fn place(
    count: usize,
    starts: impl Iterator<Item = StateId>,
    edges: impl Iterator<Item = (StateId, StateId)>,
) -> Vec<(usize, f64)> {
    let mut successors = vec![Vec::new(); count];
    edges.for_each(|(from, to)| successors[from as usize].push(to));
    let mut is_placed = vec![false; count];
    let mut places = vec![(0, 0.0); count];
    let (mut next, mut column): (Vec<StateId>, _) = (starts.collect(), 0);
    let mut unreached = 0..count as StateId;
    loop {
        next.retain(|&state| !std::mem::replace(&mut is_placed[state as usize], true));
        if next.is_empty() {
            let Some(first) = unreached.find(|&state| !is_placed[state as usize]) else {
                return places;
            };
            next.push(first);
            continue;
        }
        for (row, &state) in next.iter().enumerate() {
            places[state as usize] = (column, row as f64 - (next.len() - 1) as f64 / 2.0);
        }
        next = next.iter().flat_map(|&state| &successors[state as usize]).copied().collect();
        column += 1;
    }
}
