//! Follows the transitions of a [`Machine`] as they are written, whatever its labels are.
//!
//! Every question about a machine's own states goes through here, so that all answers agree. A
//! transition whose label has no words, such as `a & b`, is never taken.

mod determinism;
mod label;
mod run;
mod search;

use std::sync::{Arc, OnceLock};

pub use determinism::Conflict;
use label::Label;
pub use run::{Configuration, Path};
use rustc_hash::FxHashMap;
use search::ShortestPaths;
pub use search::reachable;

use crate::{Budget, Dfa, Lists, Machine, StateId, Stop, SymbolSet, Term, Transition};

/// Roughly what the indexes below take for each state and each transition.
const INDEX_BYTES: usize = 16;

/// A machine, with the words of each label known.
#[derive(Debug)]
pub struct Walker {
    /// The machine, with its transitions in the same order. Each `else` has become the symbols that
    /// it stands for at its state.
    pub graph: Arc<Machine>,
    labels: Vec<Label>,
    conflicts: Vec<Conflict>,
    /// Whether two transitions from one state read one symbol, even if they have the same target.
    has_overlap: bool,
    // Each of these is worked out when it is first needed.
    leaving: OnceLock<Lists<u32>>,
    from_start: OnceLock<ShortestPaths>,
    minimal_states: OnceLock<Vec<Option<StateId>>>,
}

impl Walker {
    /// Learns the labels that are more than a word or a set of symbols. `alphabet` and `operands` are
    /// as in [`learn`](crate::learn). The term of `else_label` must be [`Term::NOTHING`].
    pub fn new(
        machine: &Arc<Machine>,
        else_label: Option<u32>,
        alphabet: &SymbolSet,
        operands: &[&Dfa],
        budget: &Budget,
    ) -> Result<Walker, Stop> {
        budget.allocate(INDEX_BYTES * machine.transitions.len())?;
        let labels = machine.labels.iter().map(|term| Label::new(term, alphabet, operands, budget));
        let mut walker = Walker {
            graph: Arc::clone(machine),
            labels: labels.collect::<Result<_, _>>()?,
            conflicts: Vec::new(),
            has_overlap: false,
            leaving: OnceLock::new(),
            from_start: OnceLock::new(),
            minimal_states: OnceLock::new(),
        };
        if let Some(else_label) = else_label {
            walker.resolve_else(else_label, alphabet, budget)?;
        }
        (walker.conflicts, walker.has_overlap) = walker.find_conflicts(alphabet, budget)?;
        Ok(walker)
    }

    /// The transitions that leave a state, by their indices in the machine.
    #[inline]
    pub fn leaving(&self, state: StateId) -> &[u32] {
        &self.leaving.get_or_init(|| by_source(&self.graph))[state]
    }

    /// The transition with this index.
    #[inline]
    pub fn transition(&self, index: u32) -> Transition {
        self.graph.transitions[index as usize]
    }

    /// The symbols of a label, if each of its words is one symbol long.
    #[inline]
    pub fn symbols(&self, label: u32) -> Option<&SymbolSet> {
        self.labels[label as usize].symbols()
    }

    /// The symbols of `alphabet` that no transition from a state reads on its own.
    pub fn missing(&self, state: StateId, alphabet: &SymbolSet) -> SymbolSet {
        let sets = self.labels_leaving(state).filter_map(|label| self.symbols(label));
        alphabet.difference(&SymbolSet::union_of(sets))
    }

    /// Whether no state has [missing](Self::missing) symbols.
    pub fn is_complete(&self, alphabet: &SymbolSet) -> bool {
        let mut states = 0..self.graph.states;
        if self.has_overlap {
            return states.all(|state| self.missing(state, alphabet).is_empty());
        }
        // Only for speed: where labels do not overlap, it is enough to count their symbols.
        let sizes =
            Vec::from_iter(self.labels.iter().map(|it| it.symbols().map_or(0, SymbolSet::len)));
        let (size, all) = (|label: u32| sizes[label as usize], alphabet.len());
        states.all(|state| self.labels_leaving(state).map(size).sum::<usize>() >= all)
    }

    /// Roughly the bytes that it holds.
    pub fn memory(&self) -> usize {
        let Machine { states, transitions, .. } = &*self.graph;
        let labels: usize = self.labels.iter().map(Label::memory).sum();
        INDEX_BYTES * (*states as usize + transitions.len()) + labels
    }

    fn labels_leaving(&self, state: StateId) -> impl Iterator<Item = u32> {
        self.leaving(state).iter().map(|&index| self.transition(index).label)
    }

    /// Gives each `else` a label of its own. States whose other labels are the same share one.
    fn resolve_else(
        &mut self,
        else_label: u32,
        alphabet: &SymbolSet,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut resolved = Machine::clone(&self.graph);
        let (mut shared, mut labels) = (FxHashMap::<Vec<u32>, u32>::default(), Vec::new());
        for state in 0..resolved.states {
            labels.clear();
            labels.extend(self.labels_leaving(state));
            if !labels.contains(&else_label) {
                continue;
            }
            if !shared.contains_key(&labels) {
                let rest = Arc::new(self.missing(state, alphabet));
                shared.insert(labels.clone(), resolved.labels.len() as u32);
                resolved.labels.push(Term::Symbols(Arc::clone(&rest)));
                self.labels.push(Label::Symbols(rest));
                // Finding the set reads the whole alphabet, however small the set turns out.
                budget.allocate(alphabet.memory())?;
            }
            for &index in self.leaving(state) {
                if self.transition(index).label == else_label {
                    resolved.transitions[index as usize].label = shared[&labels];
                }
            }
        }
        self.graph = Arc::new(resolved);
        Ok(())
    }
}

fn by_source(machine: &Machine) -> Lists<u32> {
    let sources = machine.transitions.iter().map(|transition| transition.from);
    Lists::group(machine.states as usize, sources.zip(0..))
}
