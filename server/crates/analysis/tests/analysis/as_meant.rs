//! Assertions that would hold only through a slip.

use expect_test::expect;
use nerode_analysis::{Code, Settings};
use nerode_automata::Limits;

use crate::fixture::{analyse, analyse_with, check, diagnostics, quiet, word};

/// The errors of a fixture are one failed assertion with this witness, or none.
#[track_caller]
pub fn assert_witness(fixture: &str, expected: Option<&str>) {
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
              2 «Twice»: the pattern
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
        "assert Twice rejects A",
        "let Monitor = ~Twice\nassert @sync(A, Monitor) == A",
        "let Bad = A & Twice\nalphabet { open, close }\nassert Bad == nothing",
        "assert Twice rejects open read close close",
        "assert ~Twice accepts A",
        "assert Twice <= ~A",
        "assert A - Twice == A",
        "assert A & ~Twice == A",
        "let None = nothing\nassert A & Twice == None",
        "assert (A & Twice) | (A & read) == nothing",
        "let Bad = Twice & (open read close close)\nlet Worse = Bad\nassert Worse == nothing",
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
    let wrapped = "assert A rejects\n  Twice // nerode: allow(narrow-wildcard)";
    assert_witness(&format!("{TWICE}{WIDER}{wrapped}"), None);
    assert_witness(&format!("{TWICE}{WIDER}assert @sync(A, Twice) == A"), None);
    let allow = "// nerode: allow(narrow-wildcard)\n";
    for claim in ["assert A rejects Twice", "assert Twice rejects A"] {
        assert_witness(&format!("{TWICE}{WIDER}{allow}{claim}"), None);
        let meant = TWICE.replace("let", &format!("{allow}let"));
        quiet(&format!("{meant}{WIDER}{claim}"));
    }
}

#[test]
fn building_blocks_and_systems_keep_their_alphabets() {
    let library =
        "//- lib.nerode\nalphabet { 0, 1 }\nlet Byte = .{8}\nlet Odd = .* 1\nlet Bits = .*
        alphabet { [ -~] }\nlet Word = /\\w+/";
    for claim in [
        r#"Literal rejects "0b00001112""#,
        "Literal == /0b[01]{8}/",
        "/0b[01]{8}/ == Literal",
        "/0b[01]+/ accepts Literal",
        r#"Literal - "0b00000000" <= /0b[01]+/"#,
        r#"Word rejects "é""#,
        r#"Odd rejects "21""#,
        r#""é" rejects Word"#,
        r#"/\w+/ - Word == /\w*[\w--\x00-\x7F]\w*/"#,
        r#"~Byte accepts "0000000x""#,
        "/[0-9]{2}/ & Bits == /[01]{2}/",
    ] {
        let head = "import Byte, Odd, Bits, Word from \"lib.nerode\"\nlet Literal = \"0b\" Byte";
        assert_witness(&format!("{head}\nassert {claim}\n{library}"), None);
    }
    let systems = "alphabet { req, ack }\nlet Body = .* ack\nlet Calm = ~(.* req req .*)
        dfa Client { start i; accept i; i -> w: req; w -> i: ack; w -> w: else }
        alphabet { req, ack, log }";
    for claim in [
        "log Body rejects .* log .* log .*",
        "Client rejects .* log .*",
        "Client & .* log .* == nothing",
        "@shuffle(Calm, log*) rejects .* req log* req .*",
    ] {
        assert_witness(&format!("{systems}\nassert {claim}"), None);
    }
    for claim in [
        "log ack rejects Body",
        "log ack & Body == nothing",
        "log ack <= ~Body",
        "Body & log ack == nothing",
    ] {
        assert_witness(&format!("{systems}\nassert {claim}"), Some("log ack"));
    }
    assert_witness(&format!("{systems}\nlet S = log ack\nassert Body rejects S"), Some("log ack"));
    let import = "import Twice from \"lib.nerode\" // nerode: allow(narrow-wildcard)";
    let fixture = format!("{import}\n{WIDER}assert A & Twice == nothing\n//- lib.nerode\n{TWICE}");
    assert_witness(&fixture, None);
}

#[test]
fn a_pattern_is_not_too_narrow_for_symbols_that_it_never_meets() {
    let odd = "alphabet { 0, 1 }\nlet Odd = .* 1";
    for claim in [
        "Odd == /[01]*1/",
        "Odd <= /[01]*1/",
        "Odd - /[01]*1/ == nothing",
        "Odd & ~/[01]*1/ == nothing",
        "Odd == .* \"1\" & /[01]*/",
        "Odd rejects .* \"0\"",
        "Odd == @hide(/[01x]*1/, \"x\")",
    ] {
        let text = format!("import Odd from \"odd.nerode\"\nassert {claim}\n//- odd.nerode\n{odd}");
        assert_witness(&text, None);
    }
}

#[test]
fn events_that_were_selected_earlier_hide_no_counterexample() {
    for pattern in [
        "let Alert = @events(/.*alert/)\nlet Bad = Alert",
        "nfa Bad { start s; accept t; s -> t: @events(/.*alert/) }",
        "dfa Bad { start s; accept t; s -> t: @events(/.*alert/); s -> dead: else }",
    ] {
        let head =
            format!("alphabet {{ ok, b_alert }}\n{pattern}\nalphabet {{ ..Bad, c_alert, c_ok }}");
        assert_witness(&format!("{head}\nassert ok c_alert rejects .* Bad .*"), Some("ok c_alert"));
        assert_witness(&format!("{head}\nassert ok c_ok rejects .* Bad .*"), None);
    }
}

