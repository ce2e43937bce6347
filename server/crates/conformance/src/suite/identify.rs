//! Which suffixes to try at each state, from the learner's tree of splits.
//!
//! Two states part at one branch of the tree, so the suffixes on the way to each leaf would do. But
//! trees are often combs, where state after state is split from the rest, and most words of a suite
//! end in a transition. So a state that a transition arrives in skips a branch if a later suffix also
//! tells it from the states that left there. Those states try that later suffix in return, once each.

use std::ops::Range;

use nerode_automata::StateId;
use nerode_lstar::{Branch, Column, Node, Run};

/// The suffixes for each state, in order. Each set has the empty one.
///
/// For any two states, the `full` set of one shares a suffix that tells them apart with each set of
/// the other.
#[derive(Debug)]
pub(super) struct Identifiers {
    pub(super) full: Vec<Vec<Column>>,
    pub(super) brief: Vec<Vec<Column>>,
}

/// The smaller side of a branch, as places among the leaves.
struct Tooth {
    column: Column,
    accepts: bool,
    leaves: Range<usize>,
}

impl Identifiers {
    /// `None` as soon as the suffixes alone have more than `max_steps` steps. A state has one
    /// transition for each of `symbols`; `lengths` are those of the columns.
    pub(super) fn new(run: &Run, symbols: usize, lengths: &[u32], max_steps: u64) -> Option<Self> {
        let tree = Tree::new(run.tree_of_splits());
        let only_empty = vec![vec![0]; tree.leaves.len()];
        let (mut full, mut brief, mut steps) = (only_empty.clone(), only_empty, 0);
        let mut add = |sets: &mut [Vec<Column>], leaves: &Range<usize>, column: Column| {
            steps += leaves.len() as u64 * u64::from(1 + lengths[column as usize]);
            tree.leaves[leaves.clone()].iter().for_each(|&it| sets[it as usize].push(column));
            (steps <= max_steps).then_some(())
        };
        let mut combs = Vec::from_iter((!tree.branches.is_empty()).then_some((Node::Branch(0), 0)));
        while let Some((mut node, mut first)) = combs.pop() {
            // Down the larger sides, the teeth so far. The states below them all come last.
            let (mut teeth, end) = (Vec::<Tooth>::new(), first + tree.size(node));
            while let Node::Branch(at) = node {
                let Branch { column, sides } = tree.branches[at as usize];
                let smaller = tree.smaller_side(sides);
                let leaves = first..first + tree.size(sides[smaller]);
                let tooth = Tooth { column, accepts: smaller == 1, leaves };
                add(&mut full, &(first..end), column)?;
                add(&mut brief, &tooth.leaves, column)?;
                for earlier in &teeth {
                    let accepts = |&state: &StateId| {
                        run.dfa.is_accepting(run.dfa.run(state, run.table.suffixes.suffix(column)))
                    };
                    let saves_words = earlier.leaves.len() < symbols * tooth.leaves.len();
                    let mut states = tree.leaves[earlier.leaves.clone()].iter();
                    if saves_words && states.all(|state| accepts(state) != tooth.accepts) {
                        add(&mut full, &earlier.leaves, column)?;
                    } else {
                        add(&mut brief, &tooth.leaves, earlier.column)?;
                    }
                }
                combs.push((sides[smaller], first));
                (node, first) = (sides[1 - smaller], tooth.leaves.end);
                teeth.push(tooth);
            }
            teeth.iter().try_for_each(|tooth| add(&mut brief, &(first..end), tooth.column))?;
        }
        for set in full.iter_mut().chain(&mut brief) {
            set.sort_unstable();
            set.dedup();
        }
        Some(Self { full, brief })
    }
}

struct Tree {
    branches: Vec<Branch>,
    /// The number of states under each branch.
    sizes: Vec<usize>,
    /// The states, with the smaller side of each branch first.
    leaves: Vec<StateId>,
}

impl Tree {
    fn new(branches: Vec<Branch>) -> Self {
        let root = if branches.is_empty() { Node::State(0) } else { Node::Branch(0) };
        let mut tree = Self { sizes: vec![0; branches.len()], branches, leaves: Vec::new() };
        for at in (0..tree.branches.len()).rev() {
            tree.sizes[at] = tree.branches[at].sides.iter().map(|&side| tree.size(side)).sum();
        }
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            match node {
                Node::State(state) => tree.leaves.push(state),
                Node::Branch(at) => {
                    let sides = tree.branches[at as usize].sides;
                    let smaller = tree.smaller_side(sides);
                    stack.extend([sides[1 - smaller], sides[smaller]]);
                }
            }
        }
        tree
    }

    fn size(&self, node: Node) -> usize {
        match node {
            Node::State(_) => 1,
            Node::Branch(at) => self.sizes[at as usize],
        }
    }

    /// Of two equal sides, the accepting one, whose suffix more often tells it from all others.
    fn smaller_side(&self, [rejecting, accepting]: [Node; 2]) -> usize {
        usize::from(self.size(accepting) <= self.size(rejecting))
    }
}
