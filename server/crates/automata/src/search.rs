//! Shortest words: in one DFA, and in two run side by side.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::relabel::split_letters;
use crate::{Budget, Classes, Dfa, Edge, Letter, PartialDfa, StateId, Stop, Word};

/// A shortest word for which `wanted(in left, in right)` holds, made of readable symbols.
///
/// The alphabets may differ; a DFA rejects a word with a symbol outside its own. `wanted` must not
/// hold for words that both reject.
pub fn shortest_word(
    left: &Dfa,
    right: &Dfa,
    wanted: impl Fn(bool, bool) -> bool,
    budget: &Budget,
) -> Result<Option<Word>, Stop> {
    budget.temporarily(|| {
        if left.classes() == right.classes() {
            return search_pairs(
                [&left.partial, &right.partial],
                [0, 0],
                left.classes(),
                wanted,
                budget,
            );
        }
        let sets: Vec<_> = left.classes().sets().iter().chain(right.classes().sets()).collect();
        let alphabet = left.alphabet().union(right.alphabet());
        let (classes, letters) = Classes::refine(&alphabet, &sets, budget)?;
        let first_of_right = left.classes().len() as Letter;
        let left = split_letters(&left.partial, classes.len(), |letter| &letters[letter], budget)?;
        let right = split_letters(
            &right.partial,
            classes.len(),
            |letter| &letters[first_of_right + letter],
            budget,
        )?;
        search_pairs([&left, &right], [0, 0], &classes, wanted, budget)
    })
}

fn search_pairs(
    [left, right]: [&PartialDfa; 2],
    start: [StateId; 2],
    classes: &Classes,
    wanted: impl Fn(bool, bool) -> bool,
    budget: &Budget,
) -> Result<Option<Word>, Stop> {
    const DEAD: StateId = StateId::MAX;
    let (left_alone, right_alone) = (wanted(true, false), wanted(false, true));
    let moves = |[one, other]: [StateId; 2]| {
        Edge::align(left.edges(one), right.edges(other))
            .filter(move |(_, one, other)| {
                (other.is_some() || left_alone) && (one.is_some() || right_alone)
            })
            .map(|(letter, one, other)| (letter, [one.unwrap_or(DEAD), other.unwrap_or(DEAD)]))
    };
    let mut seen = FxHashSet::from_iter([start]);
    let mut tree = Tree::new(start);
    let found = tree.grow(
        moves,
        |pair| seen.insert(pair),
        |[one, other]| {
            if wanted(left.is_accepting(one), right.is_accepting(other)) {
                return ControlFlow::Break(Ok(()));
            }
            let steps = 10 * (left.edges(one).len() + right.edges(other).len());
            match budget.allocate(48).and(budget.work(steps)) {
                Ok(()) => ControlFlow::Continue(()),
                Err(stop) => ControlFlow::Break(Err(stop)),
            }
        },
    );
    found.map(|(node, outcome)| outcome.map(|()| tree.spell(node, classes, moves))).transpose()
}

impl Dfa {
    /// A shortest accepted word.
    pub fn shortest_accepted(&self) -> Option<Word> {
        self.shortest_path(0, |state| self.is_accepting(state))
    }

    /// A shortest rejected word over the alphabet.
    pub fn shortest_rejected(&self) -> Option<Word> {
        self.shortest_path(0, |state| !self.is_accepting(state))
    }

    /// A shortest word that leads from a state to one that is wanted, the dead state included.
    pub fn shortest_path(&self, from: StateId, wanted: impl Fn(StateId) -> bool) -> Option<Word> {
        let dead = self.dead().filter(|&dead| wanted(dead));
        let moves = |state: StateId| {
            let edges = self.edges(state);
            let missing = dead.filter(|_| edges.len() < self.classes().len()).into_iter();
            let missing = missing.flat_map(move |dead| {
                (0..self.classes().len() as Letter)
                    .filter(move |&letter| Edge::follow(edges, letter).is_none())
                    .map(move |letter| (letter, dead))
            });
            edges.iter().map(|edge| (edge.letter, edge.target)).chain(missing)
        };
        let mut seen = vec![false; self.state_count()];
        seen[from as usize] = true;
        let mut tree = Tree::new(from);
        let (node, ()) = tree.grow(
            moves,
            |state| !std::mem::replace(&mut seen[state as usize], true),
            |state| if wanted(state) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) },
        )?;
        Some(tree.spell(node, self.classes(), moves))
    }

    /// A shortest suffix that one state accepts and the other rejects; `None` only for one state.
    pub fn separating_suffix(
        &self,
        one: StateId,
        other: StateId,
        budget: &Budget,
    ) -> Result<Option<Word>, Stop> {
        let both = [&self.partial; 2];
        budget
            .temporarily(|| search_pairs(both, [one, other], self.classes(), |a, b| a != b, budget))
    }
}

/// A breadth-first search: each node with the place of its parent.
struct Tree<N>(Vec<(N, usize)>);

impl<N: Copy + PartialEq> Tree<N> {
    fn new(root: N) -> Self {
        Self(vec![(root, 0)])
    }

    /// Visits nodes until `visit` breaks, and gives the place of that node.
    fn grow<I: Iterator<Item = (Letter, N)>, T>(
        &mut self,
        moves: impl Fn(N) -> I,
        mut is_new: impl FnMut(N) -> bool,
        mut visit: impl FnMut(N) -> ControlFlow<T>,
    ) -> Option<(usize, T)> {
        let mut at = 0;
        while let Some(&(node, _)) = self.0.get(at) {
            if let ControlFlow::Break(outcome) = visit(node) {
                return Some((at, outcome));
            }
            self.0.extend(moves(node).filter(|&(_, to)| is_new(to)).map(|(_, to)| (to, at)));
            at += 1;
        }
        None
    }

    /// The path to a node, with the most readable symbol for each step.
    fn spell<I: Iterator<Item = (Letter, N)>>(
        &self,
        mut at: usize,
        classes: &Classes,
        moves: impl Fn(N) -> I,
    ) -> Word {
        let mut word = Word::new();
        while at != 0 {
            let (node, parent) = self.0[at];
            let steps = moves(self.0[parent].0).filter(|&(_, to)| to == node);
            word.extend(
                steps.map(|(letter, _)| classes.example(letter)).min_by_key(|s| s.obscurity()),
            );
            at = parent;
        }
        word.reverse();
        word
    }
}
