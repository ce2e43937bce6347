//! A definition's minimal DFA in any format, with the names and spellings of the spec.

use std::io::Write;

use nerode_formats::{Export, Format, WriteError, Writer};

use super::{MinimalForm, Naming, minimal_spec};
use crate::{Analysis, DefinitionId, Effort, Failure};

/// Writes what `nerode minimize` prints. The outer error is the spec's, and the inner one the
/// format's or the destination's.
pub fn write_minimal(
    analysis: &Analysis,
    id: DefinitionId,
    format: &Format,
    show_dead: bool,
    effort: &Effort,
    destination: &mut dyn Write,
) -> Result<Result<(), WriteError>, Failure> {
    let mut write = |export: &Export| format.write(export, destination);
    match format.writer {
        Writer::Spec => {
            let spec = minimal_spec(analysis, id, show_dead, effort)?;
            Ok(destination.write_all(spec.as_bytes()).map_err(WriteError::Io))
        }
        Writer::Numbered(_) => with_names(analysis, id, &[], show_dead, effort, write),
        _ => with_export(analysis, id, show_dead, effort, |export, _| write(export)),
    }
}

/// Calls `then` with a definition's minimal DFA, ready to write, and with the names of its states.
pub fn with_export<T>(
    analysis: &Analysis,
    id: DefinitionId,
    show_dead: bool,
    effort: &Effort,
    then: impl FnOnce(&Export, &Naming) -> T,
) -> Result<T, Failure> {
    let MinimalForm { learned, machine, .. } = MinimalForm::new(analysis, id, effort)?;
    let naming = Naming::new(machine.as_ref(), &learned.dfa, effort)?;
    with_names(analysis, id, &naming.names, show_dead, effort, |export| then(export, &naming))
}

fn with_names<T>(
    analysis: &Analysis,
    id: DefinitionId,
    state_names: &[String],
    show_dead: bool,
    effort: &Effort,
    then: impl FnOnce(&Export) -> T,
) -> Result<T, Failure> {
    let learned = analysis.learn(id, effort)?;
    Ok(then(&Export {
        state_names,
        classes: &analysis.spec().written_classes(id),
        stats: Some(learned.stats),
        show_dead,
        ..Export::new(&analysis.spec()[id].name, &learned.dfa)
    }))
}
