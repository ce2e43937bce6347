//! Which suffixes to try at each state, from the learner's tree of splits.
//!
//! Each branch of the tree has a suffix that tells the states on one side from those on the other.
//! So the suffixes on the way to a state's leaf identify it: they are its `full` set, and would do
//! for a correct suite.
//!
//! The `brief` sets only make the suite smaller. Most tests check where a transition arrives, and
//! trees are often lopsided: `u` splits off state 0, `v` state 1, and `w` state 2 from state 3. Then
//! state 2 needs `u`, `v` and `w`. But if `w` also tells it from 0 and 1, `w` alone is its brief set,
//! and `w` joins the full sets of 0 and 1 instead.

use std::ops::Range;

use nerode_automata::StateId;
use nerode_lstar::{Branch, Column, Node, Run};

/// The suffixes for each state, sorted. Each set has the empty one.
///
/// For any two states, the `full` set of one shares a suffix that tells them apart with each set of
/// the other.
#[derive(Debug)]
pub(super) struct Identifiers {
    pub(super) full: Vec<Vec<Column>>,
    pub(super) brief: Vec<Vec<Column>>,
}

/// The smaller side of a branch, as places among the leaves.
struct SmallSide {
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
        let mut subtrees =
            Vec::from_iter((!tree.branches.is_empty()).then_some((Node::Branch(0), 0)));
        while let Some((mut node, mut first)) = subtrees.pop() {
            // Follow the larger sides down. The states under `node` are the leaves `first..end`.
            let (mut sides_above, end) = (Vec::<SmallSide>::new(), first + tree.size(node));
            while let Node::Branch(at) = node {
                let Branch { column, sides } = tree.branches[at as usize];
                let smaller = tree.smaller_side(sides);
                let leaves = first..first + tree.size(sides[smaller]);
                let side = SmallSide { column, accepts: smaller == 1, leaves };
                add(&mut full, &(first..end), column)?;
                add(&mut brief, &side.leaves, column)?;
                for earlier in &sides_above {
                    let accepts = |&state: &StateId| {
                        run.dfa.is_accepting(run.dfa.run(state, run.table.suffixes.suffix(column)))
                    };
                    let saves_words = earlier.leaves.len() < symbols * side.leaves.len();
                    let mut states = tree.leaves[earlier.leaves.clone()].iter();
                    if saves_words && states.all(|state| accepts(state) != side.accepts) {
                        add(&mut full, &earlier.leaves, column)?;
                    } else {
                        add(&mut brief, &side.leaves, earlier.column)?;
                    }
                }
                subtrees.push((sides[smaller], first));
                (node, first) = (sides[1 - smaller], side.leaves.end);
                sides_above.push(side);
            }
            sides_above.iter().try_for_each(|side| add(&mut brief, &(first..end), side.column))?;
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

    /// Of two equal sides, the accepting one: a suffix that a state accepts is often rejected by all
    /// other states, and so identifies it alone.
    fn smaller_side(&self, [rejecting, accepting]: [Node; 2]) -> usize {
        usize::from(self.size(accepting) <= self.size(rejecting))
    }
}
