//! Lines that are no statement, and files that are no spec.

use crate::sandbox::Sandbox;

#[test]
fn a_line_that_is_no_statement_stops_every_command_and_import() {
    let specs = [
        "let N = [0-9]+\n  (\".\" [0-9]+)?\nlet S = \"-\"? N\n",
        "let N = .\nAlphabet = { a, b }\nlet S = N*\n",
        "alphabet { insert, coin }; let N = coin\ninsert coin\nlet S = N\n",
        "alphabet { import, coin }; let N = coin\n  import coin\nlet S = N\n",
        "dfa N { start s; accept s }\ns -> s: .\nlet S = N\n",
        "let N = \"a\"\n  # \"b\"\nlet S = N\n",
        "let N = .; let S = N\nlet = \"b\"\n",
        "import N, S from \"fine.nerode\"\n\"b\"\n",
    ];
    let sandbox = Sandbox::new(&[
        ("fine.nerode", "let N = .\nlet S = ."),
        ("user.nerode", "import S from \"s.nerode\"\nlet U = S"),
        ("spread.nerode", "import S from \"s.nerode\"\nalphabet { ..S }\nlet U = \"\""),
        ("any.nerode", "import S from \"s.nerode\"\nlet U = .*"),
    ]);
    for spec in specs {
        sandbox.write("s.nerode", spec);
        for target in ["s.nerode", "s.nerode::N", "user.nerode", "user.nerode::S"] {
            for command in ["minimize", "match", "tests", "explain"] {
                assert_eq!(sandbox.run(&[command, target]).exits(1).says("s.nerode:2:").stdout, "");
            }
        }
        sandbox.run(&["minimize", "s.nerode", "-e", "\"\""]).exits(1).says("s.nerode:2:");
        sandbox.run(&["minimize", "spread.nerode"]).exits(1).says("s.nerode:2:");
        sandbox.run(&["minimize", "any.nerode"]).exits(1).says("s.nerode:2:");
        let rows = sandbox.run(&["compare", "-e", ".", "s.nerode", "user.nerode", "-f", "json"]);
        assert_eq!(rows.exits(1).column("result"), serde_json::json!(["error", "error"]));
        let report = sandbox.run(&["check", "user.nerode"]).exits(1).stdout;
        assert!(report.contains("line 2 of `s.nerode`"), "{report}");
    }
}

/// Minimizes the definition that follows `broken`.
#[track_caller]
fn assert_status_after(broken: &str, status: i32) {
    let sandbox = Sandbox::new(&[("s.nerode", &format!("let A = .\n{broken}\nlet Z = .*\n"))]);
    assert_eq!(sandbox.run(&["minimize", "s.nerode"]).exits(status).stdout.is_empty(), status != 0);
}

#[test]
fn a_statement_that_a_broken_one_swallows_stops_commands() {
    for broken in [
        "assert A accepts \"a\",\nAnswer = A",
        "assert (A\nAnswer = A",
        "let B = (A\nAlphabet = { a, b }",
        "let B = (A\nalphabt { a, b }",
        "let B = (A\nalphabet a, b",
        "let B = A |\nAnswer: A",
        "let B = A |\nDFA M { start s }",
        "assert A accepts \"a\" let B = A",
        "let B = A alphabet { a, b }",
        "let B = A C = A",
        "let B = A dfa M { start s }",
        "let B = A) import C from \"c.nerode\"",
        "let B = \"b; alphabet { a, b }",
        "let B = \"b; let C = \"c\"",
        "dfa M { start s\nAlphabet = { a, b }",
        "dfa M {\n  alphabet { a, b }\n  start s\n}",
    ] {
        assert_status_after(broken, 1);
    }
}

#[test]
fn a_broken_statement_stops_only_what_uses_it() {
    for broken in [
        "let B = (\nassert B ==",
        "assert A = A",
        "let B = (A\nA A{2}\nA{2}",
        "let B = {A, A}* A A {A, A}",
        "let B = A | = | A",
        "let B = \"x = y",
        "let B = A+A \"let C = A\" // let D = A",
        "dfa M {\nstart = s\naccept: s\n}",
    ] {
        assert_status_after(broken, 0);
    }
}

#[test]
fn a_file_in_another_format_gets_the_list_of_formats() {
    let files = [
        ("m.mmd", "stateDiagram-v2\n  [*] --> a\n  a --> b: x\n"),
        ("m.json", "{\n  \"states\": [\"a\"]\n}\n"),
        ("m.py", "import os\nstates = {'a'}\nprint(states)\n"),
        ("m.txt", "digraph G { a -> b }"),
        ("m", "<?xml version=\"1.0\"?>\n<structure/>"),
    ];
    let sandbox = Sandbox::new(&files);
    let formats = "Nerode reads specs (.nerode), ";
    for (name, text) in files {
        sandbox.run(&["minimize", name]).exits(1).says(formats).says("(.jff");
        sandbox.run(&["fmt", name]).exits(1).says(formats);
        sandbox.feed(&["minimize", "-"], text).exits(1).says(formats).says("--from");
        let importer = format!("import M from \"{name}\"");
        sandbox.feed(&["minimize", "-"], importer).exits(1).says(formats);
        let found = sandbox.run(&["check", name, "-f", "json"]).exits(1);
        assert_eq!(found.column("code"), serde_json::json!(["unreadable-automaton"]));
    }
    sandbox.write("m.png", b"\x89PNG\r\n");
    sandbox.run(&["minimize", "m.png"]).exits(2).says(formats);
    sandbox.feed(&["minimize", "-"], "A = \"a\"").exits(1).says("starts with `let`");
    sandbox.feed(&["minimize", "-"], "let A = (").exits(1).says("expected an expression");
}
