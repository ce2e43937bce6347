use expect_test::expect;
use nerode_syntax::parse;

use crate::support::check_errors;

#[test]
fn plus_as_union() {
    check_errors(
        &["let A = a+b", "let A = (0+ε)*", "let A = a* + b", "let A = a +b", "let A = a*+b"],
        expect![[r#"
            let A = a‹+›b
              AmbiguousNotation: `+` could mean union or one-or-more here
              help: union is `a | b`, and one-or-more is `a+ b`
              Write `|` for union => let A = a | b
              Keep `+` as one-or-more => let A = a+ b
            let A = (0‹+›ε)*
              AmbiguousNotation: `+` could mean union or one-or-more here
              help: union is `a | b`, and one-or-more is `a+ b`
              Write `|` for union => let A = (0 | ε)*
              Keep `+` as one-or-more => let A = (0+ ε)*
            let A = a* ‹+› b
              AmbiguousNotation: `+` could mean union or one-or-more here
              help: union is `a | b`, and one-or-more is `a+ b`
              Write `|` for union => let A = a* | b
              Keep `+` as one-or-more => let A = (a*)+ b
            let A = a ‹+›b
              AmbiguousNotation: `+` could mean union or one-or-more here
              help: union is `a | b`, and one-or-more is `a+ b`
              Write `|` for union => let A = a |b
              Keep `+` as one-or-more => let A = a+ b
            let A = a*‹+›b
              AmbiguousNotation: `+` could mean union or one-or-more here
              help: union is `a | b`, and one-or-more is `a+ b`
              Write `|` for union => let A = a* | b
              Keep `+` as one-or-more => let A = (a*)+b
        "#]],
    );
}

#[test]
fn ranges_and_hyphenated_names() {
    check_errors(
        &[
            "let A = 0-9",
            "let A = log-in-again",
            "let A = 'a'-'z'",
            "let A = a..z",
            "let A = (...)",
            "alphabet { a-z }",
            "alphabet { 0..9, x }",
        ],
        expect![[r#"
            let A = ‹0-9›
              AmbiguousNotation: `0-9` could be a range, one name or a difference
              help: a range is `[0-9]`, a name with a hyphen is `'log-in'`, and a difference is `A - B`
              Write the range `[0-9]` => let A = [0-9]
              Write the name `'0-9'` => let A = '0-9'
              Add spaces for a difference => let A = 0 - 9
            let A = ‹log-in-again›
              AmbiguousNotation: `log-in-again` could be a range, one name or a difference
              help: a range is `[0-9]`, a name with a hyphen is `'log-in'`, and a difference is `A - B`
              Write the name `'log-in-again'` => let A = 'log-in-again'
              Add spaces for a difference => let A = log - in - again
            let A = ‹'a'-'z'›
              AmbiguousNotation: `'a'-'z'` could be a range, one name or a difference
              help: a range is `[0-9]`, a name with a hyphen is `'log-in'`, and a difference is `A - B`
              Write the range `[a-z]` => let A = [a-z]
              Add spaces for a difference => let A = 'a' - 'z'
            let A = a‹..›z
              AmbiguousNotation: `..` could be a range or a run of any symbols
              help: a range is `[a-z]`, and any two symbols are `. .`
              Write the range `[a-z]` => let A = [a-z]
              Write `. .` for any 2 symbols => let A = a . . z
            let A = (‹...›)
              AmbiguousNotation: `...` could be a range or a run of any symbols
              help: a range is `[a-z]`, and any two symbols are `. .`
              Write `. . .` for any 3 symbols => let A = (. . .)
            alphabet { ‹a-z› }
              Syntax: `a-z` needs quotes to be one name, or brackets to be a range
              help: a range is written `[a-z]`
              Write the range `[a-z]` => alphabet { [a-z] }
              Write `'a-z'` => alphabet { 'a-z' }
            alphabet { ‹0..9›, x }
              Syntax: `0..9` needs quotes to be one name, or brackets to be a range
              help: a range is written `[a-z]`
              Write the range `[0-9]` => alphabet { [0-9], x }
              Write `'0..9'` => alphabet { '0..9', x }
        "#]],
    );
}

#[test]
fn difference_beside_union() {
    check_errors(
        &["let X = A - B | C", "let X = A | B - C", "let X = A | B & C - D - E | F"],
        expect![[r#"
            let X = A ‹-› B | C
              AmbiguousNotation: `-` and `|` need parentheses to show which comes first
              help: write `(A - B) | C` or `A - (B | C)`
              Take the difference first => let X = (A - B) | C
              Take the union first => let X = A - (B | C)
            let X = A | B ‹-› C
              AmbiguousNotation: `-` and `|` need parentheses to show which comes first
              help: write `(A - B) | C` or `A - (B | C)`
              Take the difference first => let X = A | (B - C)
              Take the union first => let X = (A | B) - C
            let X = A | B & C ‹-› D - E | F
              AmbiguousNotation: `-` and `|` need parentheses to show which comes first
              help: write `(A - B) | C` or `A - (B | C)`
              Take the difference first => let X = A | (B & C - D - E) | F
              Take the union first => let X = (A | B & C) - D - (E | F)
        "#]],
    );
}

#[test]
fn lazy_and_possessive_repetition() {
    check_errors(
        &["let A = a+?", "let A = a**", "let A = ~a{2}?b"],
        expect![[r#"
        let A = a+‹?›
          AmbiguousNotation: `?` directly after a repetition needs parentheses
          help: regex engines read `a+?` as lazy and `a*+` as possessive; neither exists here
          Apply `?` to the whole repetition => let A = (a+)?
          Remove `?` => let A = a+
        let A = a*‹*›
          AmbiguousNotation: `*` directly after a repetition needs parentheses
          help: regex engines read `a+?` as lazy and `a*+` as possessive; neither exists here
          Apply `*` to the whole repetition => let A = (a*)*
          Remove `*` => let A = a*
        let A = ~a{2}‹?›b
          AmbiguousNotation: `?` directly after a repetition needs parentheses
          help: regex engines read `a+?` as lazy and `a*+` as possessive; neither exists here
          Apply `?` to the whole repetition => let A = ~(a{2})?b
          Remove `?` => let A = ~a{2} b
    "#]],
    );
}

#[test]
fn bracket_inside_a_class() {
    check_errors(
        &["let A = [^[a] [b]", "let A = /x[^[a]/ /]/", "let A = [[a-c][0-9]]", "let A = [a[^a-c]]"],
        expect![[r#"
            let A = [^‹[›a] [b]
              AmbiguousNotation: `[` inside a class could be a literal or a nested class
              help: the character is `\[`; a class nests only as `[:name:]`, or after `&&` or `--`
              Write `\[` for the character => let A = [^\[a] [b]
              Write the nested classes as `[^a]` => let A = [^a] [b]
            let A = /x[^‹[›a]/ /]/
              AmbiguousNotation: `[` inside a class could be a literal or a nested class
              help: the character is `\[`; a class nests only as `[:name:]`, or after `&&` or `--`
              Write `\[` for the character => let A = /x[^\[a]/ /]/
              Write the nested classes as `[^a]` => let A = /x[^a]/ /]/
            let A = [‹[›a-c][0-9]]
              AmbiguousNotation: `[` inside a class could be a literal or a nested class
              help: the character is `\[`; a class nests only as `[:name:]`, or after `&&` or `--`
              Write the nested classes as `[a-c0-9]` => let A = [a-c0-9]
              Write `\[` for the character => let A = /[\[a-c][0-9]]/
            let A = [a‹[›^a-c]]
              AmbiguousNotation: `[` inside a class could be a literal or a nested class
              help: the character is `\[`; a class nests only as `[:name:]`, or after `&&` or `--`
              Write the nested classes as `[^b-c]` => let A = [^b-c]
              Write `\[` for the character => let A = /[a\[^a-c]]/
        "#]],
    );
}

#[test]
fn one_fix_rewrites_a_whole_textbook_expression() {
    let source = "let A = (0+1)* 1 (0* + 1+ε)";
    let tree = nerode_syntax::parse(source);
    let fixed = nerode_syntax::apply_edits(source, &tree.errors()[0].fixes[2].edits);
    assert_eq!(fixed, "let A = (0 | 1)* 1 (0* | 1 | ε)");
}

#[test]
fn slashes_inside_a_pattern() {
    check_errors(
        &[
            "let A = /https?://.*/",
            "let A = /ab?///i",
            "let A = /file:///[a-z/]+/ B // c",
            "let A = /[0-9]+/[0-9]+/[0-9]+/",
            "let A = /a/(b|c){1,2}/d\\/e/",
            "let A = /usr/bin/.*/",
            "let A = /a/// b",
            "let A = /[a-z]+/-/issues/",
            "let A = /^/|/$/",
        ],
        expect![[r#"
            let A = ‹/https?://.*/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /https?:\/\/.*/
              Add a space between two literals => let A = /https?:/ /.*/
            let A = ‹/ab?///›i
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /ab?\/\//i
              Add a space before the comment => let A = /ab?/ //i
            let A = ‹/file:///[a-z/]+/› B // c
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /file:\/\/\/[a-z/]+/ B // c
              Add a space before the comment => let A = /file:/ //[a-z/]+/ B // c
            let A = ‹/[0-9]+/[0-9]+/[0-9]+/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /[0-9]+\/[0-9]+\/[0-9]+/
              Add a space between two literals => let A = /[0-9]+/[0-9]+ /[0-9]+/
            let A = ‹/a/(b|c){1,2}/d\/e/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /a\/(b|c){1,2}\/d\/e/
              Add a space between two literals => let A = /a/(b|c){1,2} /d\/e/
            let A = ‹/usr/bin/.*/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /usr\/bin\/.*/
            let A = ‹/a//›/ b
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Add a space before the comment => let A = /a/ // b
            let A = ‹/[a-z]+/-/issues/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /[a-z]+\/-\/issues/
              Add spaces around the operator => let A = /[a-z]+/ - /issues/
            let A = ‹/^/|/$/›
              AmbiguousNotation: a `/` in this pattern ends the regex literal early
              help: a slash inside a pattern is written `\/`; two literals need a space between
              Escape the slashes => let A = /^\/|\/$/
              Add spaces around the operator => let A = /^/ | /$/
        "#]],
    );
    for plain in [
        "/a/|/b/",
        "/a/ /b/ // c",
        "/a/&~/b/",
        "@shuffle(/a/,/b/)",
        "(/a/)/b/",
        "/a/(/b/|c)",
        "/a/ - /b/",
        "/a/-\"b\"",
        "/[a-z]+/\"-\"/[0-9]+/",
        "/a/'-'/b/",
        "/a/{2}/b/",
        "/a/+/b/",
        "/a/?/b/",
        "/a/\"x\"// c",
        "/^a/|/b$/",
    ] {
        assert_eq!(parse(&format!("let A = {plain}")).errors(), [], "{plain}");
    }
}

#[test]
fn escaping_slashes_stops_at_the_end_of_the_pattern() {
    let afters = [
        "",
        " // see docs/x",
        "// see docs/x",
        " | /c/d/",
        "|/c/d/",
        "* \"x/y\"",
        "i /c/",
        ";let B=/c/",
        "\n/c/",
    ];
    let patterns = ["a/b", "a/[0-9]+/b c", "a/b/(c/d)/e", "a/*/b", "a/[0-9]-[a-z]/b", "a://b"];
    for (pattern, after) in patterns.iter().flat_map(|it| afters.map(|after| (it, after))) {
        for (open, close) in [("", ""), ("@events(", ")")] {
            let text = |pattern: &str| format!("let A = {open}/{pattern}/{close}{after}");
            let (written, meant) = (text(pattern), text(&pattern.replace('/', "\\/")));
            let tree = parse(&written);
            let fix = tree.errors()[0].fixes.iter().find(|fix| fix.title == "Escape the slashes");
            assert_eq!(
                fix.map(|fix| nerode_syntax::apply_edits(&written, &fix.edits)),
                Some(meant)
            );
        }
    }
}

#[test]
fn a_double_pipe_is_never_taken_for_a_union() {
    check_errors(
        &[
            "import P, X as Q from \"x\"; let A = P || Q || P",
            "let P = a; let A = P || b",
            "let P = a; let A = P || P | P",
        ],
        expect![[r#"
            import P, X as Q from "x"; let A = P ‹||› Q || P
              AmbiguousNotation: `||` could mean side by side, or a choice
              help: definitions run side by side in `@sync(P, Q)`; a choice is `P | Q`
              Run them side by side: `@sync(P, Q, P)` => import P, X as Q from "x"; let A = @sync(P, Q, P)
              Take the words of either: write `|` for union => import P, X as Q from "x"; let A = P | Q | P
            let P = a; let A = P ‹||› b
              AmbiguousNotation: `||` could mean side by side, or a choice
              help: definitions run side by side in `@sync(P, Q)`; a choice is `P | Q`
              Take the words of either: write `|` for union => let P = a; let A = P | b
            let P = a; let A = P ‹||› P | P
              AmbiguousNotation: `||` could mean side by side, or a choice
              help: definitions run side by side in `@sync(P, Q)`; a choice is `P | Q`
              Take the words of either: write `|` for union => let P = a; let A = P | P | P
        "#]],
    );
}
