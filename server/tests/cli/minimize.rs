use serde_json::json;

use crate::sandbox::{Run, Sandbox};

const SPEC: &str =
    "alphabet { a, b }\nlet Broken = oops\nlet Two = a a\nlet Last = Two b*\nassert Two == b\n";
const UNMARKED: &str =
    "digraph { p [shape=doublecircle]; p -> q [label=\"a,b\"]; q -> p [label=c] }";

fn minimize(sandbox: &Sandbox, args: &[&str]) -> Run {
    sandbox.run(&[&["minimize", "--format", "json"], args].concat())
}

#[test]
fn a_target_is_the_last_definition_a_named_one_or_an_expression() {
    let sandbox = Sandbox::new(&[("s.nerode", SPEC)]);
    assert_eq!(minimize(&sandbox, &["s.nerode"]).exits(0).json()["name"], "Last");
    assert_eq!(minimize(&sandbox, &["s.nerode::Two"]).exits(0).json()["name"], "Two");
    assert_eq!(minimize(&sandbox, &["s.nerode", "-e", "Two | .*"]).exits(0).json()["states"], 1);
    assert_eq!(minimize(&sandbox, &["-e", "/(a|b)*abb/"]).exits(0).json()["states"], 5);
    assert_eq!(
        sandbox.feed(&["minimize", "-", "-f", "json"], SPEC).exits(0).json()["name"],
        "Last"
    );
}

#[test]
fn a_bad_target_is_explained() {
    let sandbox = Sandbox::new(&[
        ("s.nerode", SPEC),
        ("empty.nerode", ""),
        ("typo.nerode", "let A = \"a\"\nlte B = A A\n"),
    ]);
    minimize(&sandbox, &["s.nerode::Broken"]).exits(1).says("s.nerode:2:14");
    minimize(&sandbox, &["s.nerode::two"]).exits(2).says("it has Broken, Two and Last");
    minimize(&sandbox, &["s.nerode::Two", "-e", "a"]).exits(2).says("not both");
    minimize(&sandbox, &["s.nerode", "--start", "p"]).exits(2).says("read as a spec");
    minimize(&sandbox, &["none.nerode"]).exits(2).says("no such file");
    minimize(&sandbox, &["."]).exits(2).says("folder");
    minimize(&sandbox, &["empty.nerode"]).exits(1).says("defines nothing");
    minimize(&sandbox, &["typo.nerode"]).exits(1).says("typo.nerode:2:1");
    minimize(&sandbox, &["-e", "(\"a\""]).exits(1).says("<expression>:1:");
    minimize(&sandbox, &[]).exits(2).says("Usage");
}

#[test]
fn both_algorithms_print_the_same_automaton() {
    let sandbox = Sandbox::with_examples();
    let [mut fast, mut angluin] = ["fast", "angluin"].map(|name| {
        minimize(&sandbox, &["examples/regex.nerode", "--algorithm", name]).exits(0).json()
    });
    assert_eq!(angluin["learning"].take()["algorithm"], "angluin");
    assert_eq!(fast["learning"].take()["algorithm"], "fast");
    assert_eq!(fast, angluin);
}

#[test]
fn the_examples_are_learned_from_counterexamples_alone() {
    let (sandbox, mut count) = (Sandbox::with_examples(), 0);
    for name in ["even", "homework", "lexer", "login", "protocol", "regex"] {
        let path = format!("examples/{name}.nerode");
        for line in sandbox.read(&path).lines() {
            if let ["let" | "dfa" | "nfa", name, ..] = Vec::from_iter(line.split(' '))[..] {
                let run = minimize(&sandbox, &[&format!("{path}::{name}")]).exits(0);
                assert_eq!(run.json()["learning"]["moved_rows"], 0, "{path}::{name}");
                count += 1;
            }
        }
    }
    assert!(count > 20, "{count}");
}

#[test]
fn limits_can_be_set() {
    let sandbox = Sandbox::new(&[]);
    minimize(&sandbox, &["-e", "/a{50}/", "--max-states", "51"])
        .exits(1)
        .says("more than 51 states");
    minimize(&sandbox, &["-e", "/a{50}/", "--max-states", "52", "--max-memory", "1G"]).exits(0);
    minimize(&sandbox, &["-e", "/.*a.{16}/", "--max-memory", "1"]).exits(1).says("1 MiB");
    minimize(&sandbox, &["-e", "/a/", "--max-memory", "much"]).exits(2);
}

#[test]
fn an_output_file_gets_the_format_of_its_extension_and_reads_back() {
    let sandbox = Sandbox::with_examples();
    for name in ["m.nerode", "m.dot", "m.JFF", "m.att"] {
        assert_eq!(
            sandbox.run(&["minimize", "examples/homework.nerode", "-o", name]).exits(0).stdout,
            ""
        );
        sandbox.run(&["compare", "examples/homework.nerode", name, "--require-dfa"]).exits(0);
    }
}

