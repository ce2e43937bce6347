//! Reading AT&T text.

use expect_test::{Expect, expect};
use nerode_formats::{Labels, ReadOptions};

use crate::support::{
    check_language, check_read, check_refused, labels, read, start, warnings_for,
};

fn check(text: &str, expected: Expect) {
    check_with(&ReadOptions::default(), text, expected);
}

fn check_with(options: &ReadOptions, text: &str, expected: Expect) {
    check_read("att", text, options, expected);
}

#[test]
fn the_first_source_starts_and_finals_stand_anywhere() {
    check(
        "7 3 open\n3\n3  7 <eps> 0.5\n7 Infinity\n3 9 close Infinity\n\n",
        expect![[r#"
        alphabet { close, open }

        // Also drawn, with no transitions: 9
        nfa M {
          start 7
          accept 3
          7 -> 3: open
          3 -> 7: ""
        }
    "#]],
    );
    check_with(
        &start("1"),
        "0 1 a\n1 0 b\n1",
        expect![[r#"
            alphabet { a, b }

            dfa M {
              start 1
              accept 1
              1 -> 0: b
              0 -> 1: a
            }
        "#]],
    );
}

#[test]
fn with_tabs_a_space_is_a_symbol() {
    check(
        "0\t1\t \t \n1\t2\t@_SPACE_@\t@_SPACE_@\n2\t0.5\n",
        expect![[r#"
        alphabet { " " }

        dfa M {
          start 0
          accept 2
          0 -> 1: " "
          1 -> 2: " "
        }
    "#]],
    );
}

#[test]
fn identity_leaves_out_both_sides_of_a_pair() {
    let text = "0\t1\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\t2\ta\tb\n1\n";
    let spec = read("att", text, &ReadOptions::default()).unwrap().to_spec("M");
    assert!(spec.starts_with("alphabet { [^ab], 'a/b' }"), "{spec}");
}

#[test]
fn identity_is_every_symbol_that_has_no_name() {
    check(
        "0\t1\t@_IDENTITY_SYMBOL_@\t@_IDENTITY_SYMBOL_@\n0\t2\ta\ta\n1\n",
        expect![[r#"
        dfa M {
          start 0
          accept 1
          0 -> 1: [^a]
          0 -> 2: "a"
        }
    "#]],
    );
}

#[test]
fn differing_labels_make_one_event() {
    check(
        "0 1 coin tea 1.5\n1 0 take @0@\n0\n",
        expect![[r#"
        alphabet { 'coin/tea', 'take/ε' }

        dfa M {
          start 0
          accept 0
          0 -> 1: 'coin/tea'
          1 -> 0: 'take/ε'
        }
    "#]],
    );
}

#[test]
fn zero_among_numbers_is_the_empty_word() {
    check(
        "0 1 0\n1 2 1\n2\n",
        expect![[r#"
        warning at «0»: every label is a number, so `0` is read as the empty word, as in OpenFst
          help: if `0` is a symbol, pass `--labels event`
        alphabet { 1 }

        nfa M {
          start 0
          accept 2
          0 -> 1: ""
          1 -> 2: 1
        }
    "#]],
    );
    check_with(
        &labels(Labels::Event),
        "0 1 0\n1\n",
        expect![[r#"
        alphabet { 0 }

        dfa M {
          start 0
          accept 1
          0 -> 1: 0
        }
    "#]],
    );
    check(
        "0 0 @0@\n0 1 0\n1\n",
        expect![[r#"
        alphabet { 0 }

        dfa M {
          start 0
          accept 1
          0 -> 1: 0
        }
    "#]],
    );
}

#[test]
fn zero_is_read_as_the_tool_that_shows_means_it() {
    let hfst = "0\t1\t0\t0\t0.000000\n1\t1\t1\t1\t0.000000\n1\t0.000000\n";
    check_language("att", hfst, "01*");
    check_language("att", &hfst.replace("00\n1\t1", "00\t\n1\t1"), "01*");
    for openfst in [
        "0 1 0 0 0\n1 1 1 1 0\n1 0",
        "0 1 0 0\n1 1 1 1\n1 0.5",
        "1 0 0 0\n0 0 1 1\n0",
        "0 1 0 0\n1 1 1 1\n1\n2 2 2 2",
    ] {
        assert_eq!(warnings_for("att", openfst, &ReadOptions::default(), "1*").len(), 1);
    }
    let foma = "0\t1\t0\t0\n1\t1\t1\t1\n1\n";
    check(
        foma,
        expect![[r#"
        error at «0	0»: among numbers, `0` is a symbol to foma and HFST, but OpenFst's empty word
          help: for the empty word, write `<eps>` or use `fstprint --show_weight_one`; for the symbol, pass `--labels event`
    "#]],
    );
    assert_eq!(warnings_for("att", foma, &labels(Labels::Event), "01*"), [""; 0]);
    check_refused("att", "0 1 0 0\n0\n1 0 1 1\n", "OpenFst's empty word");
    check_refused("att", "1 2 7 7 0.000000\n0 1 8 8 0.000000\n2", "foma and HFST at `0`");
}

#[test]
fn hfsts_epsilon_is_a_letter() {
    let text = "0\t1\tε\tε\t0.000000\n1\t2\ta\ta\t0.000000\n2\t0.000000\n";
    assert_eq!(warnings_for("att", text, &ReadOptions::default(), "εa").len(), 1);
    assert_eq!(warnings_for("att", text, &labels(Labels::Event), "a"), [""; 0]);
    check_language("att", &text.replace('a', "α"), "εα");
}

#[test]
fn a_doubtful_fourth_column_warns() {
    check(
        "0 1 a 0.5\n1\n",
        expect![[r#"
        warning at «a 0.5»: the fourth column is read as a weight
          help: if it is an output, add a weight
        alphabet { a }

        dfa M {
          start 0
          accept 1
          0 -> 1: a
        }
    "#]],
    );
    check(
        "0 1 a 1\n1\n",
        expect![[r#"
        warning at «a 1»: the fourth column is read as an output
          help: if it is a weight, remove it
        alphabet { 'a/1' }

        dfa M {
          start 0
          accept 1
          0 -> 1: 'a/1'
        }
    "#]],
    );
}

#[test]
fn what_cannot_be_read_is_refused() {
    check(
        "0 1 a\n1\n--\n0\n",
        expect![[r#"
        error at «--»: the file holds several machines
          help: put each one in a file of its own
    "#]],
    );
    check(
        "0 1 a\n1 a\n",
        expect![[r#"
        error at «1 a»: expected a weight, found `a`
          help: an arc is `source target in [out] [weight]`, an accepting state `state [weight]`
    "#]],
    );
    check(
        "from to label\n",
        expect![[r#"
        error at «from to label»: expected the number of a state, found `from`
          help: a line is `source target label`, or the number of an accepting state
    "#]],
    );
    check(
        "0 1 @P.case.gen@\n1\n",
        expect![[r#"
        error at «@P.case.gen@»: `@P.case.gen@` has a meaning of its own in foma and HFST
          help: export an acceptor without it, as after `upper-side net` or `eliminate flags`
    "#]],
    );
    check(
        "0 1 a\n0 1 a b 1\n",
        expect![[r#"
        error at «a b 1»: this arc has more columns than a label and a weight need
          help: give every arc one label, or every arc two
    "#]],
    );
}

#[test]
fn a_missing_label_is_refused() {
    for line in ["0\t1\t", "0\t1\t\t", "0 1 "] {
        check_refused("att", &format!("{line}\n1\t2\tx\n2\n"), "an arc with no label");
    }
    for line in ["0\t1\t\tx", "0\t1\tx\t\t0.5", "0\t1\t\t\t0.5"] {
        check_refused("att", &format!("{line}\n1\n"), "an empty column");
    }
    check_language("att", "0\t\t1\t\tx\t\tx\n1\t\t\n", "x");
    check_language("att", "0\t1\tx\n1\t2\n", "x");
}

#[test]
fn apertiums_epsilon_is_the_empty_word_unless_the_file_has_another() {
    let arcs = "0\t1\tε\tε\t0.000000\t\n1\t2\ta\ta\t0.000000\t\n2\t0.000000\n";
    check_language("att", arcs, "a");
    check_language("att", &arcs.replace('\n', "  \n"), "a");
    check_language("att", "0 1 ε\n1\n", "");
    check_language("att", "0 1 @0@\n1 2 ε\n1 2 α\n2\n", "[αε]");
    let greek = "0 1 ε\n1 2 α\n2\n";
    check(
        greek,
        expect![[r#"
        error at «ε»: among Greek letters, `ε` may be a letter or Apertium's empty word
          help: for the letter, pass `--labels sequence`; for the empty word, pass `--labels event`
    "#]],
    );
    assert_eq!(warnings_for("att", greek, &labels(Labels::Sequence), "εα"), [""; 0]);
    assert_eq!(warnings_for("att", greek, &labels(Labels::Event), "α"), [""; 0]);
}

#[test]
fn a_start_on_which_the_tools_differ_is_asked_for() {
    let text = "1\t2\tb\tb\n0\t1\ta\ta\n2\n";
    check(
        text,
        expect![[r#"
        error at «1	2	b	b»: OpenFst would start at `1`, the first state, but foma and HFST at `0`
          help: begin the file with a line of state `0`, or pass `--start` and choose from `1` and `0`
    "#]],
    );
    assert_eq!(warnings_for("att", text, &start("0"), "ab"), [""; 0]);
    assert_eq!(warnings_for("att", text, &start("1"), "b"), [""; 0]);
    check_refused("att", "1\n0\t1\ta\ta\n", "foma and HFST at `0`");
    // Only OpenFst has one label to an arc, `<eps>`, or nothing but numbers.
    check_language("att", "1 2 b\n0 1 a\n2\n", "b");
    check_language("att", "1 2 b b\n0 1 <eps> <eps>\n2\n", "b");
    check_language("att", "1 2 7 7\n0 1 8 8\n2\n", "7");
    check_language("att", "1 2 b b\n2\n", "b");
}

#[test]
fn hfsts_escapes_are_their_characters() {
    check_language(
        "att",
        "0 1 @_COLON_@ @_COLON_@\n1 2 @_TAB_@ @_TAB_@\n2 3 : @_COLON_@\n3",
        ":\t:",
    );
    let drawing = read("att", "0 1 a@_COLON_@b\n1", &ReadOptions::default()).unwrap();
    assert_eq!(drawing.alphabet.events(), ["a:b".into()]);
    check_refused("att", "0 1 @_DEFAULT_SYMBOL_@\n1", "a meaning of its own");
    check_refused("att", "0 1 @_IDENTITY_SYMBOL_@ a\n1", "a meaning of its own");
}

#[test]
fn a_space_between_tabs_may_hide_a_column() {
    let drawing = read("att", "0\t1\ta 0.5\n1\n", &ReadOptions::default()).unwrap();
    assert_eq!(drawing.warnings[0].message, "`a 0.5` is read as one label");
}
