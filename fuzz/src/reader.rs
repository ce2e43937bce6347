//! Checks of the readers of other tools' files.

use std::path::Path;

use nerode_formats::{Asker, Drawing, Labels, Problem, ReadOptions, Reader};

use crate::{check_message, check_span};

/// The text is refused with a clear message, or gives a sound machine that converts to a spec that parses.
pub fn check_reader(extension: &str, text: &str) {
    let reader =
        Reader::for_path(&Path::new("file").with_extension(extension)).expect("a known extension");
    // The length picks the options, so that a failing input is still a plain file of its format.
    let labels = Labels::ALL.get(text.len() % 4).copied();
    let start = text.len().is_multiple_of(5).then(|| "0".into());
    match reader.read(text, &ReadOptions { start, labels }) {
        Ok(drawing) => check_drawing(text, &drawing),
        Err(problem) => check_problem(text, &problem),
    }
}

fn check_problem(text: &str, problem: &Problem) {
    check_span(text, problem.span);
    check_message(&problem.message);
    Asker::Import.word(problem).help.as_deref().map(check_message);
}

fn check_drawing(text: &str, drawing: &Drawing) {
    drawing.warnings.iter().for_each(|warning| check_problem(text, warning));
    if let Some(machine) = &drawing.machine {
        let label_spans = machine.label_spans(&Default::default(), text);
        machine.states().for_each(|state| check_span(text, machine.state_span(state)));
        label_spans.iter().for_each(|&span| check_span(text, span));
        let graph = &machine.graph;
        assert_eq!(
            machine.state_count(),
            graph.states as usize,
            "each state has a name of its own"
        );
        assert_eq!(label_spans.len(), graph.transitions.len());
    }
    let spec = drawing.to_spec("M");
    let tree = nerode_syntax::parse(&spec);
    assert_eq!(tree.errors(), [], "{spec}");
    assert_eq!(tree.warnings(), [], "{spec}");
}