#[test]
fn a_refusal_leaves_the_output_file_as_it_was() {
    let sandbox = Sandbox::new(&[("old.jff", "mine")]);
    sandbox.run(&["minimize", "-e", "/./", "-o", "old.jff"]).exits(1);
    sandbox.run(&["minimize", "-e", "/./", "-o", "new.jff"]).exits(1);
    sandbox
        .run(&["minimize", "-e", "/a/", "-o", "no/folder.dot"])
        .exits(2)
        .says("cannot write no/folder.dot");
    assert_eq!((sandbox.names(), sandbox.read("old.jff")), (vec!["old.jff".into()], "mine".into()));
}

#[test]
fn options_for_other_tools_files_apply_to_any_target() {
    let sandbox = Sandbox::new(&[("m.GV", UNMARKED)]);
    minimize(&sandbox, &["m.GV"]).exits(1).says("--start");
    let events =
        |labels| minimize(&sandbox, &["m.GV", "--start", "p", "--labels", labels]).exits(0).json();
    assert_eq!(events("list")["transitions"][0]["chars"], json!([[97, 98]]));
    assert_eq!(events("event")["transitions"][0]["events"], json!(["a,b"]));
    sandbox.feed(&["minimize", "-", "--from", "dot", "--start", "q"], UNMARKED).exits(0);
}

#[test]
fn convert_keeps_the_drawing_and_its_language() {
    let sandbox = Sandbox::with_examples();
    let drawn = "examples/submissions/2-product.jff";
    sandbox.run(&["convert", drawn, "--name", "Drawn", "-o", "drawn.nerode"]).exits(0);
    assert!(sandbox.read("drawn.nerode").contains("q5 -> q2: 0"));
    let run = sandbox.run(&["compare", drawn, "drawn.nerode::Drawn", "-f", "json"]).exits(0);
    assert_eq!(run.column("drawn_states"), json!([6]));
    sandbox.run(&["convert", "examples/submissions/5-no-start.jff"]).exits(1).says("initial");
    sandbox.run(&["convert", "drawn.nerode"]).exits(2).says("--from");
}

#[test]
fn a_doubtful_label_is_told_beside_the_result() {
    let sandbox = Sandbox::with_examples();
    let drawing = sandbox.read("examples/submissions/1-minimal.jff");
    sandbox.write("m.jff", drawing.replacen("<read>0<", "<read>0,1<", 1));
    for command in ["minimize", "convert"] {
        assert!(
            !sandbox.run(&[command, "m.jff"]).exits(0).says("doubtful-reading").stdout.is_empty()
        );
        assert_eq!(sandbox.run(&[command, "m.jff", "--labels", "list"]).exits(0).stderr, "");
    }
}

#[test]
fn results_never_replace_their_own_input() {
    let (spec, machine) = ("// Kept.\nlet A = \"a\"\nlet B = \"b\"\n", "0 1 a\n1\n");
    let sandbox = Sandbox::new(&[("s.nerode", spec), ("m.att", machine)]);
    for command in ["minimize", "explain", "tests"] {
        sandbox.run(&[command, "s.nerode::A", "-o", "./s.nerode"]).exits(2).says("also the input");
    }
    sandbox.run(&["convert", "m.att", "-f", "dot", "-o", "m.att"]).exits(2).says("also the input");
    sandbox
        .run(&["compare", "s.nerode", "m.att", "-f", "csv", "-o", "m.att"])
        .exits(2)
        .says("also the input");
    assert_eq!([sandbox.read("s.nerode"), sandbox.read("m.att")], [spec, machine]);
}

#[cfg(unix)]
#[test]
fn results_replace_no_file_that_was_read_on_the_way() {
    let machine = "0 1 a\n1\n";
    let sandbox = Sandbox::new(&[
        ("m.att", machine),
        ("lib/a.nerode", "import M from \"../m.att\""),
        ("s.nerode", "import M from \"lib/a.nerode\"\nlet A = \"a\""),
    ]);
    sandbox.shell("ln -s m.att link.att").exits(0);
    for command in [
        "minimize s.nerode -o m.att",
        "minimize s.nerode -e A -o link.att",
        "explain s.nerode -f text -o m.att",
        "tests s.nerode -f text -o m.att",
        "compare -e /a/ s.nerode -f csv -o m.att",
        "compare s.nerode -e A -e A -f csv -o m.att",
        "minimize - --from att -o m.att < m.att",
    ] {
        sandbox.shell(&format!("nerode {command}")).exits(2).says("also the input");
        assert_eq!(sandbox.read("m.att"), machine);
    }
}

