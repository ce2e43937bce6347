//! State elimination: states are removed one by one, and each path through one becomes an edge.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use nerode_automata::{Dfa, StateId, Transition};

use super::algebra::{Algebra, Id};
use crate::merged::Merged;

/// With no more states than this, every order of removal is tried.
const FEW_STATES: usize = 4;
/// With no more states than this, each is tried as the last to be removed.
const SOME_STATES: usize = 16;

/// A generalized NFA, whose labels are expressions. Its last two nodes are its only start and only end.
#[derive(Clone)]
struct Gnfa {
    nodes: Vec<Node>,
    /// The size of all labels together.
    size: usize,
}

#[derive(Clone, Default)]
struct Node {
    outgoing: BTreeMap<usize, Id>,
    incoming: BTreeMap<usize, Id>,
    self_loop: Option<Id>,
}

/// The language of a DFA that is not empty, or its reverse, unless that passes the size limit.
pub(super) fn eliminate(dfa: &Dfa, is_reversed: bool, algebra: &mut Algebra) -> Option<Id> {
    let count = dfa.live_count();
    if dfa.edge_count() > 4 * algebra.most_size {
        return None;
    }
    let merged = Merged::new(dfa, false);
    let labels: Vec<Id> = merged.labels.into_iter().map(|set| algebra.symbols(set)).collect();
    let (start, end) = (count, count + 1);
    let (entry, exit) = if is_reversed { (end, start) } else { (start, end) };
    let edge = |t: &Transition| (t.from as usize, labels[t.label as usize], t.to as usize);
    let inner = merged.transitions.iter().map(edge);
    let accepting = (0..count).filter(|&state| dfa.is_accepting(state as StateId));
    let outer = accepting.map(|state| (state, Algebra::EMPTY_WORD, exit));
    let mut gnfa = Gnfa { nodes: vec![Node::default(); count + 2], size: 0 };
    for (from, label, to) in inner.chain(outer).chain([(entry, Algebra::EMPTY_WORD, 0)]) {
        let (from, to) = if is_reversed { (to, from) } else { (from, to) };
        gnfa.add(from, label, to, algebra)?;
    }
    if count <= FEW_STATES {
        return gnfa.in_every_order(&Vec::from_iter(0..count), algebra);
    }
    if count > SOME_STATES {
        return gnfa.cheapest_first(None, algebra);
    }
    let lasts = [None].into_iter().chain((0..count).map(Some));
    let results: Vec<Id> =
        lasts.filter_map(|last| gnfa.clone().cheapest_first(last, algebra)).collect();
    results.into_iter().min_by_key(|&id| algebra.size(id))
}

impl Gnfa {
    fn in_every_order(&self, states: &[usize], algebra: &mut Algebra) -> Option<Id> {
        let mut results = Vec::from_iter(self.result().filter(|_| states.is_empty()));
        for &first in states.iter().rev() {
            let (mut gnfa, mut rest) = (self.clone(), states.to_vec());
            rest.retain(|&state| state != first);
            let removed = gnfa.remove(first, algebra);
            results.extend(removed.and_then(|_| gnfa.in_every_order(&rest, algebra)));
        }
        results.into_iter().min_by_key(|&id| algebra.size(id))
    }

    fn cheapest_first(mut self, last: Option<usize>, algebra: &mut Algebra) -> Option<Id> {
        let most_work = algebra.work + 100 * algebra.most_size;
        let count = self.nodes.len() - 2;
        let entry = |gnfa: &Self, state, algebra: &Algebra| {
            (Reverse((Some(state) == last, gnfa.cost(state, algebra))), state)
        };
        let mut queue: BinaryHeap<_> =
            (0..count).map(|state| entry(&self, state, algebra)).collect();
        let mut is_gone = vec![false; count];
        while let Some(popped @ (_, state)) = queue.pop() {
            if is_gone[state] || popped != entry(&self, state, algebra) {
                continue;
            }
            is_gone[state] = true;
            for neighbour in self.remove(state, algebra)?.into_iter().filter(|&at| at < count) {
                queue.push(entry(&self, neighbour, algebra));
                algebra.work +=
                    self.nodes[neighbour].outgoing.len() + self.nodes[neighbour].incoming.len();
            }
            if algebra.work > most_work {
                return None;
            }
        }
        self.result()
    }

    /// How much the labels would grow without a state (Delgado and Morais), then how long its own
    /// are. Taking short ones first joins a long chain pairwise, which avoids quadratic copying.
    fn cost(&self, state: usize, algebra: &Algebra) -> (usize, usize) {
        let Node { outgoing, incoming, self_loop } = &self.nodes[state];
        let total =
            |edges: &BTreeMap<_, Id>| edges.values().map(|&id| algebra.size(id)).sum::<usize>();
        let (ins, outs, own) =
            (incoming.len(), outgoing.len(), self_loop.map_or(0, |id| algebra.size(id)));
        let (before, after) = (total(incoming), total(outgoing));
        (before * (outs - 1) + after * (ins - 1) + own * (ins * outs - 1), before + after)
    }

    /// Replaces a state by edges around it, and returns its neighbours.
    fn remove(&mut self, state: usize, algebra: &mut Algebra) -> Option<Vec<usize>> {
        let Node { outgoing, incoming, self_loop } = std::mem::take(&mut self.nodes[state]);
        let labels = outgoing.values().chain(incoming.values()).chain(&self_loop);
        self.size -= labels.map(|&id| algebra.size(id)).sum::<usize>();
        outgoing.keys().for_each(|&to| _ = self.nodes[to].incoming.remove(&state));
        incoming.keys().for_each(|&from| _ = self.nodes[from].outgoing.remove(&state));
        let around = algebra.repeat(self_loop.unwrap_or(Algebra::EMPTY_WORD), 0, None);
        for (&from, &before) in &incoming {
            for (&to, &after) in &outgoing {
                let path = algebra.concat([before, around, after]);
                self.add(from, path, to, algebra)?;
            }
        }
        Some(outgoing.into_keys().chain(incoming.into_keys()).collect())
    }

    fn add(&mut self, from: usize, label: Id, to: usize, algebra: &mut Algebra) -> Option<()> {
        let node = &mut self.nodes[from];
        let old = if from == to { node.self_loop } else { node.outgoing.get(&to).copied() };
        let label = old.map_or(label, |old| algebra.union(old, label));
        self.size = self.size + algebra.size(label) - old.map_or(0, |old| algebra.size(old));
        if from == to {
            node.self_loop = Some(label);
        } else {
            node.outgoing.insert(to, label);
            self.nodes[to].incoming.insert(from, label);
        }
        (!algebra.is_too_large(label) && self.size <= 2 * algebra.most_size).then_some(())
    }

    fn result(&self) -> Option<Id> {
        let start = self.nodes.len() - 2;
        self.nodes[start].outgoing.get(&(start + 1)).copied()
    }
}
