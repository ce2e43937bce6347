//! The alphabet of a JFLAP 8 file. Its symbols may be long, and are saved with nothing between them.

use nerode_notation::{Span, cite};
use rustc_hash::FxHashSet;

use crate::read::Problem;

/// Each length is tried at each place in a text, so this bounds the work for a character.
const MOST_LENGTHS: usize = 64;

pub(super) struct Symbols {
    names: FxHashSet<String>,
    /// The distinct lengths of the names, in bytes.
    lengths: Vec<usize>,
}

/// The best way to cut the rest of a text into symbols, and whether another is as good.
#[derive(Clone, Copy)]
struct Cut {
    /// How many characters are outside the alphabet, and how many symbols are in it. JFLAP takes the
    /// cut with the fewest of the first, and then of the second.
    cost: (usize, usize),
    first_length: usize,
    is_unique: bool,
}

impl Symbols {
    pub(super) fn new(names: impl Iterator<Item = String>) -> Self {
        let names: FxHashSet<String> = names.filter(|name| !name.is_empty()).collect();
        let mut lengths: Vec<usize> = names.iter().map(String::len).collect();
        lengths.sort_unstable();
        lengths.dedup();
        Self { names, lengths }
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// A text as the fewest symbols. Spaces only separate them.
    pub(super) fn split<'a>(&self, text: &'a str, span: Span) -> Result<Vec<&'a str>, Problem> {
        if self.lengths.len() > MOST_LENGTHS {
            let message = format!("the symbols have more lengths than the limit of {MOST_LENGTHS}");
            return Err(Problem::new(span, message));
        }
        let mut symbols = Vec::new();
        for word in text.split(' ') {
            let (cuts, mut at) = (self.cuts(word), 0);
            if !cuts[0].is_unique {
                let message = format!("{} can be cut into symbols in several ways", cite(word));
                let help = "rename the symbols, so that none is spelled with parts of others";
                return Err(Problem::new(span, message).with_help(help));
            }
            while at < word.len() {
                symbols.push(&word[at..at + cuts[at].first_length]);
                at += cuts[at].first_length;
            }
        }
        Ok(symbols)
    }

    /// The best cut from each byte at which a character begins.
    fn cuts(&self, word: &str) -> Vec<Cut> {
        let mut cuts = vec![Cut { cost: (0, 0), first_length: 0, is_unique: true }; word.len() + 1];
        for (at, c) in word.char_indices().rev() {
            let cut = |length: usize, unknown, known| {
                let Cut { cost, is_unique, .. } = cuts[at + length];
                Cut { cost: (cost.0 + unknown, cost.1 + known), first_length: length, is_unique }
            };
            let mut best = cut(c.len_utf8(), 1, 0);
            let fits = |&&length: &&usize| {
                word.get(at..at + length).is_some_and(|name| self.contains(name))
            };
            for other in self.lengths.iter().filter(fits).map(|&length| cut(length, 0, 1)) {
                if other.cost < best.cost {
                    best = other;
                } else if other.cost == best.cost {
                    best.is_unique = false;
                }
            }
            cuts[at] = best;
        }
        cuts
    }
}