#[test]
fn results_replace_no_file_that_an_unread_import_may_name() {
    let files = [("m.att", "0 1 a\n1\n"), ("lib", "let M = .")];
    let sandbox = Sandbox::new(&files);
    sandbox.write("latin.nerode", b"// caf\xE9\nimport M from \"m.att\"");
    sandbox.write("faulty.nerode", "import M from 'm.att'\nlet N = .");
    for import in [
        r#"import M from "m.att" with labels events"#,
        "import M from 'lib'",
        "import M from m.att",
        r#"import M "m.att""#,
        r#"import M from "latin.nerode""#,
        r#"import N from "faulty.nerode""#,
    ] {
        sandbox.write("s.nerode", format!("{import}\nalphabet {{ b }}\nlet B = b"));
        for (name, text) in files {
            sandbox.run(&["minimize", "s.nerode", "-o", name]).exits(2).says("may be an input");
            assert_eq!(sandbox.read(name), text);
        }
        for _ in 0..2 {
            sandbox.run(&["tests", "s.nerode", "-o", "suite.txt"]).exits(0);
        }
    }
    let compare = ["compare", "lib", "latin.nerode", "-f", "csv", "-o", "m.att"];
    sandbox.run(&compare).exits(2).says("imports of latin.nerode");
    sandbox.write("s.nerode", "import M from \"new.att\"\nlet A = Oops\nlet B = \"b\"");
    sandbox.run(&["minimize", "s.nerode", "-o", "./new.att"]).exits(2).says("an import names it");
    sandbox.run(&["minimize", "s.nerode", "-o", "m.att"]).exits(0);
}

#[test]
fn an_unknown_extension_is_an_error_unless_a_format_is_given() {
    let sandbox = Sandbox::new(&[("m.att", "0 1 a\n1\n")]);
    for command in ["minimize", "convert", "explain", "tests"] {
        sandbox.run(&[command, "m.att", "-o", "x.docx"]).exits(2).says("no .docx files");
    }
    sandbox.run(&["compare", "m.att", "m.att", "-o", "x.xlsx"]).exits(2).says(".csv");
    sandbox.run(&["convert", "m.att", "-o", "x.jff"]).exits(2).says(".svg");
    assert_eq!(sandbox.names(), ["m.att"]);
    for (command, start) in [
        (&["minimize", "-o", "x.gv"][..], "digraph"),
        (&["minimize", "-f", "dot", "-o", "x.docx"], "digraph"),
        (&["minimize", "-o", "plain"], "alphabet"),
        (&["tests", "-o", "x.json"], "{\"accepted\""),
        (&["convert", "-o", "x.mmd"], "flowchart"),
        (&["convert", "-o", "x.tex"], "% Needs"),
    ] {
        sandbox.run(&[command, &["m.att"]].concat()).exits(0);
        assert!(sandbox.read(command.last().unwrap()).starts_with(start), "{command:?}");
    }
}

#[test]
fn convert_draws_a_machine_as_written() {
    let sandbox = Sandbox::with_examples();
    sandbox.write(
        "s.nerode",
        "alphabet { ',', ' ', go }\nnfa N { start p, q; accept r; p -> r: ',', \"\", go; q -> r: ' ' }
        nfa Words { start p; accept p; p -> p: go go }\nlet E = go",
    );
    let drawings =
        ["2-product.jff", "3-guesses.jff"].map(|it| format!("examples/submissions/{it}"));
    for (target, states) in [(&*drawings[0], 6), (&drawings[1], 4), ("s.nerode::N", 3)] {
        sandbox.run(&["convert", target, "-o", "drawn.dot"]).exits(0);
        let run = sandbox.run(&["compare", target, "drawn.dot", "-f", "json"]).exits(0);
        assert_eq!(run.column("drawn_states"), json!([states]));
    }
    let picture = sandbox.run(&["convert", "s.nerode::N", "-f", "mermaid"]).exits(0).stdout;
    assert_eq!(picture.matches("start[ ] -->").count(), 2, "{picture}");
    // DOT has no labels that are words, so that picture is refused as input, and not misread.
    sandbox.run(&["convert", "s.nerode::Words", "-o", "words.dot"]).exits(0);
    sandbox.run(&["minimize", "words.dot"]).exits(1);
    sandbox.run(&["convert", "s.nerode", "-f", "dot"]).exits(1).says("an expression");
}

#[test]
fn the_warnings_about_a_target_and_what_it_uses_are_told() {
    let sandbox = Sandbox::new(&[
        ("lib.nerode", "let Slip = (~\"a\")*\nlet Other = /a?+b/\nlet Untidy = \"a\" | \"a\"\n"),
        ("s.nerode", "import Slip, Untidy from \"lib.nerode\"\nlet Fine = Untidy\nlet A = Slip\n"),
        ("m.nerode", "dfa M { start shut; accept open; shut -> open: .; opne -> shut: . }"),
    ]);
    for command in
        [&["minimize"][..], &["match"], &["tests"], &["explain"], &["compare", "-e", "."]]
    {
        let run = |target: &[&str]| sandbox.feed(&[command, target].concat(), "a\n");
        run(&["-e", "/a?+b/"]).says("warning[other-dialect]");
        run(&["m.nerode"]).says("warning[unreachable-state]");
        assert!(!run(&["s.nerode"]).says("lib.nerode:1:").stderr.contains("other-dialect"));
        assert!(!run(&["s.nerode::Fine"]).stderr.contains("warning"));
    }
    sandbox.run(&["compare", "-e", "/a?+b/", "-e", "."]).says("warning[other-dialect]");
}
