//! The textbook's equivalence query: the first of the shortest counterexamples.

use nerode_lstar::{Counterexample, DEAD, Hypothesis};
use rustc_hash::FxHashSet;

use super::Rows;
use crate::{Edge, Letter, Stop};

/// Searches the pairs of a set of states and a state of the hypothesis, breadth first.
pub(super) fn counterexample(
    rows: &mut Rows,
    letters: Letter,
    hypothesis: &Hypothesis,
) -> Result<Option<Counterexample>, Stop> {
    let start = (rows.subsets.start(), 0);
    let mut seen = FxHashSet::from_iter([start]);
    let mut queue = vec![(start, 0, 0)];
    let (mut at, mut edges) = (0, Vec::new());
    while let Some(&((prefix, state), ..)) = queue.get(at) {
        if rows.accepts(prefix, 0) != hypothesis.is_accepting(state) {
            let path = std::iter::successors(Some(at), |&at| Some(queue[at].1));
            let mut rest: Vec<Letter> =
                path.take_while(|&at| at != 0).map(|at| queue[at].2).collect();
            rest.reverse();
            return Ok(Some(Counterexample { state: 0, rest }));
        }
        edges.clear();
        rows.subsets.extend(prefix, &mut edges)?;
        rows.budget.work(40 + 25 * letters as usize)?;
        for letter in 0..letters {
            let pair =
                (Edge::follow(&edges, letter).unwrap_or(DEAD), hypothesis.step(state, letter));
            queue.extend(seen.insert(pair).then_some((pair, at, letter)));
        }
        at += 1;
    }
    Ok(None)
}
