//! Counterexamples that the user supplies.

use expect_test::{expect, expect_file};
use nerode_automata::{Algorithm, Budget, SymbolSet, Term};
use nerode_explain::{Options, Task, explain};
use nerode_testkit::chars;

use crate::machines::{Example, items, json, render, word};

fn supplying(words: &[&str]) -> Options {
    let counterexamples = words.iter().map(|word| chars(word));
    Options { counterexamples: counterexamples.collect(), ..Options::default() }
}

fn refusal(words: &[&str]) -> String {
    Example::even().explain(&supplying(words)).unwrap_err().to_string()
}

#[test]
fn even_zeros_and_ones_goes_as_in_angluins_paper() {
    let explanation = Example::even().explain(&supplying(&["11", "011"])).unwrap();
    let run = json(&explanation);
    let table = &items(&run["steps"]).last().unwrap()["table"];
    let spell =
        |part| Vec::from_iter(items(&table[part]).iter().map(|row| word(&row["word"]).concat()));
    assert_eq!(spell("words"), ["", "0", "1", "11", "01", "011"]);
    assert_eq!(spell("suffixes"), ["", "0", "1"]);
    assert_eq!(
        Vec::from_iter(items(&run["rounds"]).iter().map(|round| &round["states"])),
        [2, 3, 4]
    );
    expect_file!["even.txt"].assert_eq(&render(&explanation, "text"));
}

#[test]
fn the_teacher_goes_on_after_the_supplied_counterexamples() {
    for algorithm in Algorithm::ALL {
        let run = json(
            &Example::counter(5).explain(&Options { algorithm, ..supplying(&["baaaaa"]) }).unwrap(),
        );
        assert_eq!(run["rounds"][0]["counterexample"]["supplied"], true);
        assert_eq!(run["states"], 5);
    }
    let run = json(&Example::even().explain(&supplying(&["11"])).unwrap());
    assert_eq!(run["rounds"][1]["counterexample"]["supplied"], false);
}

#[test]
fn a_word_that_is_no_counterexample_is_refused_with_the_reason() {
    expect!["`00` is no counterexample to hypothesis 1: the hypothesis and `M` both accept it; `10` would be one"].assert_eq(&refusal(&["00"]));
    expect!["`1` is no counterexample to hypothesis 2: the hypothesis and `M` both reject it; `011` would be one"].assert_eq(&refusal(&["11", "1"]));
    expect!["`ε` is no counterexample to hypothesis 3: the hypothesis and `M` both accept it; no word is one, since that hypothesis is right"].assert_eq(&refusal(&["11", "011", ""]));
    expect![[r#"`"12"` is no counterexample: `"2"` is not in the alphabet of `M`"#]]
        .assert_eq(&refusal(&["12"]));
}

#[test]
fn symbols_of_one_class_get_rows_of_their_own_in_a_textbook_run() {
    let letters = |alphabet: SymbolSet, supplied: &[&str]| {
        let threes = Term::Any.repeat(3, Some(3)).repeat(0, None);
        let task = Task::new("Threes", &threes, &alphabet);
        let run = json(&explain(&task, &supplying(supplied), &Budget::default()).unwrap());
        items(&run["letters"])
            .iter()
            .map(|letter| letter["symbol"].as_str().unwrap())
            .collect::<String>()
    };
    assert_eq!(letters(SymbolSet::from_ranges(['a'..='c']), &[]), "a");
    assert_eq!(letters(SymbolSet::from_ranges(['a'..='c']), &["bbb"]), "abc");
    assert_eq!(letters(SymbolSet::all_chars(), &["xyx"]), "axy");
}
