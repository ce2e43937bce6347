//! DFAs as expressions, checked against the `regex` crate.

use expect_test::{Expect, expect};
use nerode_automata::{Dfa, Symbol, SymbolSet};
use nerode_formats::{Export, readable_term};
use nerode_notation::Speller;
use nerode_testkit::{Rng, from_regex, learned, random, regex, seeds, session, set, words};

use crate::support::{awkward_dfa, examples, random_dfa, write};

fn readable(dfa: &Dfa) -> String {
    Speller::new(dfa.alphabet()).term(&readable_term(dfa).unwrap())
}

fn pattern(dfa: &Dfa) -> Result<String, String> {
    write("regex", &Export::new("M", dfa)).map(|text| text.strip_suffix('\n').unwrap().into())
}

fn check(alphabet: &SymbolSet, patterns: &[&str], expected: Expect) {
    let line = |written: &&str| {
        let dfa = from_regex(written, alphabet);
        format!("{:32} {}\n", pattern(&dfa).unwrap(), readable(&dfa))
    };
    expected.assert_eq(&patterns.iter().map(line).collect::<String>());
}

#[test]
fn textbook_machines_read_as_in_the_textbook() {
    let patterns = [
        ".*abb",
        ".*aba.*",
        "ab.*",
        ".*a...",
        "(b|ab*a)*",
        "(..)*",
        "a*b*",
        "(ab)+",
        "(b|ab)*a?",
        "a.*a|b.*b|a|b",
        "b*ab*ab*",
        ".*a.*a.*",
        "(aa|bb|(ab|ba)(aa|bb)*(ab|ba))*",
        "(a|b(ab*a)*b)*",
        "b?(ab)*a?",
        ".*(aa|bb).*",
        "",
        "a^",
    ];
    check(
        &set(&["a", "b"]),
        &patterns,
        expect![[r#"
            [ab]*abb                         (a | b)* a b b
            [ab]*aba[ab]*                    (a | b)* a b a (a | b)*
            ab[ab]*                          a b (a | b)*
            [ab]*a[ab]{3}                    (a | b)* a (a | b){3}
            (b|ab*a)*                        (b | a b* a)*
            ([ab]{2})*                       ((a | b){2})*
            a*b*                             a* b*
            (ab)+                            (a b)+
            (a?b)*a?                         (a? b)* a?
            a(b*a)*|b(a*b)*                  a (b* a)* | b (a* b)*
            b*ab*ab*                         b* a b* a b*
            [ab]*ab*a[ab]*                   (a | b)* a b* a (a | b)*
            (aa|bb|(ab|ba)(aa|bb)*(ab|ba))*  (a a | b b | (a b | b a) (a a | b b)* (a b | b a))*
            (a|b(ab*a)*b)*                   (a | b (a b* a)* b)*
            (b|b?a(ba)*b?)?                  (b | b? a (b a)* b?)?
            [ab]*(aa|bb)[ab]*                (a | b)* (a a | b b) (a | b)*
            ()                               ""
            [^\s\S]                          nothing
        "#]],
    );
    assert_eq!(readable(&session()), "(open (read | write)* close)*");
}

#[test]
fn a_complement_is_used_where_it_is_much_shorter() {
    let alphabet = set(&["a", "b", "c"]);
    let has_word = regex(".*abca.*");
    expect!["~((a | b | c)* a b c a (a | b | c)*)"]
        .assert_eq(&readable(&learned(&has_word.complement(), &alphabet)));
}

#[test]
fn everyday_patterns_come_back_much_as_they_were() {
    let patterns = [
        r"-?[0-9]+(\.[0-9]+)?",
        r"[A-Za-z_]\w*",
        r"\d{3}-\d{4}",
        "hello|help",
        "true|false|null",
        r#""([^"\\]|\\.)*""#,
        "a{2,900}",
        "(ab){50}",
        r"\w+(,\w+)*",
        r"0|[1-9][0-9]*",
        r"/\*([^*]|\*+[^*/])*\*+/",
        "https?://[a-z]+",
    ];
    check(
        &SymbolSet::all_chars(),
        &patterns,
        expect![[r#"
            -?[0-9]+(\.[0-9]+)?              "-"? [0-9]+ ("." [0-9]+)?
            [A-Za-z_]\w*                     [A-Za-z_] [\w]*
            \d{3}-\d{4}                      [\d]{3} "-" [\d]{4}
            hello|help                       "hello" | "help"
            false|null|true                  "false" | "null" | "true"
            "([^"\\]|\\[^\n])*"              "\"" ([^"\\] | "\\" [^\n])* "\""
            a{2,900}                         "a"{2,900}
            (ab){50}                         "ab"{50}
            \w(,?\w)*                        [\w] (","? [\w])*
            0|[1-9][0-9]*                    "0" | [1-9] [0-9]*
            \/\*([^*]|\*+[^*/])*\*+\/        "/*" ([^*] | "*"+ [^*/])* "*"+ "/"
            https?:\/\/[a-z]+                "http" "s"? "://" [a-z]+
        "#]],
    );
}

#[test]
fn every_expression_has_the_language_of_its_dfa() {
    let letters = ["a", "b", "c"].map(|name| set(&[name]));
    let atoms = ["a", "a", "b", "c", "[ab]", "ab"];
    for (seed, mut rng) in seeds(0..600).enumerate() {
        let dfa = match seed % 3 {
            0 => awkward_dfa(&mut rng),
            1 => random_dfa(&mut rng, &letters[..2]),
            _ => from_regex(&random::pattern(&mut rng, 3, &atoms), &SymbolSet::union_of(&letters)),
        };
        let Some(term) = readable_term(&dfa) else { continue };
        let source = Speller::new(dfa.alphabet()).term(&term);
        assert!(learned(&term, dfa.alphabet()) == dfa, "seed {seed}: {source}");
        assert_eq!(nerode_syntax::parse_expression(&source).0.errors(), [], "{source}");
    }
}

#[test]
fn the_regex_crate_matches_the_same_words() {
    let mut checked = 0;
    for mut rng in seeds(0..150) {
        let dfa = awkward_dfa(&mut rng);
        let Ok(pattern) = pattern(&dfa) else { continue };
        let regex = regex::Regex::new(&format!("^(?:{pattern})$")).unwrap();
        let mut symbols = examples(&dfa);
        symbols.retain(|symbol| matches!(symbol, Symbol::Char(_)));
        symbols.push(Symbol::Char('Z'));
        for word in words(&symbols, 3) {
            let text: String = word.iter().map(Symbol::to_string).collect();
            assert_eq!(regex.is_match(&text), dfa.accepts(&word), "{pattern} on {text:?}");
        }
        checked += 1;
    }
    assert!(checked > 60);
}

#[test]
fn long_words_fit_and_tangles_are_refused() {
    let mut rng = Rng::with_seed(3);
    let long: String = (0..20_000)
        .map(|at| if at % 2 == 0 { rng.char('a'..='m') } else { rng.char('n'..='z') })
        .collect();
    let dfa = from_regex(&long, &SymbolSet::all_chars());
    assert!(from_regex(&pattern(&dfa).unwrap(), dfa.alphabet()) == dfa);
    let tangle = from_regex("[ab]*a[ab]{8}c[ab]{8}a[ab]*", &SymbolSet::all_chars());
    assert!(pattern(&tangle).unwrap_err().contains("limit"));
}
