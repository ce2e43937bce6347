//! What Nerode writes, it reads back as the same language.

use nerode_analysis::{Effort, Settings, Severity};
use nerode_automata::Dfa;
use nerode_formats::{Block, Diagram, Export, ReadOptions, definition_name, readable_term};
use nerode_notation::Speller;
use nerode_testkit::{Files, Rng, learned, random, seeds};

use crate::support::{AWKWARD, awkward_dfa, minimize, read, write};

fn state_names(rng: &mut Rng) -> Vec<String> {
    rng.choose_multiple(AWKWARD, 2).into_iter().map(|name| name.to_string()).collect()
}

/// Returns how many of 300 DFAs the format could hold.
fn check(extension: &str, write: impl Fn(&Export) -> Result<String, String>) -> usize {
    let survives = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let dfa = awkward_dfa(&mut rng);
        let names = state_names(&mut rng);
        let name = rng.choice(AWKWARD).unwrap();
        let export =
            Export { show_dead: rng.bool(), state_names: &names, ..Export::new(name, &dfa) };
        let Ok(text) = write(&export) else { return false };
        let drawing = read(extension, &text, &ReadOptions::default());
        let drawing = drawing.unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
        assert!(drawing.is_deterministic(), "{text}");
        assert!(learned(&drawing.term, dfa.alphabet()) == dfa, "another language in\n{text}");
        assert!(drawing.alphabet.is_subset(dfa.alphabet()), "new symbols in\n{text}");
        assert!(extension != "dot" || drawing.alphabet == *dfa.alphabet(), "{text}");
        let spec = drawing.to_spec(name);
        check_spec(&spec, &learned(&drawing.term, &drawing.alphabet));
        true
    };
    (0..300).filter(survives).count()
}

/// The text must be a tidy spec with no errors, whose last definition is this very DFA.
fn check_spec(text: &str, dfa: &Dfa) {
    assert_eq!(nerode_syntax::format(text).as_deref(), Ok(text));
    let analysis = Files::of([("main.nerode", text)]).analyse(Settings::default());
    let spec = analysis.spec();
    let faults: Vec<_> = spec
        .diagnostics()
        .iter()
        .filter(|found| found.code.severity() == Severity::Error)
        .collect();
    assert!(faults.is_empty(), "{faults:?} in\n{text}");
    let last = spec.last_definition().unwrap();
    assert!(analysis.learn(last, &Effort::default()).unwrap().dfa == *dfa, "{text}");
}

#[test]
fn a_spec_holds_everything_as_a_block_or_as_an_expression() {
    for mut rng in seeds(0..300) {
        let (dfa, names) = (awkward_dfa(&mut rng), state_names(&mut rng));
        let name = rng.choice(["M", "a", "open", "start", "two words"]).unwrap();
        let export =
            Export { show_dead: rng.bool(), state_names: &names, ..Export::new(name, &dfa) };
        let own_name = definition_name(name);
        let speller = Speller::new(dfa.alphabet()).avoiding(&own_name);
        let alphabet = speller.alphabet_line().map_or(String::new(), |line| line + "\n\n");
        let spec = format!("{alphabet}{}\n", Block::of_dfa(&export, &speller));
        check_spec(&spec, &dfa);
        check_spec(&minimize(&spec, rng.bool()), &dfa);

        let Some(term) = readable_term(&dfa) else { continue };
        let speller = Speller::new(dfa.alphabet()).avoiding("M");
        let alphabet = speller.alphabet_line().map_or(String::new(), |line| line + "\n");
        check_spec(&format!("{alphabet}let M = {}\n", speller.term(&term)), &dfa);
    }
}

#[test]
fn dot_holds_everything() {
    assert_eq!(check("dot", |export| write("dot", export)), 300);
    assert_eq!(check("dot", |export| Ok(Diagram::of_dfa(export).to_dot())), 300);
}

#[test]
fn att_holds_most() {
    assert!(check("att", |export| write("att", export)) > 200);
}

#[test]
fn jflap_holds_small_alphabets_of_characters() {
    assert!(check("jff", |export| write("jff", export)) > 100);
}

#[test]
fn damaged_files_give_an_answer_or_a_place() {
    let mut rng = Rng::with_seed(2);
    for format in ["dot", "att", "jff"].repeat(300) {
        let Ok(mut text) = write(format, &Export::new("M", &awkward_dfa(&mut rng))) else {
            continue;
        };
        text = text.replace("nerode_alphabet", rng.choice(["nerode_alphabet", "other"]).unwrap());
        for _ in 0..rng.usize(1..4) {
            let piece = rng.choice(AWKWARD).unwrap();
            random::damage(&mut rng, &mut text, 0..12, piece);
        }
        let problems = match read(format, &text, &ReadOptions::default()) {
            Ok(drawing) => {
                assert_eq!(nerode_syntax::parse(&drawing.to_spec("M")).errors(), [], "{text}");
                drawing.warnings
            }
            Err(error) => vec![error],
        };
        for problem in problems {
            assert!(text.get(problem.span.range()).is_some(), "{problem:?} in\n{text}");
            assert!(!problem.message.contains(char::is_control));
        }
    }
}
