//! The textbook's equivalence query: the first of the shortest counterexamples.

use nerode_lstar::{Counterexample, DEAD, Hypothesis, Prefix};

use super::Rows;
use crate::nfa::root;
use crate::{Edge, Letter, StateId, Stop};

/// Searches the pairs of a set of states and a state of the hypothesis, breadth first.
///
/// As in Hopcroft and Karp's test, it skips a pair whose sides a chain of earlier pairs links. A
/// suffix that splits such a pair splits one of those too, which gives an earlier counterexample.
pub(super) fn counterexample(
    rows: &mut Rows,
    letters: Letter,
    hypothesis: &Hypothesis,
) -> Result<Option<Counterexample>, Stop> {
    let start = (rows.subsets.start(), 0);
    let mut links = Links { states: hypothesis.state_count() as u32, parents: Vec::new() };
    links.link(start);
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
            queue.extend(links.link(pair).then_some((pair, at, letter)));
        }
        at += 1;
    }
    Ok(None)
}

/// A union-find forest of the states of the hypothesis, and after them the teacher's handles.
struct Links {
    states: u32,
    parents: Vec<u32>,
}

impl Links {
    /// False if the two were linked already.
    fn link(&mut self, (prefix, state): (Prefix, StateId)) -> bool {
        let handle = self.states + prefix;
        self.parents.extend(self.parents.len() as u32..=handle);
        let [one, other] = [handle, state].map(|node| root(&mut self.parents, node));
        self.parents[one] = other as u32;
        one != other
    }
}
