//! Assertions beside characters for events, doubtful labels and misspelt states.

use expect_test::expect;

use crate::as_meant::assert_witness;
use crate::fixture::{check, codes, quiet, settle};

const SERVER: &str = r#"//- m.dot
digraph { __start0 -> s; s -> t [label="PASS/ok"]; t -> t [label="GET/data"] }"#;

fn dot(first: &str, second: &str) -> String {
    format!(
        "//- m.dot\ndigraph {{ i [shape=point]; r [shape=doublecircle]; i -> p
        p -> q [label=\"{first}\"]; q -> r [label=\"{second}\"] }}"
    )
}

fn jff(labels: &[&str]) -> String {
    let edge = |it| format!("<transition><from>0</from><to>1</to><read>{it}</read></transition>");
    format!(
        "//- m.jff\n<structure><type>fa</type><state id='0'><initial/></state>
        <state id='1'><final/></state>{}</structure>",
        String::from_iter(labels.iter().map(edge))
    )
}

fn importing(file: &str, rest: &str) -> String {
    format!("import K from \"{}\"\n{rest}\n{file}", &file[4..9])
}

#[test]
fn characters_for_an_event_hide_no_counterexample() {
    let leaks = [
        r#".* "GET/data" .*"#,
        r#".* "PASS/ok GET/data"+"#,
        r#"'PASS/ok'"GET/data""#,
        r".* /.*\/data/ .*",
        r#"/.*/ 'PASS/ok' 'GET/data' /.*/ & /.+/ . /.*/"#,
    ];
    let claims =
        ["K & Leak == nothing", "K <= ~Leak", "K - Leak == K", "K rejects Leak | 'GET/data'"];
    for (leak, claim) in leaks.iter().flat_map(|leak| claims.map(|claim| (leak, claim))) {
        let spec = format!("let Leak = {leak}\nassert {claim}");
        assert_witness(&importing(SERVER, &spec), Some("PASS/ok GET/data"));
        let allowed = format!("// nerode: allow(characters-for-events)\n{spec}");
        assert_witness(&importing(SERVER, &allowed), None);
    }
    let dots = importing(SERVER, "assert K rejects /.*/ 'GET/data' /.*/");
    assert_witness(&dots, Some("PASS/ok GET/data"));
    let mixed = "alphabet { open, close, [a-z] }\nassert open close rejects .* \"close\" .*";
    assert_witness(mixed, Some("open close"));
    assert!(settle(mixed).ends_with("rejects .* close .*"));
}

#[test]
fn a_keyword_beside_its_event_fails_no_assertion() {
    let lexer = "alphabet { if, then, [a-z] }\nlet Parser = if then\nlet Name = [a-z]+\n";
    quiet(&format!("{lexer}assert Name accepts \"if\", \"then\""));
    quiet(&format!("{lexer}assert if /.*/ then rejects if if then"));
    quiet(&importing(SERVER, "assert K rejects 'GET/data' .*\nassert /.*/ rejects \"\\n\""));
    assert_witness(&format!("{lexer}assert /if/ rejects \"if\" \"then\""), Some("i f"));
    for claim in ["Keyword <= Name", "Keyword == /if|then/", "Name - Keyword rejects /if/"] {
        assert_witness(&format!("{lexer}let Keyword = \"if\" | \"then\"\nassert {claim}"), None);
    }
}

#[test]
fn a_label_that_no_option_mends_hides_no_counterexample() {
    for (label, word) in [
        ("eps", ""),
        ("epsilon, c", ""),
        ("#", ""),
        ("a|b", "b"),
        ("a b", "b"),
        ("[abc]", "b"),
        ("0..9", "5"),
        ("Σ", "b"),
        ("(ab)*", "a b a b"),
        ("'b'", "b"),
        ("b:b", "b"),
        ("b/0.5", "b"),
    ] {
        let (file, string) = (dot(label, "x"), word.replace(' ', ""));
        let fixture = importing(&file, &format!("assert K & \"{string}x\" == nothing"));
        assert_witness(&fixture, Some(&format!("{word} x")));
        assert_witness(&importing(&file, "assert K & .* \"y\" == nothing"), None);
        assert_witness(&fixture.replacen(".dot\"", ".dot\" with labels list", 1), None);
    }
    assert_witness(&importing(&dot("eps", "[0-9]"), "assert K & \"5\" == nothing"), Some("5"));
    for (labels, word) in
        [(&["0-9"][..], "5"), (&["a+b"], "b"), (&["eps"], ""), (&["0,1", "a-z"], "m")]
    {
        let claim = format!("assert K rejects \"{word}\"");
        assert_witness(&importing(&jff(labels), &claim), Some(word));
        assert_witness(&importing(&jff(labels), "assert K rejects \"!\""), None);
    }
    let many: Vec<_> = ('a'..='z').map(|c| format!("{c}|0")).collect();
    let file = jff(&Vec::from_iter(many.iter().map(String::as_str)));
    assert_witness(&importing(&file, "assert K rejects \"z\""), Some("z"));
}

fn door(lines: &str, claim: &str) -> String {
    format!(
        "alphabet {{ open, close }}\ndfa Door {{ start closed; accept closed
        closed -> opened: open\n{lines}\n}}\nassert {claim}"
    )
}

