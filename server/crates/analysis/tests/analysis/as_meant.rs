//! Assertions that would hold only through a slip.

use expect_test::expect;
use nerode_analysis::Code;

use crate::fixture::{analyse, check, diagnostics, word};

/// The errors of a fixture are one failed assertion with this witness, or none.
#[track_caller]
fn assert_witness(fixture: &str, expected: Option<&str>) {
    let errors = diagnostics(&analyse(fixture)).into_iter().filter(|found| found.is_error());
    let found: Vec<_> = errors.map(|error| (error.code, error.witness)).collect();
    let expected = expected.map(|names| (Code::AssertionFailed, Some(word(names))));
    assert_eq!(found, Vec::from_iter(expected), "{fixture}");
}

const TWICE: &str = "alphabet { open, close }\nlet Twice = .* close close .*\n";
const WIDER: &str = "alphabet { open, close, read }\nlet A = open read close close\n";

#[test]
fn a_narrow_wildcard_hides_no_counterexample() {
    check(
        &format!("{TWICE}{WIDER}assert open read close close rejects Twice"),
        expect![[r#"
        5 «open read close close rejects Twice» assertion-failed: assertion failed: `open read close close` is a counterexample once the wildcards in `Twice` range over the alphabet here
          help: they were written under a narrower one; define the pattern under this one, or allow `narrow-wildcard` if it is meant as written
    "#]],
    );
    let monitor = "dfa Twice { start 0; accept 2; 0 -> 1: close; 1 -> 2: close
        0, 1 -> 0: else; 2 -> 2: else }\n";
    let patterns = [
        "let Twice = .* close close .*\n",
        "let All = ~nothing\nlet Twice = All close close All\n",
        monitor,
    ];
    let claims = [
        "assert A rejects open, Twice",
        "assert A <= ~Twice",
        "let Safe = .* - Twice\nassert A <= Safe",
        "assert A & Twice == nothing",
        "let Bad = Twice & A\nassert nothing == Bad",
    ];
    for (pattern, claim) in patterns.iter().flat_map(|it| claims.map(|claim| (it, claim))) {
        let narrow = format!("alphabet {{ open, close }}\n{pattern}");
        let witness = Some("open read close close");
        assert_witness(&format!("{narrow}{WIDER}{claim}"), witness);
        let importing = format!("import Twice from \"lib.nerode\"\n{WIDER}{claim}");
        assert_witness(&format!("{importing}\n//- lib.nerode\n{narrow}"), witness);
    }
    for pattern in ["/.*bb/", "[^b]* b b"] {
        let text = format!("alphabet {{ a, b }}\nlet X = {pattern}\nalphabet {{ a, b, c }}\n");
        assert_witness(&format!("{text}assert c b b rejects X"), Some("c b b"));
    }
}

#[test]
fn a_definition_under_test_keeps_its_alphabet() {
    let bits = "alphabet { 0, 1 }\nlet Bits = .*\nalphabet { 0, 1, 2 }\n";
    for claim in ["Bits rejects 2", "Bits == [01]*", "Bits <= [01]*", "Bits - [01]* == nothing"] {
        assert_witness(&format!("{bits}assert {claim}"), None);
    }
    assert_witness(&format!("{TWICE}{WIDER}assert open read close rejects Twice"), None);
    let allowed = "assert A rejects Twice // nerode: allow(narrow-wildcard)";
    assert_witness(&format!("{TWICE}{WIDER}{allowed}"), None);
}

#[test]
fn a_blocked_symbol_hides_no_counterexample() {
    let system = "alphabet { lock, unlock, work }
        let Mutex = (lock unlock)*\nlet Worker = (lock work* unlock)*
        let System = @sync(Mutex, Worker)";
    let twice = format!("{system}\nassert System rejects .* work work .*");
    assert_witness(&twice, Some("lock work work unlock"));
    assert_witness(&format!("{system}\nassert System rejects work .*"), None);
    let allowed = twice.replace("Worker)", "Worker) // nerode: allow(sync-blocks-symbol)");
    assert_witness(&allowed, None);
}

#[test]
fn a_doubtful_spelling_hides_no_counterexample() {
    check(
        "assert \"if\" | \"x\" rejects \"if\" \"else\"",
        expect![[r#"
        1 «"if" | "x" rejects "if" "else"» assertion-failed: assertion failed: `"if"` is a counterexample once `"if" "else"` is mended
          1 «"if" "else"»: these two strings are joined into one word
          help: apply the warning's fix, or allow `missing-comma` if it is meant as written
        1 «"if" "else"» missing-comma: these two strings are joined into one word
          help: put a comma between them, or write one string
          fix: Add the comma
    "#]],
    );
    for (fixture, witness) in [
        ("assert [a-z]+ - \"if\" accepts \"if\" \"else\"", Some("i f")),
        ("assert [a-z]+ accepts \"if\" \"else\"", None),
        ("alphabet { a, b }\nlet NoB = (~b)*\nassert a b <= NoB", Some("a b")),
        ("alphabet { a, b }\nlet NoB = (~b)*\nassert a* <= NoB\nassert NoB accepts a b", None),
        ("let Digit = [0-9]\nassert \"a1\" rejects .* [Digit]", Some("a 1")),
        ("assert \"ab\" rejects \"a\u{200b}b\"", Some("a b")),
        ("assert \"ab\" rejects \"a\\u{200b}b\"", None),
        ("assert \"a\" rejects \"a\" \"b\" // nerode: allow(missing-comma)", None),
        (
            "import A from \"./a.nerode\"\nassert A rejects \"a\" \"b\"\n//- a.nerode\nlet A = .",
            Some("a"),
        ),
    ] {
        assert_witness(fixture, witness);
    }
}
