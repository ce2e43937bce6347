use expect_test::{Expect, expect};
use nerode_analysis::{Effort, Settings, minimal_spec, written_spec};

use super::tests::applied;
use crate::fixture::Fixture;

fn minimized(text: &str) -> String {
    applied("minimize", text).unwrap()
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&minimized(text));
}

fn view(text: &str, files: &[(&str, &str)]) -> String {
    let fixture = Fixture::with(text, files, Settings::default());
    let id = fixture.spec().last_definition().unwrap();
    minimal_spec(&fixture.analysis, id, false, &Effort::default()).unwrap()
}

const COMMENTED: &str = "alphabet { 0, 1 }
// Ends in 1.
dfa $0Odd { // by hand
    start none
    accept one
    accept again // as good as one

    none -> zero: 0
    none -> one: 1 // first

    // After a zero.
    zero -> zero: 0
    zero -> one: 1 // second

    one, again -> zero: 0
    one, again -> again: 1

    // Left over.
    spare -> none: 0 // unused
}
";

#[test]
fn comments_follow_their_lines() {
    check(
        COMMENTED,
        expect![[r#"
        alphabet { 0, 1 }
        // Ends in 1.
        dfa Odd { // by hand
            start none
            accept one // as good as one

            // After a zero.
            none -> none: 0
            // second
            none -> one: 1 // first

            one -> none: 0
            one -> one: 1

            // Left over.
            // unused
        }
    "#]],
    );
}

#[test]
fn line_ends_and_indentation_are_those_of_the_file() {
    let convert = |text: &str| text.replace('\n', "\r\n").replace("    ", "\t");
    assert_eq!(minimized(&convert(COMMENTED)), convert(&minimized(COMMENTED)));
    let text = "dfa M {\n    start s\n}\nlet $0A = \"a\"\n";
    assert_eq!(minimized(&convert(text)), convert(&minimized(text)));
    assert_eq!(view(&COMMENTED.replace('\n', "\r\n"), &[]), view(COMMENTED, &[]));
}

#[test]
fn labels_merge_into_classes_names_or_else() {
    let text = r#"let Digit = [0-9]
dfa $0M {
  start s
  accept a, b, c
  s -> a: "a"
  s -> b: "b"
  s -> c: "c"
  a, b, c -> t: Digit
  a, b, c -> u: "_"
  t, u -> a: [\w]
  t, u -> b: "-"
  s -> v: "!"
  v -> a: "x"
  v -> t: [^xy]
  v -> u: "y"
}"#;
    check(
        text,
        expect![[r#"
        let Digit = [0-9]
        dfa M {
          start s
          accept a
          s -> a: [a-c]
          a -> t: Digit, "_"
          t -> a: [\w\-]
          s -> v: "!"
          v -> a: "x"
          v -> t: [^x]
        }"#]],
    );
}

#[test]
fn a_trap_is_kept_once_unless_nothing_leads_to_it() {
    let block = |lines: &str| {
        minimized(&format!("alphabet {{ a, b }}; dfa $0M {{ start s; accept s, t; {lines} }}"))
    };
    expect!["alphabet { a, b }; dfa M { start s; accept s; s -> s: a; s -> x: b; x -> x: . }"]
        .assert_eq(&block("s -> s: a; s -> x: b; x -> y: .; y -> y: ."));
    expect!["alphabet { a, b }; dfa M { start s; accept s; s -> s: a }"]
        .assert_eq(&block("s -> t: a; t -> s: a; t -> x: b"));
}

#[test]
fn an_expression_keeps_its_spellings() {
    let text = r#"let Digit = [0-9]
let $0Token = Digit+ // a number
  | [A-Za-z_] /\w*/ // a name
"#;
    check(
        text,
        expect![[r#"
            let Digit = [0-9]
            dfa Token {
              // a number
              start q0
              accept q1, q2
              q0, q1 -> q1: Digit
              q0 -> q2: [A-Za-z_]
              q2 -> q2: [\w]
            } // a name
        "#]],
    );
}

#[test]
fn states_are_named_after_events_or_the_states_of_an_nfa() {
    check(
        "alphabet { open, read, close }\nlet $0Once = open read* close",
        expect![[r#"
        alphabet { open, read, close }
        dfa Once {
          start initial
          accept after_close
          initial -> after_open: open
          after_open -> after_close: close
          after_open -> after_open: read
        }"#]],
    );
    let text = "alphabet { a, b }
nfa $0EndsInAb {
  start p
  accept r
  p -> p: a, b
  p -> q: a // a guess
  // Then it must end.
  q -> r: b
}";
    check(
        text,
        expect![[r#"
            alphabet { a, b }
            dfa EndsInAb {
              start p
              accept p_r
              p, p_q, p_r -> p_q: a // a guess
              p, p_r -> p: b
              // Then it must end.
              p_q -> p_r: b
            }"#]],
    );
}

#[test]
fn the_view_brings_what_its_labels_need() {
    let library = "let Digit = [0-9]\nlet Unused = .\n// Digits.\ndfa M { start s; accept t, u; s -> t: Digit; t, u -> u: Digit }";
    expect![[r#"
        let Digit = [0-9]

        // Digits.
        // 3 states (2 live, 1 dead)
        dfa Number { start s; accept t; s -> t: Digit; t -> t: Digit }
    "#]]
    .assert_eq(&view("import M as Number from \"lib.nerode\"", &[("lib.nerode", library)]));
    let text = "alphabet { a, b }\nlet Long = a b | a\nalphabet { ..Long, go }\ndfa M { start s; accept s\n  s -> s: Long & . // only a\n}";
    expect![[r#"
        alphabet { a, b, go }

        // 2 states (1 live, 1 dead)
        dfa M {
          start s
          accept s
          s -> s: a // only a
        }
    "#]]
    .assert_eq(&view(text, &[]));
}

#[test]
fn the_view_of_another_tools_file_has_its_names() {
    let dot = "digraph { __start0 -> idle; idle [shape=doublecircle]; idle -> busy [label=go]; busy -> idle [label=stop] }";
    expect![[r#"
        alphabet { go, stop }

        // 3 states (2 live, 1 dead)
        dfa M {
          start idle
          accept idle
          idle -> busy: go
          busy -> idle: stop
        }
    "#]]
    .assert_eq(&view("import M from \"m.dot\"", &[("m.dot", dot)]));
}

#[test]
fn the_written_spec_differs_from_the_view_of_a_minimal_machine_by_the_count() {
    let fixture = Fixture::new(
        "alphabet { a }\nlet Other = a\n// All.\ndfa M { start s; accept s; s -> s: a }",
    );
    let written = written_spec(&fixture.analysis, fixture.spec().last_definition().unwrap());
    assert_eq!(view(fixture.spec().text(), &[]).replace("// 1 state\n", ""), written);
}
