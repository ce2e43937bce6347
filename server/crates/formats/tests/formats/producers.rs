//! What other tools really write for seeded random NFAs. `.ci/checks/formats.sh` installs them.

use nerode_automata::{Dfa, Symbol, SymbolSet, Term};
use nerode_formats::{Export, ReadOptions};
use nerode_testkit::{Folder, Rng, from_regex, learned, machine, seeds, set};
use serde_json::json;

use crate::support::{SCRIPTS, check_refused, read, start, write};

/// A few states with arcs on some of these symbols, or on `""` for the empty word. State 0 starts,
/// and has the first arc.
struct Nfa {
    arcs: Vec<(u32, &'static str, u32)>,
    accepting: Vec<u32>,
}

const STATES: u32 = 4;

impl Nfa {
    fn samples(count: u64, symbols: &[&'static str]) -> impl Iterator<Item = Self> {
        seeds(0..count).map(move |mut rng| {
            let mut arcs = vec![(0, "a", 1)];
            for _ in 0..8 {
                arcs.push((rng.u32(..STATES), rng.choice(symbols).unwrap(), rng.u32(..STATES)));
            }
            arcs.sort_by_key(|arc| (arc.0, *arc != (0, "a", 1), *arc));
            arcs.dedup();
            Self {
                arcs,
                accepting: (0..STATES).filter(|&state| state == 1 || rng.bool()).collect(),
            }
        })
    }

    fn dfa(&self) -> Dfa {
        let names: Vec<&str> = self.arcs.iter().map(|arc| arc.1).collect();
        let term = |name: &&str| match name.is_empty() {
            true => Term::EMPTY_WORD,
            false => Term::Symbol(Symbol::named(name)),
        };
        let arcs = (0..).zip(&self.arcs).map(|(label, &(from, _, to))| (from, label, to));
        let term = machine(STATES, [0], self.accepting.clone(), names.iter().map(term), arcs);
        learned(&term, &set(&Vec::from_iter(names.into_iter().filter(|name| !name.is_empty()))))
    }

    /// As AT&T text, given how a name is spelled and what follows each line.
    fn att(&self, spell: impl Fn(&str) -> String, weight: &str) -> String {
        let arc = |(from, name, to): &(u32, &str, u32)| {
            format!("{from}\t{to}\t{0}\t{0}{weight}\n", spell(name))
        };
        let accepting = self.accepting.iter().map(|state| format!("{state}{weight}\n"));
        self.arcs.iter().map(arc).chain(accepting).collect()
    }
}

/// Checks the DOT that a command prints, as it is and as Graphviz rewrites it.
#[track_caller]
fn check_dot(folder: &Folder, command: &str, expected: &Dfa) {
    let text = folder.output_of(command);
    check("dot", &text, &ReadOptions::default(), expected);
    folder.write("drawn.dot", &text);
    check("dot", &folder.output_of("dot -Tcanon drawn.dot"), &ReadOptions::default(), expected);
}

#[track_caller]
fn check_att(folder: &Folder, command: &str, expected: &Dfa) {
    check("att", &folder.output_of(command), &ReadOptions::default(), expected);
}

#[track_caller]
fn check(extension: &str, text: &str, options: &ReadOptions, expected: &Dfa) {
    let drawing = read(extension, text, options).unwrap_or_else(|error| panic!("{error}:\n{text}"));
    assert!(drawing.alphabet.is_subset(expected.alphabet()), "new symbols in\n{text}");
    assert!(
        learned(&drawing.term, expected.alphabet()) == *expected,
        "another language in\n{text}"
    );
}

fn or_else(empty_word: &str) -> impl Fn(&str) -> String {
    move |name| if name.is_empty() { empty_word } else { name }.into()
}

#[test]
#[ignore = "needs OpenFst and Graphviz"]
fn openfst_draws_and_prints() {
    let symbols = ["", "a", "0", "open", ":", "/", ",", "\"", "\\", "é", "a,b", "&amp;", "\\N"];
    let folder = Folder::default();
    let table = (0..).zip(symbols).map(|(at, name)| format!("{} {at}\n", or_else("<eps>")(name)));
    folder.write("symbols", table.collect::<String>());
    let tables = "--isymbols=symbols --osymbols=symbols";
    for (nfa, weight) in Nfa::samples(20, &symbols).zip(["", "\t0.5"].repeat(10)) {
        let dfa = nfa.dfa();
        folder.write("m.att", nfa.att(or_else("<eps>"), weight));
        // Reversing twice moves the start away from state 0.
        folder.output_of(&format!("fstcompile {tables} m.att | fstreverse | fstreverse > m.fst"));
        folder.output_of("fstrmepsilon m.fst | fstreverse --require_superinitial=false > r.fst");
        folder.output_of("fstreverse --require_superinitial=false r.fst moved.fst");
        for file in ["m.fst", "moved.fst"] {
            check_dot(&folder, &format!("fstdraw {tables} {file}"), &dfa);
            check_dot(
                &folder,
                &format!("fstdraw --acceptor --show_weight_one {tables} {file}"),
                &dfa,
            );
            check_att(&folder, &format!("fstprint --acceptor {tables} {file}"), &dfa);
            let printed = folder.output_of(&format!("fstprint {tables} {file}"));
            let first = printed.split_whitespace().next().unwrap();
            match read("att", &printed, &ReadOptions::default()) {
                Ok(_) => check("att", &printed, &ReadOptions::default(), &dfa),
                Err(error) => assert_eq!(error.fixes.options(), [start(first), start("0")]),
            }
            check("att", &printed, &start(first), &dfa);
        }
    }
}

#[test]
#[ignore = "needs foma and Graphviz"]
fn foma_draws_and_prints() {
    let symbols = ["", "a", "0", "?", "a_long_name", " ", ",", ":", "<", "\"", "\\", "é"];
    let folder = Folder::default();
    for nfa in Nfa::samples(20, &symbols) {
        folder.write("m.att", nfa.att(or_else("@0@"), ""));
        for step in ["print size", "minimize net"] {
            folder.output_of(&format!(
                "foma -e 'read att m.att' -e '{step}' -e 'print dot >f.dot' -e 'write att f.att' -s"
            ));
            check_dot(&folder, "cat f.dot", &nfa.dfa());
            check_att(&folder, "cat f.att", &nfa.dfa());
        }
    }
}

#[test]
#[ignore = "needs HFST and Graphviz"]
fn hfst_draws_and_prints() {
    let folder = Folder::default();
    let spell =
        |name: &str| or_else("@0@")(name).replace(' ', "@_SPACE_@").replace(':', "@_COLON_@");
    for nfa in Nfa::samples(20, &["", "a", "0", "open", " ", ",", ":", "/", "é"]) {
        folder.write("m.att", nfa.att(spell, "\t0.5"));
        check_att(&folder, "cat m.att", &nfa.dfa());
        check_att(&folder, "hfst-txt2fst m.att | hfst-fst2txt", &nfa.dfa());
        check_dot(&folder, "hfst-txt2fst m.att | hfst-fst2txt --format dot", &nfa.dfa());
    }
}

#[test]
#[ignore = "needs OpenFst, foma and HFST"]
fn zero_means_what_each_tool_says_or_is_refused() {
    let folder = Folder::default();
    let language = |pattern| from_regex(pattern, &set(&["0", "1", "ε"]));
    folder.write("m.att", "0\t1\t0\t0\n1\t1\t1\t1\n1\n");
    check_att(&folder, "hfst-txt2fst m.att | hfst-fst2txt", &language("01*"));
    check_att(&folder, "echo '\"ε\" 1' | hfst-regexp2fst | hfst-fst2txt", &language("ε1"));
    check_att(&folder, "fstcompile m.att | fstprint --acceptor", &language("1*"));
    check_att(&folder, "fstcompile m.att | fstprint --show_weight_one", &language("1*"));
    folder.output_of("foma -e 'regex %0 1*;' -e 'write att f.att' -s");
    assert_eq!(folder.output_of("cat f.att"), folder.output_of("fstcompile m.att | fstprint"));
    check_refused("att", &folder.output_of("cat f.att"), "OpenFst's empty word");
}

#[test]
#[ignore = "needs HFST"]
fn hfst_keeps_the_language_of_our_att() {
    let folder = Folder::default();
    for nfa in Nfa::samples(20, &["ε", "α", "0", ":", " ", "\t", "a:b", "two words"]) {
        let dfa = nfa.dfa();
        folder.write("m.att", write("att", &Export::new("M", &dfa)).unwrap());
        check_att(&folder, "hfst-txt2fst m.att | hfst-fst2txt", &dfa);
    }
}

#[test]
#[ignore = "needs Apertium's lttoolbox"]
fn apertium_prints_epsilon_for_the_empty_word() {
    let folder = Folder::default();
    let mut with_epsilon = 0;
    for mut nfa in Nfa::samples(20, &["", "a", "b", "é"]) {
        // Apertium takes neither a cycle of empty words, nor a machine that accepts the empty word.
        nfa.arcs.retain(|&(from, name, to)| !name.is_empty() || 0 < from && from < to);
        nfa.accepting.retain(|&state| state != 0);
        folder.write("m.att", nfa.att(or_else("@0@"), ""));
        let printed = folder.output_of("lt-comp lr m.att m.bin >&2; lt-print m.bin");
        check("att", &printed, &ReadOptions::default(), &nfa.dfa());
        with_epsilon += usize::from(printed.contains('ε'));
    }
    assert!(with_epsilon > 0);
}

#[test]
#[ignore = "needs Ragel and Graphviz"]
fn ragel_draws() {
    /// An expression for Ragel, and the same as a regex.
    fn expression(rng: &mut Rng, depth: u32) -> (String, String) {
        let atoms = [
            ("digit", "[0-9]"),
            ("any", r"[\x00-\xff]"),
            ("^'a'", r"[\x00-\xff--a]"),
            ("space", r"[\t-\r ]"),
            (r"'\''", "'"),
            (r"'\\'", r"\\"),
            ("'\"'", "\""),
            ("[,./]", "[,./]"),
            ("' / '", " / "),
            ("'&' >note", "&"),
            ("'ab' $!note", "ab"),
            ("'c' %note", "c"),
            ("7..8", r"[\x07\x08]"),
        ];
        if depth == 0 {
            let (ragel, regex) = rng.choice(atoms).unwrap();
            return (format!("({ragel})"), regex.into());
        }
        let ((a, x), (b, y)) = (expression(rng, depth - 1), expression(rng, depth - 1));
        let operator = rng.choice(["", "|", "*"]).unwrap();
        (format!("({a}{operator} {b})"), format!("(?:(?:{x}){operator}(?:{y}))"))
    }

    let (folder, bytes) = (Folder::default(), SymbolSet::from_ranges(['\0'..='\u{ff}']));
    for (seed, alphabet) in (0..).zip(["char", "unsigned char"].repeat(15)) {
        let (ragel, regex) = expression(&mut Rng::with_seed(seed), 2);
        let head = format!("machine m; alphtype {alphabet}; action note {{}} other := 'z'+;");
        folder.write("m.rl", format!("%%{{ {head} main := {ragel}; }}%%"));
        check_dot(&folder, "ragel -V m.rl", &from_regex(&regex, &bytes));
        check_dot(&folder, "ragel -V -p m.rl", &from_regex(&regex, &bytes));
    }
}

#[test]
#[ignore = "needs automata-lib and Graphviz"]
fn automata_lib_draws() {
    let folder = Folder::default();
    let nfas: Vec<Nfa> =
        Nfa::samples(30, &["", "a", "0", "open", " ", ",", "(", ")", "\"", "é"]).collect();
    let described = nfas.iter().map(|nfa| json!({ "arcs": nfa.arcs, "accepting": nfa.accepting }));
    folder.write("nfas.json", json!(described.collect::<Vec<_>>()).to_string());
    folder.output_of(&format!("python3 '{SCRIPTS}/draw_with_automata_lib.py'"));
    for (at, nfa) in nfas.iter().enumerate() {
        check_dot(&folder, &format!("cat nfa{at}.dot"), &nfa.dfa());
        check_dot(&folder, &format!("cat dfa{at}.dot"), &nfa.dfa());
        check_dot(&folder, &format!("cat run{at}.dot"), &nfa.dfa());
    }
}

#[test]
#[ignore = "needs MONA and Python's transitions"]
fn mona_and_transitions_are_refused() {
    let folder = Folder::default();
    folder.write("m.mona", "var2 A; A = {1};");
    check_refused("dot", &folder.output_of("mona -gw m.mona"), "MONA");
    let drawn = folder.output_of(&format!("python3 '{SCRIPTS}/draw_with_transitions.py'"));
    check_refused("dot", &drawn, "the current state");
}
