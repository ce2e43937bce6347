//! Inlay hints: state counts after names, and verdicts after assertions.

use nerode_analysis::{Analysis, AssertionId, Code, DefinitionId, Effort, Failure, Verdict};
use nerode_formats::{plural, state_count};
use nerode_syntax::Span;

use crate::states::Written;

/// Which hints are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HintOptions {
    /// `7 → 4 states` after the name of a definition.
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
        .filter(|(_, it)| options.state_counts && range.touches(it.name_span.end))
        .filter_map(|(id, _)| count_hint(analysis, id, effort));
    let ticks = (spec.assertions())
        .filter(|(_, it)| options.assertions && range.touches(it.span.end))
        .filter_map(|(id, _)| tick(analysis, id, effort));
    let mut hints: Vec<InlayHint> = counts.chain(ticks).collect();
    hints.sort_by_key(|hint| hint.offset);
    hints
}

fn count_hint(analysis: &Analysis, id: DefinitionId, effort: &Effort) -> Option<InlayHint> {
    let offset = analysis.spec()[id].name_span.end;
    let dfa = &match analysis.learn(id, effort) {
        Ok(learned) => learned,
        Err(Failure::Errors(errors)) if errors[0].code == Code::Limit => {
            let tooltip = errors[0].message.clone();
            return Some(InlayHint { offset, label: "past the limit".into(), tooltip });
        }
        Err(_) => return None,
    }
    .dfa;
    let minimal = state_count(dfa);
    let tooltip = format!("The minimal DFA has {minimal}.");
    let Some(written) = Written::new(analysis, id, effort).ok()? else {
        return Some(InlayHint { offset, label: minimal, tooltip });
    };
    let (count, groups) = (written.machine.state_count(), written.groups(effort).ok()?);
    let is_dead_unwritten = dfa.dead().is_some()
        && !dfa.is_empty()
        && groups.as_ref().is_none_or(|groups| groups.written_dead().is_none());
    // Both sides of the arrow count alike: without the dead state, if the block leaves it out.
    let label = match groups {
        Some(groups) if groups.is_minimal() => minimal,
        _ if is_dead_unwritten => {
            format!(
                "{count} → {} ({} with dead)",
                plural(dfa.live_count(), "state"),
                dfa.state_count()
            )
        }
        _ => format!("{count} → {minimal}"),
    };
    Some(InlayHint {
        offset,
        label,
        tooltip: format!("{} as written. {tooltip}", plural(count, "state")),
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
    use nerode_automata::Monitor;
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
            let Ends «2 states» = .* a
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
        assert_eq!(hinted(text, ALL, &quick), text.replace("Any", "Any «1 state»"));
    }
}
