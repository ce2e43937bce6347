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

/// Most names are short enough to be compared, and rehashed, without a look at the text.
#[derive(Clone, Copy, Debug)]
struct Key {
    /// A short name itself, or the hash of a long one.
    digest: u64,
    length: u32,
    number: u32,
}

const SHORT: usize = 8;

impl Names {
    /// The number of `name`, and whether it is new.
    #[inline(always)]
    pub(crate) fn intern(&mut self, name: &str) -> (u32, bool) {
        self.find(name).map_or_else(|| (self.add(name), true), |number| (number, false))
    }

    #[inline(always)]
    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        let digest = digest(name);
        let is_same = |key: &Key| {
            (key.digest, key.length as usize) == (digest, name.len())
                && (name.len() <= SHORT || self.get(key.number) == name)
        };
        self.numbers.find(FxBuildHasher.hash_one(digest), is_same).map(|key| key.number)
    }

    pub(crate) fn get(&self, number: u32) -> &str {
        &self.text[self.spans[number as usize]]
    }

    fn add(&mut self, name: &str) -> u32 {
        let Names { text, spans, numbers } = self;
        let key =
            Key { digest: digest(name), length: name.len() as u32, number: spans.len() as u32 };
        spans.push(Span::from(text.len()..text.len() + name.len()));
        text.push_str(name);
        let hash = |key: &Key| FxBuildHasher.hash_one(key.digest);
        numbers.insert_unique(hash(&key), key, hash);
        key.number
    }
}

/// Differs between short names of one length. Overlapping reads save a loop that would be mispredicted.
#[inline(always)]
fn digest(name: &str) -> u64 {
    let bytes = name.as_bytes();
    match (bytes.first_chunk().zip(bytes.last_chunk()), bytes) {
        _ if bytes.len() > SHORT => FxBuildHasher.hash_one(name),
        (Some((&head, &tail)), _) => {
            u64::from(u32::from_le_bytes(head)) << 32 | u64::from(u32::from_le_bytes(tail))
        }
        (None, []) => 0,
        (None, _) => {
            u32::from_le_bytes([bytes[0], bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0]).into()
        }
    }
}
