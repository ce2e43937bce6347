//! Finding where a DOT graph starts.

use expect_test::expect;

use crate::dot::{check, check_with, graph};
use crate::support::{check_language, check_refused, start, warnings_for};

#[test]
fn markers_point_at_the_starts() {
    check(
        r#"__start0 -> a [label="noise"]; p [shape=point]; p -> b; i [style=invis]; i -> c
        d [root=true]; title [shape=plaintext]; a -> d [style=invis]; {a b c d} -> e [label=x]; e [peripheries=2]"#,
        expect![[r#"
            alphabet { x }

            nfa M {
              start a, b, c, d
              accept e
              a, b, c, d -> e: x
            }
        "#]],
    );
}

#[test]
fn states_without_outlines_are_not_markers() {
    check(
        r#"node [shape=none]; a -> b [label=x]; b -> q [label=y]; q [shape=doublecircle]; "#,
        expect![[r#"
            alphabet { x, y }

            dfa M {
              start a
              accept q
              a -> b: x
              b -> q: y
            }
        "#]],
    );
}

#[test]
fn an_unmarked_start_is_the_first_state_and_the_only_root_or_is_asked_for() {
    check(
        r#"1 -> 0 [label=a]; 1 -> 1 [label=b]; 0 [shape=doublecircle]"#,
        expect![[r#"
        alphabet { a, b }

        dfa M {
          start 1
          accept 0
          1 -> 1: b
          1 -> 0: a
        }
    "#]],
    );
    check(
        r#"q [shape=doublecircle]; p -> q -> p [label=a]"#,
        expect![[r#"
        error at «digraph»: the graph does not mark its start state
          help: draw an edge to it from a node `__start0`, or pass `--start` and choose from `q` and `p`
    "#]],
    );
    check_with(
        &start("p"),
        r#"q [shape=doublecircle]; p -> q -> p [label=a]"#,
        expect![[r#"
            alphabet { a }

            dfa M {
              start p
              accept q
              p -> q: a
              q -> p: a
            }
        "#]],
    );
    check_with(
        &start("r"),
        r#"p; q [shape=doublecircle]; p -> q [label=a]"#,
        expect![[r#"
            error at «»: there is no state `r` to start at
              help: pass `--start` and choose from `p` and `q`
        "#]],
    );
}

#[test]
fn a_start_is_never_guessed_from_one_sign_alone() {
    let edges = "1 [shape=doublecircle]; 0 -> 1 [label=a]; 1 -> 0 [label=b]; 2 -> 1 [label=b]";
    check_language("dot", &graph(&format!(r#"0 [style="filled,bold"]; {edges}"#)), "a(ba)*");
    check_language("dot", &graph(&format!("root=0; {edges}")), "a(ba)*");
    check_language("dot", &graph(&format!("0 [root=True]; {edges}")), "a(ba)*");
    check_language("dot", &graph(&format!("2; {edges}")), "b(ba)*");
    for first in ["", "0;", "2; 0 [style=bold];", "1 [style=bold];"] {
        check_refused("dot", &graph(&format!("{first} {edges}")), "does not mark its start");
    }
    let stressed = "error [style=bold]; ok [peripheries=2]; idle -> ok -> error [label=a]";
    check_refused("dot", &graph(stressed), "does not mark its start");
}

#[test]
fn an_unlabelled_edge_from_nowhere_marks_the_start() {
    let machine = "q [peripheries=2]; p -> q [label=a]; r -> q [label=b]";
    check_language("dot", &graph(&format!("{machine}; start -> p")), "a");
    check_language("dot", &graph(&format!(r#"{machine}; "" -> p [label=""]; init -> r"#)), "a|b");
    check_language("dot", &graph(&format!("i -> p; i -> r; {machine}")), "a|b");
    check_language("dot", &graph("start -> p; p [peripheries=2]"), "");
    for slip in ["__start -> p; s -> r", "s -> p; s -> q [label=c]", "s -> p [headlabel=c]"] {
        check_refused("dot", &graph(&format!("{machine}; {slip}")), "has no label");
    }
}

#[test]
fn a_forgotten_label_makes_no_start() {
    let machine = "q [shape=doublecircle]; p -> q [label=a]";
    check(
        &format!("i -> p; {machine}; z -> q"),
        expect![[r#"
            error at «z -> q»: `z` may mark a start, or be a state or a note
              help: give a marker `shape=point`, and a state an outline and a label on each edge; or pass `--start` and choose from `p` and `q`
        "#]],
    );
    for (before, after) in [
        ("", ""),
        ("z -> q;", ""),
        (r#"i [shape=point]; i -> p; z [shape=plaintext, label="a note"];"#, ""),
        ("start -> p;", ""),
        (r#"node [label=""]; __start0 -> p;"#, ""),
        ("node [shape=plaintext]; i [shape=point]; i -> p;", ""),
        (r#"node [label=""];"#, "p [root=true]"),
    ] {
        let text = graph(&format!("{before} {machine}; z -> q; {after}"));
        check_refused("dot", &text, "`z` may mark a start");
        assert_eq!(warnings_for("dot", &text, &start("p"), "a"), [""; 0]);
    }
    check_refused(
        "dot",
        &graph(&format!("p [shape=plaintext]; {machine}")),
        "may mark the start, or read `a`",
    );
    check_language("dot", &graph(&format!("i [shape=none]; i -> p [label=Start]; {machine}")), "a");
}

#[test]
fn a_note_makes_no_start() {
    let machine = "p [shape=doublecircle]; p -> q -> p [label=a]; n [shape=plaintext]";
    for note in [
        r#"n [label="odd number of a"]; n -> q"#,
        "n -> q [style=dashed]",
        r#"n [label="start of the loop"]; n -> q [arrowhead=none]"#,
    ] {
        let text = graph(&format!("{machine}; {note}"));
        check_refused("dot", &text, "`n` may mark a start");
        assert_eq!(warnings_for("dot", &text, &start("p"), "(aa)*"), [""; 0]);
    }
    for arrow in ["n -> p", "n [label=Start]; n -> p", "i [shape=point]; i -> p [style=dashed]"] {
        check_language("dot", &graph(&format!("{machine}; {arrow}")), "(aa)*");
    }
}

#[test]
fn a_start_arrow_loses_no_label() {
    let text = |label: &str| {
        graph(&format!(
            "i [shape=point]; i -> p [label={label}]; p -> q [label=b]; q [peripheries=2]"
        ))
    };
    check_refused("dot", &text("a"), "may mark the start, or read `a`");
    assert_eq!(warnings_for("dot", &text("a"), &start("p"), "b"), [""; 0]);
    ["start", "ε", r#"" ""#].iter().for_each(|label| check_language("dot", &text(label), "b"));
}

#[test]
fn a_blank_on_a_start_arrow_is_no_space() {
    let text = |tail: &str| {
        graph(&format!(r#"{tail} -> p [label=" "]; p -> q [label=a]; q [peripheries=2]"#))
    };
    check_language("dot", &text("start"), "a");
    check_language("dot", &text("__start0 -> start; start"), " a");
    check_refused("dot", &text("i"), "may mark the start, or read a space");
    assert_eq!(warnings_for("dot", &text("i"), &start("i"), " a"), [""; 0]);
}
