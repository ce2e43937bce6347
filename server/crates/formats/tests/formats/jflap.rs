//! Reading JFLAP 4 to 7.

use expect_test::{Expect, expect};
use nerode_formats::{Labels, ReadOptions};

use crate::support::{
    check_language, check_read, check_refused, labels, read, start, warnings_for,
};

const STATES: &str = r#"<state id="0" name="in"><initial/><output>lo</output></state>
    <state id="1"><final/><output>hi</output></state>"#;

fn file(kind: &str, body: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<structure><type>{kind}</type>\n{body}\n</structure>")
}

/// Two states, and a transition between them for each label.
fn machine(kind: &str, reads: &[&str]) -> String {
    let transition = |read| {
        format!(
            "<transition><from>0</from><to>1</to><read>{read}</read><transout>x</transout></transition>\n"
        )
    };
    file(
        kind,
        &format!(
            "<automaton>{STATES}{}</automaton>",
            reads.iter().map(transition).collect::<String>()
        ),
    )
}

fn expression(text: &str) -> String {
    file("re", &format!("<expression>{text}</expression>"))
}

fn check(text: &str, expected: Expect) {
    check_read("JFF", text, &ReadOptions::default(), expected);
}

#[test]
fn labels_are_sequences_and_ranges() {
    check(
        &machine("fa", &["", "ab", "[0-9]", "&lt;", ","]),
        expect![[r#"
            alphabet { ",", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "<", a, b }

            nfa M {
              start in
              accept q1
              in -> q1: [0-9,<], "", "ab"
            }
        "#]],
    );
}

#[test]
fn labels_that_people_mean_otherwise_warn() {
    check(
        &machine("fa", &["a,b", "a,b", "λ", "open", "[x-zA-Z]", "a "]),
        expect![[r#"
            warning at «<read>a,b</read>»: `a,b` is read as 3 characters in turn, as JFLAP does
              help: for a choice of symbols, draw one transition for each, or pass `--labels list`
            warning at «<read>λ</read>»: `λ` is read as a character, as JFLAP does
              help: for the empty word, leave the label empty in JFLAP, or pass `--labels list`
            warning at «<read>open</read>»: `open` is read as 4 characters in turn, as JFLAP does
              help: if it is the name of one event, pass `--labels event`
            warning at «<read>[x-zA-Z]</read>»: `[x-zA-Z]` is read as `[x-z]`, since JFLAP takes the first and third characters after a `[` as a range
              help: draw one transition for each character or range, or pass `--labels list`
            warning at «<read>a </read>»: `a ` is read as 2 characters in turn, as JFLAP does
              help: to drop the blanks around it, pass `--labels event`
            alphabet { " ", ",", a, b, e, n, o, p, x, y, z, λ }

            nfa M {
              start in
              accept q1
              in -> q1: x, y, z, λ, "a,b", "open", "a "
            }
        "#]],
    );
    check_read(
        "jff",
        &machine("fa", &["a,b", "λ", "open", "[x-zA-Z]"]),
        &labels(Labels::List),
        expect![[r#"
            alphabet { [A-Zabx-z], open }

            nfa M {
              start in
              accept q1
              in -> q1: ., ""
            }
        "#]],
    );
}

#[test]
fn a_list_warns_of_an_event_made_of_the_files_characters() {
    let text = machine("fa", &["a", "b", "a,b", "ab", "a+b", "open"]);
    let warnings = read("jff", &text, &labels(Labels::List)).unwrap().warnings;
    let messages: Vec<&str> = warnings.iter().map(|warning| &*warning.message).collect();
    assert_eq!(messages, ["`ab` is read as one event", "`a+b` is read as one event"]);
}

#[test]
fn only_one_start_and_one_target_for_each_symbol_is_deterministic() {
    let is_deterministic = |read_back: &str| {
        let back = format!(
            "<transition><from>0</from><to>0</to><read>{read_back}</read></transition></automaton>"
        );
        let text = machine("fa", &["[0-5]", "3"]).replace("</automaton>", &back);
        read("jff", &text, &ReadOptions::default()).unwrap().is_deterministic()
    };
    assert_eq!(
        ["6", "5", "[4-9]", "", "67"].map(is_deterministic),
        [true, false, false, false, false]
    );
}

#[test]
fn version_4_has_no_automaton_element_and_names_may_repeat() {
    let text = file(
        "fa",
        r#"<state id="0" name="s"/><state id="1" name="s"><final/></state><state id="2" name="t"/>
        <transition><from>2</from><to>1</to></transition>"#,
    );
    check_read(
        "jff",
        &text,
        &start("t"),
        expect![[r#"
        alphabet {}

        // Also drawn, with no transitions: s
        nfa M {
          start t
          accept s_2
          t -> s_2: ""
        }
    "#]],
    );
    check(
        &text,
        expect![[r#"
        error at «<structure>»: the automaton has no initial state
          help: mark one in JFLAP, or pass `--start` and choose from `s`, `s` and `t`
    "#]],
    );
}

#[test]
fn mealy_and_moore_machines_read_pairs() {
    check(
        &machine("mealy", &["go"]),
        expect![[r#"
        alphabet { 'go/x' }

        dfa M {
          start in
          accept in, q1
          in -> q1: 'go/x'
        }
    "#]],
    );
    check(
        &machine("moore", &["go"]),
        expect![[r#"
            alphabet { '/lo', 'go/hi' }

            dfa M {
              start initial
              accept in, q1, initial
              initial -> in: '/lo'
              in -> q1: 'go/hi'
            }
        "#]],
    );
}

#[test]
fn expressions_are_in_textbook_notation() {
    check(
        &expression("(a+b)**a(!+.)"),
        expect![[r#"
        alphabet { ".", a, b }

        let M = (a | b)* a ("" | ".")
    "#]],
    );
    check(
        &expression("a + λ"),
        expect![[r#"
            warning at «<expression>a + λ</expression>»: ' ' in this expression is read as a character, as JFLAP does
              help: to drop blanks, and to read `|` as `+`, `Λ` as `λ` and `∅` as `ø`, pass `--labels list`
            alphabet { " ", a }

            let M = a " " | " " ""
        "#]],
    );
    check_read(
        "jff",
        &expression("a + λ"),
        &labels(Labels::List),
        expect![[r#"
        alphabet { a }

        let M = a | ""
    "#]],
    );
    check(
        &expression("a+"),
        expect![[r#"
        error at «<expression>a+</expression>»: the expression has an empty part; in JFLAP `+` is union, and the empty word is `!`
    "#]],
    );
    check(
        &expression("(a"),
        expect![[r#"
        error at «<expression>(a</expression>»: the expression has a `(` with no `)`
    "#]],
    );
}

#[test]
fn expressions_have_jflaps_signs_for_the_empty_word_and_language() {
    for (written, pattern) in
        [("λ+a", "a?"), ("ε", ""), ("(λ+a)b*", "a?b*"), ("a+ø", "a"), ("ø*", ""), ("aø", "[a&&b]")]
    {
        check_language("jff", &expression(written), pattern);
    }
    for (written, meant) in [("a+∅", "a"), ("Λ+a", "a?"), ("a∪b", "a|b")] {
        let (text, as_written) = (expression(written), written.replace('+', "|"));
        assert_eq!(warnings_for("jff", &text, &ReadOptions::default(), &as_written).len(), 1);
        assert_eq!(warnings_for("jff", &text, &labels(Labels::List), meant), [""; 0]);
    }
}

#[test]
fn any_bracket_makes_a_range_of_the_first_and_third_characters() {
    for (label, pattern) in [("[0,1]", "[01]"), ("[abc]", "[a-c]"), ("[[-[]", r"\[")] {
        check_language("jff", &machine("fa", &[label]), pattern);
        assert_eq!(
            warnings_for("jff", &machine("fa", &[label]), &labels(Labels::List), pattern),
            [""; 0]
        );
    }
    for (label, pattern) in [
        ("[a,e]", "[a-e]"),
        ("[aeiou]", "[a-i]"),
        ("[01]", r"[0-\]]"),
        ("[ab]", "[a&&b]"),
        ("[z-a]", "[a&&b]"),
        ("x[0-9]y", "[0-9]"),
        ("[", r"\["),
        ("[a]", r"\[a\]"),
    ] {
        let warnings =
            warnings_for("jff", &machine("fa", &[label]), &ReadOptions::default(), pattern);
        assert_eq!(warnings.len(), 1, "{label}");
    }
    let listed = warnings_for("jff", &machine("fa", &["[a,e]"]), &labels(Labels::List), "[ae]");
    assert_eq!(listed, [""; 0]);
    check_refused("jff", &machine("fa", &["[😀-😎]"]), "in two");
}

#[test]
fn broken_files_and_other_machines_are_refused() {
    let good = machine("fa", &["a"]);
    check(
        &good.replace(r#"id="1""#, r#"id="0""#),
        expect![[r#"
        error at «<state id="0">»: two states have the id `0`
    "#]],
    );
    check(
        &good.replace("<to>1", "<to>7"),
        expect![[r#"
        error at «<to>7</to>»: no state has the id `7`
    "#]],
    );
    check(
        &good.replace("</read>", "</raed>"),
        expect![[r#"
        error at «»: this is not well-formed XML: expected 'read' tag, not 'raed'
    "#]],
    );
    check(
        &machine("pda", &[]),
        expect![[r#"
        error at «<type>pda</type>»: this JFLAP file holds a pushdown automaton (`pda`), not a finite automaton
    "#]],
    );
    check(
        "<!DOCTYPE s [<!ENTITY a 'b'>]><s>&a;</s>",
        expect![[r#"
        error at «»: a JFLAP file has no `<!DOCTYPE>`, and its entities are not expanded
    "#]],
    );
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let error = |text: &str| read("jff", text, &ReadOptions::default()).unwrap_err().message;
    assert!(error(&expression(&"(".repeat(200_000))).contains("limit"));
    assert!(error(&("<a>".repeat(200_000) + &"</a>".repeat(200_000))).contains("not a JFLAP file"));
}
