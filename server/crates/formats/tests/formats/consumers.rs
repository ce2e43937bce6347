//! Each format, read by the program that it is for. `.ci/checks/formats.sh` installs them.

use std::fs;

use fastrand::Rng;
use nerode_automata::{Dfa, Symbol, SymbolSet, Term};
use nerode_formats::{Diagram, Export, Labels, ReadOptions, TIKZ_PREAMBLE};
use nerode_notation::display_symbol;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{
    AWKWARD, SCRIPTS, awkward_dfa, examples, from_regex, labels, minimal, random_dfa, read, run,
    set, words, write,
};

/// A chain that reads each awkward symbol in turn, with states named after them too.
fn with_every_symbol(check: impl Fn(&Export, Vec<String>)) {
    for names in AWKWARD.chunks(16) {
        let symbols = || names.iter().map(|name| Symbol::named(name));
        let dfa =
            minimal(&Term::Concat(symbols().map(Term::Symbol).collect()), &symbols().collect());
        let state_names: Vec<String> = names.iter().map(|name| name.to_string()).collect();
        let export = Export { state_names: &state_names, ..Export::new(names[0], &dfa) };
        check(&export, symbols().map(|symbol| display_symbol(&symbol)).collect());
    }
}

fn over(names: &[&str], seed: u64) -> Dfa {
    let letters: Vec<SymbolSet> = names.iter().map(|name| set(&[name])).collect();
    random_dfa(&mut Rng::with_seed(seed), &letters)
}

#[test]
#[ignore = "needs Graphviz"]
fn graphviz_shows_every_symbol_as_it_is() {
    with_every_symbol(|export, expected| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("m.dot"), write("svg", export).unwrap()).unwrap();
        let svg = run(folder.path(), "dot", &["-Tsvg", "m.dot"]);
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(&svg, options).unwrap();
        for (at, expected) in expected.iter().enumerate() {
            let group =
                document.descendants().find(|node| node.attribute("id") == Some(&format!("e{at}")));
            let text = group.unwrap().descendants().find(|node| node.has_tag_name("text"));
            assert_eq!(text.and_then(|text| text.text()), Some(expected.as_str()));
        }
    });
}

#[test]
#[ignore = "needs Graphviz"]
fn dot_that_graphviz_rewrote_reads_the_same() {
    let folder = tempdir().unwrap();
    for seed in 0..40 {
        let dfa = awkward_dfa(&mut Rng::with_seed(seed));
        fs::write(folder.path().join("m.dot"), write("dot", &Export::new("M", &dfa)).unwrap())
            .unwrap();
        let rewritten =
            run(folder.path(), "dot", &[["-Tdot", "-Tcanon"][seed as usize % 2], "m.dot"]);
        let drawing = read("dot", &rewritten, &ReadOptions::default()).unwrap();
        assert!(minimal(&drawing.term, &drawing.alphabet) == dfa, "{rewritten}");
        assert!(drawing.states.iter().any(|state| state.name == "q0" || state.name == "dead"));
    }
}

#[test]
#[ignore = "needs Mermaid"]
fn mermaid_shows_every_symbol_as_it_is() {
    with_every_symbol(|export, expected| {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("m.mmd"), write("mermaid", export).unwrap()).unwrap();
        let parsed = run(folder.path(), "node", &[&format!("{SCRIPTS}/mermaid.mjs"), "m.mmd"]);
        assert_eq!(parsed.parse::<Value>().unwrap(), json!({ "labels": expected, "accepting": 1 }));
    });
}

#[test]
#[ignore = "needs Mermaid"]
fn mermaid_draws_the_longest_text_that_we_write() {
    let diagram = |length: usize| {
        // Mermaid counts this letter twice.
        let name = "𝐀".to_owned() + &"a".repeat(length);
        let dfa = minimal(&Term::Symbol(Symbol::named(&name)), &set(&[&name]));
        write("mermaid", &Export::new("M", &dfa)).ok()
    };
    let longest = (0..50_000).rev().find_map(diagram).unwrap();
    assert_eq!(longest.encode_utf16().count(), 50_000);
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("m.mmd"), longest).unwrap();
    let parsed = run(folder.path(), "node", &[&format!("{SCRIPTS}/mermaid.mjs"), "m.mmd"]);
    assert_eq!(parsed.parse::<Value>().unwrap()["accepting"], 1);
}

