use crate::sandbox::Sandbox;

#[test]
fn match_reads_a_suite_back_whatever_its_symbols() {
    let events = r#"alphabet { 'it\'s', 'a b', accept, '//', "\"\n, ε", 'else' }
        let A = ('it\'s' "\"" | 'a b' "\n")* (accept '//' | ", ε" 'else')"#;
    let text = r#"let A = ("\r\n" | "\"\\" | "e\u{301}" | "\u{feff}" [^a-z])*"#;
    for spec in [events, text] {
        let sandbox = Sandbox::new(&[("s.nerode", spec)]);
        let suite = sandbox.run(&["tests", "s.nerode", "--extra-states", "1"]).exits(0).stdout;
        let count = suite.lines().count() - 2;
        assert!(suite.contains(&format!(": {count} words for A")) && suite.contains("\naccept "));
        sandbox
            .feed(&["match", "s.nerode"], &suite)
            .exits(0)
            .says(&format!("passes {count} of {count} tests"));
        let without_end = suite.replace(", until // end", "").replace("\n// end\n", "");
        sandbox.feed(&["match", "s.nerode"], without_end).exits(0);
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

#[test]
fn a_suite_that_is_cut_short_fails() {
    let sandbox = Sandbox::new(&[]);
    let suite = sandbox.run(&["tests", "-e", "/(ab)*/"]).exits(0).stdout;
    let lines: Vec<&str> = suite.split_inclusive('\n').collect();
    let matched = |input: &str| sandbox.feed(&["match", "-e", "/(ab)*/"], input);
    for kept in 1..lines.len() - 1 {
        let complaint = format!("it has {} of its {} tests", kept - 1, lines.len() - 2);
        matched(&lines[..kept].concat()).exits(1).says(&complaint);
    }
    let cut = lines[..5].concat();
    matched(&format!("{cut}{suite}")).exits(1).says("cut short");
    matched(&format!("{suite}{cut}")).exits(1).says("cut short");
    sandbox.feed(&["match", "-e", "/(ab)*/", "--input", "suite"], &cut).exits(1).says("cut short");
    matched(&format!("{suite}{suite}// Mine:\naccept \"abab\"")).exits(0);
}

#[test]
fn a_suite_that_is_cut_inside_its_last_test_fails() {
    let sandbox = Sandbox::new(&[("s.nerode", "alphabet { go, stop }\nlet A = (go stop)*")]);
    let suite = sandbox.run(&["tests", "s.nerode"]).exits(0).stdout;
    let end = suite.rfind("\n// end").unwrap();
    for kept in suite[..end].rfind('\n').unwrap()..=end {
        sandbox.feed(&["match", "s.nerode"], &suite[..kept]).exits(1).says("cut short");
    }
    sandbox.feed(&["match", "s.nerode"], suite.trim_end()).exits(0);
}

#[test]
fn a_suite_of_the_first_release_passes() {
    let suite = r#"// nerode tests: 10 words for A, complete for systems of up to 3 states
accept ""
reject go
reject go go
reject go go stop
accept go stop
reject stop
reject stop go
reject stop go stop
reject stop stop
reject stop stop stop
"#;
    let sandbox = Sandbox::new(&[("s.nerode", "alphabet { go, stop }\nlet A = (go stop)*")]);
    for saved in [suite, suite.trim_end(), &format!("// Mine.\n\n{suite}")] {
        sandbox.write("suite.txt", saved);
        sandbox.run(&["match", "s.nerode", "suite.txt"]).exits(0).says("passes 10 of 10");
    }
    sandbox.feed(&["match", "s.nerode"], &suite[..suite.len() - 2]).exits(1).says("inside line 11");
}

#[test]
fn no_words_are_no_pass() {
    for (notation, input) in [("text", ""), ("events", "\u{feff}"), ("suite", "\n// None yet.\n")] {
        let run = Sandbox::new(&[]).feed(&["match", "-e", "/a*/", "--input", notation], input);
        run.exits(1).says("nothing was tested");
    }
}
