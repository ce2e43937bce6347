//! Every cell and every reason that a step gives is true.

use nerode_automata::Algorithm;
use nerode_testkit::Rng;
use serde_json::Value;

use crate::machines::{Example, Word, items, number, word};

fn words(rows: &Value) -> Vec<Word> {
    items(rows).iter().map(|row| word(&row["word"])).collect()
}

fn check_table(table: &Value, before: Option<&Value>, is_sparse: bool, example: &Example) {
    let (in_s, suffixes) = (words(&table["words"]), words(&table["suffixes"]));
    for row in items(&table["words"]).iter().chain(items(&table["extensions"])) {
        let cell = |suffix| u8::from(example.accepts(&[&word(&row["word"]), suffix]));
        assert_eq!(items(&row["cells"]).len(), suffixes.len());
        assert!(!row["cells"][0].is_null());
        for (shown, suffix) in items(&row["cells"]).iter().zip(&suffixes) {
            assert!(*shown == cell(suffix) || is_sparse && shown.is_null());
        }
    }
    let extend = |word: &Word| {
        Vec::from_iter(
            example.symbols.iter().map(|symbol| [word.clone(), vec![symbol.to_string()]].concat()),
        )
    };
    let extensions = in_s.iter().flat_map(extend).filter(|word| !in_s.contains(word));
    assert_eq!(words(&table["extensions"]), Vec::from_iter(extensions));
    for part in ["words", "extensions", "suffixes"] {
        let old = before.map(|before| words(&before[part])).unwrap_or_default();
        for entry in items(&table[part]) {
            assert_eq!(entry["new"], !old.contains(&word(&entry["word"])));
        }
    }
}

fn hypothesis_accepts(states: &Value, example: &Example, word: &Word) -> bool {
    let step = |state: usize, symbol: &String| {
        number(
            &states[state]["next"][example.symbols.iter().position(|own| own == symbol).unwrap()],
        )
    };
    states[word.iter().fold(0, step)]["accepting"] == true
}

fn check_reason(step: &Value, before: &Value, example: &Example) {
    let (in_s, suffixes) = (words(&before["table"]["words"]), words(&before["table"]["suffixes"]));
    let rows =
        || items(&before["table"]["words"]).iter().chain(items(&before["table"]["extensions"]));
    let row = |wanted: &Word| &rows().find(|row| word(&row["word"]) == *wanted).unwrap()["cells"];
    match step["kind"].as_str().unwrap() {
        "not-closed" => {
            let added = word(&step["word"]);
            assert!(words(&before["table"]["extensions"]).contains(&added));
            assert!(in_s.iter().all(|other| row(other) != row(&added)));
        }
        "inconsistent" => {
            let [one, other] = [0, 1].map(|at| word(&step["words"][at]));
            let longer =
                [vec![step["symbol"].as_str().unwrap().into()], word(&step["suffix"])].concat();
            assert!(in_s.contains(&one) && in_s.contains(&other) && row(&one) == row(&other));
            assert_ne!(example.accepts(&[&one, &longer]), example.accepts(&[&other, &longer]));
            let now = words(&step["table"]["suffixes"]);
            let column = now.iter().position(|suffix| *suffix == longer).unwrap();
            assert_eq!(now.len(), suffixes.len().max(column + 1));
            let cell = |wanted: &Word| {
                let at = in_s.iter().position(|word| word == wanted).unwrap();
                step["table"]["words"][at]["cells"][column].as_u64().unwrap()
            };
            assert_ne!(cell(&one), cell(&other));
        }
        "hypothesis" => {
            let filled = rows().flat_map(|row| {
                let ends = suffixes.iter().zip(items(&row["cells"])).filter(|it| !it.1.is_null());
                ends.map(|(end, _)| [word(&row["word"]), end.clone()].concat())
            });
            for query in filled {
                assert_eq!(
                    hypothesis_accepts(&step["states"], example, &query),
                    example.accepts(&[&query])
                );
            }
        }
        "counterexample" => {
            let found = word(&step["word"]);
            assert_ne!(
                hypothesis_accepts(&before["states"], example, &found),
                example.accepts(&[&found])
            );
            let verdict =
                if example.accepts(&[&found]) { "`M` accepts it" } else { "`M` rejects it" };
            assert!(step["why"].as_str().unwrap().contains(verdict));
        }
        kind => panic!("a later step is of kind {kind}"),
    }
}

