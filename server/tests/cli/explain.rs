use crate::sandbox::Sandbox;

const EVEN: &str = "examples/even.nerode";

#[test]
fn the_textbook_run_takes_its_counterexamples_in_order() {
    let args = ["explain", EVEN, "--counterexample", "11", "--counterexample", "011", "-f", "json"];
    let run = Sandbox::with_examples().run(&args).exits(0).json();
    let states = run["rounds"].as_array().unwrap().iter().map(|round| &round["states"]);
    assert_eq!(Vec::from_iter(states), [2, 3, 4]);
    assert_eq!(run["algorithm"], "angluin");
}

#[test]
fn a_false_counterexample_is_refused_and_nothing_is_written() {
    let sandbox = Sandbox::with_examples();
    let args = ["explain", EVEN, "--counterexample", "00", "-o", "run.html"];
    sandbox.run(&args).exits(1).says("the hypothesis and `Even` both accept it");
    assert_eq!(sandbox.names(), ["examples"]);
}

#[test]
fn the_extension_chooses_the_format() {
    let sandbox = Sandbox::with_examples();
    let starts = [
        ("a.txt", "How L*"),
        ("a.md", "# How"),
        ("a.tex", "\\documentclass"),
        ("a.HTML", "<!doctype"),
        ("a.json", "{"),
    ];
    for (file, start) in starts {
        sandbox.run(&["explain", EVEN, "-o", file]).exits(0);
        assert!(sandbox.read(file).starts_with(start), "{file}");
    }
}

#[test]
fn it_replays_the_run_that_minimize_counts() {
    let sandbox = Sandbox::with_examples();
    for algorithm in ["angluin", "fast"] {
        let json = |command| {
            let args =
                [command, "examples/protocol.nerode", "--algorithm", algorithm, "-f", "json"];
            sandbox.run(&args).exits(0).json()
        };
        let (explained, minimal) = (json("explain"), json("minimize"));
        for key in ["rows", "columns", "membership_queries", "equivalence_queries"] {
            assert_eq!(explained["bill"][key]["count"], minimal["learning"][key], "{key}");
        }
    }
}

#[test]
fn the_spec_itself_confirms_the_certificate() {
    let spec = "let Number = /-?[0-9]+(\\.[0-9]+)?/ - (\"-0\" .*)\n";
    let sandbox = Sandbox::new(&[("s.nerode", spec)]);
    let run = sandbox.run(&["explain", "s.nerode", "-f", "json"]).exits(0).json();
    let text = |word: &serde_json::Value| -> String {
        word.as_array().unwrap().iter().map(|symbol| symbol.as_str().unwrap()).collect()
    };
    let (certificate, mut checks) = (&run["certificate"], spec.to_owned());
    let (pairs, states) =
        (certificate["pairs"].as_array().unwrap(), run["states"].as_u64().unwrap());
    assert_eq!(pairs.len() as u64, states * (states - 1) / 2);
    for pair in pairs {
        let [one, other] = [0, 1].map(|side| {
            let state = &certificate["states"][pair["states"][side].as_u64().unwrap() as usize];
            text(&state["word"]) + &text(&pair["suffix"])
        });
        // The spec accepts some of the two words, and not both.
        checks += &format!("assert @prefixes(Number & ({one:?} | {other:?})) accepts \"\"\n");
        checks += &format!("assert @prefixes(({one:?} | {other:?}) - Number) accepts \"\"\n");
    }
    sandbox.write("checks.nerode", checks);
    sandbox.run(&["check", "checks.nerode"]).exits(0);
}
