//! A run of L* on a definition, to be shown step by step.

use nerode_automata::{Algorithm, Stop};
use nerode_explain::{Error, Explanation, Options, Task, explain};

use crate::minimal::with_export;
use crate::{Analysis, DefinitionId, Effort, Failure};

/// Learns a definition anew, and watches. The inner error is a sentence that says why this run
/// cannot be shown, though the definition is sound.
pub fn explanation(
    analysis: &Analysis,
    id: DefinitionId,
    options: &Options,
    effort: &Effort,
) -> Result<Result<Explanation, String>, Failure> {
    let state_names =
        with_export(analysis, id, false, effort, |export, _| export.state_names.to_vec())?;
    let (term, environment) = analysis.term(id, effort)?;
    let operands = environment.dfas();
    let name = &analysis.spec()[id].name;
    let task = Task {
        operands: &operands,
        classes: &analysis.spec().written_classes(id),
        state_names: &state_names,
        ..Task::new(name, &term, &environment.alphabet.symbols)
    };
    Ok(match explain(&task, options, &analysis.budget(effort)) {
        Ok(explanation) => Ok(explanation),
        Err(Error::Stopped(Stop::Cancelled)) => return Err(Failure::Cancelled),
        Err(Error::Stopped(stop)) => {
            let advice = match options.algorithm {
                Algorithm::Angluin => "; the algorithm `fast` may need less",
                Algorithm::Fast => "",
            };
            Err(format!("explaining `{name}` {stop}{advice}"))
        }
        Err(Error::Refused(reason)) => Err(reason),
    })
}
