use std::io::{BufRead, BufReader, Write};

use expect_test::expect;
use serde_json::json;

use crate::sandbox::{NERODE, Sandbox};

#[test]
fn a_rejection_says_where_and_what_was_expected() {
    let input = b"\xEF\xBB\xBF12\r\n1x\r\n\r\n1.\r\n1\x1b\r\n\xE9\r\n1.5";
    let run = Sandbox::new(&[])
        .feed(&["match", "-e", r"/[0-9]+(\.[0-9])?/"], input)
        .exits(1)
        .says("accepts 2 of 7 lines");
    expect![[r#"
        1: accepted
        2: rejected at symbol 2: found "x", expected [0-9.] or the end
        3: rejected at the end: expected [0-9]
        4: rejected at the end: expected [0-9]
        5: rejected at symbol 2: found "\u{1B}", expected [0-9.] or the end
        6: rejected at symbol 1: found the byte 0xE9 (not UTF-8), expected [0-9]
        7: accepted
    "#]]
    .assert_eq(&run.stdout);
}

#[test]
fn traces_are_read_for_an_alphabet_of_events() {
    let sandbox = Sandbox::with_examples();
    sandbox.write("log", "connect refused\nconnect send\nconnect\nconect\n");
    let run = sandbox
        .run(&["match", "examples/protocol.nerode", "log", "--failures", "-f", "json"])
        .exits(1);
    let expected =
        json!({ "chars": [], "events": ["accepted", "refused", "timeout"], "end": false });
    let lines = run.json_lines();
    assert_eq!(
        lines[0],
        json!({ "line": 2, "accepted": false, "position": 2, "found": "send", "expected": expected })
    );
    assert_eq!(
        (&lines[1]["found"], &lines[2]["found"], lines.len()),
        (&json!(null), &json!("conect"), 3)
    );
}

#[test]
fn with_an_expression_one_file_is_the_spec_or_the_words_by_its_name() {
    let sandbox =
        Sandbox::new(&[("s.nerode", "alphabet { a, b }\nlet A = a b\n"), ("words", "ab\n")]);
    sandbox.run(&["match", "-e", "/ab/", "words"]).exits(0).says("1 of 1");
    sandbox.run(&["match", "s.nerode", "-e", "A+", "words"]).exits(0).says("1 of 1");
    sandbox
        .feed(&["match", "s.nerode", "-e", "A+", "--input", "events"], "a b a b\n")
        .exits(0)
        .says("1 of 1");
    assert_eq!(
        sandbox.feed(&["match", "-", "words", "--quiet"], "let A = /b/").exits(1).stdout,
        ""
    );
    sandbox.run(&["match", "-"]).exits(2).says("both");
    sandbox.run(&["match", "s.nerode", "nothing"]).exits(2).says("cannot read nothing");
}

#[test]
fn the_empty_language_rejects_everything() {
    let run = Sandbox::new(&[]).feed(&["match", "-e", "nothing"], "\na\n").exits(1);
    assert_eq!(run.stdout.matches("the language is empty").count(), 2);
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_comes() {
    let sandbox = Sandbox::new(&[]);
    let mut child = sandbox.command(NERODE).args(["match", "-e", "\"/\""]).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("/\n", "1: accepted"), ("x\r", "2: rejected"), ("\n/\n", "3: accepted")]
    {
        child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer));
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