#[test]
fn a_misspelt_state_hides_no_counterexample() {
    let target = "opened -> closed: close\nclosed -> closde: close";
    for claim in ["Door rejects close", "Door & close == nothing", "Door == (open close)*"] {
        assert_witness(&door(target, claim), Some("close"));
    }
    let twice = "Door rejects open open close";
    for lines in [
        "opened -> closed: close\nopend -> opened: open",
        "opened -> closed: close\nopend -> opend: open",
        "opened -> opend: open\nopened -> closed: close",
    ] {
        assert_witness(&door(lines, twice), Some("open open close"));
    }
    let both_ways = door("opend -> closed: close", "Door rejects open close");
    assert_witness(&both_ways, Some("open close"));
    let lib = door(target, "Door accepts open close");
    assert_witness(&lib, None);
    let main = "import Door from \"lib.nerode\"\nassert Door rejects close";
    assert_witness(&format!("{main}\n//- lib.nerode\n{lib}"), Some("close"));
    assert_witness(&door(target, "Door rejects .* open open .*"), None);
}

#[test]
fn a_deliberate_trap_fails_no_assertion() {
    for trap in [
        "closed -> closer: close\ncloser -> closer: .",
        "closed -> closer: else",
        "closed -> dead: close",
        "closed -> closer: close // nerode: allow(never-accepts)",
    ] {
        quiet(&door(&format!("opened -> closed: close\n{trap}"), "Door rejects close"));
    }
    for trap in ["unclosed", "closed_2", "xclosed"] {
        let lines = format!("opened -> closed: close\nclosed -> {trap}: close");
        assert_witness(&door(&lines, "Door rejects close"), None);
    }
}

#[test]
fn a_merge_that_spoils_a_dfa_hides_no_other_slip() {
    let lines = "opened -> closed: close\nopend -> opened: close";
    assert_witness(&door(lines, "Door <= (~close)*"), Some("open close"));
}

#[test]
fn an_equality_with_plain_words_shows_the_reading() {
    let (digits, keywords) = (dot("[0-9]", "[0-9]"), jff(&["if", "else"]));
    for fixture in [
        importing(&digits, "assert K == [0-9]{2}"),
        importing(&digits, "let Two = K\nassert [0-9]{2} - \"x\" == Two"),
        importing(&digits, "assert K <= [0-9]+"),
        importing(&keywords, "assert K <= [a-z]+"),
        importing(&keywords, "assert K == \"if\" | \"else\""),
        r"assert /\<[a-z]+\>/ == [a-z]+".into(),
    ] {
        assert_witness(&fixture, None);
        assert!(!codes(&fixture).is_empty(), "{fixture}");
    }
    let head = "let K = /\\<b\\>/\nlet S = \"<b>\"\nlet Rest = S - K\n";
    for claim in ["S & K == nothing", "S - K == S", "S == Rest", "S & ~K == S"] {
        assert_witness(&format!("{head}assert {claim}"), Some("< b >"));
    }
    assert_witness(&format!("{head}assert K | \"b\" == \"b\""), Some("< b >"));
    assert_witness("alphabet { a, b }\nassert a b & (~b)* == a b", Some("a b"));
}

#[test]
fn the_way_out_names_the_reading_as_written() {
    check(
        &importing(&dot("[0-9]", "x"), "alphabet { ..K, [0-9x], go }\nassert K <= [0-9x]+ | go"),
        expect![[r#"
            m.dot:2 «"[0-9]"» doubtful-reading: `[0-9]` is read as a class of characters
              1 «"m.dot"»: it is imported here
              help: if it is the name of one event, import it with `labels event`; to accept this reading, import it with `labels list`
              fix: Import with `labels event`
              fix: Keep this reading with `labels list`
            3 «K <= [0-9x]+ | go» assertion-failed: assertion failed: `'[0-9]' x` is a counterexample once the labels of `m.dot` are read in the other way
              m.dot:2 «"[0-9]"»: `[0-9]` is read as a class of characters
              help: do as the warning says, keep this reading with `labels list`, or allow `doubtful-reading` if it is meant as written
        "#]],
    );
}
