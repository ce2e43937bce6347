//! Numbers distinct names, without an allocation for each.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use nerode_syntax::Span;
use rustc_hash::FxBuildHasher;

/// Distinct names, numbered in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    spans: Vec<Span>,
    numbers: HashTable<Key>,
}

/// Most names are short enough to be compared without a look at the text.
#[derive(Clone, Copy, Debug)]
struct Key {
    /// The last eight bytes.
    tail: u64,
    length: u32,
    number: u32,
}

impl Names {
    /// The number of `name`, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, name: &str) -> (u32, bool) {
        self.find(name).map_or_else(|| (self.add(name), true), |number| (number, false))
    }

    #[inline]
    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        let tail = tail(name);
        let is_same = |key: &Key| {
            (key.tail, key.length as usize) == (tail, name.len())
                && (name.len() <= 8 || self.get(key.number) == name)
        };
        self.numbers.find(FxBuildHasher.hash_one(name), is_same).map(|key| key.number)
    }

    pub(crate) fn get(&self, number: u32) -> &str {
        &self.text[self.spans[number as usize]]
    }

    fn add(&mut self, name: &str) -> u32 {
        let Names { text, spans, numbers } = self;
        let key = Key { tail: tail(name), length: name.len() as u32, number: spans.len() as u32 };
        spans.push(Span::from(text.len()..text.len() + name.len()));
        text.push_str(name);
        let hash = |key: &Key| FxBuildHasher.hash_one(&text[spans[key.number as usize]]);
        numbers.insert_unique(hash(&key), key, hash);
        key.number
    }
}

#[inline]
fn tail(name: &str) -> u64 {
    name.bytes().fold(0, |tail, byte| tail << 8 | u64::from(byte))
}
