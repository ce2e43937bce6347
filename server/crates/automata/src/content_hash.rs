//! Hashes that are wide enough to stand for what was hashed.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

/// A 128-bit hash of a value, for keys of caches that do not keep the value.
pub fn content_hash(value: &impl Hash) -> u128 {
    let mut hasher = Batched { pending: [0; 1024], len: 0, hasher: Xxh3Default::new() };
    value.hash(&mut hasher);
    hasher.hasher.update(&hasher.pending[..hasher.len]);
    hasher.hasher.digest128()
}

/// Derived hashing writes a few bytes at a time, and each update of XXH3 has a fixed cost.
struct Batched {
    pending: [u8; 1024],
    len: usize,
    hasher: Xxh3Default,
}

impl Hasher for Batched {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        if let Some(room) = self.pending.get_mut(self.len..self.len + bytes.len()) {
            room.copy_from_slice(bytes);
            self.len += bytes.len();
        } else {
            self.hasher.update(&self.pending[..std::mem::take(&mut self.len)]);
            self.hasher.update(bytes);
        }
    }

    fn finish(&self) -> u64 {
        unreachable!("only the 128-bit digest is read")
    }
}
