//! Each warning, and the good specs beside it on which it stays quiet.

use expect_test::expect;

use crate::fixture::{analyse, check, codes, quiet, settle};

const FILE: &str = "alphabet { open, close, read, write }
dfa File {
  start closed
  accept closed
  closed -> opened: open
  opened -> opened: write
  opened -> reading: read
  reading -> reading: read
  reading -> opened: write
  opened, reading -> closed: close
}
";

#[test]
fn not_minimal() {
    check(
        FILE,
        expect![[r#"
        7 «reading» not-minimal: `File` is not minimal: state `reading` is equivalent to `opened`
          5 «opened»: `opened` accepts the same words
          help: its minimal DFA has 3 states (2 live, 1 dead)
    "#]],
    );
    check(
        "dfa M { accept t, u, s; start s; s -> t: .; t -> u: .; u -> u: . }",
        expect![[r#"
        1 «t» not-minimal: `M` is not minimal: states `t` and `u` are equivalent to `s`
          1 «s»: `s` accepts the same words
          help: its minimal DFA has 1 state
    "#]],
    );
    check(
        "alphabet { a, b }\ndfa M { start s; accept s; s -> x: a; s -> y: b; x -> x: .; y -> y: . }",
        expect![[r#"
            2 «y» not-minimal: `M` is not minimal: state `y` is equivalent to `x`
              2 «x»: `x` accepts the same words
              help: its minimal DFA has 2 states (1 live, 1 dead)
        "#]],
    );
    quiet("alphabet { a, b }\ndfa M { start s; accept s; s -> s: a; s -> x: b; x -> x: a }");
    quiet("nfa M { start s, t; accept s, t }");
}

#[test]
fn unreachable_states() {
    check(
        &FILE.replace("reading -> opened", "raeding -> opened"),
        expect![[r#"
        9 «raeding» unreachable-state: state `raeding` is unreachable
          help: did you mean `reading`?
          fix: Change to `reading`
    "#]],
    );
    check(
        "nfa M { start q0; accept q0, q1; q1 -> q0: . }",
        expect![[r#"
        1 «q1» unreachable-state: state `q1` is unreachable
          help: no word leads there from the start
    "#]],
    );
    assert_eq!(
        codes("dfa M { start s; accept s, t; s -> s: .; s -> t: else }"),
        ["unreachable-state"]
    );
}

#[test]
fn states_that_never_accept() {
    check(
        "alphabet { a, b }\ndfa M { start idle; accept idle; idle -> busy: a; busy -> idle: a; busy -> idel: b }",
        expect![[r#"
            2 «idel» never-accepts: state `idel` can never accept
              help: did you mean `idle`?
              fix: Change to `idle`
        "#]],
    );
    quiet("alphabet { a, b }\ndfa M { start s; accept s; s -> s: a; s -> t: else }");
    quiet("alphabet { a, b }\nnfa M { start s; accept s; s -> s: a; s -> Error: b }");
}

#[test]
fn empty_languages() {
    quiet("let Overlap = [a-z] & [0-9]\nassert Overlap == nothing");
    check(
        "let A = \"a\" & \"b\"\nlet B = A A\nlet C = nothing\ndfa D { start s; s -> t: . }",
        expect![[r#"
            1 «A» empty-language: `A` has no words
              help: if that is the point, state it with `assert … == nothing`
            4 «D» empty-language: `D` has no words
              help: it has no `accept` line
            4 «t» not-minimal: `D` is not minimal: state `t` is equivalent to `s`
              4 «s»: `s` accepts the same words
              help: its minimal DFA has 1 state (0 live, 1 dead)
        "#]],
    );
}

#[test]
fn duplicate_transitions() {
    let text = "alphabet { a, b }\nnfa M {\n  start s; accept t\n  s -> t: a, b, \"a\"\n  s -> t: b\n  s -> t: b // why\n}";
    check(
        text,
        expect![[r#"
        4 «"a"» duplicate-transition: the transition from `s` to `t` on `"a"` is already there
          4 «a»: it is first written here
          fix: Remove the duplicate
        5 «b» duplicate-transition: the transition from `s` to `t` on `b` is already there
          4 «b»: it is first written here
          fix: Remove the duplicate
        6 «b» duplicate-transition: the transition from `s` to `t` on `b` is already there
          4 «b»: it is first written here
          fix: Remove the duplicate
    "#]],
    );
    assert_eq!(
        settle(text),
        "alphabet { a, b }\nnfa M {\n  start s; accept t\n  s -> t: a, b\n  // why\n}"
    );
}

#[test]
fn covered_alternatives() {
    let text = "let Word = [a-z]+\nlet X = \"if\" | Word | \"0\" | (\"1\" | \"1\") | Word Word | [0-1] \"\"";
    check(
        text,
        expect![[r#"
        2 «"if"» covered-alternative: the other alternatives already have every word of `"if"`
          fix: Remove the alternative
        2 «"0"» covered-alternative: the other alternatives already have every word of `"0"`
          fix: Remove the alternative
        2 «("1" | "1")» covered-alternative: the other alternatives already have every word of `("1" | "1")`
          fix: Remove the alternative
        2 «"1"» covered-alternative: the other alternatives already have every word of `"1"`
          fix: Remove the alternative
        2 «Word Word» covered-alternative: the other alternatives already have every word of `Word Word`
          fix: Remove the alternative
    "#]],
    );
    quiet("let X = [a-m] | [h-z] | nothing\nassert X | X == X");
    assert_eq!(settle("let X = [a-m] | [n-z] | [a-z] | [a-z]"), "let X = [a-m] | [n-z]");
}

#[test]
fn complements_of_symbols() {
    check(
        "alphabet { a, b }\nlet X = (~a)* b\nlet Y = ~(a | b) a",
        expect![[r#"
        2 «~a» complement-of-symbols: `~a` also matches the empty word and all longer words
          help: for one other symbol, write `. - a`
          fix: Change to `. - a`
        3 «~(a | b)» complement-of-symbols: `~(a | b)` also matches the empty word and all longer words
          help: for one other symbol, write `(. - (a | b))`
          fix: Change to `(. - (a | b))`
    "#]],
    );
    quiet("alphabet { a, b }\nlet X = ~a\nlet Y = ~a* b\nlet Z = ~(a b) b");
}

#[test]
fn classes_that_spell_names() {
    check(
        "alphabet { [a-z], close }\nlet Digit = \"d\"\nlet X = [^close]* [Digit, close]",
        expect![[r#"
            1 «close» unused-symbol: the symbol `close` is never used
            3 «[^close]» class-spells-name: `[^close]` is a class of single characters, though it spells a name
              help: did you mean `(. - close)`?
              fix: Change to `(. - close)`
            3 «[Digit, close]» class-spells-name: `[Digit, close]` is a class of single characters, though it spells a name
              help: did you mean `(Digit | close)`?
              fix: Change to `(Digit | close)`
        "#]],
    );
    quiet("let D = [0-9]\nlet X = [D] [abc]");
}

#[test]
fn missing_commas() {
    check(
        "assert \"a\"* accepts \"a\" \"aa\", \"\"",
        expect![[r#"
        1 «"a" "aa"» missing-comma: these two strings are joined into one word
          help: put a comma between them, or write one string
          fix: Add the comma
    "#]],
    );
    quiet("assert \"a\" \"a\" accepts \"a\" \"a\"*  & \"aa\"\nassert \"aa\" == \"a\" \"a\"");
}

#[test]
fn patterns_that_other_engines_read_differently() {
    check(
        r"let A = /xa*+a/ /\<b/ [:alpha:]",
        expect![[r#"
            1 «a*+» other-dialect: `a*+` is repeated twice over, not possessively
              help: drop the last `+` if giving text back does no harm, or put a group before it
            1 «\<» other-dialect: `\<` is an edge of a word, not a bracket
              help: a bracket needs no backslash; the edges are also `\b{start}` and `\b{end}`
              fix: Change to `<`
            1 «[:alpha:]» other-dialect: `[:alpha:]` is a class of the characters in its name
              help: a named class stands inside another, as in `[[:alpha:]]`
              fix: Change to `[[:alpha:]]`
        "#]],
    );
    quiet(r"let A = /(a*)+\p{L}+\++[*+]\\<b/ [[:alpha:]] [:;:]");
}

#[test]
fn narrow_wildcards() {
    let head = "alphabet { a, b }\nlet Any = .*\nlet Bad = Any b b Any\nalphabet { a, b, c }\n";
    check(
        &format!("{head}assert (a | c)* rejects Bad"),
        expect![[r#"
            5 «Bad» narrow-wildcard: a `.` or `~` in `Bad` does not cover `c`, which `(a | c)*` uses
              help: define the pattern under the wider alphabet
        "#]],
    );
    quiet(&format!("{head}assert a* rejects Bad\nassert c* rejects .* b .*"));
}

#[test]
fn operands_of_sync_that_block() {
    check(
        "alphabet { a, b, c }\nlet P = a*\nlet Q = (a | b)*\nlet Both = @sync(P, Q) | c",
        expect![[r#"
            4 «P» sync-blocks-symbol: `P` blocks `b`, which its alphabet has but none of its words does
              help: to let the others go on alone, define `P` under an alphabet of only its own symbols
        "#]],
    );
    quiet(
        "alphabet { a }\nlet P = a*\nalphabet { a, b }\nlet Q = (a | b)*\nlet Both = @sync(P, Q)",
    );
}

#[test]
fn unused_symbols() {
    check(
        "alphabet { a, b, c, go }\nlet X = a [c]",
        expect![[r#"
        1 «b» unused-symbol: the symbol `b` is never used
        1 «go» unused-symbol: the symbol `go` is never used
    "#]],
    );
    quiet("alphabet { a, b }\nlet X = a .\nalphabet { a, b }\nlet Y = ~a\nalphabet { c }");
    quiet("alphabet { a, b }\nlet X = a\nalphabet { ..X }\nlet Y = b");
}

#[test]
fn unused_imports() {
    let library = "//- lib.nerode\nlet A = \"a\"\nlet B = \"b\"\nalphabet { go }\nlet C = go";
    let text = format!(
        "import A, B as Bee from \"lib.nerode\"\nimport C from \"lib.nerode\"\nlet X = A\n{library}"
    );
    check(
        &text,
        expect![[r#"
        1 «Bee» unused-import: `Bee` is imported but never used
          fix: Remove the import
        2 «C» unused-import: `C` is imported but never used
          fix: Remove the import
    "#]],
    );
    assert_eq!(settle(&text), "import A from \"lib.nerode\"\nlet X = A\n");
    quiet(&format!("import C from \"lib.nerode\"\nlet X = go\n{library}"));
    quiet(&format!("import C from \"lib.nerode\"\nalphabet {{ ..C }}\nlet X = .\n{library}"));
    quiet(&format!("import C from \"lib.nerode\"\n{library}"));
}

#[test]
fn a_comment_allows_a_warning() {
    quiet(&FILE.replace("dfa", "// Doc.\n// nerode: allow(unused-symbol, not-minimal)\ndfa"));
    quiet(&FILE.replace("reading: read\n  r", "reading: read // nerode: allow(not-minimal)\n  r"));
    quiet("alphabet {\n  a,\n  // nerode: allow(unused-symbol)\n  b,\n}\nlet X = a");
    let elsewhere = FILE.replace("  start", "  // nerode: allow(not-minimal)\n  start");
    assert_eq!(codes(&elsewhere), ["not-minimal"]);
    check(
        "// nerode: allow(assertion-failed, not-minimall)\nassert \"\" == nothing",
        expect![[r#"
            1 «assertion-failed» unknown-code: `assertion-failed` is an error, and only a warning can be allowed
            1 «not-minimall» unknown-code: no warning has the code `not-minimall`
              help: did you mean `not-minimal`?
              fix: Change to `not-minimal`
            2 «"" == nothing» assertion-failed: assertion failed: `""` is in `""` but not in `nothing`
        "#]],
    );

    let analysis = analyse("// Doc.\n// nerode: allow(empty-language)\nlet X = nothing");
    assert_eq!(
        analysis.spec().documentation(analysis.spec().last_definition().unwrap()).unwrap(),
        "Doc."
    );
}
