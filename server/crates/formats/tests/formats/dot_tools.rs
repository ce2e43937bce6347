//! Reading the DOT of tools that have conventions of their own. `producers` runs the real ones.

use expect_test::expect;
use nerode_formats::{Labels, ReadOptions};

use crate::support::{check_language, check_read, check_refused, labels, read, warnings_for};

/// `states`, and an edge with these ends for each label.
fn graph(head: &str, states: &str, ends: &str, labels: &[&str]) -> String {
    let edges: String =
        labels.iter().map(|label| format!("{ends} [label=\"{label}\"];\n")).collect();
    format!("digraph {head} {{\n{states}\n{edges}}}")
}

fn fstdraw(labels: &[&str]) -> String {
    graph("FST", r#"0 [label="0/1.5", shape=doublecircle]; 1 [style=bold]"#, "1 -> 0", labels)
}

fn foma(labels: &[&str]) -> String {
    graph("A", "node [shape=doublecircle] 1 node [shape=circle] 0", "0 -> 1", labels)
}

fn hfst(labels: &[&str]) -> String {
    graph("", "node [fillcolor=yellow] q1 [shape=doublecircle] q0", "q0 -> q1", labels)
}

fn ragel(labels: &[&str]) -> String {
    let states = r#"node [shape=point]; ENTRY; en_2; eof_2; node [shape=doublecircle]; 2;
        node [shape=circle]; ENTRY -> 1 [label=IN]; en_2 -> 2 [label=other];
        2 -> eof_2 [label="EOF / done"]; 1 -> err_1 [label="'!' / fail"]"#;
    graph("machine", states, "1 -> 2", labels)
}

#[test]
fn fstdraw_marks_the_start_in_bold() {
    let edges = "0 -> 1 [label=a]; 1 -> 0 [label=b]; 2 -> 1 [label=b]";
    let text = format!("digraph FST {{ 0 [style=bold]; 1 [shape=doublecircle]; {edges} }}");
    check_language("dot", &text, "a(ba)*");
}

#[test]
fn fstdraw_has_two_sides_and_a_weight() {
    check_language("dot", &fstdraw(&["a:a", "<eps>:<eps>", "b:b/0.5", "c:c/Infinity"]), "[ab]?");
    check_language("dot", &fstdraw(&[":::", "/://2", r"\\:\\", ",:,"]), r"[:/\\,]");
    check_language("dot", &fstdraw(&["a/0.5", ":", "/", "<eps>/1e-05"]), "[a:/]?");
    let text = fstdraw(&["coin/1:coin/1", "go:<eps>/2"]);
    check_read(
        "dot",
        &text,
        &ReadOptions::default(),
        expect![[r#"
        alphabet { 'coin/1', 'go/ε' }

        dfa M {
          start 1
          accept 0
          1 -> 0: 'coin/1', 'go/ε'
        }
    "#]],
    );
    check_language("dot", &fstdraw(&["a:a", "b:b/2"]).replace("FST", "mine"), "[ab]");
    check_refused("dot", &fstdraw(&["a:b:c"]), "where its output begins");
    let numbers = fstdraw(&["0:0", "1:1"]);
    assert_eq!(warnings_for("dot", &numbers, &ReadOptions::default(), "1?").len(), 1);
    assert_eq!(warnings_for("dot", &numbers, &labels(Labels::Event), "[01]"), [""; 0]);
}

#[test]
fn foma_puts_a_blank_after_each_symbol() {
    check_language("dot", &foma(&["a b "]), "[ab]");
    check_language("dot", &foma(&[r#", \n   \ \"0\" \"?\" 0 "#]), r"[,\n \\0?]?");
    check_read(
        "dot",
        &foma(&[r"<a:b> <0:c> open\n"]),
        &ReadOptions::default(),
        expect![[r#"
        alphabet { 'a/b', open, 'ε/c' }

        dfa M {
          start 0
          accept 1
          0 -> 1: 'a/b', open, 'ε/c'
        }
    "#]],
    );
    let by_hand = graph("A", "0; 1 [shape=doublecircle]", "0 -> 1", &["a, b "]);
    check_language("dot", &by_hand, "[ab]");
    check_refused("dot", &foma(&["a @ "]), "an alphabet that is not shown");
    check_refused("dot", &foma(&["<?:a> "]), "a meaning of its own");
    check_refused("dot", &foma(&["< :a> "]), "no one reading");
    for label in ["log in log out ", r"connection reset now\n", r"open the door\n"] {
        check_refused("dot", &foma(&[label]), "a symbol with a space");
    }
}

#[test]
fn hfst_lists_symbols_with_weights() {
    check_language("dot", &hfst(&["a/0.50, b, 00,  , , "]), "[ab ,]?");
    check_refused("dot", &hfst(&["a, ?? "]), "an alphabet that is not shown");
    check_refused("dot", &hfst(&[&("a, ".repeat(21) + " ")]), "cut short");
    check_refused("dot", &hfst(&["a:?2 "]), "an alphabet that is not shown");
    check_refused("dot", &hfst(&["00, 01 "]), "that symbol, or the empty word");
    let drawing = read("dot", &hfst(&["x/1, y/1/0.50 "]), &ReadOptions::default()).unwrap();
    assert_eq!(drawing.alphabet.events(), ["x/1".into(), "y/1".into()]);
}

#[test]
fn automata_lib_numbers_the_steps_of_a_run() {
    let step = |symbol: &str| format!("p -> q [label=<{symbol} <b>[<i>#12</i>]</b>>];");
    let steps = ["0", "0", " ", ",", r"\", "ε"].map(step).concat();
    let text = format!("digraph {{ p; q [shape=doublecircle]; {steps} p -> q [label=1] }}");
    check_language("dot", &text, r"[01 ,\\]?");
}

#[test]
fn ragel_has_keys_and_ranges() {
    check_language("dot", &ragel(&["'0'..'9', SP / digit, other"]), "[0-9 ]");
    check_language("dot", &ragel(&["48..57, 97"]), "[0-9a]");
    check_language(
        "dot",
        &ragel(&[r#"'\\t'..'\\n', '\"', '''..'(', ',', '.'..'/', '\\'"#]),
        r#"[\t\n"'(,./\\]"#,
    );
    check_language("dot", &ragel(&["-128..-127, -1..0"]), r"[\x80\x81\xff\x00]");
    check_language("dot", &ragel(&["DEF"]), r"[\x00-\xff--!]");
    check_language("dot", &ragel(&["945..969"]), "[α-ω]");
    check_refused("dot", &ragel(&["945", "DEF"]), "`alphtype`");
    check_refused("dot", &ragel(&["-32768..96"]), "neither bytes nor characters");
    check_refused("dot", &ragel(&["'a'(ready)"]), "not a list of Ragel's keys");
    check_refused("dot", &ragel(&["'a' / ts"]), "scanner");
}

#[test]
fn a_linux_monitor_accepts_in_ellipses_or_else_at_its_start() {
    let monitor = |name: &str, shapes: &[(&str, &str)]| {
        let line =
            |(shape, state): &(&str, &str)| format!("\t{{node [shape = {shape}] \"{state}\"}};\n");
        let lines: String = shapes.iter().map(line).collect();
        let edges = r#""__init_off" -> "off"; "off" -> "on" [label = "a\nb"];
            "on" -> "off" [label = "c"]; "lost" -> "on" [label = "d"]"#;
        format!("digraph {name} {{\n{lines}{edges} }}")
    };
    let plain = [("plaintext", "off"), ("plaintext", "on"), ("plaintext", "lost")];
    let on = [("ellipse", "on")];
    for name in ["state_automaton", "mine"] {
        check_language("dot", &monitor(name, &plain), "([ab]c)*");
        check_language("dot", &monitor(name, &[&on[..], &plain].concat()), "[ab](c[ab])*");
        check_language("dot", &monitor(name, &[&plain[..], &on].concat()), "[ab](c[ab])*");
    }
    let both = [("doublecircle", "off"), on[0]];
    check_language("dot", &monitor("state_automaton", &both), "([ab]c)*[ab]?");
    check_language("dot", &monitor("mine", &both), "([ab]c)*");
    check_refused(
        "dot",
        &monitor("state_automaton", &plain).replace("\"c\"", "\"c;reset(t)\""),
        "clocks",
    );
}

#[test]
fn tools_that_mean_something_else_are_refused_by_name() {
    let mona = graph(
        "MONA_DFA",
        "init [shape=plaintext]; init -> 0; 1 [shape=doublecircle]",
        "0 -> 1",
        &["X"],
    );
    check_refused("dot", &mona, "MONA");
    assert_eq!(warnings_for("dot", &mona, &labels(Labels::Event), "X"), [""; 0]);

    let spot = |title: &str, labels: &[&str]| {
        graph("", &format!("{title} I [style=invis]; I -> 0; 1 [peripheries=2]"), "0 -> 1", labels)
    };
    check_refused("dot", &spot(r#"label="\n[Büchi]""#, &["a"]), "Spot");
    check_refused("dot", &spot("", &["a", "1"]), "Spot");
    check_language("dot", &spot("", &["0", "1"]), "[01]");

    let current =
        graph("", "idle [color=red, fillcolor=darksalmon, peripheries=2]", "idle -> busy", &["go"]);
    check_refused("dot", &current, "the current state");
    assert!(read("dot", &current, &labels(Labels::Event)).is_err());
}
