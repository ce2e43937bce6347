use expect_test::expect;
use serde_json::json;

use crate::sandbox::Sandbox;

const FAILING: &str = "alphabet { open, close }\nlet é = open close\nassert é == open\n";
const BROKEN: &str = "let A = B\n";

#[test]
fn json_counts_characters_from_one_and_has_the_witness() {
    let sandbox = Sandbox::new(&[("a.nerode", FAILING), ("b.nerode", "\u{feff}let 𝒜 = B\r\n")]);
    let found = sandbox.run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!(
        (&found[0]["code"], &found[0]["witness"]),
        (&json!("assertion-failed"), &json!(["open"]))
    );
    let fields = ["file", "line", "column", "end_line", "end_column", "severity", "code"];
    let place = json!(fields.map(|field| &found[1][field]));
    assert_eq!(place, json!(["b.nerode", 1, 9, 1, 10, "error", "unknown-name"]));
}

#[test]
fn a_clean_file_gives_an_empty_report_in_every_format() {
    let sandbox = Sandbox::new(&[("a.nerode", "let A = \"a\"\n")]);
    assert_eq!(sandbox.run(&["check"]).exits(0).says("no problems").stdout, "");
    assert_eq!(sandbox.run(&["check", "-f", "github"]).exits(0).stdout, "");
    assert_eq!(sandbox.run(&["check", "-f", "json"]).exits(0).json(), json!([]));
    assert_eq!(
        sandbox.run(&["check", "-f", "sarif"]).exits(0).json()["runs"][0]["results"],
        json!([])
    );
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with_examples();
    sandbox.run(&["check", "examples/protocol.nerode"]).exits(0).says("warning");
    sandbox.run(&["check", "examples/protocol.nerode", "--deny-warnings"]).exits(1);
}

#[test]
fn folders_are_walked_in_order_without_what_git_ignores() {
    let sandbox = Sandbox::new(&[
        (".gitignore", "built/\n"),
        ("built/x.nerode", BROKEN),
        ("notes.txt", BROKEN),
    ]);
    let names: Vec<String> = (10..50).map(|number| format!("{number}.NERODE")).collect();
    names.iter().for_each(|name| sandbox.write(name, BROKEN));
    assert_eq!(
        sandbox.run(&["check", ".", "10.NERODE", "-f", "json"]).exits(1).column("file"),
        json!(names)
    );
    sandbox.run(&["check", "built/x.nerode"]).exits(1);
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let sandbox = Sandbox::new(&[("b.nerode", BROKEN)]);
    sandbox.write("old.nerode", b"// caf\xE9");
    let run = sandbox.run(&["check", "a.nerode", "b.nerode", "old.nerode", "-f", "json"]).exits(2);
    assert_eq!(run.says("cannot read a.nerode").says("UTF-8").column("file"), json!(["b.nerode"]));
}

#[test]
fn standard_input_imports_from_the_current_folder() {
    let sandbox = Sandbox::new(&[("lib.nerode", "let A = \"a\"\n")]);
    let run = sandbox.feed(
        &["check", "-", "-f", "json"],
        "import A from \"lib.nerode\"\nassert A rejects \"a\"\n",
    );
    assert_eq!(run.exits(1).column("witness"), json!([["a"]]));
}

#[test]
fn a_file_that_outgrows_its_share_of_memory_is_checked_alone() {
    let spec = "alphabet { a, b }\nlet A = .* a .{12}\n";
    let sandbox = Sandbox::new(&[("a.nerode", spec), ("b.nerode", spec)]);
    let passes = |files: &[&str], size: u32| {
        sandbox.run(&[&["check", "--max-memory", &size.to_string()], files].concat()).status
            == Some(0)
    };
    let least = (1..).find(|&size| passes(&["a.nerode"], size)).unwrap();
    assert!(least > 1 && passes(&["a.nerode", "b.nerode"], least));
    assert!(!passes(&["a.nerode", "b.nerode"], least - 1));
    let piped = ["check", "--max-memory", &least.to_string(), "a.nerode", "-"];
    sandbox.feed(&piped, format!("{spec}assert A == a")).exits(1);
}

