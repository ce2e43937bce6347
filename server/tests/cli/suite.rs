use crate::sandbox::Sandbox;

#[test]
fn match_reads_a_suite_back_whatever_its_symbols() {
    let events = r#"alphabet { 'it\'s', 'a b', accept, '//', "\"\n, ε", 'else' }
        let A = ('it\'s' "\"" | 'a b' "\n")* (accept '//' | ", ε" 'else')"#;
    let text = r#"let A = ("\r\n" | "\"\\" | "e\u{301}" | "\u{feff}" [^a-z])*"#;
    for spec in [events, text] {
        let sandbox = Sandbox::new(&[("s.nerode", spec)]);
        let suite = sandbox.run(&["tests", "s.nerode", "--extra-states", "1"]).exits(0).stdout;
        let count = suite.lines().count() - 1;
        assert!(suite.contains(&format!(": {count} words for A")) && suite.contains("\naccept "));
        sandbox
            .feed(&["match", "s.nerode"], &suite)
            .exits(0)
            .says(&format!("passes {count} of {count} tests"));
    }
}

#[test]
fn a_fault_behind_an_extra_state_needs_extra_states() {
    let sandbox = Sandbox::new(&[(
        "s.nerode",
        "alphabet { a, b }\nlet Wrong = .* - (.* b b .*)\nlet Right = .*\n",
    )]);
    for (extra, status) in [("0", 0), ("2", 1)] {
        let suite = sandbox.run(&["tests", "s.nerode", "--extra-states", extra]).exits(0).stdout;
        sandbox.feed(&["match", "s.nerode::Wrong"], suite).exits(status);
    }
}

#[test]
fn json_lines_hold_the_true_verdicts() {
    let run = Sandbox::new(&[])
        .run(&["tests", "-e", "/(ab)*/", "-f", "json"])
        .exits(0)
        .says("symbols of a class alike");
    let tests = run.json_lines();
    assert!(tests.len() > 9);
    for test in tests {
        let word: String = test["word"]
            .as_array()
            .unwrap()
            .iter()
            .map(|symbol| symbol.as_str().unwrap())
            .collect();
        assert_eq!(test["accepted"], word == "ab".repeat(word.len() / 2), "{word}");
    }
}

#[test]
fn a_suite_past_the_limit_is_refused_before_anything_is_written() {
    let args = ["tests", "-e", "/(ab)*/", "--extra-states", "4000000000", "--max-steps", "100_000"];
    assert_eq!(
        Sandbox::new(&[]).run(&args).exits(1).says("more than 100000 steps, the limit").stdout,
        ""
    );
}

#[test]
fn a_suite_in_json_is_not_matched_as_words() {
    let sandbox = Sandbox::new(&[]);
    let suite = sandbox.run(&["tests", "-e", "/ab/", "--format", "json"]).exits(0).stdout;
    sandbox.feed(&["match", "-e", "/ab/"], &suite).exits(2).says("a suite in JSON");
    sandbox.feed(&["match", "-e", "/.*/", "--input", "text"], &suite).exits(0);
}
