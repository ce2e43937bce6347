//! Finds the name that was probably meant.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Compares names for one file. It stops after a while, since a long file can have as many
/// misspelt names as right ones.
#[derive(Debug, Default)]
pub(crate) struct Suggester {
    compared: AtomicUsize,
}

const MOST_COMPARISONS: usize = 100_000;
const LONGEST_NAME: usize = 64;

impl Suggester {
    /// The candidate that differs from `written` only in case, or else by the fewest slips of the hand.
    pub(crate) fn nearest<'a, T: Into<Cow<'a, str>>>(
        &self,
        written: &str,
        candidates: impl Iterator<Item = T>,
    ) -> Option<Cow<'a, str>> {
        if self.compared.load(Relaxed) > MOST_COMPARISONS || written.len() > LONGEST_NAME {
            return None;
        }
        let (lower, allowed) = (written.to_lowercase(), written.chars().count() / 3);
        let mut compared = 0;
        let nearest = (candidates.map(Into::into))
            .inspect(|_| compared += 1)
            .filter(|name| name.len().abs_diff(written.len()) <= allowed && name != written)
            .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
            .filter(|&(distance, _)| distance <= allowed)
            .min();
        self.compared.fetch_add(compared, Relaxed);
        nearest.map(|(_, name)| name)
    }
}
