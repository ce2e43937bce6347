//! Why no smaller DFA has the language: a word for each state, and suffixes of E that tell each two
//! of those words apart.
//!
//! There are n² pairs, so the suffixes are the learner's tree of n − 1 splits. The suffix for a pair
//! is that of the split that separates the two.

use nerode_automata::{Letter, StateId};
use nerode_lstar::{Branch, Column, Node, Run};

/// With more states than this, the certificate is given as its tree and not pair by pair.
const MOST_STATES_IN_PAIRS: usize = 16;

#[derive(Debug)]
pub(crate) struct Certificate {
    /// For each state but the start, the state and letter before it on a shortest way there.
    pub(crate) origins: Vec<Option<(StateId, Letter)>>,
    /// The first splits all states, and each comes before the splits of its parts.
    pub(crate) splits: Vec<Branch>,
    /// For each state, its column for each earlier state, if there are few.
    pub(crate) pairs: Option<Vec<Vec<Column>>>,
}

impl Certificate {
    pub(crate) fn new(run: &Run) -> Self {
        let (origins, splits) = (run.dfa.shortest_ways(), run.tree_of_splits());
        let pairs = (origins.len() <= MOST_STATES_IN_PAIRS).then(|| pairs(&splits));
        Self { origins, splits, pairs }
    }

    /// A shortest word that reaches a state.
    pub(crate) fn access_word(&self, state: StateId) -> Vec<Letter> {
        let origin = |state: StateId| self.origins[state as usize];
        let way = std::iter::successors(origin(state), |&(before, _)| origin(before));
        let mut word: Vec<Letter> = way.map(|(_, letter)| letter).collect();
        word.reverse();
        word
    }
}

fn pairs(splits: &[Branch]) -> Vec<Vec<Column>> {
    let mut pairs = Vec::from_iter((0..=splits.len()).map(|state| vec![0; state]));
    for split in splits {
        let [rejecting, accepting] = split.sides.map(|side| states_under(side, splits));
        for &one in &rejecting {
            for &other in &accepting {
                pairs[one.max(other)][one.min(other)] = split.column;
            }
        }
    }
    pairs
}

fn states_under(node: Node, splits: &[Branch]) -> Vec<usize> {
    match node {
        Node::State(state) => vec![state as usize],
        Node::Branch(at) => splits[at as usize].sides.map(|it| states_under(it, splits)).concat(),
    }
}
