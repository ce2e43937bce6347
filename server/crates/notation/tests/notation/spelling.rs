//! Words, labels and classes as people write them.

use expect_test::{Expect, expect};
use nerode_automata::{Symbol, SymbolSet};
use nerode_notation::Speller;
use nerode_testkit::{Rng, class, set, word};

fn check(speller: &Speller, sets: &[SymbolSet], expected: Expect) {
    let line = |set| format!("{:30} {}\n", speller.label(set), speller.display(set));
    expected.assert_eq(&sets.iter().map(line).collect::<String>());
}

#[test]
fn words_can_be_pasted_back() {
    let alphabet = set(&["a", "b", "open", "else", "SYN+ACK", "File"]);
    let speller = Speller::new(&alphabet).avoiding("File");
    assert_eq!(speller.word(&[]), r#""""#);
    assert_eq!(speller.word(&word(&["a", "b", "b"])), r#""abb""#);
    let mixed = word(&["open", "a", "else", "a", "b", "SYN+ACK", "File"]);
    assert_eq!(speller.word(&mixed), r#"open a 'else' "ab" 'SYN+ACK' 'File'"#);
    assert_eq!(speller.with_bare_names(|_| false).word(&word(&["open", "a"])), r#"'open' "a""#);
}

#[test]
fn a_long_word_loses_its_middle() {
    let alphabet = set(&["up"]);
    let short = Speller::new(&alphabet).short_word(&word(&["up"; 500]));
    expect!["up up up up up up up up … up up up up up up up up (500 symbols)"].assert_eq(&short);
}

#[test]
fn classes_have_the_names_that_people_use() {
    let patterns = [
        "a",
        "[ab]",
        "[A-Za-z0-9_]",
        r"[^\n]",
        r"[\s\S]",
        r"\w",
        r"\D",
        r"[\s,;]",
        r"[\w--[a-z]]",
        r"[\w--\d]",
        r"[\p{L}--\p{Lu}]",
        r"[\p{Greek}&&\p{Lu}]",
        r"[^\w\s]",
        r"[\w.\-]",
        r"[\[\]\\^-]",
        r"[+-9]",
        r"[\x00-\x1f]",
        r#"[^"\\]"#,
        "[!-~]",
        r"(?i)[a-z]",
        r"[\p{L}\p{N}_]",
        r"[^\w@]",
    ];
    check(
        &Speller::new(&SymbolSet::all_chars()),
        &patterns.map(class),
        expect![[r#"
            "a"                            a
            [ab]                           [ab]
            [0-9A-Za-z_]                   [0-9A-Za-z_]
            [^\n]                          [^\n]
            .                              any
            [\w]                           \w
            [^\d]                          [^\d]
            [\s,;]                         [\s,;]
            [\w--[a-z]]                    [\w--[a-z]]
            [\w--\d]                       [\w--\d]
            [\p{L}--\p{Lu}]                [\p{L}--\p{Lu}]
            [\p{Greek}&&\p{Lu}]            [\p{Greek}&&\p{Lu}]
            [^\w\s]                        [^\w\s]
            [\w\-.]                        [\w\-.]
            [\-\[\\\]^]                    [\-\[\\\]^]
            [0-9+,\-./]                    [0-9+,\-./]
            [\x00-\x1F]                    [\x00-\x1F]
            [^"\\]                         [^"\\]
            [!-~]                          [!-~]
            [A-Za-zſ\u{212A}]              [A-Za-zſ\u{212A}]
            [\p{L}\p{N}_]                  [\p{L}\p{N}_]
            [^\w@]                         [^\w@]
        "#]],
    );
}

#[test]
fn labels_lean_on_the_alphabet() {
    let names = ["open", "close", "read", "write", "seek", "any", "a, b"];
    let sets = [&names[..2], &names[1..], &names[2..], &names[..], &names[5..]].map(set);
    check(
        &Speller::new(&set(&names)),
        &sets,
        expect![[r#"
        close, open                    close, open
        . - open                       any but open
        . - (close | open)             any but close, open
        .                              any
        'a, b', any                    'a, b', 'any'
    "#]],
    );
    let sets = ["[01]", "[0-7]", "[13579]", r"[+\-]"].map(class);
    check(
        &Speller::new(&class(r"[0-9+\-]")),
        &sets,
        expect![[r#"
        0, 1                           0, 1
        [0-7]                          [0-7]
        1, 3, 5, 7, 9                  1, 3, 5, 7, 9
        "+", "-"                       +, -
    "#]],
    );
    check(
        &Speller::new(&class("[ -~]")),
        &["[^a]", "[a-f]"].map(|c| class(c).intersection(&class("[ -~]"))),
        expect![[r#"
            [^a]                           [^a]
            [a-f]                          [a-f]
        "#]],
    );
}

#[test]
fn what_the_spec_wrote_comes_first() {
    let unicode = SymbolSet::all_chars();
    let speller = Speller::new(&unicode)
        .with_classes(["[[:xdigit:]]", r"[\p{Tamil}\p{Sk}]"])
        .with_named_set("Digit", class("[0-9]"));
    check(
        &speller,
        &["[0-9a-fA-F]", r"[\p{Sk}--`]", "[0-9]"].map(class),
        expect![[r#"
            [[:xdigit:]]                   [[:xdigit:]]
            [\p{Sk}--[`]]                  [\p{Sk}--[`]]
            Digit                          [0-9]
        "#]],
    );
}

#[test]
fn any_class_reads_back_without_a_syntax_error() {
    let mut rng = Rng::with_seed(1);
    let unicode = SymbolSet::all_chars();
    let speller = Speller::new(&unicode);
    let pieces = [
        r"\w",
        r"\d",
        r"\p{Lu}",
        r"\P{Greek}",
        "[ -/]",
        "[:-@]",
        r"[\[-`]",
        r"[\x00-\x20]",
        "[{-\u{400}]",
    ]
    .map(class);
    for _ in 0..150 {
        let mut set: SymbolSet = (0..3).map(|_| Symbol::Char(rng.char(' '..='~'))).collect();
        for _ in 0..rng.usize(..3) {
            let piece = rng.choice(&pieces).unwrap();
            set = if rng.bool() { piece.union(&set) } else { piece.difference(&set) };
        }
        let label = speller.label(&set);
        assert_eq!(nerode_syntax::parse_expression(&label).0.errors(), [], "{label}");
        assert!(set.len() < 2 || class(&label) == set, "{label}");
    }
}
