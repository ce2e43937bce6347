//! Shortest words: in one DFA, and in two run side by side.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use crate::relabel::split_letters;
use crate::{Budget, Classes, Dfa, Edge, Letter, PartialDfa, StateId, Stop, Symbol, Word};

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
        let search = |both, classes| search_pairs(both, [0, 0], classes, &wanted, budget);
        if left.classes() == right.classes() {
            return search([&left.partial, &right.partial], left.classes());
        }
        let sets: Vec<_> = left.classes().sets().iter().chain(right.classes().sets()).collect();
        let alphabet = left.alphabet().union(right.alphabet());
        let (classes, letters) = Classes::refine(&alphabet, &sets, budget)?;
        let refine = |dfa: &Dfa, first_set: usize| {
            let finer = |letter| &letters[first_set as u32 + letter];
            split_letters(&dfa.partial, classes.len(), finer, budget)
        };
        let (left, right) = (refine(left, 0)?, refine(right, left.classes().len())?);
        search([&left, &right], &classes)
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
    let is_goal = |[one, other]: [StateId; 2]| {
        budget.allocate(48)?;
        budget.work(10 * (left.edges(one).len() + right.edges(other).len()))?;
        Ok(wanted(left.is_accepting(one), right.is_accepting(other)))
    };
    let mut seen = FxHashSet::from_iter([start]);
    breadth_first(start, classes, moves, |pair| seen.insert(pair), is_goal)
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
        let is_new = |state| !std::mem::replace(&mut seen[state as usize], true);
        let is_goal = |state| Ok::<_, Infallible>(wanted(state));
        let Ok(word) = breadth_first(from, self.classes(), moves, is_new, is_goal);
        word
    }

    /// A shortest suffix that one state accepts and the other rejects; `None` if they are the same.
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

/// A shortest word that leads from `start` to a goal, with the most readable symbol for each step.
fn breadth_first<N: Copy + PartialEq, I: Iterator<Item = (Letter, N)>, E>(
    start: N,
    classes: &Classes,
    moves: impl Fn(N) -> I,
    mut is_new: impl FnMut(N) -> bool,
    is_goal: impl Fn(N) -> Result<bool, E>,
) -> Result<Option<Word>, E> {
    // Each node that was met, with the place of the one before it.
    let (mut queue, mut at) = (vec![(start, 0)], 0);
    while !is_goal(queue[at].0)? {
        queue.extend(moves(queue[at].0).filter(|&(_, to)| is_new(to)).map(|(_, to)| (to, at)));
        at += 1;
        if at == queue.len() {
            return Ok(None);
        }
    }
    let mut word = Word::new();
    while at != 0 {
        let (node, before) = queue[at];
        let steps = moves(queue[before].0).filter(|&(_, to)| to == node);
        word.extend(steps.map(|(letter, _)| classes.example(letter)).min_by_key(Symbol::obscurity));
        at = before;
    }
    word.reverse();
    Ok(Some(word))
}
