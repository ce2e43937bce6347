use expect_test::expect;
use nerode_analysis::Effort;

use super::*;
use crate::fixture::Fixture;
use crate::subject_at;

const MINIMAL: DiagramOptions = DiagramOptions { mode: DiagramMode::Minimal, show_dead: false };
const WRITTEN: DiagramOptions = DiagramOptions { mode: DiagramMode::Written, show_dead: false };
const DOOR: &str = "alphabet { open, close }
dfa $0Door {
  start shut
  accept shut
  shut -> ajar: open
  ajar -> wide: open
  wide -> wide: open
  ajar, wide -> shut: close
  lost -> shut: else
}";

fn view(text: &str, options: DiagramOptions) -> DiagramView {
    let fixture = Fixture::new(text);
    let item = subject_at(fixture.spec(), fixture.offset()).unwrap();
    diagram(&fixture.analysis, item, options, &Effort::default()).unwrap().unwrap()
}

/// Each step with the names of its states, and the lines of DOT that its arrows' ids select.
fn run(text: &str, options: DiagramOptions, input: &str) -> String {
    let fixture = Fixture::new(text);
    let item = subject_at(fixture.spec(), fixture.offset()).unwrap();
    let run =
        run_word(&fixture.analysis, item, options, input, &Effort::default()).unwrap().unwrap();
    let diagram = view(text, options).picture.unwrap().diagram;
    let (dot, nodes) = (diagram.to_dot(), diagram.nodes);
    let arrow = |at: &u32| {
        let line = dot.lines().find(|line| line.contains(&format!("id=\"e{at}\""))).unwrap();
        line.trim().split(" [").next().unwrap()
    };
    let step = |step: &RunStep| {
        let names: Vec<&str> = step.states.iter().map(|&at| &*nodes[at as usize].label).collect();
        let arrows: Vec<&str> = step.arrows.iter().map(arrow).collect();
        format!(
            "{}: {} ({})\n",
            step.symbol.as_deref().unwrap_or("-"),
            names.join(" "),
            arrows.join(", ")
        )
    };
    assert_eq!(run.accepted, run.verdict == "Accepted.");
    run.steps.iter().map(step).collect::<String>() + &run.verdict
}

fn states(view: &DiagramView) -> Vec<(&str, Option<&str>, Option<u32>)> {
    let Picture { diagram, states, .. } = view.picture.as_ref().unwrap();
    std::iter::zip(&diagram.nodes, states)
        .map(|(node, it)| (&*node.label, it.span.map(|span| &view.source.text()[span]), it.group))
        .collect()
}

#[test]
fn the_minimal_dfa_has_the_written_names_and_places() {
    let view = view(DOOR, DiagramOptions { show_dead: true, ..MINIMAL });
    assert_eq!((&*view.summary, view.has_dead), ("3 states (2 live, 1 dead)", true));
    assert_eq!(
        states(&view),
        [("shut", Some("shut"), None), ("ajar", Some("ajar"), None), ("dead", None, None)]
    );
}

#[test]
fn equivalent_states_share_a_group() {
    let view = view(DOOR, WRITTEN);
    let groups: Vec<_> = states(&view).into_iter().map(|(name, _, group)| (name, group)).collect();
    assert_eq!(groups, [("shut", None), ("ajar", Some(0)), ("wide", Some(0)), ("lost", None)]);
    let dot = view.picture.unwrap().diagram.to_dot();
    assert!(dot.contains("class=\"state unreachable\""), "{dot}");
}

#[test]
fn a_word_lights_its_path() {
    expect![[r#"
        -: shut ()
        open: ajar (s0 -> s1)
        open: ajar (s1 -> s1)
        close: shut (s1 -> s0)
        Accepted."#]]
    .assert_eq(&run(DOOR, MINIMAL, "open open close"));
    expect![[r#"
        -: shut ()
        open: ajar (s0 -> s1)
        open: wide (s1 -> s2)
        Rejected: it ends in `wide`, which does not accept."#]]
    .assert_eq(&run(DOOR, WRITTEN, "open, open"));
    expect![[r#"
        -: shut ()
        close: dead (s0 -> s4)
        open: dead (s4 -> s4)
        Rejected at symbol 1: after `close` from `shut`, no word is accepted."#]]
    .assert_eq(&run(DOOR, DiagramOptions { show_dead: true, ..WRITTEN }, "close open"));
    expect![[r#"
        -: shut ()
        open: ajar (s0 -> s1)
        clsoe:  ()
        Rejected at symbol 2: `clsoe` is not in the alphabet."#]]
    .assert_eq(&run(DOOR, MINIMAL, "open clsoe"));
}

#[test]
fn an_nfa_is_in_many_states_and_partway_through_labels() {
    let text = r#"nfa $0N { start s; accept t; s -> s: .; s -> p: ""; p -> t: "ab" }"#;
    expect![[r#"
        -: s p (s0 -> s2)
        a: s p (s0 -> s0, s0 -> s2, s2 -> s1)
        b: s t p (s0 -> s0, s0 -> s2, s2 -> s1)
        Accepted."#]]
    .assert_eq(&run(text, WRITTEN, "ab"));
}

#[test]
fn a_failed_assertion_brings_a_witness_that_runs() {
    let text = format!("{}\n$0assert Door rejects open open .*", DOOR.replace("$0", ""));
    let view = view(&text, MINIMAL);
    assert_eq!((&*view.name, view.witness.as_deref()), ("Door", Some("open open close")));
    assert!(run(&text, MINIMAL, &view.witness.unwrap()).ends_with("Accepted."));
}

#[test]
fn a_large_machine_is_not_drawn_but_still_runs_words() {
    let text = "let $0Long = \"a\"{200}";
    let view = view(text, WRITTEN);
    let message = "201 states are too many to draw (the limit is 200)".into();
    assert_eq!((view.mode, view.picture.unwrap_err().to_string()), (DiagramMode::Minimal, message));
    let (analysis, item) = (Fixture::new(text).analysis, Item::Definition(DefinitionId(0)));
    let run = run_word(&analysis, item, MINIMAL, &"a".repeat(200), &Effort::default());
    assert!(run.unwrap().unwrap().accepted);
}

#[test]
fn a_dead_state_that_passes_the_limit_can_be_hidden_again() {
    let text = "let $0Long = \"a\"{199}";
    assert!(view(text, MINIMAL).picture.is_ok());
    let view = view(text, DiagramOptions { show_dead: true, ..MINIMAL });
    assert!(view.picture.is_err() && view.has_dead);
}
