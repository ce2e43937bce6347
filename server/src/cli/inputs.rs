//! A record of what a command reads, so that `-o` overwrites none of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use nerode_analysis::{Loader, Source, Spec, is_spec};
use nerode_formats::Reader;
use parking_lot::{Mutex, MutexGuard};

use super::Error;
use crate::host::disk::{self, Disk, FileId};

static INPUTS: OnceLock<Mutex<Inputs>> = OnceLock::new();

#[derive(Default)]
struct Inputs {
    /// All that were asked for, found or not.
    paths: Vec<PathBuf>,
    has_standard_input: bool,
    /// For each spec, whether it is so broken that it may import files that were never asked for.
    may_hide_imports: BTreeMap<PathBuf, bool>,
}

/// Until this is called, nothing is recorded.
pub fn start_recording() {
    INPUTS.get_or_init(Mutex::default);
}

fn inputs() -> Option<MutexGuard<'static, Inputs>> {
    INPUTS.get().map(Mutex::lock)
}

pub fn record_path(path: &Path) {
    if let Some(mut inputs) = inputs() {
        inputs.paths.push(path.to_owned());
    }
}

pub fn record_standard_input() {
    if let Some(mut inputs) = inputs() {
        inputs.has_standard_input = true;
    }
}

/// Records a spec and all that it imports. `None` stands for one that could not be read.
pub fn record_spec(path: &Path, spec: Option<&Spec>) {
    let Some(mut inputs) = inputs() else { return };
    let mut waiting = vec![(path, spec)];
    while let Some((path, spec)) = waiting.pop() {
        inputs.may_hide_imports.entry(path.to_owned()).or_insert_with(|| {
            let imports = spec.into_iter().flat_map(Spec::imports);
            waiting.extend(imports.map(|import| (&*import.path, import.spec.as_deref())));
            let is_spec_file = || Reader::for_path(path).is_none() && disk::is_file(path);
            spec.map_or_else(is_spec_file, Spec::may_hide_imports)
        });
    }
}

/// Fails if writing this file could lose an input, or would change what an import means.
pub fn refuse_to_overwrite(file: &Path) -> Result<(), Error> {
    let inputs = inputs().expect("`-o` has started the record");
    if inputs.include(file) {
        return Err(Error::unwritable(file, "it is also the input, or an import names it"));
    }
    let broken = inputs.may_hide_imports.iter().find(|(_, may_hide)| **may_hide);
    let Some((broken, _)) = broken.filter(|_| is_importable(file)) else { return Ok(()) };
    let cause = format!(
        "it may be an input, since not all imports of {} can be read; \
         mend what `nerode check` shows there, or write to a new file",
        broken.display()
    );
    Err(Error::unwritable(file, cause))
}

/// Whether a file exists, and is an automaton or a spec by its name or by its text.
fn is_importable(file: &Path) -> bool {
    let has_statement = |source: Arc<Source>| {
        nerode_syntax::parse(source.text()).statements().iter().any(|it| !it.broken)
    };
    disk::is_file(file)
        && (is_spec(file)
            || Reader::for_path(file).is_some()
            || Disk.load(file).is_ok_and(has_statement))
}

impl Inputs {
    /// Whether the command has asked for this file, by any name.
    fn include(&self, file: &Path) -> bool {
        if !disk::exists(file) {
            let place = |path: &Path| Disk.identity(&Path::new(".").join(path));
            let mut same_name = self.paths.iter().filter(|it| it.file_name() == file.file_name());
            return same_name.any(|input| place(input) == place(file));
        }
        let Some(file) = FileId::of(file) else { return false };
        let standard_input = self.has_standard_input.then(FileId::of_standard_input).flatten();
        let named = self.paths.iter().filter_map(|path| FileId::of(path));
        named.chain(standard_input).any(|input| input == file)
    }
}
