//! Sets of words in which each is an earlier one with one more letter.

use rustc_hash::FxHashMap;

use crate::{Column, Letter};

const NONE: u32 = u32::MAX;

/// Words, numbered in the order in which they were added. Word 0 is the empty word.
///
/// In S the added letter goes last, which keeps S prefix-closed; in E it goes first, which keeps E
/// suffix-closed.
#[derive(Clone, Debug)]
pub struct WordTree {
    nodes: Vec<Node>,
    /// Each word's children but the first. The prefixes of one long word thus need no hashing.
    later_children: FxHashMap<(u32, Letter), u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    letter: Letter,
    first_child: u32,
}

impl Default for WordTree {
    fn default() -> Self {
        let root = Node { parent: NONE, letter: 0, first_child: NONE };
        Self { nodes: vec![root], later_children: FxHashMap::default() }
    }
}

impl WordTree {
    /// Roughly the bytes that a word takes.
    pub(crate) const WORD_BYTES: usize = 24;

    /// The number of words.
    pub fn count(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// The word that this one was made from, and the letter that was added. `None` for word 0.
    #[inline]
    pub fn parent(&self, word: u32) -> Option<(u32, Letter)> {
        let Node { parent, letter, .. } = self.nodes[word as usize];
        (word != 0).then_some((parent, letter))
    }

    /// A word whose letters were added at the end.
    pub fn word(&self, number: u32) -> Vec<Letter> {
        let mut letters = Vec::from_iter(self.suffix(number));
        letters.reverse();
        letters
    }

    /// A word whose letters were added at the front.
    #[inline]
    pub fn suffix(&self, column: Column) -> Suffix<'_> {
        Suffix { tree: self, column }
    }

    /// Makes room for this many more words.
    pub(crate) fn reserve(&mut self, count: usize) {
        self.nodes.reserve(count);
    }

    /// The number of `parent` with one more letter, which is added if it is new.
    #[inline]
    pub(crate) fn insert(&mut self, parent: u32, letter: Letter) -> u32 {
        let new = self.count();
        let child = match self.nodes[parent as usize].first_child {
            NONE => {
                self.nodes[parent as usize].first_child = new;
                new
            }
            first if self.nodes[first as usize].letter == letter => first,
            _ => *self.later_children.entry((parent, letter)).or_insert(new),
        };
        if child == new { self.push(parent, letter) } else { child }
    }

    /// Adds a word that is new, and that [`Self::insert`] will never have to find.
    #[inline]
    pub(crate) fn push(&mut self, parent: u32, letter: Letter) -> u32 {
        self.nodes.push(Node { parent, letter, first_child: NONE });
        self.count() - 1
    }
}

/// The letters of a column's suffix, from first to last.
#[derive(Clone, Debug)]
pub struct Suffix<'a> {
    tree: &'a WordTree,
    column: Column,
}

impl Suffix<'_> {
    /// The column of the letters that are left.
    #[inline]
    pub fn column(&self) -> Column {
        self.column
    }
}

impl Iterator for Suffix<'_> {
    type Item = Letter;

    #[inline]
    fn next(&mut self) -> Option<Letter> {
        let (rest, letter) = self.tree.parent(self.column)?;
        self.column = rest;
        Some(letter)
    }
}
