//! Names, strings and alphabets.

use expect_test::expect;
use nerode_syntax::apply_edits;

use crate::fixture::{analyse, check, codes, diagnostics, learned, quiet, settle};

#[test]
fn a_typo_never_becomes_a_symbol() {
    let text = "alphabet { open, close }\nlet Session = opne close\nlet All = session* 'clsoe'";
    check(
        text,
        expect![[r#"
            2 «opne» unknown-name: unknown name `opne`
              help: did you mean `open`?
              fix: Change to `open`
              fix: Add `opne` to the alphabet
            3 «session» unknown-name: unknown name `session`
              help: did you mean `Session`?
              fix: Change to `Session`
              fix: Add `session` to the alphabet
            3 «'clsoe'» outside-alphabet: `'clsoe'` is not in the alphabet
              1 «alphabet»: the alphabet in force
              help: did you mean `'close'`?
              fix: Change to `'close'`
              fix: Add `clsoe` to the alphabet
        "#]],
    );
    assert_eq!(
        settle(text),
        "alphabet { open, close }\nlet Session = open close\nlet All = Session* 'close'"
    );
}

#[test]
fn letters_that_run_together() {
    check(
        "alphabet { a, b }\nlet X = abb*\ndfa M { start s; accept s; s -> s: ab }",
        expect![[r#"
            2 «abb» unknown-name: unknown name `abb`
              help: did you mean `a b b` or `"abb"`?
              fix: Change to `a b b`
              fix: Change to `"abb"`
              fix: Add `abb` to the alphabet
            3 «ab» unknown-name: unknown name `ab`
              help: did you mean `a, b`?
              fix: Change to `a, b`
              fix: Add `ab` to the alphabet
        "#]],
    );
    check(
        "let X = abb*\nlet Y = abb",
        expect![[r#"
        1 «abb» unknown-name: unknown name `abb`
          help: did you mean `/abb*/` or `"abb"`? A symbol can be bare once an `alphabet` line lists it
          fix: Change to `/abb*/`
          fix: Change to `"abb"`
          fix: Declare an alphabet of `abb`
        2 «abb» unknown-name: unknown name `abb`
          help: did you mean `"abb"`? A symbol can be bare once an `alphabet` line lists it
          fix: Change to `"abb"`
          fix: Declare an alphabet of `abb`
    "#]],
    );
}

#[test]
fn a_class_does_not_list_names() {
    check(
        "alphabet { [a-z] }\nlet X = a",
        expect![[r#"
        2 «a» unknown-name: unknown name `a`: the alphabet has it only in a class
          help: did you mean `"a"`?
          fix: Change to `"a"`
          fix: Add `a` to the alphabet
    "#]],
    );
    quiet("alphabet { [a-z], \"ab\" }\nlet X = a 'z' b\nalphabet { ..X }\nlet Y = b X");
}

#[test]
fn declaring_symbols() {
    let text = "// Doc.\nlet X = (open | close)* '+'\n";
    check(
        "alphabet { go }\nlet X = go halt \"+\"",
        expect![[r#"
        2 «halt» unknown-name: unknown name `halt`
          help: define it above, or list it in an `alphabet` line
          fix: Add `halt` to the alphabet
          fix: Add `halt` and `"+"` to the alphabet
        2 «+» outside-alphabet: `"+"` is not in the alphabet
          1 «alphabet»: the alphabet in force
          fix: Add `"+"` to the alphabet
          fix: Add `halt` and `"+"` to the alphabet
    "#]],
    );
    let declared = &diagnostics(&analyse(text))[0].fixes.pop().unwrap();
    assert_eq!(apply_edits(text, &declared.edits), format!("alphabet {{ open, close }}\n\n{text}"));
}

#[test]
fn a_name_is_defined_once_above_its_uses() {
    check(
        "let A = B\nlet B = \"b\" B\nlet C = \"c\"\nlet C = \"d\"\nassert C == \"e\"",
        expect![[r#"
            1 «B» unknown-name: `B` is used above its definition
              2 «B»: it is defined here
              help: move the definition up
            2 «B» unknown-name: `B` cannot use itself
              help: repeat with `*` or `+`, or write a machine
            4 «C» duplicate-definition: `C` is already defined
              3 «C»: it is first defined here
              help: give one of them another name
        "#]],
    );
}

#[test]
fn a_name_that_is_both() {
    check(
        "alphabet { a, b }\nlet a = b\nlet X = a 'a'",
        expect![[r#"
        3 «a» ambiguous-name: `a` is both a definition and a symbol
          2 «a»: the definition
          help: write `'a'` for the symbol, or rename the definition
          fix: Change to `'a'`
    "#]],
    );
}

#[test]
fn symbols_outside_the_alphabet() {
    check(
        "alphabet { a, open, close }\nlet X = \"aé\" | \"open close\" | 'aa' | .",
        expect![[r#"
            2 «é» outside-alphabet: `"é"` is not in the alphabet
              1 «alphabet»: the alphabet in force
              fix: Add `é` to the alphabet
            2 «"open close"» outside-alphabet: `"o"` is not in the alphabet
              1 «alphabet»: the alphabet in force
              help: a string is one symbol for each character; did you mean `open close`?
              fix: Change to `open close`
            2 «'aa'» outside-alphabet: `'aa'` is not in the alphabet
              1 «alphabet»: the alphabet in force
              help: single quotes make one symbol; for its characters, write `"aa"`
              fix: Change to `"aa"`
              fix: Add `aa` to the alphabet
        "#]],
    );
    check(
        "alphabet { a, b }\nlet X = a b\nlet Y = a\nalphabet { a }\nlet Z = Y X",
        expect![[r#"
        5 «X» outside-alphabet: `X` has words with `"b"`, which is not in the alphabet
          4 «alphabet»: the alphabet in force
          help: list `..X` in the alphabet to take in its symbols
          fix: Add `..X` to the alphabet
    "#]],
    );
}

#[test]
fn one_fault_gives_one_error() {
    assert_eq!(codes("let A = (\nlet B = A A\nassert B == A\nlet C = \"c\""), ["syntax"]);
    assert_eq!(codes("alphabet { a, ? }\nlet A = b [x]\nassert A == c"), ["syntax"]);
    assert_eq!(
        codes("alphabet { ..Gone }\nlet A = b\nalphabet { ..A }\nlet B = c"),
        ["unknown-name"]
    );
    let analysis = analyse("let A = oops\nlet B = \"b\"\nassert B == nothing");
    assert_eq!(learned(&analysis, "B").dfa.state_count(), 3);
}

#[test]
fn spellings_of_one_symbol() {
    quiet("alphabet { a, état }\nassert a == 'a'\nassert a == \"a\"\nassert e\u{301}tat == 'état'");
}

#[test]
fn messages_hold_no_control_characters() {
    check(
        "alphabet { a }\nlet X = a '\\u{1b}[2J' \"\\u{7}\"",
        expect![[r#"
        2 «'\u{1b}[2J'» outside-alphabet: `'\u{1b}[2J'` is not in the alphabet
          1 «alphabet»: the alphabet in force
          fix: Add `'\u{1B}[2J'` to the alphabet
          fix: Add `'\u{1B}[2J'` and `"\u{7}"` to the alphabet
        2 «"\u{7}"» outside-alphabet: `"\u{7}"` is not in the alphabet
          1 «alphabet»: the alphabet in force
          fix: Add `"\u{7}"` to the alphabet
          fix: Add `'\u{1B}[2J'` and `"\u{7}"` to the alphabet
    "#]],
    );
}