#[test]
fn steps_of_random_machines_are_true() {
    let mut rng = Rng::with_seed(87);
    let mut kinds = std::collections::BTreeSet::new();
    for _ in 0..100 {
        let example = Example::random(&mut rng, 5);
        for run in Algorithm::ALL.map(|algorithm| example.json(algorithm)) {
            let Some(steps) = run["steps"].as_array() else { continue };
            let is_sparse = run["algorithm"] == "fast";
            check_table(&steps[0]["table"], None, is_sparse, &example);
            for (before, step) in steps.iter().zip(&steps[1..]) {
                check_table(&step["table"], Some(&before["table"]), is_sparse, &example);
                check_reason(step, before, &example);
                kinds.insert(step["kind"].to_string());
            }
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_teachers_counterexample_is_the_first_of_the_shortest() {
    let mut rng = Rng::with_seed(71);
    for _ in 0..100 {
        let example = Example::random(&mut rng, 5);
        let run = example.json(Algorithm::Angluin);
        let steps = run["steps"].as_array().map_or(&[][..], Vec::as_slice);
        for pair in steps.windows(2).filter(|pair| pair[1]["kind"] == "counterexample") {
            let found = word(&pair[1]["word"]);
            let is_wrong = |word: &Word| {
                hypothesis_accepts(&pair[0]["states"], &example, word) != example.accepts(&[word])
            };
            let symbols = Vec::from_iter(example.symbols.iter().map(|name| name.to_string()));
            assert_eq!(
                nerode_testkit::words(&symbols, found.len() as u32).find(is_wrong),
                Some(found)
            );
        }
    }
}

#[test]
fn the_bill_counts_the_last_table_and_keeps_within_its_bounds() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let example = Example::random(&mut rng, 4);
        for (algorithm, bounds) in [(Algorithm::Angluin, 5), (Algorithm::Fast, 1)] {
            let run = example.json(algorithm);
            let (cost, table) = (&run["bill"], &items(&run["steps"]).last().unwrap()["table"]);
            let [words, extensions, suffixes] =
                ["words", "extensions", "suffixes"].map(|part| items(&table[part]).len());
            let rows = items(&table["words"]).iter().chain(items(&table["extensions"]));
            let filled =
                rows.flat_map(|row| items(&row["cells"])).filter(|it| !it.is_null()).count();
            let queries = number(&cost["membership_queries"]["count"]);
            match algorithm {
                Algorithm::Angluin => assert_eq!(queries, (words + extensions) * suffixes),
                Algorithm::Fast => assert!((1..=filled).contains(&queries)),
            }
            assert_eq!(cost["equivalence_queries"]["count"], items(&run["rounds"]).len());
            let figures = cost.as_object().unwrap().values();
            let holds = |figure: &&Value| figure["bound"].as_u64() >= figure["count"].as_u64();
            assert_eq!(figures.filter(holds).count(), bounds);
        }
    }
}

#[test]
fn the_fast_algorithm_owns_up_to_further_counterexamples() {
    let mut rng = Rng::with_seed(3);
    let mut owned = 0;
    for _ in 0..100 {
        let run = Example::random(&mut rng, 5).json(Algorithm::Fast);
        let steps = run["steps"].as_array().into_iter().flatten();
        for step in steps.filter(|step| step["kind"] == "counterexample") {
            let mut added = items(&step["table"]["words"]).iter().filter(|row| row["new"] == true);
            if added.any(|row| !word(&step["word"]).starts_with(&word(&row["word"]))) {
                let why = step["why"].as_str().unwrap();
                assert!(why.contains("more counterexample") || why.contains("joins S at once"));
                owned += 1;
            }
        }
    }
    assert!(owned > 0);
}
