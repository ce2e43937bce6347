//! The minimal DFA, in canonical form.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::relabel::relabel;
use crate::{Classes, Edge, Letter, PartialDfa, StateId, Symbol, SymbolSet, content_hash};

/// A minimal complete DFA.
///
/// States are numbered breadth first in symbol order from the start, 0, with the dead state last.
/// Its classes are the coarsest that fit. So two are equal just when their alphabets and languages
/// are.
#[derive(Clone, Debug)]
pub struct Dfa {
    classes: Classes,
    pub(crate) partial: PartialDfa,
    fingerprint: OnceLock<u128>,
}

impl Dfa {
    /// Any hypothesis of a run over these classes. Only the last is sure to be minimal.
    pub fn from_hypothesis(mut partial: PartialDfa, mut classes: Classes) -> Self {
        let groups = group_letters(&partial, classes.len());
        if groups.iter().zip(0..).any(|(&group, letter)| group != letter) {
            classes = classes.merge(&groups);
            partial = relabel(&partial, classes.len(), |letter| {
                std::slice::from_ref(&groups[letter as usize])
            });
        }
        Self { classes, partial, fingerprint: OnceLock::new() }
    }

    /// The symbols behind the letters of [`Self::edges`].
    pub fn classes(&self) -> &Classes {
        &self.classes
    }

    /// The alphabet over which this DFA is complete.
    pub fn alphabet(&self) -> &SymbolSet {
        self.classes.alphabet()
    }

    /// The number of states, the dead one included.
    pub fn state_count(&self) -> usize {
        self.partial.state_count()
    }

    /// The number of states from which a word is accepted. They come first.
    pub fn live_count(&self) -> usize {
        self.partial.live_count()
    }

    /// The state from which no word is accepted, if there is one.
    pub fn dead(&self) -> Option<StateId> {
        (self.state_count() > self.live_count()).then_some(self.live_count() as StateId)
    }

    /// Whether no word is accepted.
    pub fn is_empty(&self) -> bool {
        self.live_count() == 0
    }

    /// Whether a state accepts.
    #[inline]
    pub fn is_accepting(&self, state: StateId) -> bool {
        self.partial.is_accepting(state)
    }

    /// A state's edges to live states, in letter order.
    #[inline]
    pub fn edges(&self, state: StateId) -> &[Edge] {
        self.partial.edges(state)
    }

    /// The number of edges between live states.
    pub fn edge_count(&self) -> usize {
        self.partial.edges.items().len()
    }

    /// The live state after a letter, or `None` for the dead state.
    #[inline]
    pub fn step(&self, state: StateId, letter: Letter) -> Option<StateId> {
        Edge::follow(self.edges(state), letter)
    }

    /// The live state after a word, or `None` if it dies or has a symbol outside the alphabet.
    pub fn run(&self, from: StateId, word: &[Symbol]) -> Option<StateId> {
        let from = Some(from).filter(|&state| (state as usize) < self.live_count())?;
        word.iter().try_fold(from, |state, symbol| self.step(state, self.classes.letter(symbol)?))
    }

    /// Whether a word is accepted.
    pub fn accepts(&self, word: &[Symbol]) -> bool {
        self.run(0, word).is_some_and(|state| self.is_accepting(state))
    }

    /// The symbols that occur in some accepted word.
    pub fn used_symbols(&self) -> SymbolSet {
        let mut is_used = vec![false; self.classes.len()];
        self.partial.edges.items().iter().for_each(|edge| is_used[edge.letter as usize] = true);
        self.classes.union((0..).zip(is_used).filter_map(|(letter, used)| used.then_some(letter)))
    }

    /// The accepted words as symbols, if each is one symbol long. The empty language has none.
    pub fn single_symbols(&self) -> Option<SymbolSet> {
        let is_one_step =
            self.live_count() == 2 && !self.is_accepting(0) && self.edges(1).is_empty();
        let leaves_start = self.edges(0).iter().all(|edge| edge.target == 1);
        (self.is_empty() || is_one_step && leaves_start).then(|| self.used_symbols())
    }

    /// A hash of the alphabet and the language, wide enough to stand for them.
    pub fn fingerprint(&self) -> u128 {
        *self.fingerprint.get_or_init(|| {
            content_hash(&(self.classes.sets(), &self.partial.edges, &self.partial.accepting))
        })
    }

    /// Roughly the bytes that this DFA holds.
    pub fn memory(&self) -> usize {
        let symbols = |set: &SymbolSet| 64 + 12 * set.bounds.len() + 36 * set.events.len();
        let classes: usize = self.classes.sets().iter().map(symbols).sum();
        size_of::<Self>() + classes + 5 * self.live_count() + 8 * self.edge_count()
    }
}

impl PartialEq for Dfa {
    fn eq(&self, other: &Self) -> bool {
        self.classes == other.classes && self.partial == other.partial
    }
}

impl Eq for Dfa {}

/// A group for each letter, shared by letters that every state treats alike, numbered in order.
/// All start in one group, and each state splits the groups by where their letters lead.
fn group_letters(partial: &PartialDfa, letters: usize) -> Vec<u32> {
    let mut groups = vec![0; letters];
    let mut sizes = vec![letters];
    let mut moves = FxHashMap::default();
    let mut group_count = 1;
    for state in 0..partial.live_count() as StateId {
        if group_count == letters {
            break;
        }
        moves.clear();
        for edge in partial.edges(state) {
            let group = &mut groups[edge.letter as usize];
            let key = (*group, edge.target);
            if sizes[*group] > 1 || !moves.is_empty() && moves.contains_key(&key) {
                sizes[*group] -= 1;
                group_count -= usize::from(sizes[*group] == 0);
                *group = *moves.entry(key).or_insert_with(|| {
                    sizes.push(0);
                    group_count += 1;
                    sizes.len() - 1
                });
                sizes[*group] += 1;
            }
        }
    }
    let mut numbers = FxHashMap::default();
    let number = |group| {
        let next = numbers.len() as u32;
        *numbers.entry(group).or_insert(next)
    };
    groups.into_iter().map(number).collect()
}
