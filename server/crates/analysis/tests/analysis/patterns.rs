//! Classes, regex literals and `@events`.

use expect_test::expect;

use crate::fixture::{check, codes, quiet};

#[test]
fn errors_lie_inside_the_literal() {
    check(
        r"let A = /é(b/
let B = [z-a]
let C = /a\p{Klingon}/
let D = /a(?!b)/
let E = /(a)\1/
let F = /(?P<n>a)(?P=n)/",
        expect![[r#"
            1 «(» invalid-regex: unclosed group
            2 «z-a» invalid-regex: invalid character class range, the start must be <= the end
            3 «\p{Klingon}» invalid-regex: Unicode property not found
            4 «(?!» invalid-regex: look-around is not supported: a literal stands only for the text that it matches
              help: join patterns with `&` and `~`: `/(?=A)B/` is `/A/ .* & /B/`, and `/(?!A)B/` is `~(/A/ .*) & /B/`
            5 «\1» invalid-regex: back-references are not supported: no finite automaton can remember any text
              help: if the group has few values, write an alternative for each; join conditions with `&` and `~`
            6 «P» invalid-regex: back-references are not supported: no finite automaton can remember any text
              help: if the group has few values, write an alternative for each; join conditions with `&` and `~`
        "#]],
    );
}

#[test]
fn classes_dots_and_folding_are_cut_to_the_alphabet() {
    quiet(
        r#"alphabet { a, b, K, go }
assert [^a] == b | K
assert /.\w/ == (a | b | K){2}
assert /k/i == K
assert /(?i:A)b|(?i)B|k/ == a b | b | K
assert . - /./ == go"#,
    );
}

#[test]
fn what_is_cut_to_nothing_is_an_error() {
    check(
        "alphabet { a, b }\nlet X = /a[0-9]c/ [x-z]\nlet Y = /(?i:A)A/",
        expect![[r#"
        2 «[0-9]» empty-class: `[0-9]` has no character of the alphabet
        2 «c» outside-alphabet: `"c"` is not in the alphabet
          1 «alphabet»: the alphabet in force
          fix: Add `c` to the alphabet
          fix: Add `c` and `A` to the alphabet
        2 «[x-z]» empty-class: `[x-z]` has no character of the alphabet
        3 «A» outside-alphabet: `"A"` is not in the alphabet
          1 «alphabet»: the alphabet in force
          fix: Add `A` to the alphabet
          fix: Add `c` and `A` to the alphabet
    "#]],
    );
    check(
        "alphabet { open, close }\nlet X = [^close]* open",
        expect![[r#"
        2 «[^close]» empty-class: `[^close]` has no character of the alphabet
          help: did you mean `(. - close)`?
          fix: Change to `(. - close)`
    "#]],
    );
}

#[test]
fn flags() {
    quiet(
        r#"assert /a.b/s accepts "a\nb"
assert /a.b/ rejects "a\nb"
assert /a b # c/x == "ab"
assert /a$\n^b/m == "a\nb"
assert /a+?\/[/]/ == "a"+ "//"
assert /\d/ accepts "٣""#,
    );
}

#[test]
fn events_are_selected_by_their_whole_names() {
    quiet(
        "alphabet { x, 'hi/Alert', 'hi/Ok', 'bye/Alert Fatal' }
assert @events(/.*\\/Alert.*/) == 'hi/Alert' | 'bye/Alert Fatal'
assert @events(/.*/) == . - x",
    );
    check(
        "alphabet { 'hi/Alert' }\nlet X = @events(/Alert/)",
        expect![[r#"
        2 «/Alert/» no-matching-event: no event of the alphabet matches `/Alert/`
          help: the pattern must match a whole name; put `.*` around a part of one
    "#]],
    );
    assert_eq!(codes("let X = @events(/.*/)"), ["no-matching-event"]);
}

#[test]
fn deep_nesting_is_a_limit() {
    assert_eq!(codes(&format!("let X = /{}a{}/", "(".repeat(999), ")".repeat(999))), ["limit"]);
}

#[test]
fn events_are_selected_by_long_repeats_of_large_classes() {
    for pattern in [r"\w{1,255}", r"(\pL{1,32}\/?){1,8}", ".{1,20000}", r"(?i)\bGO\b|\d"] {
        let text =
            format!("alphabet {{ go, stop }}\nassert @events(/{pattern}/) accepts go\nlet All = .");
        assert!(crate::fixture::codes(&text).is_empty(), "{pattern}");
    }
}
