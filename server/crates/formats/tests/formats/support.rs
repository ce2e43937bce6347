//! Small automata to test with, and what reading a file gives.

use std::path::Path;

use expect_test::Expect;
use nerode_analysis::{Effort, Settings, minimal_spec};
use nerode_automata::{Dfa, Symbol, SymbolSet, Term};
use nerode_formats::{Asker, Drawing, Export, Format, Labels, Problem, ReadOptions, Reader};
use nerode_testkit::{Files, Rng, class, from_regex, learned, random, set};

/// Symbols that some format gives a meaning of its own.
#[rustfmt::skip]
pub const AWKWARD: &[&str] = &[
    // ASCII.
    "a", "b", "0", "1", "00", "12", ",", " ", "\t", "\n", "\r", "\"", "'", "\\", "/", "|", "[",
    "]", "(", ")", "{", "}", "<", ">", "&", "#", "%", "$", "_", "^", "-", "~", ".", "*", ":", ";",
    "`", "@",
    // Other characters.
    "ε", "λ", "∅", "é", "😀", "\u{301}", "\u{1b}", "\u{a0}", "\u{feff}",
    // Keywords, and what looks like the syntax of a label.
    "open", "node", "else", "any", "any but a", "start", "end", "M", "<Tab>", "a\"b", "a,b",
    "a, b", "a,", "in/out", "in / out", "ACK(V,V,0)", "[a-z]", "\\w", "\\n", "\\N", "&amp;",
    "<eps>", "@0@", "two words", " padded ", "d:0.5", "a->b", "label",
    // Markup, mostly Mermaid's.
    "#35;", "**bold**", "$$x$$", "fa:fa-car", "1. one", "--", "e\u{301}", "direction TB",
    "redirection LR", "accTitle: a", "%% note", "style s0 fill:#f00;", "www.example.org",
];

/// A DFA of a few states, whose transitions read the given sets.
pub fn random_dfa(rng: &mut Rng, letters: &[SymbolSet]) -> Dfa {
    let (states, labels) =
        (rng.u32(1..=5), Vec::from_iter(letters.iter().cloned().map(Term::symbols)));
    // The dead state is as likely a target as any other.
    let targets = &[0, 1, 1, 1, 1, 1][..=states as usize];
    learned(&random::nfa(rng, states, &labels, 0.6, targets), &SymbolSet::union_of(letters))
}

/// Over a few awkward symbols, sometimes characters alone, and sometimes with large classes.
pub fn awkward_dfa(rng: &mut Rng) -> Dfa {
    let only_chars = rng.bool();
    let names = AWKWARD.iter().filter(|name| !only_chars || name.chars().count() == 1);
    let count = rng.usize(1..=7);
    let mut letters: Vec<_> =
        rng.choose_multiple(names, count).into_iter().map(|name| set(&[name])).collect();
    if rng.u8(..4) == 0 {
        let classes = [&["[a-z]", "[ -~]"][..], &[r"\p{Greek}", r"[\s\S]"], &["[0-9]", r"[\s\S]"]];
        for pattern in rng.choice(classes).unwrap() {
            letters.push(class(pattern).difference(&SymbolSet::union_of(&letters)));
        }
    }
    random_dfa(rng, &letters)
}

/// One symbol of each class.
pub fn examples(dfa: &Dfa) -> Vec<Symbol> {
    dfa.classes().sets().iter().filter_map(SymbolSet::example).collect()
}

/// The text of a format, or its refusal.
pub fn write(format: &str, export: &Export) -> Result<String, String> {
    let mut bytes = Vec::new();
    Format::named(format).unwrap().write(export, &mut bytes).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(bytes).unwrap())
}

/// What `nerode minimize` writes for the last definition of a spec.
pub fn minimize(spec: &str, show_dead: bool) -> String {
    let analysis = Files::of([("main.nerode", spec)]).analyse(Settings::default());
    let id = analysis.spec().last_definition().unwrap();
    minimal_spec(&analysis, id, show_dead, &Effort::default()).unwrap()
}

pub fn read(extension: &str, text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
    Reader::for_path(Path::new(&format!("file.{extension}"))).unwrap().read(text, options)
}

pub fn labels(reading: Labels) -> ReadOptions {
    ReadOptions { labels: Some(reading), start: None }
}

pub fn start(state: &str) -> ReadOptions {
    ReadOptions { labels: None, start: Some(state.into()) }
}

/// Checks that a file has the language of a regex, and returns its warnings.
#[track_caller]
pub fn warnings_for(
    extension: &str,
    text: &str,
    options: &ReadOptions,
    pattern: &str,
) -> Vec<String> {
    let drawing = read(extension, text, options).unwrap_or_else(|error| panic!("{error}: {text}"));
    let alphabet = drawing.alphabet.union(&SymbolSet::all_chars());
    let is_equal = learned(&drawing.term, &alphabet) == from_regex(pattern, &alphabet);
    assert!(is_equal, "{text}\nis not /{pattern}/ but\n{}", drawing.to_spec("M"));
    drawing.warnings.into_iter().map(|warning| warning.message).collect()
}

/// Checks that a file has the language of a regex, with no warning.
#[track_caller]
pub fn check_language(extension: &str, text: &str, pattern: &str) {
    let warnings = warnings_for(extension, text, &ReadOptions::default(), pattern);
    assert_eq!(warnings, [""; 0], "{text}");
}

/// Checks that a file is refused, with these words in the message.
#[track_caller]
pub fn check_refused(extension: &str, text: &str, words: &str) {
    match read(extension, text, &ReadOptions::default()) {
        Ok(drawing) => panic!("{text}\nis read as\n{}", drawing.to_spec("M")),
        Err(error) => assert!(error.message.contains(words), "{error}: {text}"),
    }
}

/// Checks a file's warnings and spec, or its error. As Windows saves it, it must give the same.
pub fn check_read(extension: &str, text: &str, options: &ReadOptions, expected: Expect) {
    let outcome = |text: &str| {
        let show = |kind: &str, problem: &Problem| {
            let help = Asker::CommandLine.word(problem).help;
            let help = help.map_or(String::new(), |help| format!("  help: {help}\n"));
            format!(
                "{kind} at «{}»: {}\n{help}",
                text[problem.span].replace('\r', ""),
                problem.message
            )
        };
        match read(extension, text, options) {
            Ok(drawing) => {
                let spec = drawing.to_spec("M");
                assert_eq!(nerode_syntax::format(&spec).as_ref(), Ok(&spec));
                drawing.warnings.iter().map(|warning| show("warning", warning)).collect::<String>()
                    + &spec
            }
            Err(error) => show("error", &error),
        }
    };
    assert_eq!(outcome(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), outcome(text));
    expected.assert_eq(&outcome(text));
}

pub const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/scripts");