#[test]
#[ignore = "needs pdflatex"]
fn pdflatex_sets_every_symbol() {
    with_every_symbol(|export, _| {
        let folder = tempdir().unwrap();
        let tangle = awkward_dfa(&mut Rng::with_seed(export.name.len() as u64));
        let tangle = Diagram::of_dfa(&Export { show_dead: true, ..Export::new("M", &tangle) });
        // The arrow that closes the ring is too long for TikZ's `bend`.
        let ring = from_regex("(a{60})*", &SymbolSet::all_chars());
        let ring = write("tikz", &Export::new("Ring", &ring)).unwrap();
        let pictures = write("tikz", export).unwrap() + &tangle.to_tikz().unwrap() + &ring;
        let document = format!(
            "\\documentclass{{article}}\n{TIKZ_PREAMBLE}\n\\begin{{document}}\n{pictures}\\end{{document}}\n"
        );
        fs::write(folder.path().join("m.tex"), document).unwrap();
        run(folder.path(), "pdflatex", &["-halt-on-error", "-interaction=nonstopmode", "m.tex"]);
        let log = fs::read(folder.path().join("m.log")).unwrap();
        assert!(!String::from_utf8_lossy(&log).contains("Missing character"));
    });
}

#[test]
#[ignore = "needs AALpy"]
fn aalpy_runs_our_dot_and_we_read_its_own() {
    let folder = tempdir().unwrap();
    for seed in 0..8 {
        let dfa = over(&["a", "0", "ACK+RST(V,V,0)", "in/out", "relabel", "a->b"], seed);
        let words = words(&dfa.alphabet().iter().collect::<Vec<_>>(), 3);
        let names: Vec<Vec<_>> =
            words.iter().map(|word| word.iter().map(Symbol::to_string).collect()).collect();
        let export = Export { show_dead: true, ..Export::new("labels", &dfa) };
        fs::write(folder.path().join("ours.dot"), write("dot", &export).unwrap()).unwrap();
        fs::write(folder.path().join("words.json"), json!(names).to_string()).unwrap();
        run(folder.path(), "python3", &[&format!("{SCRIPTS}/run_aalpy.py")]);
        let result = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let expected: Vec<bool> = words.iter().map(|word| dfa.accepts(word)).collect();
        assert_eq!(result("verdicts.json").parse::<Value>().unwrap(), json!(expected));
        let theirs = read("dot", &result("theirs.dot"), &ReadOptions::default()).unwrap();
        assert!(minimal(&theirs.term, &theirs.alphabet) == dfa);
    }
}

#[test]
#[ignore = "needs OpenFst"]
fn openfst_cannot_shrink_our_att_and_prints_the_same_language() {
    let folder = tempdir().unwrap();
    for (seed, names) in (0..).zip([["0", "1", "12"], ["open", " ", "é"]].repeat(8)) {
        let dfa = over(&names, seed);
        let symbols =
            (1..).zip(names).map(|(at, name)| format!("{} {at}\n", name.replace(' ', "@_SPACE_@")));
        fs::write(folder.path().join("symbols"), format!("@0@ 0\n{}", symbols.collect::<String>()))
            .unwrap();
        fs::write(folder.path().join("m.att"), write("att", &Export::new("M", &dfa)).unwrap())
            .unwrap();
        let tables = "--isymbols=symbols --osymbols=symbols";
        let pipeline =
            format!("fstcompile {tables} m.att | fstrmepsilon | fstminimize | fstprint {tables}");
        let printed = run(folder.path(), "bash", &["-o", "pipefail", "-c", &pipeline]);
        let drawing = read("att", &printed, &labels(Labels::Event)).unwrap();
        assert_eq!(drawing.states.len(), dfa.live_count().max(1));
        assert!(minimal(&drawing.term, dfa.alphabet()) == dfa, "{printed}");
    }
}

#[test]
#[ignore = "needs foma"]
fn foma_accepts_the_same_words() {
    let folder = tempdir().unwrap();
    let unicode = ["[^a]+", "(?s).*ab", "a[^ab]|b"]
        .map(|pattern| from_regex(pattern, &SymbolSet::all_chars()));
    for dfa in unicode.into_iter().chain((0..8).map(|seed| over(&["0", "1"], seed))) {
        fs::write(folder.path().join("m.att"), write("att", &Export::new("M", &dfa)).unwrap())
            .unwrap();
        let words = &words(&examples(&dfa), 4)[1..];
        let lines: Vec<String> =
            words.iter().map(|word| word.iter().map(Symbol::to_string).collect()).collect();
        fs::write(folder.path().join("words"), lines.join("\n") + "\n").unwrap();
        run(
            folder.path(),
            "foma",
            &["-e", "read att m.att", "-e", "minimize net", "-e", "save stack m.bin", "-s"],
        );
        let answers = run(folder.path(), "bash", &["-c", "flookup -x m.bin < words"]);
        let verdicts: Vec<bool> = answers.split_whitespace().map(|answer| answer != "+?").collect();
        assert_eq!(verdicts, words.iter().map(|word| dfa.accepts(word)).collect::<Vec<_>>());
    }
}
