//! Witnesses, vacuous assertions and limits.

use expect_test::expect;
use nerode_analysis::{AssertionId, Effort, Failure, Settings};
use nerode_automata::Limits;

use crate::fixture::{analyse, analyse_with, check, codes, diagnostics, quiet, render, word};

#[test]
fn a_witness_says_which_side_has_it() {
    check(
        r#"let A = [a-z]+
assert A == /[a-z]*/
assert A "b" <= /[a-y]+/
assert A accepts "ok", "No", /\w/
assert A rejects /.{3,}/"#,
        expect![[r#"
            2 «A == /[a-z]*/» assertion-failed: assertion failed: `""` is in `/[a-z]*/` but not in `A`
            3 «A "b" <= /[a-y]+/» assertion-failed: assertion failed: `"zb"` is in `A "b"` but not in `/[a-y]+/`
            4 «"No"» assertion-failed: assertion failed: `A` rejects `"No"`
            4 «/\w/» assertion-failed: assertion failed: `A` rejects `"0"`, a word of `/\w/`
            5 «/.{3,}/» assertion-failed: assertion failed: `A` accepts `"aaa"`, a word of `/.{3,}/`
        "#]],
    );
}

#[test]
fn a_witness_can_be_pasted_back() {
    let head =
        "alphabet { open, 'SYN+ACK', a, \"\\n\", X1 }\nlet X1 = open 'SYN+ACK' a a \"\\n\" 'X1'\n";
    let [failure] = &diagnostics(&analyse(&format!(
        "{head}assert nothing == .{{6}} & (open 'SYN+ACK' a a \"\\n\" 'X1')"
    )))[..] else {
        panic!()
    };
    assert_eq!(failure.witness.as_ref().unwrap().len(), 6);
    let spelled = failure.message.split('`').nth(1).unwrap();
    quiet(&format!("{head}assert {spelled} == open 'SYN+ACK' a a \"\\n\" 'X1'"));
}

#[test]
fn a_failure_links_to_where_the_machine_parts_from_the_witness() {
    let text = "alphabet { open, read, close }
dfa File {
  start closed
  accept closed
  closed -> opened: open
  opened -> closed: close
  closed -> broken: read
  broken -> broken: .
}
assert File accepts open read close, read open, open
assert File rejects open close
nfa Loose { start s; accept t; s -> t: open read*; t -> s: \"\" }
assert Loose == open+";
    check(
        text,
        expect![[r#"
            10 «open read close» assertion-failed: assertion failed: `File` rejects `open read close`
              5 «opened»: `File` is in state `opened` after `open`, and has no way on with `read`
            10 «read open» assertion-failed: assertion failed: `File` rejects `read open`
              7 «read»: `File` is in state `broken` after `read`, and can no longer accept
            10 «open» assertion-failed: assertion failed: `File` rejects `open`
              5 «open»: `File` ends in state `opened`, which does not accept
            11 «open close» assertion-failed: assertion failed: `File` accepts `open close`
              6 «close»: `File` accepts it, ending in state `closed`
            13 «Loose == open+» assertion-failed: assertion failed: `open read` is in `Loose` but not in `open+`
              12 «open read*»: `Loose` accepts it, ending in state `t`
        "#]],
    );
    assert_eq!(diagnostics(&analyse(text))[0].witness, Some(word("open read close")));
}

#[test]
fn a_word_may_stop_inside_a_label() {
    check(
        "alphabet { a, b }\nnfa M { start p; accept q; p -> q: a b }\nassert M accepts a, a a, b",
        expect![[r#"
            3 «a» assertion-failed: assertion failed: `M` rejects `"a"`
              2 «a b»: `M` is in state `p` at the start, and then reads only a part of this label
            3 «a a» assertion-failed: assertion failed: `M` rejects `"aa"`
              2 «a b»: `M` is in state `p` at the start, and then reads only a part of this label
            3 «b» assertion-failed: assertion failed: `M` rejects `"b"`
              2 «p»: `M` is in state `p` at the start, and has no way on with `b`
        "#]],
    );
    check(
        "alphabet { a, b, c }\nnfa M { start p; accept q; p -> r: a; p -> q: a b c; r -> q: c }\nassert M accepts a b",
        expect![[r#"
            3 «a b» assertion-failed: assertion failed: `M` rejects `"ab"`
              2 «a b c»: `M` is in state `p` at the start, and then reads only a part of this label
        "#]],
    );
}

#[test]
fn an_empty_side_is_vacuous() {
    check(
        r#"let None = nothing
assert None <= "a"
assert None rejects "a"
assert "a" accepts "a", None
assert "a" rejects "a" & "b""#,
        expect![[r#"
            2 «None» vacuous-assertion: the assertion checks nothing: `None` has no words
              help: to say that it is empty, write `== nothing`
              fix: Change to `== nothing`
            3 «None» vacuous-assertion: the assertion checks nothing: `None` has no words
              help: to say that it is empty, write `== nothing`
              fix: Change to `== nothing`
            4 «None» vacuous-assertion: the assertion checks nothing: `None` has no words
              help: to say that it is empty, write `== nothing`
            5 «"a" & "b"» vacuous-assertion: the assertion checks nothing: `"a" & "b"` has no words
              help: to say that it is empty, write `== nothing`
        "#]],
    );
    quiet("assert nothing == \"a\" & \"b\"");
    assert_eq!(
        codes("assert \"a\" <= nothing\nassert nothing accepts \"\""),
        ["assertion-failed"; 2]
    );
}

#[test]
fn characters_for_events_are_vacuous() {
    let library = "//- lib.nerode\nalphabet { open, close, x }\nlet File = (open x* close)*";
    let with_file = |lines: &str| format!("import File from \"lib.nerode\"\n{lines}\n{library}");
    check(
        &with_file(
            "assert File rejects \"close\", .* \"close\" .*\nassert File accepts \"open close\"",
        ),
        expect![[r#"
            2 «"close"» characters-for-events: `"close"` matches characters, and no event
              help: did you mean `close`?
              fix: Change to `close`
            2 «"close"» vacuous-assertion: the assertion checks nothing: `File` is over named events, and `"close"` needs other characters
              help: a string is one symbol for each character; write an event as its name
            2 «.* "close" .*» vacuous-assertion: the assertion checks nothing: `File` is over named events, and `.* "close" .*` needs other characters
              help: a string is one symbol for each character; write an event as its name
            2 «"close"» characters-for-events: `"close"` matches characters, and no event
              help: did you mean `close`?
              fix: Change to `close`
            3 «"open close"» assertion-failed: assertion failed: `File` rejects `"open close"`
              help: did you mean `open close`?
              fix: Change to `open close`
        "#]],
    );
    quiet(&with_file("assert File rejects close, \"x\", \"z\" | close, .* close close .*"));
}

#[test]
fn past_a_limit_nothing_passes_and_the_rest_works() {
    let settings = Settings { limits: Limits::new(100, 1 << 30), ..Settings::default() };
    let analysis = analyse_with(
        "alphabet { a, b }
let Big = .* a .{10}
let User = Big a
assert User <= .*
assert .* b .{10} <= .*
assert a == b",
        settings,
    );
    expect![[r#"
        2 «Big» limit: `Big` has more than 100 states, the limit
          help: make it smaller, or raise the limits on states and memory
        5 «.* b .{10}» limit: `.* b .{10}` has more than 100 states, the limit
          help: make it smaller, or raise the limits on states and memory
        6 «a == b» assertion-failed: assertion failed: `"a"` is in `a` but not in `b`
    "#]]
    .assert_eq(&render(&analysis));
    assert!(matches!(
        analysis.verdict(AssertionId(0), &Effort::default()),
        Err(Failure::Errors(_))
    ));
}
