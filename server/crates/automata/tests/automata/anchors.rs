use nerode_automata::SymbolSet;
use nerode_testkit::{chars, from_regex, random, seeds, words};
use regex_automata::nfa::thompson::pikevm::PikeVM;

#[rustfmt::skip]
const ATOMS: [&str; 21] = [
    "a", "é", " ", r"\n", r"\r", "(?s:.)", r"\w",
    "^", "$", "(?m:^)", "(?m:$)", "(?mR:^)", "(?mR:$)",
    r"\b", r"\B", r"(?-u:\b)", r"\<", r"\>", r"\b{start-half}", r"\b{end-half}", r"(?-u:\b{end})",
];

#[test]
fn anchors_agree_with_a_regex_engine() {
    let texts = Vec::from_iter(words(&['a', 'é', ' ', '\n', '\r'], 3).map(String::from_iter));
    for mut rng in seeds(0..300) {
        let pattern = random::pattern(&mut rng, 3, &ATOMS);
        let dfa = from_regex(&pattern, &SymbolSet::all_chars());
        let engine = PikeVM::new(&format!(r"\A(?:{pattern})\z")).unwrap();
        let mut cache = engine.create_cache();
        for text in &texts {
            assert_eq!(
                dfa.accepts(&chars(text)),
                engine.is_match(&mut cache, text),
                "{pattern} {text:?}"
            );
        }
    }
}
