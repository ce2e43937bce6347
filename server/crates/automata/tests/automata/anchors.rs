use fastrand::Rng;
use nerode_automata::SymbolSet;
use regex_automata::nfa::thompson::pikevm::PikeVM;

use crate::{learned, regex, word};

const ATOMS: [&str; 21] = [
    "a",
    "é",
    " ",
    r"\n",
    r"\r",
    "(?s:.)",
    r"\w",
    "^",
    "$",
    "(?m:^)",
    "(?m:$)",
    "(?mR:^)",
    "(?mR:$)",
    r"\b",
    r"\B",
    r"(?-u:\b)",
    r"\<",
    r"\>",
    r"\b{start-half}",
    r"\b{end-half}",
    r"(?-u:\b{end})",
];

fn pattern(rng: &mut Rng, depth: u32) -> String {
    let Some(depth) = depth.checked_sub(1) else { return ATOMS[rng.usize(..ATOMS.len())].into() };
    match rng.u8(..5) {
        0 | 1 => format!("(?:{}|{})", pattern(rng, depth), pattern(rng, depth)),
        2 => format!("(?:{}){}", pattern(rng, depth), ["*", "+?", "{0,2}"][rng.usize(..3)]),
        _ => pattern(rng, depth) + &pattern(rng, depth),
    }
}

#[test]
fn anchors_agree_with_a_regex_engine() {
    let mut texts = vec![String::new()];
    for at in 0..31 {
        texts.extend("aé \n\r".chars().map(|c| format!("{}{c}", texts[at])).collect::<Vec<_>>());
    }
    for seed in 0..150 {
        let pattern = pattern(&mut Rng::with_seed(seed), 3);
        let dfa = learned(&regex(&pattern), &SymbolSet::all_chars());
        let engine = PikeVM::new(&format!(r"\A(?:{pattern})\z")).unwrap();
        let mut cache = engine.create_cache();
        for text in &texts {
            assert_eq!(
                dfa.accepts(&word(text)),
                engine.is_match(&mut cache, text),
                "{pattern} {text:?}"
            );
        }
    }
}
