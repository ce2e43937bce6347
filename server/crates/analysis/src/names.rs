//! Numbers distinct names, without an allocation for each.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use nerode_syntax::Span;
use rustc_hash::FxBuildHasher;

/// Distinct names, numbered in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    spans: Vec<Span>,
    numbers: HashTable<u32>,
}

impl Names {
    /// The number of `name`, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, name: &str) -> (u32, bool) {
        let Names { text, spans, numbers } = self;
        let bytes = |&number: &u32| &text.as_bytes()[spans[number as usize].range()];
        let is_same = |number: &u32| bytes(number) == name.as_bytes();
        match numbers.entry(hash(name.as_bytes()), is_same, |number| hash(bytes(number))) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                let number = *place.insert(spans.len() as u32).get();
                spans.push(Span::from(text.len()..text.len() + name.len()));
                text.push_str(name);
                (number, true)
            }
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.find(hash(name.as_bytes()), |&number| self.get(number) == name).copied()
    }

    pub(crate) fn get(&self, number: u32) -> &str {
        &self.text[self.spans[number as usize]]
    }
}

#[inline]
fn hash(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}
