//! A certificate is checked only by asking which words the machine accepts.

use nerode_automata::Algorithm;
use nerode_testkit::Rng;
use serde_json::Value;

use crate::machines::{Example, Word, items, number, word};

/// Panics unless the certificate shows that a DFA needs as many states as the run claims.
pub fn check(run: &Value, example: &Example) {
    let certificate = &run["certificate"];
    let words = access_words(certificate);
    assert_eq!(words.len(), number(&run["states"]));
    for (word, state) in words.iter().zip(items(&certificate["states"])) {
        assert_eq!(state["accepting"], example.accepts(&[word]));
    }
    if certificate["kind"] == "tree" {
        return check_tree(certificate, &words, example);
    }
    for later in 0..words.len() {
        for earlier in 0..later {
            let is_pair = |pair: &&Value| pair["states"] == serde_json::json!([earlier, later]);
            let suffix =
                word(&items(&certificate["pairs"]).iter().find(is_pair).unwrap()["suffix"]);
            assert_ne!(
                example.accepts(&[&words[earlier], &suffix]),
                example.accepts(&[&words[later], &suffix])
            );
        }
    }
}

fn access_words(certificate: &Value) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    for state in items(&certificate["states"]) {
        words.push(match (&state["word"], &state["after"]) {
            (Value::Null, Value::Null) => Word::new(),
            (Value::Null, after) => {
                [words[number(&after["state"])].clone(), symbol(after)].concat()
            }
            (symbols, _) => word(symbols),
        });
    }
    words
}

fn symbol(link: &Value) -> Word {
    vec![link["symbol"].as_str().unwrap().into()]
}

/// Each state's word must find its own leaf by its answers, so any two differ on some suffix.
fn check_tree(certificate: &Value, words: &[Word], example: &Example) {
    let mut suffixes = vec![Word::new()];
    for link in &items(&certificate["suffixes"])[1..] {
        suffixes.push([symbol(link), suffixes[number(&link["rest"])].clone()].concat());
    }
    for (state, word) in words.iter().enumerate() {
        let mut part = &serde_json::json!({ "split": 0 });
        while part["state"].is_null() {
            let split = &certificate["splits"][number(&part["split"])];
            let is_accepted = example.accepts(&[word, &suffixes[number(&split["suffix"])]]);
            part = &split[if is_accepted { "accepting" } else { "rejecting" }];
        }
        assert_eq!(part["state"], state);
    }
}

#[test]
fn certificates_of_random_machines_hold() {
    let mut rng = Rng::with_seed(6);
    let mut trees = 0;
    for _ in 0..120 {
        let example = Example::random(&mut rng, 9);
        for algorithm in Algorithm::ALL {
            let run = example.json(algorithm);
            check(&run, &example);
            trees += usize::from(run["certificate"]["kind"] == "tree");
        }
    }
    assert!((10..200).contains(&trees), "both kinds are checked, not {trees} trees");
}

#[test]
#[should_panic = "left != right"]
fn a_false_certificate_fails_the_check() {
    let mut run = Example::even().json(Algorithm::Angluin);
    run["certificate"]["pairs"][2]["suffix"] = serde_json::json!([]);
    check(&run, &Example::even());
}
