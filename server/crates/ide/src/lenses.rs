//! Code lenses: links above definitions and failed assertions.

use nerode_analysis::{Analysis, Effort, Item, Verdict};
use nerode_syntax::Span;

use crate::definition_of;
use crate::hints::reduction;

/// Which lenses are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LensOptions {
    /// `7 → 4 states` on a machine that is not a minimal DFA.
    pub state_counts: bool,
    /// Those of [`LensCommand::ShowMinimal`].
    pub show_minimal: bool,
    /// Those of [`LensCommand::Diagram`].
    pub diagram: bool,
    /// Those of [`LensCommand::Explain`].
    pub explain: bool,
}

/// What a lens does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LensCommand {
    /// Shows the minimal form beside the file.
    ShowMinimal,
    /// Opens the diagram, with the witness if the lens is on an assertion.
    Diagram,
    /// Steps through the run of L*.
    Explain,
}

/// A link above a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lens {
    /// A definition's name, or a failed assertion. The command is about its start.
    pub span: Span,
    /// What it says.
    pub title: String,
    /// What it does.
    pub command: LensCommand,
}

/// The lenses of a file, in source order. It learns nothing, so counts and failed assertions get
/// theirs once they are known.
pub fn lenses(analysis: &Analysis, options: LensOptions) -> Vec<Lens> {
    let (spec, cached) = (analysis.spec(), Effort::cached());
    let kinds = [
        (options.show_minimal, "Show minimal", LensCommand::ShowMinimal),
        (options.diagram, "Diagram", LensCommand::Diagram),
        (options.explain, "Explain with L*", LensCommand::Explain),
    ];
    let mut lenses = Vec::new();
    // A broken definition keeps its lenses, or the lines below would jump as one types.
    for (id, definition) in spec.definitions().filter(|(_, it)| !it.is_import()) {
        let lens = |title, command| Lens { span: definition.name_span, title, command };
        if options.state_counts
            && let Ok(learned) = analysis.learn(id, &cached)
            && let Some(title) = reduction(analysis, id, &learned.dfa)
        {
            lenses.push(lens(title, LensCommand::ShowMinimal));
        }
        let wanted = kinds.iter().filter(|(is_wanted, ..)| *is_wanted);
        lenses.extend(wanted.map(|&(_, title, command)| lens(title.into(), command)));
    }
    for (id, assertion) in spec.assertions().filter(|_| options.diagram) {
        let has_failed = matches!(analysis.verdict(id, &cached), Ok(Verdict::Fails(_)));
        if has_failed && definition_of(spec, Item::Assertion(id)).is_some() {
            let title = "Step through the witness".into();
            lenses.push(Lens { span: assertion.span, title, command: LensCommand::Diagram });
        }
    }
    lenses.sort_by_key(|lens| lens.span.start);
    lenses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    #[test]
    fn definitions_and_failed_assertions_have_the_lenses_that_are_switched_on() {
        let fixture = Fixture::new(
            "nfa A { start s; accept t, u; s -> t: .; s -> u: . }\nassert A == .\nassert A == \"a\"",
        );
        fixture.analysis.diagnostics(&Effort::default()).unwrap();
        let shown = |options| -> Vec<String> {
            let show =
                |lens: Lens| format!("{}: {}", &fixture.spec().text()[lens.span], lens.title);
            lenses(&fixture.analysis, options).into_iter().map(show).collect()
        };
        let none = LensOptions {
            state_counts: false,
            show_minimal: false,
            diagram: false,
            explain: false,
        };
        assert_eq!(
            shown(LensOptions { show_minimal: true, diagram: true, ..none }),
            ["A: Show minimal", "A: Diagram", "assert A == \"a\": Step through the witness"]
        );
        assert_eq!(
            shown(LensOptions { state_counts: true, explain: true, ..none }),
            ["A: 3 → 2 states (3 with dead)", "A: Explain with L*"]
        );
    }
}
