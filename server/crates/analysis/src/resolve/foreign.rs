//! Another tool's file as a spec with one definition.

use std::path::Path;
use std::sync::Arc;

use nerode_automata::SymbolSet;
use nerode_formats::{Asker, Drawing, Problem, definition_name};

use crate::{Alphabet, Body, Definition, Diagnostic, Errors, Language, Source, Spec};

/// A file with more characters than this has them from classes, and does not list them by name.
const MOST_LISTED_CHARS: usize = 1000;

pub(crate) fn foreign(source: Arc<Source>, read: Result<Drawing, Problem>, asker: Asker) -> Spec {
    let mut spec = Spec { source: Arc::clone(&source), is_foreign: true, ..Spec::default() };
    let diagnostic = |problem: Problem| Diagnostic {
        remedies: problem.fixes.options(),
        proposes_reading: problem.fixes.proposes_reading(),
        ..Diagnostic::from_problem(&source, &asker.word(&problem))
    };
    let (alphabet, machine, body) = match read {
        Ok(mut drawing) => {
            spec.errors.extend(drawing.warnings.drain(..).map(diagnostic));
            let alphabet = Arc::new(alphabet(drawing.alphabet));
            let language = Language::new(drawing.term, &alphabet);
            (alphabet, drawing.machine, Body::Written(language))
        }
        Err(problem) => {
            spec.errors.push(diagnostic(problem));
            let errors: Errors = spec.errors[..].into();
            (Arc::new(Alphabet::unknown(&errors)), None, Body::Invalid(errors))
        }
    };
    let stem = Path::new(source.name()).file_stem().unwrap_or_default();
    let (name, span) = (definition_name(&stem.to_string_lossy()), (0..source.text().len()).into());
    spec.add(Definition { machine, ..Definition::implicit(&name, span, &alphabet, body) });
    spec.alphabets = vec![(0, alphabet)];
    spec
}

fn alphabet(symbols: SymbolSet) -> Alphabet {
    let listed = if symbols.len() - symbols.events().len() <= MOST_LISTED_CHARS {
        symbols.clone()
    } else {
        symbols.event_symbols().collect()
    };
    Alphabet::new(symbols, listed, None)
}
