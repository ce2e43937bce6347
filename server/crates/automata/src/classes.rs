//! Symbol classes: symbols that a language never tells apart are one letter.
//!
//! Over the alphabet `[a-z]`, the sets `[a-m]` and `c` make three classes: `[abd-m]`, `c` and `[n-z]`.

use std::ops::Range;

use crate::{Budget, Letter, Lists, Stop, Symbol, SymbolSet};

const OUTSIDE: Letter = Letter::MAX;

/// A partition of an alphabet. Letters are numbered in the order of their first symbols.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Classes {
    alphabet: SymbolSet,
    sets: Vec<SymbolSet>,
    /// Code points from which the letter is the same, up to the next one. The first is 0.
    starts: Vec<u32>,
    /// The letter of each *atom*: first of each such range, then of each event of the alphabet.
    letters: Vec<Letter>,
}

impl Classes {
    /// The coarsest partition of `alphabet` in which each of `sets` is a union of classes, and the
    /// letters of each set, in order.
    pub(crate) fn refine(
        alphabet: &SymbolSet,
        sets: &[&SymbolSet],
        budget: &Budget,
    ) -> Result<(Self, Lists<Letter>), Stop> {
        let mut starts = vec![0];
        for set in sets.iter().chain([&alphabet]) {
            budget.work(8 * set.bounds.len())?;
            starts.extend_from_slice(&set.bounds);
        }
        starts.sort();
        starts.dedup();
        let mut blocks = vec![OUTSIDE; starts.len() + alphabet.events.len()];
        char_atoms(&starts, alphabet).for_each(|atoms| blocks[atoms].fill(0));
        blocks[starts.len()..].fill(0);

        // Each set moves its atoms out of their blocks, into one new block for each old one.
        let mut moves = vec![(usize::MAX, 0)];
        for (index, set) in sets.iter().enumerate() {
            for atoms in atoms(&starts, alphabet, set) {
                budget.work(2 * atoms.len())?;
                for block in blocks[atoms].iter_mut().filter(|block| **block != OUTSIDE) {
                    if moves[*block as usize].0 != index {
                        budget.allocate(20)?;
                        moves[*block as usize] = (index, moves.len() as u32);
                        moves.push((usize::MAX, 0));
                    }
                    *block = moves[*block as usize].1;
                }
            }
        }
        let classes = Self::from_blocks(alphabet.clone(), &starts, &blocks, moves.len());
        let mut letters = Lists::default();
        let mut seen_in = vec![usize::MAX; classes.len()];
        for (index, set) in sets.iter().enumerate() {
            let all = atoms(&classes.starts, alphabet, set).flat_map(|at| &classes.letters[at]);
            let is_new = |&letter: &Letter| {
                letter != OUTSIDE
                    && std::mem::replace(&mut seen_in[letter as usize], index) != index
            };
            letters.push(all.copied().filter(is_new));
        }
        Ok((classes, letters))
    }

    /// The partition in which letters with the same group are one. Groups are numbered like letters.
    pub(crate) fn merge(&self, groups: &[u32]) -> Self {
        let group = |&letter: &Letter| groups.get(letter as usize).copied().unwrap_or(OUTSIDE);
        let blocks: Vec<u32> = self.letters.iter().map(group).collect();
        Self::from_blocks(self.alphabet.clone(), &self.starts, &blocks, groups.len())
    }

    fn from_blocks(
        alphabet: SymbolSet,
        starts: &[u32],
        blocks: &[u32],
        block_count: usize,
    ) -> Self {
        let mut classes = Self { alphabet, sets: vec![], starts: vec![], letters: vec![] };
        let mut letter_of_block = vec![OUTSIDE; block_count];
        for (atom, &block) in blocks.iter().enumerate() {
            let letter = letter_of_block.get_mut(block as usize).map_or(OUTSIDE, |letter| {
                if *letter == OUTSIDE {
                    *letter = classes.sets.len() as Letter;
                    classes.sets.push(SymbolSet::default());
                }
                *letter
            });
            if let Some(event) = atom.checked_sub(starts.len()) {
                classes.sets[letter as usize].events.push(classes.alphabet.events[event].clone());
                classes.letters.push(letter);
                continue;
            }
            if letter != OUTSIDE {
                classes.sets[letter as usize].push_span(starts[atom], starts[atom + 1]);
            }
            if classes.letters.last() != Some(&letter) {
                classes.starts.push(starts[atom]);
                classes.letters.push(letter);
            }
        }
        classes
    }

    /// All the symbols.
    pub fn alphabet(&self) -> &SymbolSet {
        &self.alphabet
    }

    /// The number of letters.
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    /// Whether the alphabet is empty.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// The symbols of each letter. No set is empty.
    pub fn sets(&self) -> &[SymbolSet] {
        &self.sets
    }

    /// The symbols of several letters.
    pub fn union(&self, letters: impl IntoIterator<Item = Letter>) -> SymbolSet {
        SymbolSet::union_of(letters.into_iter().map(|letter| &self.sets[letter as usize]))
    }

    /// The symbol of a letter that is easiest to read.
    pub fn example(&self, letter: Letter) -> Symbol {
        self.sets[letter as usize].example().expect("no class is empty")
    }

    /// The letter of a symbol, unless it is outside the alphabet.
    pub fn letter(&self, symbol: &Symbol) -> Option<Letter> {
        match symbol {
            Symbol::Char(c) => self.char_letter(*c),
            Symbol::Event(name) => self.event_letter(name),
        }
    }

    /// The letter of a character, unless it is outside the alphabet.
    pub fn char_letter(&self, c: char) -> Option<Letter> {
        let atom = self.starts.partition_point(|&start| start <= u32::from(c)) - 1;
        Some(self.letters[atom]).filter(|&letter| letter != OUTSIDE)
    }

    /// The letter of an event, unless it is outside the alphabet.
    pub fn event_letter(&self, name: &str) -> Option<Letter> {
        let event = self.alphabet.events.binary_search_by(|event| (**event).cmp(name)).ok()?;
        Some(self.letters[self.starts.len() + event])
    }
}

/// The atoms that a set touches.
fn atoms(
    starts: &[u32],
    alphabet: &SymbolSet,
    set: &SymbolSet,
) -> impl Iterator<Item = Range<usize>> {
    let events = set.events.iter().filter_map(|name| alphabet.events.binary_search(name).ok());
    char_atoms(starts, set).chain(events.map(|at| starts.len() + at..starts.len() + at + 1))
}

fn char_atoms(starts: &[u32], set: &SymbolSet) -> impl Iterator<Item = Range<usize>> {
    set.bounds.chunks_exact(2).map(|span| {
        starts.partition_point(|&start| start <= span[0]) - 1
            ..starts.partition_point(|&start| start < span[1])
    })
}
