//! Reading JFLAP 8.

use expect_test::expect;
use nerode_formats::{Labels, ReadOptions};

use crate::support::{check_language, check_read, check_refused, labels, start, warnings_for};

const P: &str = "<name>p</name><id>0</id>";
const Q: &str = "<name>q</name><id>7</id>";

fn part(kind: &str, body: &str) -> String {
    format!("<structure type=\"{kind}\">&#13;\n{body}</structure>")
}

fn alphabet(symbols: &[&str]) -> String {
    part(
        "input_alph",
        &symbols.iter().map(|name| format!("<symbol>{name}</symbol>")).collect::<String>(),
    )
}

/// A transition from `p` to `q` for each input, wrapped as the editor saves it.
fn machine(kind: &str, symbols: &[&str], inputs: &[&str], more: &str) -> String {
    let transition = |input| {
        format!("<fsa_trans><input>{input}</input><from>{P}</from><to>{Q}</to></fsa_trans>")
    };
    let parts = [
        alphabet(symbols),
        part("final_states", &format!("<state>{Q}</state>")),
        part("transition_set", &inputs.iter().map(transition).collect::<String>()),
        part("state_set", &format!("<state>{P}</state><state>{Q}</state>")),
        part("start_state", &format!("<state>{P}</state>")),
    ];
    let layout = "<state_point_map><state_point><state>0</state></state_point></state_point_map>";
    part(
        "editor_panel",
        &part("transition_graph", &(part(kind, &(parts.concat() + more)) + layout)),
    )
}

fn expression(symbols: &[&str], text: &str) -> String {
    let parts = alphabet(symbols) + &part("exp", &format!("<exp>{text}</exp>"));
    part("regex", &parts)
}

#[test]
fn either_extension_holds_either_version() {
    let text = machine("fsa", &["a", "b"], &["", "a", "ab"], "");
    check_language("jflap", &text, "|a|ab");
    check_language("jff", &text, "|a|ab");
    check_language(
        "jflap",
        "<structure><type>re</type><expression>a*</expression></structure>",
        "a*",
    );
}

#[test]
fn labels_are_cut_into_the_fewest_symbols_of_the_alphabet() {
    let text = machine("fsa", &["o", "on", "off", "unused"], &["on", "onoffo"], "");
    check_read(
        "jflap",
        &text,
        &ReadOptions::default(),
        expect![[r#"
        alphabet { o, off, on, unused }

        nfa M {
          start p
          accept q
          p -> q: on, on off o
        }
    "#]],
    );
    check_refused("jflap", &machine("fsa", &["a", "ab", "bc", "c"], &["abc"], ""), "several ways");
}

#[test]
fn a_list_or_a_range_is_characters_in_turn() {
    for (label, as_written) in [("0,1", "0,1"), ("[0-1]", r"\[0-1\]")] {
        let text = machine("fsa", &["0", "1", ",", "-", "[", "]"], &[label], "");
        assert_eq!(warnings_for("jflap", &text, &ReadOptions::default(), as_written).len(), 1);
        assert_eq!(warnings_for("jflap", &text, &labels(Labels::List), "[01]"), [""; 0]);
    }
}

#[test]
fn outputs_come_from_their_own_set() {
    let output = |state, input: &str, output| {
        format!("<output_func><state>{state}</state>{input}<output>{output}</output></output_func>")
    };
    let outputs = output(P, "<input>a</input>", "x") + &output(P, "<input>b</input>", "y");
    let mealy = machine("mealy_machine", &["a", "b"], &["a", "b"], &part("output_set", &outputs));
    check_read(
        "jflap",
        &mealy,
        &ReadOptions::default(),
        expect![[r#"
        alphabet { 'a/x', 'b/y' }

        dfa M {
          start p
          accept p, q
          p -> q: 'a/x', 'b/y'
        }
    "#]],
    );
    let outputs = output(P, "", "x") + &output(Q, "", "y");
    let moore = machine("moore_machine", &["a"], &["a"], &part("output_set", &outputs));
    check_read(
        "jflap",
        &moore,
        &ReadOptions::default(),
        expect![[r#"
        alphabet { '/x', 'a/y' }

        dfa M {
          start initial
          accept p, q, initial
          initial -> p: '/x'
          p -> q: 'a/y'
        }
    "#]],
    );
}

#[test]
fn an_operator_is_whatever_the_alphabet_lacks() {
    check_language("jflap", &expression(&["a", "b"], "(a+λ)b*+∅"), "a?b*");
    check_language("jflap", &expression(&["a", "+"], "[a|+]*∪!"), r"[a+]*");
    let typed = expression(&["a", "|"], "a|a");
    assert_eq!(warnings_for("jflap", &typed, &ReadOptions::default(), r"a\|a").len(), 1);
}

#[test]
fn broken_files_and_other_machines_are_refused() {
    let good = machine("fsa", &["a"], &["a"], "");
    let start_state = |body: &str| format!("\"start_state\">&#13;\n{body}");
    for body in ["", "<state/>"] {
        let no_start =
            good.replace(&start_state(&format!("<state>{P}</state>")), &start_state(body));
        check_refused("jflap", &no_start, "no initial state");
        assert_eq!(warnings_for("jflap", &no_start, &start("p"), "a"), [""; 0]);
    }
    check_refused(
        "jflap",
        &good.replace("<id>7</id></to>", "<id>8</id></to>"),
        "no state has the id `8`",
    );
    check_refused("jflap", &machine("pda", &[], &[], ""), "a pushdown automaton");
    check_refused("jflap", &machine("block_tm", &[], &[], ""), "a Turing machine");
}
