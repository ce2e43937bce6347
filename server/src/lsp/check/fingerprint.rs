//! Tells, without learning, that an item of a new version needs the same work as one of the old.
//!
//! This affects only speed, by deciding which runs go on. Results reach the new version through the cache.

use std::sync::Arc;

use nerode_analysis::Item;
use nerode_automata::content_hash;
use rustc_hash::FxHashMap;

use crate::lsp::snapshot::Snapshot;

#[derive(Default)]
pub struct Fingerprints(FxHashMap<Item, u128>);

impl Fingerprints {
    pub fn new(snapshot: &Snapshot) -> Fingerprints {
        let spec = snapshot.spec();
        let mut known = Fingerprints::default();
        let mut alphabets = FxHashMap::default();
        for item in spec.items() {
            let span = spec.span_of(item);
            // Another tool's file has no statements.
            let text = spec.statement(item).map_or(spec.text(), |_| &spec.text()[span]);
            let alphabet = spec.alphabet_at(span.start);
            let alphabet = *alphabets
                .entry(Arc::as_ptr(alphabet))
                .or_insert_with(|| content_hash(&alphabet.symbols));
            let import = match item {
                Item::Definition(id) if spec[id].is_import() => {
                    Some((&spec[id].name, snapshot.import_revision))
                }
                _ => None,
            };
            let used: Vec<_> = spec.uses(item).map(|id| known.of(Item::Definition(id))).collect();
            let settings = snapshot.context.settings;
            known.0.insert(item, content_hash(&(text, alphabet, import, used, settings)));
        }
        known
    }

    pub fn of(&self, item: Item) -> u128 {
        self.0[&item]
    }
}
