//! The equivalence query: exact, and nearly linear.

use nerode_lstar::{DEAD, Handle};

use super::Subsets;
use crate::nfa::root;
use crate::{Budget, Edge, Letter, PartialDfa, StateId, Stop};

/// How long to look for more counterexamples after the first. Several from one query save a small
/// machine most of its rounds; a large one is not learned from them anyway.
pub(super) const FURTHER_WORK: u64 = 6_000;

/// A set of states and a state of the hypothesis that one word reaches.
#[derive(Clone, Copy)]
struct Pair {
    handle: Handle,
    state: StateId,
    /// The pair before it, and the letter from there.
    origin: (u32, Letter),
}

/// The first of the shortest counterexamples, and those that `further_work` finds after it.
///
/// It searches the pairs breadth first. As in Hopcroft and Karp's test, it skips a pair whose sides
/// are linked by earlier pairs: after (A, p), (B, p) and (B, q), it skips (A, q). A suffix that tells
/// A from q tells apart the sides of one of those three too, which gives an earlier counterexample.
pub(super) fn counterexamples(
    subsets: &mut Subsets,
    hypothesis: &PartialDfa,
    further_work: u64,
    budget: &Budget,
) -> Result<Vec<Vec<Letter>>, Stop> {
    let dead = hypothesis.live_count() as StateId;
    let mut links = Links { dead, parents: Vec::new() };
    links.link(subsets.start, 0);
    let mut queue = Vec::with_capacity(hypothesis.state_count());
    queue.push(Pair { handle: subsets.start, state: 0, origin: (0, 0) });
    let (mut found, mut deadline) = (Vec::new(), u64::MAX);
    let mut at = 0;
    while let Some(&Pair { handle, state, .. }) = queue.get(at as usize) {
        if subsets.accepts(handle) != hypothesis.is_accepting(state) {
            let word = word_of(at, &queue);
            deadline = deadline.min(budget.work_done() + further_work);
            budget.work(50 + 20 * word.len())?;
            found.push(word);
        }
        if budget.work_done() >= deadline {
            break;
        }
        subsets.extend(handle)?;
        let (ours, theirs) = (subsets.extensions(handle), hypothesis.edges(state));
        budget.work(10 + 3 * (ours.len() + theirs.len()))?;
        for (letter, handle, state) in Edge::align(ours, theirs) {
            let (handle, state) = (handle.unwrap_or(DEAD), state.unwrap_or(dead));
            if links.link(handle, state) {
                queue.push(Pair { handle, state, origin: (at, letter) });
            }
        }
        at += 1;
    }
    Ok(found)
}

fn word_of(mut at: u32, queue: &[Pair]) -> Vec<Letter> {
    let mut word = Vec::new();
    while at != 0 {
        let letter;
        (at, letter) = queue[at as usize].origin;
        word.push(letter);
    }
    word.reverse();
    word
}

/// A union-find forest of the states of the hypothesis, and after them the teacher's handles. The
/// dead state and the dead handle are one node, since both accept nothing.
struct Links {
    dead: StateId,
    parents: Vec<u32>,
}

impl Links {
    /// False if the two were linked already.
    #[inline]
    fn link(&mut self, handle: Handle, state: StateId) -> bool {
        let node = self.dead + handle.wrapping_add(1);
        if self.parents.get(node as usize) == Some(&state) {
            return false;
        }
        self.parents.extend(self.parents.len() as u32..=node);
        let [one, other] = [node, state].map(|node| root(&mut self.parents, node));
        self.parents[one] = other as u32;
        one != other
    }
}
