use expect_test::{Expect, expect};
use nerode_analysis::{Effort, Settings};
use nerode_automata::Limits;

use super::hover;
use crate::fixture::Fixture;

const FILE: &str = "alphabet { open, close, read, write }
// A file handle, as <b>implemented</b>: see [this](command:run) and `open`.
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

/// The hover, without the query counts, which are the learner's to choose.
fn shown(fixture: &Fixture) -> Option<String> {
    let markdown = hover(&fixture.analysis, fixture.offset(), &Effort::default())?.markdown;
    Some(markdown.split("\n\nLearned by L*").next()?.into())
}

fn check(text: &str, expected: Expect) {
    expected.assert_eq(&shown(&Fixture::new(text)).unwrap());
}

#[test]
fn a_definition_starts_with_its_count_and_ends_with_the_queries() {
    let text = FILE.replace("dfa File", "dfa Fi$0le");
    check(
        &text,
        expect![[r#"
        3 states (2 live, 1 dead)

        - 3 states as written; 2 would do
        - Shortest accepted: `""` (the empty word)
        - Shortest rejected: `open`
        - Infinitely many words

        A file handle, as \<b\>implemented\</b\>: see \[this\](command:run) and `open`."#]],
    );
    let fixture = Fixture::new(&text);
    let stats = fixture
        .analysis
        .learn(fixture.spec().last_definition().unwrap(), &Effort::default())
        .unwrap()
        .stats;
    let markdown = hover(&fixture.analysis, fixture.offset(), &Effort::default()).unwrap().markdown;
    assert!(markdown.contains(&format!("L* with {} membership queries", stats.membership_queries)));
}

#[test]
fn a_use_shows_the_definition_even_in_a_half_typed_line() {
    let definition = shown(&Fixture::new(&FILE.replace("dfa File", "$0dfa File")));
    assert_eq!(shown(&Fixture::new(&format!("{FILE}assert File$0 =="))), definition);
}

#[test]
fn finite_languages_are_counted_and_equal_ones_named() {
    check(
        "let A = [0-9]{4}\nalphabet { [0-9a-f] }\nlet $0B = [0-9]{2} [0-9]{2}",
        expect![[r#"
        6 states (5 live, 1 dead)

        - Shortest accepted: `"0000"`
        - Shortest rejected: `""` (the empty word)
        - Finite: 10,000 words
        - Same language as `A`"#]],
    );
    check(
        "let $0None = nothing",
        expect![[r#"
        1 state (0 live, 1 dead)

        - Shortest rejected: `""` (the empty word)
        - Empty: accepts no word"#]],
    );
}

#[test]
fn an_import_shows_its_file_and_comment() {
    let files = [("lib.nerode", "// Any text.\nlet All = .*")];
    let fixture =
        Fixture::with("import All as $0Text from \"lib.nerode\"", &files, Settings::default());
    expect![[r#"
        1 state

        - Shortest accepted: `""` (the empty word)
        - Accepts every word
        - Infinitely many words
        - From `lib.nerode`

        Any text."#]]
    .assert_eq(&shown(&fixture).unwrap());
}

#[test]
fn a_definition_without_a_dfa_says_why() {
    check(
        "// Notes.\ndfa $0M {\n  start s\n  s -> t: typo\n}",
        expect![[r#"
        Error on line 4: unknown name `typo`

        - 2 states as written

        Notes."#]],
    );
    let settings = Settings { limits: Limits::new(100, 1 << 30), ..Settings::default() };
    let fixture = Fixture::with("let $0Big = .* \"a\" .{10}", &[], settings);
    expect!["Too large: `Big` has more than 100 states, the limit"]
        .assert_eq(&shown(&fixture).unwrap());
}

#[test]
fn examples_use_each_symbol_of_a_small_class() {
    let accepts = r#"Accepts `""`, `"a"`, `"b"`, `"aa"`, `"ab"`"#;
    assert!(shown(&Fixture::new(r#"let A = ("a" | "b")$0* "c""#)).unwrap().contains(accepts));
    let members = r#"Any one of 2 symbols: `"a"` and `"b"`"#;
    assert!(shown(&Fixture::new(r#"let A = ("a" $0| "b") "c""#)).unwrap().contains(members));
}

#[test]
fn a_subexpression_has_its_own_count_and_examples() {
    check(
        "let A = \"x\" (\"a\" | \"bc\")$0* \"y\"",
        expect![[r#"
        3 states (2 live, 1 dead)

        - Accepts `""`, `"a"`, `"aa"`, `"bc"`, `"aaa"`
        - Shortest rejected: `"b"`
        - Infinitely many words"#]],
    );
    check(
        "let A = \"x\" [a-$0f]",
        expect![[r#"
        3 states (2 live, 1 dead)

        - Any one of 6 symbols
        - Example: `"a"`"#]],
    );
    check(
        "let A = \"`\"$0+",
        expect![[r#"
        3 states (2 live, 1 dead)

        - Accepts ``"`"``, ```"``"```, ````"```"````, `````"````"`````, ``````"`````"``````
        - Shortest rejected: `""` (the empty word)
        - Infinitely many words"#]],
    );
    assert_eq!(shown(&Fixture::new("let A = .\n$0\nlet B = .")), None);
}

#[test]
fn events_and_else_list_their_symbols() {
    check(
        "alphabet { tls_a, tls_b, tcp }\nlet A = @events(/tls$0_.*/)",
        expect![[r#"
        Selects 2 of 3 events:

        - `tls_a`
        - `tls_b`"#]],
    );
    check(
        "alphabet { a, b, c }\ndfa M { start s; s -> t: a; s, t -> s: $0else }",
        expect![[r#"
        Every symbol that has no other transition

        - From `s`: `b, c`
        - From `t`: `a, b, c`"#]],
    );
}

#[test]
fn a_state_has_a_way_in_a_way_out_and_equivalents() {
    check(
        &FILE.replace("-> reading: read\n  reading", "-> $0reading: read\n  reading"),
        expect![[r#"
            State `reading` of `File`

            - Reached by `open read`
            - Accepts after `close`
            - Equivalent to `opened`

            Told apart from

            - `closed` by `""`, accepted only from there"#]],
    );
    check(
        "dfa M { start s; accept s; $0lost -> trap: . }",
        expect![[r#"
        State `lost` of `M`

        - Unreachable: no word leads here
        - Dead: no word is accepted from here"#]],
    );
}

#[test]
fn a_state_of_an_nfa_has_them_too() {
    let text = r#"nfa N { start s; accept t; s -> $0p: "long"; s -> q: "a"; q -> p: ""; p -> t: "b"+ "c" }"#;
    check(
        text,
        expect![[r#"
        State `p` of `N`

        - Reached by `"a"`
        - Accepts after `"bc"`
        - Equivalent to `q`

        Told apart from

        - `s` by `"bc"`, accepted only from here
        - `t` by `""`, accepted only from there"#]],
    );
}

#[test]
fn an_assertion_shows_its_verdict_and_the_path_of_its_witness() {
    check(
        &format!("{FILE}$0assert File <= .*"),
        expect!["✓ Holds: every word on the left is also on the right."],
    );
    check(
        &format!("{FILE}assert File acc$0epts open read open"),
        expect![[r#"
        ✗ Fails: `File` rejects `open read open`.

        - `File`: `closed` → `opened` → `reading`, which has no transition on `open`"#]],
    );
    check(
        &format!("{FILE}$0assert File rejects open read{{200}} close"),
        expect![[r#"
        ✗ Fails: `File` accepts `open read read read read read read read … read read read read read read read close (202 symbols)`.

        - `File`: `closed` → `opened` → `reading` → `reading` → `reading` → `reading` → `reading` → … 190 more … → `reading` → `reading` → `reading` → `reading` → `reading` → `closed`, which accepts"#]],
    );
}
