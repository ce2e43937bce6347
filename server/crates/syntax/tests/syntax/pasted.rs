use expect_test::expect;
use nerode_syntax::parse;

use crate::support::{check_errors, describe, outline};

#[test]
fn saved_and_pasted_variants_read_the_same() {
    let clean = "// note\nlet été = a b\ndfa M {\n  start été\n}\n";
    let variants = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\u{2028}"),
        clean.replace('\n', "\u{85}"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\u{3000}\t"),
        clean.replace('é', "e\u{301}"),
    ];
    for variant in variants {
        assert_eq!(parse(&variant).errors(), []);
        assert_eq!(outline(&variant), outline(clean), "{variant:?}");
    }
}

#[test]
fn lookalikes_are_named() {
    check_errors(
        &[
            "let A = “ab” c",
            "let A = ‘ab’",
            "let A = \"ab”",
            "dfa M { p → q: a }",
            "let A = a – b",
            "let A = op\u{200b}en",
            "let A = a \u{200e} b",
            "let A = a \u{1b}",
            "let A = \u{1b}[1;31ma",
            "let A = a\0",
        ],
        expect![[r#"
            let A = ‹“ab”› c
              ConfusingCharacter: these are typographic quotes, where Nerode needs the straight `"`
              Write `"ab"` => let A = "ab" c
            let A = ‹‘ab’›
              ConfusingCharacter: these are typographic quotes, where Nerode needs the straight `'`
              Write `'ab'` => let A = 'ab'
            let A = "ab‹”›
              ConfusingCharacter: this is a typographic quote, where Nerode needs the straight `"`
              Write `"` => let A = "ab"
            dfa M { p ‹→› q: a }
              ConfusingCharacter: `→` (U+2192) is written `->` here
              Write `->` => dfa M { p -> q: a }
            let A = a ‹–› b
              ConfusingCharacter: `–` (U+2013) is written `-` here
              Write `-` => let A = a - b
            let A = op‹\u{200b}›en
              ConfusingCharacter: there is a zero-width space (U+200B) here
              Remove it => let A = open
            let A = a ‹\u{200e}› b
              ConfusingCharacter: there is a text direction mark (U+200E) here
              Remove it => let A = a  b
            let A = a ‹\u{1b}›
              ConfusingCharacter: there is a control character (U+001B) here
              Remove it => let A = a 
            let A = ‹\u{1b}[1;31m›a
              ConfusingCharacter: there is a terminal's colour code here
              Remove it => let A = a
            let A = a‹\0›
              ConfusingCharacter: there is a NUL character (U+0000) here
              help: if the file is in UTF-16, it needs a byte-order mark
              Remove it => let A = a
        "#]],
    );
}

#[test]
fn hidden_characters_in_literals_are_warnings() {
    let mut report = String::new();
    for source in ["let A = \"e\u{301}\"", "let A = 'a\u{a0}b'", "let A = [a\u{200b}]"] {
        let tree = parse(source);
        assert!(tree.errors().is_empty() && !tree.statements()[0].broken);
        describe(&mut report, source, &tree.warnings()[0]);
    }
    expect![[r#"
        let A = "‹é›"
          HiddenCharacter: this text holds `é` as two characters, `e` and U+0301
          help: to mean just that, write `\u{301}`
          Write it as one character => let A = "é"
          Write `\u{301}` => let A = "e\u{301}"
        let A = 'a‹\u{a0}›b'
          HiddenCharacter: this text holds a no-break space (U+00A0)
          help: to mean just that, write `\u{A0}`
          Write a plain space => let A = 'a b'
          Write `\u{A0}` => let A = 'a\u{A0}b'
        let A = [a‹\u{200b}›]
          HiddenCharacter: this text holds a zero-width space (U+200B)
          help: to mean just that, write `\u{200B}`
          Remove it => let A = [a]
          Write `\u{200B}` => let A = [a\u{200B}]
    "#]]
    .assert_eq(&report);
    assert_eq!(parse("let A = \"é👩\u{200d}🔬❤\u{fe0f}“”\"").warnings(), []);
}

#[test]
fn one_fix_mends_a_whole_pasted_file() {
    let source = "nfa M {\n  p → q: “a”\n  q → p: b∗\n}";
    let tree = parse(source);
    let fixed = nerode_syntax::apply_edits(source, &tree.errors()[0].fixes[1].edits);
    assert_eq!(fixed, "nfa M {\n  p -> q: \"a\"\n  q -> p: b*\n}");
}
