use expect_test::expect;
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn each_submission_gets_a_row_and_a_broken_one_stops_nothing() {
    let sandbox = Sandbox::with_examples();
    let args = [
        "compare",
        "examples/homework.nerode",
        "missing.jff",
        "examples/submissions",
        "-f",
        "json",
    ];
    let run =
        sandbox.run(&args).exits(2).says("3 of 6 equal to examples/homework.nerode::Reference");
    assert_eq!(
        run.column("result"),
        json!(["error", "equal", "equal", "equal", "differs", "error"])
    );
    assert_eq!(run.column("deterministic"), json!([null, true, true, false, true, null]));
    assert_eq!(run.column("drawn_states"), json!([null, 4, 6, 4, 4, null]));
    let wrong = &run.json()[4];
    assert_eq!(wrong["wrongly_accepted"], json!(["1", "0", "1", "0"]));
    assert_eq!(wrong["wrongly_rejected"], json!(["1", "0", "0", "1"]));
}

#[test]
fn require_dfa_fails_what_is_not_one() {
    let sandbox = Sandbox::with_examples();
    let compare =
        |more: &[&str]| sandbox.run(&[&["compare", "examples/homework.nerode"], more].concat());
    compare(&["examples/submissions/3-guesses.jff"]).exits(0);
    assert!(
        compare(&["examples/submissions/3-guesses.jff", "--require-dfa"])
            .exits(1)
            .stdout
            .contains("not-dfa")
    );
    compare(&["examples/homework.nerode::Answer", "--require-dfa"]).exits(0);
    compare(&["-e", "Reference", "--require-dfa"]).exits(1);
}

#[test]
fn expressions_and_files_mix_in_order() {
    let sandbox = Sandbox::new(&[("s.nerode", "let A = \"a\"\nlet B = \"b\"\n")]);
    let accepted = |args: &[&str]| {
        sandbox
            .run(&[&["compare", "-f", "json"], args].concat())
            .exits(1)
            .column("wrongly_accepted")
    };
    assert_eq!(accepted(&["-e", "/x/", "s.nerode", "-e", "/y/"]), json!([["b"], ["y"]]));
    assert_eq!(accepted(&["s.nerode", "-e", "A | B"]), json!([["a"]]));
    assert_eq!(
        accepted(&["s.nerode", "-e", "A", "-e", "A | B", "s.nerode::A"]),
        json!([["b"], null])
    );
    sandbox.run(&["compare", "s.nerode"]).exits(2).says("at least one target");
    sandbox.run(&["compare", "-e", "oops", "s.nerode"]).exits(1).says("unknown-name");
}

