//! Inlay hints: the state counts of definitions, and ticks after assertions.

use nerode_analysis::{
    Analysis, AssertionId, Body, Code, Definition, DefinitionId, Effort, Failure, Spec, Verdict,
};
use nerode_automata::{Dfa, Monitor};
use nerode_notation::{plural, state_count};
use nerode_syntax::{Span, is_line_end};

/// Which hints are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintOptions {
    /// The state count of each definition.
    pub state_counts: bool,
    /// A tick after an assertion that holds.
    pub assertions: bool,
}

/// Text that an editor shows inside a line, with padding on its left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InlayHint {
    /// Where it stands.
    pub offset: u32,
    /// What it says.
    pub label: String,
    /// Plain text that explains it.
    pub tooltip: String,
}

/// The hints in `range`, in source order. What needs more than `effort` has no hint yet.
pub fn inlay_hints(
    analysis: &Analysis,
    range: Span,
    options: HintOptions,
    effort: &Effort,
) -> Vec<InlayHint> {
    let spec = analysis.spec();
    let counts = (spec.definitions())
        .filter(|&(id, _)| options.state_counts && range.touches(count_offset(spec, id)))
        .filter_map(|(id, _)| count_hint(analysis, id, effort));
    let ticks = (spec.assertions())
        .filter(|(_, it)| options.assertions && range.touches(it.span.end))
        .filter_map(|(id, _)| tick(analysis, id, effort));
    let mut hints: Vec<InlayHint> = counts.chain(ticks).collect();
    hints.sort_by_key(|hint| hint.offset);
    hints
}

fn count_hint(analysis: &Analysis, id: DefinitionId, effort: &Effort) -> Option<InlayHint> {
    let (label, tooltip) = match analysis.learn(id, effort) {
        Ok(learned) => {
            let minimal = state_count(&learned.dfa);
            let tooltip = format!("The minimal DFA has {minimal}.");
            (reduction(analysis, id, &learned.dfa).unwrap_or(minimal), tooltip)
        }
        Err(Failure::Errors(errors)) if errors[0].code == Code::Limit => {
            ("past the limit".into(), errors[0].message.clone())
        }
        Err(_) => return None,
    };
    Some(InlayHint { offset: count_offset(analysis.spec(), id), label, tooltip })
}

/// After a `let` that fits on a line, so as not to split it, and otherwise after the name.
fn count_offset(spec: &Spec, id: DefinitionId) -> u32 {
    let Definition { span, name_span, machine, body, .. } = &spec[id];
    let is_let = machine.is_none() && matches!(body, Body::Written(_));
    if is_let && !spec.text()[*span].contains(is_line_end) { span.end } else { name_span.end }
}

/// `7 → 4 states`, for a machine that is not a minimal DFA.
pub(crate) fn reduction(analysis: &Analysis, id: DefinitionId, dfa: &Dfa) -> Option<String> {
    // Learning an `nfa` makes no walker, so that may not be cached yet.
    let quick = Effort::quick(&Monitor::default());
    let machine = analysis.machine(id, &quick).ok()??;
    let count = machine.written.state_count();
    let has_written_dead = match machine.quotient(&quick).ok()? {
        Some(quotient) if quotient.is_minimal() => return None,
        quotient => quotient.is_some_and(|quotient| quotient.written_dead().is_some()),
    };
    // Both sides of the arrow count alike: without the dead state, if the block leaves it out.
    Some(if has_written_dead || dfa.dead().is_none() || dfa.is_empty() {
        format!("{count} → {}", state_count(dfa))
    } else {
        format!("{count} → {} ({} with dead)", plural(dfa.live_count(), "state"), dfa.state_count())
    })
}

fn tick(analysis: &Analysis, id: AssertionId, effort: &Effort) -> Option<InlayHint> {
    matches!(analysis.verdict(id, effort), Ok(Verdict::Holds)).then(|| InlayHint {
        offset: analysis.spec()[id].span.end,
        label: "✓".into(),
        tooltip: "This assertion holds.".into(),
    })
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use nerode_syntax::{TextEdit, apply_edits};

    use super::*;
    use crate::fixture::Fixture;

    const ALL: HintOptions = HintOptions { state_counts: true, assertions: true };

    fn hinted(text: &str, options: HintOptions, effort: &Effort) -> String {
        let hints =
            inlay_hints(&Fixture::new(text).analysis, Span::from(0..text.len()), options, effort);
        let insert = |hint: InlayHint| TextEdit::insert(hint.offset, format!(" «{}»", hint.label));
        apply_edits(text, &hints.into_iter().map(insert).collect::<Vec<_>>())
    }

    #[test]
    fn counts_states_and_ticks_what_holds() {
        let text = "alphabet { a, b }
dfa Twice { start p; accept p, q; p -> q: .; q -> p: . }
dfa Partial { start p; accept p, q; p -> q: a; q -> p: a }
dfa Minimal { start p; accept p; p -> p: a }
let Broken = a |)
let Ends = .* a
assert Partial == Minimal
assert Twice == Ends
";
        expect![[r#"
            alphabet { a, b }
            dfa Twice «2 → 1 state» { start p; accept p, q; p -> q: .; q -> p: . }
            dfa Partial «2 → 1 state (2 with dead)» { start p; accept p, q; p -> q: a; q -> p: a }
            dfa Minimal «2 states (1 live, 1 dead)» { start p; accept p; p -> p: a }
            let Broken = a |)
            let Ends = .* a «2 states»
            assert Partial == Minimal «✓»
            assert Twice == Ends
        "#]]
        .assert_eq(&hinted(text, ALL, &Effort::default()));
        let none = HintOptions { state_counts: false, assertions: false };
        assert_eq!(hinted(text, none, &Effort::default()), text);
    }

    #[test]
    fn a_slow_definition_holds_up_no_other() {
        let text = "alphabet { a, b }\nlet Slow = .* a .{40}\nlet Any = .*";
        let quick = Effort::quick(&Monitor::default());
        assert_eq!(hinted(text, ALL, &quick), format!("{text} «1 state»"));
    }
}