#[test]
fn a_blocked_symbol_hides_no_counterexample() {
    let system = "alphabet { lock, unlock, work }
        let Mutex = (lock unlock)*\nlet Worker = (lock work* unlock)*
        let System = @sync(Mutex, Worker)";
    let twice = format!("{system}\nassert System rejects .* work work .*");
    assert_witness(&twice, Some("lock work work unlock"));
    for claim in [
        ".* work work .* rejects System",
        "~System accepts .* work work .*",
        "System - .* work work .* == System",
    ] {
        assert_witness(&format!("{system}\nassert {claim}"), Some("lock work work unlock"));
    }
    assert_witness(&format!("{system}\nassert System == @sync(Worker, Mutex)"), None);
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
        ("assert \"a\u{200b}b\u{200b}c\" rejects \"abc\"", Some("a b c")),
        ("assert \"1\" rejects /[:digit:]+/", Some("1")),
        ("assert [:digit:] & \"1\" == nothing", Some("1")),
        ("assert \"<b>\" rejects /\\<[a-z]+\\>/", Some("< b >")),
        ("assert /\\<[a-z]+\\>/ accepts \"b\"", None),
        ("let B = /\\<b/\nassert B rejects \"<b\" // nerode: allow(other-dialect)", None),
        (
            "alphabet { a, b }\nlet X = .* [:alpha:] b\nalphabet { a, b, c }\nassert c b b rejects X",
            Some("c b b"),
        ),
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

#[test]
fn a_slip_in_an_imported_spec_hides_no_counterexample() {
    let main = "import Bad from \"between.nerode\"\nassert \"ab\" rejects Bad";
    let between = "import Inner from \"lib.nerode\"\nlet Bad = Inner";
    let files = |lib: &str| format!("{main}\n//- between.nerode\n{between}\n//- lib.nerode\n{lib}");
    for lib in [
        "let Inner = \"a\u{200b}b\"",
        "let Inner = ([a-z]{2} - (~\"b\")+) | \"c\"",
        "let Letter = [a-z]\nlet Inner = [Letter]+",
        "let Inner = /[:lower:]{2}/",
    ] {
        assert_witness(&files(lib), Some("a b"));
        let codes = "hidden-character, complement-of-symbols, class-spells-name, other-dialect";
        assert_witness(&files(&format!("{lib} // nerode: allow({codes})")), None);
    }
    assert_witness(&files("let Other = \"a\u{200b}b\"\nlet Inner = \"c\""), None);
}

#[test]
fn a_doubtful_reading_hides_no_counterexample() {
    let jff = "//- m.jff\n<structure><type>fa</type><state id='0'><initial/></state><state id='1'><final/></state>
        <transition><from>0</from><to>1</to><read>0,1</read></transition></structure>";
    let import = "import M from \"m.jff\"";
    for (spec, witness) in [
        (format!("{import}\nassert M rejects \"0\""), Some("0")),
        (format!("{import}\nalphabet {{ ..M }}\nassert 0 rejects M"), Some("0")),
        (
            format!("import M from \"a.nerode\"\nassert M rejects \"0\"\n//- a.nerode\n{import}"),
            Some("0"),
        ),
        (format!("{import}\nassert M rejects \"2\"\nassert M accepts \"0,1\""), None),
        (format!("{import} with labels sequence\nassert M rejects \"0\""), None),
        (format!("{import} // nerode: allow(doubtful-reading)\nassert M rejects \"0\""), None),
    ] {
        assert_witness(&format!("{spec}\n{jff}"), witness);
    }
}

#[test]
fn an_assertion_whose_other_reading_passes_a_limit_does_not_hold() {
    let settings =
        Settings { limits: Limits { states: 100, ..Limits::default() }, ..Settings::default() };
    for fixture in [
        "alphabet { a }\nlet X = .* a .{12}\nalphabet { a, b }\nassert b rejects X",
        "let X = [ab]* \"a\u{200b}\" [ab]{12}\nassert \"b\" rejects X",
    ] {
        let found = diagnostics(&analyse_with(fixture, settings));
        let errors: Vec<_> = found.iter().filter(|it| it.is_error()).map(|it| it.code).collect();
        assert_eq!(errors, [Code::Limit], "{fixture}");
        assert!(found.iter().any(|it| it.message.contains("only through a slip")), "{fixture}");
    }
}

#[test]
fn a_pattern_is_not_reread_for_each_path_to_it() {
    let events: String = (0..30).map(|at| format!(", x{at}, y{at}")).collect();
    let mut text = format!("alphabet {{ a }}\nlet D0 = .* a\nalphabet {{ a{events} }}\n");
    for (at, next) in (0..30).zip(1..) {
        text += &format!("let X{at} = D{at} - x{at}\nlet Y{at} = D{at} - y{at}\n");
        text += &format!("let D{next} = X{at} | Y{at}\n");
    }
    assert_witness(&format!("{text}assert D30 rejects \"\""), None);
}