#[test]
fn csv_keeps_text_as_text() {
    let files = [
        ("=1+1.nerode", "let 1e5 = \"007\"\n"),
        ("e.nerode", "alphabet { '-2', true }\nlet E = '-2' true | \"\"\n"),
    ];
    let sandbox = Sandbox::new(&files);
    sandbox
        .run(&["compare", "-e", "\"=A1,\\\"\"", "=1+1.nerode", "e.nerode", "-o", "marks.csv"])
        .exits(1);
    expect![[r#"
        file,name,result,deterministic,drawn_states,minimal_states,live_states,wrongly_accepted,wrongly_rejected,error,warnings
        '=1+1.nerode,'1e5,differs,false,,5,4,"""007""","""=A1,\""""",,
        e.nerode,E,differs,false,,4,3,"""""","""=A1,\""""",,
    "#]].assert_eq(&sandbox.read("marks.csv"));
}

#[test]
fn a_doubtful_label_is_in_its_row() {
    let sandbox = Sandbox::with_examples();
    sandbox.write(
        "m.jff",
        sandbox.read("examples/submissions/1-minimal.jff").replacen("<read>0<", "<read>0,0<", 1),
    );
    let run = sandbox.run(&["compare", "examples/homework.nerode", "m.jff"]).exits(1);
    assert!(run.stdout.contains("warning") && run.stdout.lines().count() == 1, "{}", run.stdout);
    assert!(run.stdout.contains("--labels list"), "{}", run.stdout);
    sandbox.run(&["compare", "examples/homework.nerode", "m.jff", "--labels", "list"]).exits(0);
}

#[test]
fn each_file_of_a_folder_that_is_not_hidden_gets_a_row() {
    let drawing = Sandbox::with_examples().read("examples/submissions/1-minimal.jff");
    let names = ["a.jff", "b.jff.xml", "c.txt", "d"].map(|name| format!("class/{name}"));
    let sandbox = Sandbox::new(&[("class/.hidden", ""), ("reference.jff", &drawing)]);
    names.iter().for_each(|name| sandbox.write(name, &drawing));
    let compare = ["compare", "reference.jff", "class", "-f", "json"];
    let run = sandbox.run(&compare).exits(1).says("1 of 4 equal");
    assert_eq!(run.column("file"), json!(names));
    assert!(run.json()[3]["error"].as_str().unwrap().contains("Nerode reads"));
    sandbox.run(&[&compare[..], &["--from", "jff"]].concat()).exits(0).says("4 of 4 equal");
}

#[test]
fn the_definition_with_the_name_of_the_reference_is_graded() {
    let sandbox = Sandbox::new(&[
        ("ref.nerode", "let Part = \"p\"\nlet Answer = \"a\""),
        ("class/1.nerode", "let Answer = \"b\"\nlet Helper = \"a\""),
        ("class/2.nerode", "let Mine = \"a\""),
        ("class/3.nerode", "import Answer from \"../ref.nerode\"\nlet Mine = \"b\""),
        ("class/4.nerode", "import Answer as A from \"3.nerode\"\nlet Answer = A"),
    ]);
    for reference in ["ref.nerode::Answer", "ref.nerode"] {
        let run = sandbox.run(&["compare", reference, "class", "-f", "json"]).exits(1);
        assert_eq!(run.column("name"), json!(["Answer", "Mine", "Mine", "Answer"]));
        assert_eq!(run.column("equal"), json!([false, true, false, true]));
        let says = |place| [format!("class/{place}: it imports the file of the reference")];
        assert_eq!(
            run.column("warnings"),
            json!([[], [], says("3.nerode:1:20"), says("4.nerode:1:25")])
        );
    }
    sandbox.run(&["compare", "ref.nerode", "class/1.nerode::Helper"]).exits(0);
    sandbox.run(&["compare", "ref.nerode::Part", "ref.nerode"]).exits(1);
}

#[test]
fn another_definition_is_not_graded_in_silence() {
    let sandbox = Sandbox::new(&[
        ("ref.nerode", "let Answer = \"a\""),
        ("case.nerode", "let answer = \"b\"\nlet Helper = \"a\""),
        ("slip.nerode", "let Anwser = \"b\"\nlet Helper = \"a\""),
    ]);
    let compare = |reference| {
        sandbox.run(&["compare", reference, "case.nerode", "slip.nerode", "-f", "json"]).exits(1)
    };
    let (named, unnamed) = (compare("ref.nerode::Answer"), compare("ref.nerode"));
    assert_eq!(named.column("result"), json!(["differs", "error"]));
    assert!(named.json()[1]["error"].as_str().unwrap().contains("no `Answer`"));
    assert_eq!(unnamed.column("name"), json!(["answer", "Helper"]));
    assert!(unnamed.json()[1]["warnings"][0].as_str().unwrap().contains("no `Answer`"));
}

#[test]
fn an_import_of_the_reference_is_named_whichever_file_hands_it_on() {
    let sandbox = Sandbox::new(&[
        ("lib.nerode", "let Part = \"a\""),
        ("home.nerode", "import Part from \"lib.nerode\"\nlet Answer = Part+"),
        ("again.nerode", "import Answer from \"home.nerode\""),
        ("alias.nerode", "import Answer as A from \"again.nerode\"\nlet Answer = A"),
        ("copy.nerode", "import Answer from \"home.nerode\""),
        ("fair.nerode", "import Part from \"lib.nerode\"\nlet Answer = Part Part*"),
    ]);
    for reference in ["again.nerode", "alias.nerode::Answer"] {
        let run = sandbox.run(&["compare", reference, "copy.nerode", "fair.nerode", "-f", "json"]);
        let says = "copy.nerode:1:20: it imports the file of the reference";
        assert_eq!(run.exits(0).column("warnings"), json!([[says], []]));
    }
}
