//! Analyses of many specs that share those of the files that they import.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Holdings;
use crate::{Analysis, Body, Cache, Settings, Spec};

/// By the addresses of their specs.
pub(super) type Imported = FxHashMap<usize, Arc<Analysis>>;

/// Makes analyses. It keeps those of imported files, so that each of them is analysed once.
#[derive(Debug)]
pub struct Analyses {
    cache: Arc<Cache>,
    settings: Settings,
    imported: Mutex<Imported>,
    /// What the imported files have learned, all together.
    holdings: Arc<Holdings>,
}

impl Analyses {
    /// Has none yet.
    pub fn new(cache: &Arc<Cache>, settings: Settings) -> Analyses {
        let holdings = Arc::new(Holdings::new(settings.limits));
        Analyses { cache: Arc::clone(cache), settings, imported: Mutex::default(), holdings }
    }

    /// Learns nothing yet.
    pub fn of(&self, spec: Arc<Spec>) -> Analysis {
        self.cache.start_analysis();
        let mut known = self.imported.lock().unwrap_or_else(PoisonError::into_inner);
        let imported = self.imports_of(&spec, &mut known);
        drop(known);
        let holdings = match imported.is_empty() {
            true => Holdings::new(self.settings.limits),
            false => Holdings::on_top_of(&self.holdings),
        };
        self.analysis(spec, Arc::new(holdings), imported)
    }

    fn imports_of(&self, spec: &Spec, known: &mut Imported) -> Imported {
        let mut imported = Imported::default();
        for definition in &spec.definitions {
            if let Body::Imported(file, _) = &definition.body {
                let address = Arc::as_ptr(file).addr();
                if !known.contains_key(&address) {
                    let below = self.imports_of(file, known);
                    let analysis =
                        self.analysis(Arc::clone(file), Arc::clone(&self.holdings), below);
                    let spoilt_by = file.stray_lines.clone();
                    known.insert(address, Arc::new(Analysis { spoilt_by, ..analysis }));
                }
                imported.insert(address, Arc::clone(&known[&address]));
            }
        }
        imported
    }

    fn analysis(&self, spec: Arc<Spec>, holdings: Arc<Holdings>, imported: Imported) -> Analysis {
        Analysis::assemble(spec, &self.cache, self.settings, holdings, imported)
    }
}