#[cfg(unix)]
#[test]
fn annotations_and_sarif_escape_what_their_readers_would_interpret() {
    let sandbox = Sandbox::new(&[("a,b: 100%.nerode", "assert \"%{0}[x](1)\" == nothing\n")]);
    expect![[r#"
        ::error file=a%2Cb%3A 100%25.nerode,line=1,endLine=1,col=8,endColumn=31,title=assertion-failed::a,b: 100%25.nerode:1:8: assertion failed: `"%25{0}[x](1)"` is in `"%25{0}[x](1)"` but not in `nothing`
    "#]].assert_eq(&sandbox.run(&["check", "-f", "github"]).exits(1).stdout);

    let log = sandbox.run(&["check", "-f", "sarif"]).exits(1).json();
    let result = &log["runs"][0]["results"][0];
    assert!(result["message"]["text"].as_str().unwrap().contains(r"%{{0}}\[x\](1)"), "{result}");
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%2Cb%3A%20100%25.nerode");
    assert_eq!(place["region"]["startLine"], 1);
    let rules = log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"]));
}

#[cfg(unix)]
#[test]
fn control_characters_are_never_printed() {
    let text = "let A = '\u{1b}[2J\u{9b}' // \u{7}\u{202e}\rlet B = \u{1b}\n";
    let sandbox = Sandbox::new(&[("\u{1b}]0;x\u{7}.nerode", text)]);
    for args in [&["check", ".", "\u{1b}[1m"][..], &["fmt"], &["compare", "-e", "\"\u{9b}\"", "."]]
    {
        let output = sandbox.command(crate::sandbox::NERODE).args(args).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains(r"\u{1B}]0;x\u{7}.nerode"), "{printed}");
        assert!(
            !printed.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_huge_line_gives_a_small_snippet_at_the_true_column() {
    let alternatives = "\"é\" ".repeat(20_000);
    let sandbox =
        Sandbox::new(&[("a.nerode", &format!("let A = {alternatives}oops {alternatives}\n"))]);
    expect![[r#"
        error[unknown-name]: unknown name `oops`
          |
        1 | ...é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" oops "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é" "é...
          |                                                                   ^^^^
          |
          = note: at a.nerode:1:80009
          = help: did you mean `"oops"`? A symbol can be bare once an `alphabet` line lists it

    "#]].assert_eq(&sandbox.run(&["check"]).exits(1).stdout);
}

#[test]
fn a_folder_with_no_specs_is_trouble() {
    let sandbox = Sandbox::new(&[("empty/notes.txt", ""), ("full/a.nerode", "let A = .\n")]);
    for command in [&["check"][..], &["fmt", "--check"]] {
        let run = sandbox.run(&[command, &["empty", "full"]].concat());
        run.exits(2).says("found no .nerode files in empty");
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_or_named() {
    let sandbox = Sandbox::new(&[("real/a.nerode", BROKEN), ("specs/b.nerode", "let B = .")]);
    let links = "cd specs; ln -s ../real one; ln -s ../real two; ln -s . loop; ln -s x gone; ln -s x .#b.nerode";
    sandbox.shell(links).exits(0);
    let run = sandbox.run(&["check", "specs", "-f", "json"]).exits(1).says("specs/gone");
    assert_eq!(run.column("file"), json!(["specs/one/a.nerode"]));
    let rows = sandbox.run(&["compare", "-e", ".", "specs", "-f", "json"]).exits(2).column("file");
    assert_eq!(
        rows,
        json!(["specs/b.nerode", "specs/gone", "specs/one/a.nerode", "specs/two/a.nerode"])
    );
    sandbox.shell("ln -s x specs/c.nerode; nerode check specs").exits(2).says("specs/c.nerode");
}

/// A warning in an imported file, errors with related places, and a file outside the current folder.
#[cfg(unix)]
fn scanned(format: &str) -> (Sandbox, crate::sandbox::Run) {
    let sandbox = Sandbox::new(&[
        (
            "repo/specs/a b.nerode",
            "import M from \"../models/m.att\"\nassert M == nothing\nlet A = {",
        ),
        ("repo/models/m.att", "0 1 1\n1 1 0\n1\n"),
        ("outside.nerode", BROKEN),
    ]);
    let script = "cd repo; ln -s specs link; nerode check ../repo/link ../outside.nerode -f";
    let run = sandbox.shell(&format!("{script} {format}")).exits(1);
    (sandbox, run)
}

#[cfg(unix)]
#[test]
fn code_scanning_gets_real_paths_and_whole_rules() {
    let (sandbox, run) = scanned("sarif");
    let outside = sandbox.path("outside.nerode").canonicalize().unwrap();
    let log = &run.json()["runs"][0];
    let results = log["results"].as_array().unwrap().iter();
    let mut uris: Vec<_> = results
        .map(|it| &it["locations"][0]["physicalLocation"]["artifactLocation"]["uri"])
        .collect();
    uris.dedup();
    assert_eq!(
        json!(uris),
        json!(["models/m.att", "specs/a%20b.nerode", format!("file://{}", outside.display())])
    );
    for rule in log["tool"]["driver"]["rules"].as_array().unwrap() {
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!((1..1000).contains(&rule[field]["text"].as_str().unwrap().len()), "{rule}");
        }
    }
    assert!(scanned("github").1.stdout.starts_with("::warning file=models/m.att,"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs check-jsonschema, and the schema in SARIF_SCHEMA"]
fn sarif_follows_its_schema() {
    let (sandbox, run) = scanned("sarif");
    sandbox.write("log.json", run.stdout);
    // One pattern of the schema has a bare `]`, which JavaScript's Unicode mode refuses.
    let validate =
        "check-jsonschema --regex-variant nonunicode --schemafile \"$SARIF_SCHEMA\" log.json";
    sandbox.shell(validate).exits(0);
}

#[test]
fn tangled_cycles_of_imports_give_the_same_report_each_time() {
    let sandbox = Sandbox::new(&[]);
    for number in 0..40 {
        let import = |step: usize| {
            format!("import X as X{step} from \"{}.nerode\"\n", (number * step + 1) % 40)
        };
        sandbox
            .write(format!("{number}.nerode"), [import(3), import(7), "let X = .".into()].concat());
    }
    let report = || sandbox.run(&["check", "-f", "json"]).exits(1).stdout;
    let first = report();
    assert!(first.contains("import-cycle") && (0..10).all(|_| report() == first));
}
