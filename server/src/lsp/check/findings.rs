//! What is known about the items of one snapshot, and which are still pending.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use nerode_analysis::{Diagnostic, Effort, Item};

use super::fingerprint::Fingerprints;
use crate::host::tasks::Instant;
use crate::lsp::snapshot::Snapshot;

/// The least time and the fewest items of one slice of quick tries. Results are published between slices.
const SLICE: (Duration, usize) = (Duration::from_millis(50), 32);
/// How many pending items are searched for one that can start.
const LOOKAHEAD: usize = 256;

pub struct Findings {
    snapshot: Arc<Snapshot>,
    found: BTreeMap<Item, Vec<Diagnostic>>,
    /// The items that the cache cannot answer, and that have had no quick try.
    untried: VecDeque<Item>,
    /// The items that need a long run.
    slow: BTreeSet<Item>,
    /// Empty if the first slice left nothing pending.
    fingerprints: Fingerprints,
}

impl Findings {
    /// Takes all that the cache has, so that no unchanged item ever loses its diagnostics.
    pub fn new(snapshot: Arc<Snapshot>) -> Findings {
        let mut findings = Findings {
            snapshot: Arc::clone(&snapshot),
            found: BTreeMap::new(),
            untried: VecDeque::new(),
            slow: BTreeSet::new(),
            fingerprints: Fingerprints::default(),
        };
        // These are made on first use, which must not be on the thread that publishes.
        snapshot.spec().diagnostics();
        let cached = Effort::cached();
        for item in snapshot.spec().items().take_while(|_| !snapshot.superseded.is_cancelled()) {
            match snapshot.analysis().findings(item, &cached) {
                Ok(found) => findings.record(item, found),
                Err(_) => findings.untried.push_back(item),
            }
        }
        findings = findings.try_more();
        if !findings.are_complete() {
            findings.fingerprints = Fingerprints::new(&snapshot);
        }
        findings
    }

    /// Gives one slice of the untried items a quick try.
    pub fn try_more(mut self) -> Findings {
        let (started, mut tried) = (Instant::now(), 0);
        let quick = Effort::quick(&self.snapshot.superseded);
        while (tried < SLICE.1 || started.elapsed() < SLICE.0)
            && !self.snapshot.superseded.is_cancelled()
            && let Some(item) = self.untried.pop_front()
        {
            match self.snapshot.analysis().findings(item, &quick) {
                Ok(found) => self.record(item, found),
                Err(_) => _ = self.slow.insert(item),
            }
            tried += 1;
        }
        self
    }

    pub fn record(&mut self, item: Item, found: Vec<Diagnostic>) {
        self.slow.remove(&item);
        if !found.is_empty() {
            self.found.insert(item, found);
        }
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn has_untried(&self) -> bool {
        !self.untried.is_empty()
    }

    pub fn are_complete(&self) -> bool {
        self.untried.is_empty() && self.slow.is_empty()
    }

    /// Whether a pending item has this fingerprint.
    pub fn need(&self, fingerprint: u128) -> bool {
        let mut pending = self.slow.iter().chain(&self.untried);
        pending.any(|&item| self.fingerprints.of(item) == fingerprint)
    }

    /// The slow items that use no other slow one, each with its fingerprint.
    pub fn startable(&self) -> impl Iterator<Item = (Item, u128)> {
        let is_ready = |&item: &Item| {
            self.snapshot.spec().uses(item).all(|id| !self.slow.contains(&Item::Definition(id)))
        };
        let ready = self.slow.iter().copied().take(LOOKAHEAD).filter(is_ready);
        ready.map(|item| (item, self.fingerprints.of(item)))
    }

    /// All that is known, in source order.
    pub fn diagnostics(&self) -> Arc<[Diagnostic]> {
        let learned = self.found.values().flatten();
        let mut all: Vec<_> = self.snapshot.spec().diagnostics().iter().chain(learned).collect();
        all.sort_by_key(|diagnostic| diagnostic.place());
        all.into_iter().cloned().collect()
    }
}
