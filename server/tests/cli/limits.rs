//! Input that is too large is refused, and input that is only long works, within 2 GiB.

use std::fmt::Write;

use nerode_testkit::lines;
use serde_json::json;

use crate::sandbox::{Run, Sandbox};

fn capped(sandbox: &Sandbox, args: &str) -> Run {
    sandbox.shell(&format!("ulimit -v {}; nerode {args}", 2 << 20))
}

fn check(spec: &str) -> Run {
    capped(&Sandbox::new(&[("s.nerode", spec)]), "check --format json")
}

#[track_caller]
fn assert_limit(spec: &str) {
    assert_eq!(check(spec).exits(1).column("code")[0], "limit");
}

#[test]
fn exponential_definitions_are_refused_on_all_cores() {
    let sandbox = Sandbox::new(&[]);
    for length in [40, 41] {
        sandbox.write(
            format!("{length}.nerode"),
            format!("alphabet {{ a, b }}\nlet A = .* a .{{{length}}}\n"),
        );
    }
    assert_eq!(
        capped(&sandbox, "check --format json").exits(1).column("code"),
        json!(["limit", "limit"])
    );
}

#[test]
fn nested_counts_are_refused() {
    assert_limit("let A = (((\"a\"{1000}){1000}){1000}){1000}\n");
    assert_limit("let A = /(((a{1000}){1000}){1000}){1000}/\n");
}

#[test]
fn a_chain_that_doubles_is_refused() {
    let chain = lines(64, |at| format!("let D{} = D{at} D{at}", at + 1));
    let sandbox = Sandbox::new(&[("s.nerode", &format!("let D0 = \"ab\"\n{chain}"))]);
    capped(&sandbox, "minimize s.nerode --max-states 50000").exits(1).says("limit");
}

#[test]
fn a_growing_chain_with_an_assertion_on_every_link_is_refused() {
    let chain = lines(1000, |at| format!("let D{0} = D{at} b\nassert D{0} rejects b", at + 1));
    let sandbox =
        Sandbox::new(&[("s.nerode", &format!("alphabet {{ a, b }}\nlet D0 = a\n{chain}"))]);
    let run = capped(&sandbox, "check --max-memory 4 --format json").exits(1);
    assert_eq!(run.column("code")[0], "limit");
}

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    let nested = |open: &str, close: &str, depth| {
        format!("let A = {}\"a\"{}\n", open.repeat(depth), close.repeat(depth))
    };
    assert_limit(&nested("(", ")", 200_000));
    assert_limit(&nested("~", "", 200_000));
    let deepest = nested("(\"c\" | (.* & \"b\" ", "?))", 128);
    let sandbox = Sandbox::new(&[
        ("a.nerode", &deepest),
        ("b.nerode", &nested("@reverse(\"b\" | \"c\" ", "?)", 256)),
    ]);
    capped(&sandbox, "check").exits(0);
}

#[test]
fn imports_of_cycles_pipes_and_folders_are_errors() {
    let import = |file: &str| format!("import A from \"{file}\"\nlet B = A\n");
    let sandbox = Sandbox::new(&[("folder.nerode/x", "")]);
    sandbox.shell("mkfifo pipe.nerode").exits(0);
    for (name, file) in
        [("a", "b.nerode"), ("b", "./a.nerode"), ("c", "pipe.nerode"), ("d", "folder.nerode")]
    {
        sandbox.write(format!("{name}.nerode"), import(file));
    }
    let report = capped(&sandbox, "check").exits(1).says("Checked 4 files").stdout;
    for cause in ["import-cycle", "it is a pipe", "it is a folder"] {
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn xml_entities_do_not_expand() {
    let entities = lines(30, |at| format!("<!ENTITY e{} \"&e{at};&e{at};&e{at};\">", at + 1));
    let bomb = format!(
        "<!DOCTYPE structure [<!ENTITY e0 \"ha\">{entities}]><structure><type>&e30;</type></structure>"
    );
    let sandbox = Sandbox::new(&[("a.jff", &bomb), ("b.jff", &bomb)]);
    let run = capped(&sandbox, "check a.jff b.jff --format json").exits(1);
    assert_eq!(run.column("code"), json!(["unreadable-automaton", "unreadable-automaton"]));
}

#[test]
fn a_hundred_thousand_alternatives_work() {
    let alternatives = lines(100_000, |number| format!("  | \"{number:05}\""));
    assert_eq!(
        check(&format!("let A = \"x\"\n{alternatives}assert A == /[0-9]{{5}}|x/\n"))
            .exits(0)
            .json(),
        json!([])
    );
}

#[test]
fn long_chains_of_definitions_work() {
    for (count, link, claim) in [(20_000, "~D#", "D0"), (1_000, "D# b", "a b{1001}")] {
        let chain =
            lines(count, |at| format!("let D{} = {}", at + 1, link.replace('#', &at.to_string())));
        let spec =
            format!("alphabet {{ a, b }}\nlet D0 = a b\n{chain}assert D{count} == {claim}\n");
        assert_eq!(check(&spec).exits(0).json(), json!([]));
    }
}

#[test]
fn a_million_transitions_work() {
    let (states, letters) = (10_000, 100);
    let labels: Vec<String> = (0..letters).map(|letter| format!("e{letter}")).collect();
    let mut spec = format!("alphabet {{ {} }}\ndfa M {{\nstart 0\naccept 0\n", labels.join(", "));
    for (state, letter) in
        (0..states).flat_map(|state| (0..letters).map(move |letter| (state, letter)))
    {
        writeln!(spec, "{state} -> {}: e{letter}", (state + letter + 1) % states).unwrap();
    }
    let sandbox = Sandbox::new(&[("s.nerode", &(spec + "}\n"))]);
    assert_eq!(
        capped(&sandbox, "minimize s.nerode --format json").exits(0).json()["states"],
        states
    );
}

#[test]
fn an_endless_line_is_matched_in_constant_memory() {
    let script =
        "head -c 40000000 /dev/zero | (ulimit -d 30000; nerode match -e '/\\x00*x/' -f json)";
    assert_eq!(Sandbox::new(&[]).shell(script).exits(1).json()["position"], 40_000_001);
}
