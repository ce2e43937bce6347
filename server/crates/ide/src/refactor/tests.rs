use expect_test::expect;
use nerode_analysis::Effort;
use nerode_syntax::apply_edits;

use super::{refactoring_edits, refactorings};
use crate::fixture::Fixture;

/// The text after a refactoring, if it is offered.
pub(crate) fn applied(id: &str, text: &str) -> Option<String> {
    let (Fixture { analysis, selection }, effort) = (Fixture::new(text), Effort::default());
    refactorings(&analysis, selection, &effort).iter().find(|offer| offer.id == id)?;
    let edits = refactoring_edits(&analysis, id, selection, &effort).unwrap();
    Some(apply_edits(analysis.spec().text(), &edits))
}

fn titles(text: &str) -> Vec<String> {
    let Fixture { analysis, selection } = Fixture::new(text);
    refactorings(&analysis, selection, &Effort::default()).into_iter().map(|it| it.title).collect()
}

#[test]
fn the_example_at_the_head_of_each_file_is_what_happens() {
    for (id, file) in [
        ("add-dead-state", include_str!("add_dead_state.rs")),
        ("extract", include_str!("extract.rs")),
        ("keep-witness", include_str!("keep_witness.rs")),
        ("merge-states", include_str!("merge_states.rs")),
        ("minimize", include_str!("minimize.rs")),
        ("remove-unreachable", include_str!("remove_unreachable.rs")),
        ("to-expression", include_str!("to_expression.rs")),
    ] {
        let lines = file.lines().map_while(|line| line.strip_prefix("//!"));
        let head: String = lines.flat_map(|line| [line.get(1..).unwrap_or(""), "\n"]).collect();
        let examples: Vec<&str> =
            head.split("```").filter_map(|it| it.strip_prefix("text\n")).collect();
        assert_eq!(applied(id, examples[0]).as_deref(), Some(examples[1]), "{id}");
    }
}

#[test]
fn nothing_is_offered_where_there_is_nothing_to_do() {
    let complete =
        "alphabet { a, b }\ndfa M { start $0s; accept s; s -> s: a; s -> t: b; t -> t: . }";
    assert_eq!(titles(complete), ["Rewrite `M` as an expression"]);
    assert_eq!(titles("dfa $0M { start s; s -> t: typo; u -> }"), [""; 0]);
    assert_eq!(titles("let $0A = Missing"), [""; 0]);
    assert_eq!(titles("$0assert . == ."), [""; 0]);
    assert_eq!(titles("let A = .\n$0assert A accepts \"ab\""), [""; 0]);
}

#[test]
fn a_witness_can_be_kept_either_way_but_only_once() {
    let text = "let A = \"a\"*\n$0assert A <= \"a\"?";
    assert_eq!(
        titles(text),
        [
            "Keep the witness as an assertion: `assert A rejects \"aa\"`",
            "Assert what holds now: `assert A accepts \"aa\"`"
        ]
    );
    assert_eq!(titles(&format!("{text}\nassert A rejects \"aa\"")).len(), 1);
}

#[test]
fn missing_transitions_go_to_a_trap_that_is_there() {
    let text = "alphabet { a, b }\ndfa $0M { start s; accept s; s -> s: a; s -> 'no way': b }";
    expect![[r#"
        alphabet { a, b }
        dfa M { start s; accept s; s -> s: a; s -> 'no way': b; 'no way' -> 'no way': else }"#]]
    .assert_eq(&applied("add-dead-state", text).unwrap());
}

#[test]
fn a_symbol_that_is_read_twice_does_not_hide_a_missing_one() {
    let text = "alphabet { a, b }\ndfa $0M { start s; accept s; s -> t: a, [a]; t -> t: . }";
    assert!(applied("add-dead-state", text).unwrap().ends_with("t -> t: .; s -> t: else }"));
}

#[test]
fn merging_takes_along_the_states_that_only_a_merged_one_led_to() {
    let text = "alphabet { a, b }
dfa M { start s; accept x, y; s -> p: a; s -> $0q: b; p -> x: a; q -> y: a }";
    expect![[r#"
        alphabet { a, b }
        dfa M { start s; accept x; s -> p: a, b; p -> x: a }"#]]
    .assert_eq(&applied("merge-states", text).unwrap());
}

#[test]
fn an_extracted_name_stays_apart_from_its_neighbours() {
    let value = |text: &str| {
        let text = applied("extract", &format!("alphabet {{ a, b }}\nlet A = {text}"))?;
        Some(text.lines().skip(1).collect::<Vec<_>>().join("; "))
    };
    assert_eq!(value("a$0(a | b)$0b").unwrap(), "let Part = a | b; let A = a Part b");
    assert_eq!(value("$0\"a\"$0+b").unwrap(), "let Part = \"a\"; let A = (Part)+b");
    assert_eq!(
        value("a | $0b | a a $0// Part").unwrap(),
        "let Part2 = b | a a; let A = a | Part2 // Part"
    );
    assert_eq!(value("a $0b | a$0 a"), None);
    assert_eq!(value("$0a$0 b"), None);
}
