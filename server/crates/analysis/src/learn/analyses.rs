//! Analyses of many specs that share those of the files that they import.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{KeptMemory, Shared};
use crate::{Analysis, Body, Cache, Settings, Spec};

/// By the addresses of their specs.
pub(crate) type Imported = FxHashMap<usize, Arc<Analysis>>;

/// Makes analyses. It keeps those of imported files, so that each of them is analysed once.
#[derive(Debug)]
pub struct Analyses {
    imported: Mutex<Imported>,
    /// What the imported files share.
    shared: Shared,
}

impl Analyses {
    /// Has none yet.
    pub fn new(cache: &Arc<Cache>, settings: Settings) -> Analyses {
        let shared = Shared { cache: Arc::clone(cache), settings, kept_memory: Arc::default() };
        Analyses { imported: Mutex::default(), shared }
    }

    /// Learns nothing yet.
    pub fn of(&self, spec: Arc<Spec>) -> Analysis {
        self.shared.cache.start_analysis();
        let imported = self.imports_of(&spec, &mut self.imported.lock());
        let of_imports = (!imported.is_empty()).then(|| Arc::clone(&self.shared.kept_memory));
        let kept_memory = Arc::new(KeptMemory::on_top_of(of_imports));
        Shared { kept_memory, ..self.shared.clone() }.analysis(spec, imported)
    }

    fn imports_of(&self, spec: &Spec, known: &mut Imported) -> Imported {
        let mut imported = Imported::default();
        for definition in &spec.definitions {
            let Body::Imported(file, _) = &definition.body else { continue };
            let address = Arc::as_ptr(file).addr();
            if !known.contains_key(&address) {
                let mut analysis =
                    self.shared.analysis(Arc::clone(file), self.imports_of(file, known));
                analysis.stray_lines = file.stray_lines.clone();
                known.insert(address, Arc::new(analysis));
            }
            imported.insert(address, Arc::clone(&known[&address]));
        }
        imported
    }
}
