//! Analyses of many specs that share those of the files that they import.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::KeptMemory;
use crate::{Analysis, Body, Cache, Settings, Spec};

/// By the addresses of their specs.
pub(crate) type Imported = FxHashMap<usize, Arc<Analysis>>;

/// Makes analyses. It keeps those of imported files, so that each of them is analysed once.
#[derive(Debug)]
pub struct Analyses {
    cache: Arc<Cache>,
    settings: Settings,
    imported: Mutex<Imported>,
    /// What the imported files have learned, all together.
    kept_memory: Arc<KeptMemory>,
}

impl Analyses {
    /// Has none yet.
    pub fn new(cache: &Arc<Cache>, settings: Settings) -> Analyses {
        let kept_memory = Arc::new(KeptMemory::new(settings.limits));
        Analyses { cache: Arc::clone(cache), settings, imported: Mutex::default(), kept_memory }
    }

    /// Learns nothing yet.
    pub fn of(&self, spec: Arc<Spec>) -> Analysis {
        self.cache.start_analysis();
        let mut known = self.imported.lock().unwrap_or_else(PoisonError::into_inner);
        let imported = self.imports_of(&spec, &mut known);
        drop(known);
        let kept_memory = match imported.is_empty() {
            true => KeptMemory::new(self.settings.limits),
            false => KeptMemory::on_top_of(&self.kept_memory),
        };
        self.analysis(spec, Arc::new(kept_memory), imported)
    }

    fn imports_of(&self, spec: &Spec, known: &mut Imported) -> Imported {
        let mut imported = Imported::default();
        for definition in &spec.definitions {
            if let Body::Imported(file, _) = &definition.body {
                let address = Arc::as_ptr(file).addr();
                if !known.contains_key(&address) {
                    let below = self.imports_of(file, known);
                    let analysis =
                        self.analysis(Arc::clone(file), Arc::clone(&self.kept_memory), below);
                    let stray_lines = file.stray_lines.clone();
                    known.insert(address, Arc::new(Analysis { stray_lines, ..analysis }));
                }
                imported.insert(address, Arc::clone(&known[&address]));
            }
        }
        imported
    }

    fn analysis(
        &self,
        spec: Arc<Spec>,
        kept_memory: Arc<KeptMemory>,
        imported: Imported,
    ) -> Analysis {
        Analysis::assemble(spec, &self.cache, self.settings, kept_memory, imported)
    }
}
