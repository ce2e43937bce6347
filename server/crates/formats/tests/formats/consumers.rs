//! Each format, read by the program that it is for. `.ci/checks/formats.sh` installs them.

use std::fs;

use nerode_automata::{Dfa, Symbol, SymbolSet, Term};
use nerode_formats::{Diagram, Export, Labels, ReadOptions, TIKZ_PREAMBLE};
use nerode_notation::display_symbol;
use nerode_testkit::{Folder, Rng, from_regex, learned, set, words};
use serde_json::{Value, json};

use crate::support::{AWKWARD, SCRIPTS, awkward_dfa, examples, labels, random_dfa, read, write};

/// A chain that reads each awkward symbol in turn, with states named after them too.
fn with_every_symbol(check: impl Fn(&Export, Vec<String>)) {
    for names in AWKWARD.chunks(16) {
        let symbols = || names.iter().map(|name| Symbol::named(name));
        let dfa =
            learned(&Term::Concat(symbols().map(Term::Symbol).collect()), &symbols().collect());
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
        let folder = Folder::default();
        folder.write("m.dot", write("svg", export).unwrap());
        let svg = folder.output_of("dot -Tsvg m.dot");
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
    let folder = Folder::default();
    for seed in 0..40 {
        let dfa = awkward_dfa(&mut Rng::with_seed(seed));
        folder.write("m.dot", write("dot", &Export::new("M", &dfa)).unwrap());
        let rewritten =
            folder.output_of(["dot -Tdot m.dot", "dot -Tcanon m.dot"][seed as usize % 2]);
        let drawing = read("dot", &rewritten, &ReadOptions::default()).unwrap();
        assert!(learned(&drawing.term, &drawing.alphabet) == dfa, "{rewritten}");
        let machine = drawing.machine.unwrap();
        assert!(machine.state_named("q0").or(machine.state_named("dead")).is_some());
    }
}

#[test]
#[ignore = "needs Mermaid"]
fn mermaid_shows_every_symbol_as_it_is() {
    with_every_symbol(|export, expected| {
        let folder = Folder::default();
        folder.write("m.mmd", write("mermaid", export).unwrap());
        let parsed = folder.output_of(&format!("node '{SCRIPTS}/mermaid.mjs' m.mmd"));
        assert_eq!(parsed.parse::<Value>().unwrap(), json!({ "labels": expected, "accepting": 1 }));
    });
}

#[test]
#[ignore = "needs Mermaid"]
fn mermaid_draws_the_longest_text_that_we_write() {
    let diagram = |length: usize| {
        // Mermaid counts this letter twice.
        let name = "𝐀".to_owned() + &"a".repeat(length);
        let dfa = learned(&Term::Symbol(Symbol::named(&name)), &set(&[&name]));
        write("mermaid", &Export::new("M", &dfa)).ok()
    };
    let longest = (0..50_000).rev().find_map(diagram).unwrap();
    assert_eq!(longest.encode_utf16().count(), 50_000);
    let folder = Folder::default();
    folder.write("m.mmd", longest);
    let parsed = folder.output_of(&format!("node '{SCRIPTS}/mermaid.mjs' m.mmd"));
    assert_eq!(parsed.parse::<Value>().unwrap()["accepting"], 1);
}

#[test]
#[ignore = "needs pdflatex"]
fn pdflatex_sets_every_symbol() {
    with_every_symbol(|export, _| {
        let folder = Folder::default();
        let tangle = awkward_dfa(&mut Rng::with_seed(export.name.len() as u64));
        let tangle = Diagram::of_dfa(&Export { show_dead: true, ..Export::new("M", &tangle) });
        // The arrow that closes the ring is too long for TikZ's `bend`.
        let ring = from_regex("(a{60})*", &SymbolSet::all_chars());
        let ring = write("tikz", &Export::new("Ring", &ring)).unwrap();
        let pictures = write("tikz", export).unwrap() + &tangle.to_tikz().unwrap() + &ring;
        let document = format!(
            "\\documentclass{{article}}\n{TIKZ_PREAMBLE}\n\\begin{{document}}\n{pictures}\\end{{document}}\n"
        );
        folder.write("m.tex", document);
        folder.output_of("pdflatex -halt-on-error -interaction=nonstopmode m.tex");
        let log = fs::read(folder.path("m.log")).unwrap();
        assert!(!String::from_utf8_lossy(&log).contains("Missing character"));
    });
}

#[test]
#[ignore = "needs AALpy"]
fn aalpy_runs_our_dot_and_we_read_its_own() {
    let folder = Folder::default();
    let names = ["a", "0", "ACK+RST(V,V,0)", "in/out", "relabel", "a->b"];
    // With no accepting state and a label like `in/out`, AALpy's file looks like a Mealy machine.
    for dfa in (0..).map(|seed| over(&names, seed)).filter(|dfa| !dfa.is_empty()).take(8) {
        let words = Vec::from_iter(words(&Vec::from_iter(dfa.alphabet().iter()), 3));
        let names: Vec<Vec<_>> =
            words.iter().map(|word| word.iter().map(Symbol::to_string).collect()).collect();
        let export = Export { show_dead: true, ..Export::new("labels", &dfa) };
        folder.write("ours.dot", write("dot", &export).unwrap());
        folder.write("words.json", json!(names).to_string());
        folder.output_of(&format!("python3 '{SCRIPTS}/run_aalpy.py'"));
        let expected: Vec<bool> = words.iter().map(|word| dfa.accepts(word)).collect();
        assert_eq!(folder.read("verdicts.json").parse::<Value>().unwrap(), json!(expected));
        let theirs = read("dot", &folder.read("theirs.dot"), &ReadOptions::default()).unwrap();
        assert!(learned(&theirs.term, &theirs.alphabet) == dfa);
    }
}

#[test]
#[ignore = "needs OpenFst"]
fn openfst_cannot_shrink_our_att_and_prints_the_same_language() {
    let folder = Folder::default();
    for (seed, names) in (0..).zip([["0", "1", "12"], ["open", " ", "é"]].repeat(8)) {
        let dfa = over(&names, seed);
        let symbols =
            (1..).zip(names).map(|(at, name)| format!("{} {at}\n", name.replace(' ', "@_SPACE_@")));
        folder.write("symbols", format!("@0@ 0\n{}", symbols.collect::<String>()));
        folder.write("m.att", write("att", &Export::new("M", &dfa)).unwrap());
        let tables = "--isymbols=symbols --osymbols=symbols";
        let pipeline =
            format!("fstcompile {tables} m.att | fstrmepsilon | fstminimize | fstprint {tables}");
        let printed = folder.output_of(&pipeline);
        let drawing = read("att", &printed, &labels(Labels::Event)).unwrap();
        assert_eq!(drawing.machine.unwrap().state_count(), dfa.live_count().max(1));
        assert!(learned(&drawing.term, dfa.alphabet()) == dfa, "{printed}");
    }
}

#[test]
#[ignore = "needs foma"]
fn foma_accepts_the_same_words() {
    let folder = Folder::default();
    let unicode = ["[^a]+", "(?s).*ab", "a[^ab]|b"]
        .map(|pattern| from_regex(pattern, &SymbolSet::all_chars()));
    for dfa in unicode.into_iter().chain((0..8).map(|seed| over(&["0", "1"], seed))) {
        folder.write("m.att", write("att", &Export::new("M", &dfa)).unwrap());
        let words = Vec::from_iter(words(&examples(&dfa), 4).skip(1));
        let lines: Vec<String> =
            words.iter().map(|word| word.iter().map(Symbol::to_string).collect()).collect();
        folder.write("words", lines.join("\n") + "\n");
        folder.output_of("foma -e 'read att m.att' -e 'minimize net' -e 'save stack m.bin' -s");
        let answers = folder.output_of("flookup -x m.bin < words");
        let verdicts: Vec<bool> = answers.split_whitespace().map(|answer| answer != "+?").collect();
        assert_eq!(verdicts, words.iter().map(|word| dfa.accepts(word)).collect::<Vec<_>>());
    }
}
