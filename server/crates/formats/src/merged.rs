//! A DFA's edges as people draw them: one for each pair of states.

use nerode_automata::{Dfa, Letter, StateId, SymbolSet, Transition};
use rustc_hash::FxHashMap;

/// Transitions that read sets of symbols. Each set is listed once, so that it is spelled once.
pub(crate) struct Merged {
    pub(crate) labels: Vec<SymbolSet>,
    /// By source, and then by first symbol, with the transition to the dead state last.
    pub(crate) transitions: Vec<Transition>,
}

impl Merged {
    pub(crate) fn new(dfa: &Dfa, show_dead: bool) -> Self {
        let classes = dfa.classes();
        // The set of one letter has that letter's number, which saves a lookup for most edges.
        let mut labels = classes.sets().to_vec();
        let mut known: FxHashMap<Vec<Letter>, u32> = FxHashMap::default();
        let mut label = |letters: &[Letter]| match letters {
            [only] => *only,
            _ => known.get(letters).copied().unwrap_or_else(|| {
                labels.push(classes.union(letters.iter().copied()));
                *known.entry(letters.to_vec()).or_insert(labels.len() as u32 - 1)
            }),
        };
        let dead = dfa.dead().filter(|_| show_dead);
        let mut transitions = Vec::with_capacity(dfa.edge_count());
        // For each target, the length that `transitions` had after the last transition to it.
        let mut places = vec![0; dfa.state_count()];
        // The letters of each transition from the current state.
        let mut groups: Vec<Vec<Letter>> = vec![Vec::new(); classes.len() + 1];
        for from in 0..dfa.state_count() as StateId {
            let (edges, first) = (dfa.edges(from), transitions.len());
            let mut add = |letter: Letter, to: StateId| {
                let place = &mut places[to as usize];
                if *place <= first {
                    transitions.push(Transition { from, label: 0, to });
                    *place = transitions.len();
                }
                groups[*place - 1 - first].push(letter);
            };
            edges.iter().for_each(|edge| add(edge.letter, edge.target));
            if let Some(dead) = dead {
                let missing =
                    (0..classes.len() as Letter).filter(|&at| dfa.step(from, at).is_none());
                missing.for_each(|letter| add(letter, dead));
            }
            for (transition, letters) in transitions[first..].iter_mut().zip(&mut groups) {
                transition.label = label(letters);
                letters.clear();
            }
        }
        Self { labels, transitions }
    }

    /// The text of each label that a transition has.
    pub(crate) fn spell<T: Clone + Default>(&self, spell: impl Fn(&SymbolSet) -> T) -> Vec<T> {
        let mut is_used = vec![false; self.labels.len()];
        self.transitions.iter().for_each(|transition| is_used[transition.label as usize] = true);
        let text = |(set, is_used)| if is_used { spell(set) } else { T::default() };
        self.labels.iter().zip(is_used).map(text).collect()
    }
}
