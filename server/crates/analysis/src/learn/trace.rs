//! The way of a word through a machine as it was written.

use nerode_automata::{Algorithm, Budget, Dfa, Machine, StateId, Stop, Symbol, Term, learn};
use rustc_hash::{FxHashMap, FxHashSet};

use super::leaving;
use super::lesson::Operands;
use crate::{Analysis, DefinitionId, Effort, Failure};

/// The way that a word takes through a written machine: an accepting one if there is any, and
/// otherwise one that reads as much as possible.
#[derive(Clone, Debug)]
pub struct Trace {
    /// The state before the first step.
    pub start: StateId,
    /// Each transition taken, by its place in `graph.transitions`, with the number of symbols read after it.
    pub steps: Vec<(usize, usize)>,
    /// The state after the last step.
    pub end: StateId,
    /// How many symbols were read. If that is not all, `end` has no transition for the next.
    pub read: usize,
    /// Whether the machine accepts the word.
    pub accepted: bool,
}

/// A state after some symbols, with the node and the transition that first led there.
#[derive(Clone, Copy)]
struct Node {
    state: StateId,
    read: usize,
    came_by: Option<(usize, usize)>,
}

impl Analysis {
    /// The way of a word through a definition that is a machine, even if it is imported.
    pub fn trace(
        &self,
        id: DefinitionId,
        word: &[Symbol],
        effort: &Effort,
    ) -> Result<Option<Trace>, Failure> {
        let (analysis, id) = self.origin(id);
        let (language, operands) = analysis.prepare(id, effort)?;
        let resolved = analysis.with_else_resolved(id, &operands, effort)?;
        let Term::Machine(graph) = resolved.as_ref().unwrap_or(&language.term) else {
            return Ok(None);
        };
        let trace =
            effort.run(self.settings.limits, |budget| search(graph, word, &operands, budget));
        trace.map_err(|halt| analysis.failure(halt, language.span))
    }
}

fn search(
    graph: &Machine,
    word: &[Symbol],
    operands: &Operands,
    budget: &Budget,
) -> Result<Option<Trace>, Stop> {
    let leaving = leaving(graph);
    let accepting: FxHashSet<StateId> = graph.accepting.iter().copied().collect();
    let is_accepted = |node: &Node| node.read == word.len() && accepting.contains(&node.state);
    let mut labels =
        Labels { operands, dfas: operands.dfas(), learned: FxHashMap::default(), budget };
    let mut nodes: Vec<Node> =
        graph.starts.iter().map(|&state| Node { state, read: 0, came_by: None }).collect();
    let mut seen: FxHashSet<_> = nodes.iter().map(|node| (node.state, 0)).collect();
    let mut best = 0;
    for at in 0.. {
        let Some(&node) = nodes.get(at) else { break };
        if is_accepted(&node) || node.read > nodes[best].read {
            best = at;
        }
        if is_accepted(&node) {
            break;
        }
        budget.allocate(64)?;
        for &index in &leaving[node.state] {
            let transition = graph.transitions[index as usize];
            labels.each_match(graph, transition.label, &word[node.read..], |length| {
                let (state, read) = (transition.to, node.read + length);
                if seen.insert((state, read)) {
                    nodes.push(Node { state, read, came_by: Some((at, index as usize)) });
                }
            })?;
        }
    }
    let Some(&last) = nodes.get(best) else { return Ok(None) };
    let (mut node, mut steps) = (last, Vec::new());
    while let Some((before, transition)) = node.came_by {
        steps.push((transition, node.read));
        node = nodes[before];
    }
    steps.reverse();
    Ok(Some(Trace {
        start: node.state,
        steps,
        end: last.state,
        read: last.read,
        accepted: is_accepted(&last),
    }))
}

/// Matches labels, and learns those that are more than a set of symbols when it first meets them.
struct Labels<'a> {
    operands: &'a Operands<'a>,
    dfas: Vec<&'a Dfa>,
    learned: FxHashMap<u32, Dfa>,
    budget: &'a Budget,
}

impl Labels<'_> {
    /// Calls `found` with the length of each prefix of `rest` that is a word of the label.
    fn each_match(
        &mut self,
        graph: &Machine,
        label: u32,
        rest: &[Symbol],
        mut found: impl FnMut(usize),
    ) -> Result<(), Stop> {
        self.budget.work(4)?;
        let alphabet = &self.operands.alphabet.symbols;
        let dfa = match &graph.labels[label as usize] {
            term @ (Term::Symbol(_) | Term::Symbols(_)) => {
                let is_read = |next: &&Symbol| match term {
                    Term::Symbols(set) => set.contains(next) && alphabet.contains(next),
                    _ => matches!(term, Term::Symbol(symbol) if symbol == *next),
                };
                rest.first().filter(is_read).into_iter().for_each(|_| found(1));
                return Ok(());
            }
            Term::Operand(index) => self.dfas[*index],
            term => {
                if !self.learned.contains_key(&label) {
                    let dfa = learn(term, alphabet, &self.dfas, Algorithm::Fast, self.budget)?.dfa;
                    self.budget.allocate(dfa.memory())?;
                    self.learned.insert(label, dfa);
                }
                &self.learned[&label]
            }
        };
        let mut state = Some(0);
        for length in 0..=rest.len() {
            let Some(here) = state else { break };
            self.budget.work(8)?;
            if dfa.is_accepting(here) {
                found(length);
            }
            state = rest.get(length..=length).and_then(|next| dfa.run(here, next));
        }
        Ok(())
    }
}
