//! Random spec text against the oracle.

use fastrand::Rng;
use nerode_analysis::{AssertionId, Code, Effort, Settings, Verdict};
use nerode_automata::{Algorithm, Dfa, Symbol};

use crate::fixture::{analyse, analyse_with, diagnostics, learned, settle_with};
use crate::oracle::{Oracle, SYMBOLS};

const ALPHABET: &str = "alphabet { a, b, go }\n";
/// Larger languages are not built on, which keeps the oracle quick.
const MOST_STATES: usize = 12;

/// Whether a word refutes an assertion, by whether each side has it.
type IsWrong = fn(bool, bool) -> bool;

/// A spec in the making, with the language of each definition `D0`, `D1` and so on.
struct Writer {
    rng: Rng,
    text: String,
    defined: Vec<Oracle>,
}

impl Writer {
    fn new(seed: u64) -> Writer {
        let mut writer =
            Writer { rng: Rng::with_seed(seed), text: ALPHABET.into(), defined: Vec::new() };
        for _ in 0..5 {
            let name = format!("D{}", writer.defined.len());
            let (text, language) = match writer.rng.u8(0..8) {
                0 | 1 => writer.dfa(&name).0,
                2 => writer.nfa(&name),
                3 => writer.sync(&name),
                _ => {
                    let (text, language) = writer.expression(3);
                    (format!("let {name} = {text}"), language)
                }
            };
            writer.text += &(text + "\n");
            writer.defined.push(language);
        }
        writer
    }

    fn symbols(&mut self) -> (String, Vec<usize>) {
        let choices: [(&str, &[usize]); 10] = [
            ("a", &[0]),
            ("'b'", &[1]),
            ("go", &[2]),
            ("\"a\"", &[0]),
            (".", &[0, 1, 2]),
            ("[^a]", &[1]),
            ("/./", &[0, 1]),
            ("(. - b)", &[0, 2]),
            ("(b | go)", &[1, 2]),
            ("@events(/g.*/)", &[2]),
        ];
        let (text, members) = self.rng.choice(choices).unwrap();
        (text.into(), members.to_vec())
    }

    fn leaf(&mut self) -> (String, Oracle) {
        let [a, b] = [0, 1].map(|symbol| Oracle::symbols(&[symbol]));
        let earlier = self
            .rng
            .choice(0..self.defined.len())
            .filter(|&at| self.defined[at].next.len() <= MOST_STATES);
        match (self.rng.u8(0..14), earlier) {
            (0, _) => ("ε".into(), Oracle::empty_word()),
            (1, _) => ("nothing".into(), Oracle::symbols(&[])),
            (2, _) => ("\"ab\"".into(), a.concat(&b)),
            (3, _) => ("/^A*?b$/i".into(), a.repeat(0, None).concat(&b)),
            (4..=7, Some(at)) => (format!("D{at}"), self.defined[at].clone()),
            _ => {
                let (text, members) = self.symbols();
                (text, Oracle::symbols(&members))
            }
        }
    }

    fn expression(&mut self, depth: u8) -> (String, Oracle) {
        if depth == 0 {
            return self.leaf();
        }
        let other_depth = self.rng.u8(0..depth);
        let ((x, left), (y, right)) = (self.expression(depth - 1), self.expression(other_depth));
        if left.next.len() * right.next.len() > 4 * MOST_STATES || left.next.len() > MOST_STATES {
            return (x, left);
        }
        let (min, extra) = (self.rng.usize(0..3), self.rng.usize(0..2));
        match self.rng.u8(0..17) {
            0..=2 => (format!("({x} | {y})"), left.combine(&right, |p, q| p || q)),
            3..=5 => (format!("({x} {y})"), left.concat(&right)),
            6 => (format!("({x} & {y})"), left.combine(&right, |p, q| p && q)),
            7 => (format!("({x} - {y} & .*)"), left.combine(&right, |p, q| p && !q)),
            8 => (format!("(~{x})"), left.combine(&left, |p, _| !p)),
            9 => (format!("({x}*)"), left.repeat(0, None)),
            10 => (format!("({x}+)"), left.repeat(1, None)),
            11 => (format!("({x}?)"), left.repeat(0, Some(1))),
            12 => (format!("({x}{{{min},{}}})", min + extra), left.repeat(min, Some(min + extra))),
            13 => (format!("@reverse({x})"), left.reverse()),
            14 => (format!("@prefixes({x})"), left.prefixes()),
            15 if left.next.len() * right.next.len() <= 16 => {
                (format!("@shuffle({x}, {y})"), left.shuffle(&right))
            }
            _ => {
                let (hidden, members) = self.symbols();
                (format!("@hide({x}, {hidden})"), left.hide(&members))
            }
        }
    }

    fn accepting(&mut self, states: usize, text: &mut String) -> Vec<usize> {
        let accepting: Vec<usize> = (0..states).filter(|_| self.rng.bool()).collect();
        accepting.iter().for_each(|state| *text += &format!("  accept q{state}\n"));
        accepting
    }

    /// A block, and the language of each state that a word leads to.
    fn dfa(&mut self, name: &str) -> ((String, Oracle), Vec<Oracle>) {
        let (states, mut text) = (self.rng.usize(1..7), format!("dfa {name} {{\n  start q0\n"));
        let accepting = self.accepting(states, &mut text);
        let mut next = vec![[states; 3]; states + 1];
        for (from, targets) in next[..states].iter_mut().enumerate() {
            let otherwise = self.rng.bool().then(|| self.rng.usize(0..states));
            otherwise.iter().for_each(|to| text += &format!("  q{from} -> q{to}: else\n"));
            for _ in 0..3 {
                let ((label, members), to) = (self.symbols(), self.rng.usize(0..states));
                if members.iter().all(|&symbol| [states, to].contains(&targets[symbol])) {
                    members.iter().for_each(|&symbol| targets[symbol] = to);
                    text += &format!("  q{from} -> q{to}: {label}\n");
                }
            }
            *targets = targets.map(|to| otherwise.filter(|_| to == states).unwrap_or(to));
        }
        let from = |start, accepts: &dyn Fn(&usize) -> bool| {
            Oracle::new(start, |&state, symbol| next[state][symbol], accepts)
        };
        let reachable =
            (0..states).filter(|state| from(0, &|other| other == state).shortest().is_some());
        let languages: Vec<_> =
            reachable.map(|state| from(state, &|state| accepting.contains(state))).collect();
        ((text + "}", languages[0].clone()), languages)
    }

    fn nfa(&mut self, name: &str) -> (String, Oracle) {
        let starts = [0, self.rng.usize(0..3)];
        let mut text = format!("nfa {name} {{\n  start q0, q{}\n", starts[1]);
        let accepting = self.accepting(3, &mut text);
        let labels: Vec<_> = (0..4).map(|_| self.leaf()).collect();
        let edges = labels.iter().map(|(label, language)| {
            let (from, to) = (self.rng.usize(0..3), self.rng.usize(0..3));
            text += &format!("  q{from} -> q{to}: {label}\n");
            (from, language, to)
        });
        let language = Oracle::machine(&starts, &accepting, &edges.collect::<Vec<_>>());
        (text + "}", language)
    }

    fn sync(&mut self, name: &str) -> (String, Oracle) {
        let mut text = String::new();
        let [(p, own_p), (q, own_q)] = ["P", "Q"].map(|part| {
            let own = [self.rng.usize(0..3), self.rng.usize(0..3)];
            let ([x, y], [first, second]) =
                (own.map(|at| SYMBOLS[at]), own.map(|at| Oracle::symbols(&[at])));
            text += &format!("alphabet {{ {x}, {y} }}\nlet {part}{name} = ({x} {y}+)*\n");
            (first.concat(&second.repeat(1, None)).repeat(0, None), own)
        });
        let both = p.sync(&q, [&own_p, &own_q], |p, q| p && q);
        (format!("{text}{ALPHABET}let {name} = @sync(P{name}, Q{name})"), both)
    }
}

fn as_oracle(dfa: &Dfa) -> Oracle {
    let step =
        |state: &Option<u32>, symbol: usize| dfa.run((*state)?, &[Symbol::named(SYMBOLS[symbol])]);
    Oracle::new(Some(0), step, |state| state.is_some_and(|state| dfa.is_accepting(state)))
}

#[test]
fn every_definition_gets_the_oracles_minimal_dfa() {
    for seed in 0..300 {
        let Writer { text, defined, .. } = Writer::new(seed);
        for algorithm in [Algorithm::Fast, Algorithm::Angluin] {
            let analysis = analyse_with(&text, Settings { algorithm, ..Settings::default() });
            for (index, expected) in defined.iter().enumerate() {
                let dfa = &learned(&analysis, &format!("D{index}")).dfa;
                assert_eq!(dfa.state_count(), expected.next.len(), "D{index} of\n{text}");
                assert_eq!(as_oracle(dfa), *expected, "D{index} of\n{text}");
            }
        }
    }
}

#[test]
fn verdicts_and_witnesses_agree_with_the_oracle() {
    for seed in 1000..1300 {
        let mut writer = Writer::new(seed);
        let ((x, left), (y, right)) = (writer.expression(1), writer.expression(1));
        let [no_left, no_right] = [&left, &right].map(|side| side.shortest().is_none());
        let relations: [(&str, IsWrong, bool); 4] = [
            ("==", |p, q| p != q, false),
            ("<=", |p, q| p && !q, no_left),
            ("accepts", |p, q| !p && q, no_right),
            ("rejects", |p, q| p && q, no_left || no_right),
        ];
        let (relation, is_wrong, is_vacuous) = relations[seed as usize % 4];
        let text = format!("{}assert {x} {relation} {y}", writer.text);
        let wrong = left.combine(&right, is_wrong);
        match analyse(&text).verdict(AssertionId(0), &Effort::default()).unwrap() {
            Verdict::Holds | Verdict::FailsAsMeant => {
                assert!(wrong.shortest().is_none() && !is_vacuous, "{text}")
            }
            Verdict::Vacuous => assert!(is_vacuous, "{text}"),
            Verdict::Fails(witness) => {
                let number = |symbol: &Symbol| {
                    SYMBOLS.iter().position(|&name| name == symbol.to_string()).unwrap()
                };
                let word = || witness.word.iter().map(number);
                assert!(
                    wrong.has(word()) && wrong.shortest() == Some(witness.word.len()),
                    "{text}"
                );
                assert_eq!(
                    (witness.in_left, witness.in_right),
                    (left.has(word()), right.has(word()))
                );
            }
        }
    }
}

#[test]
fn a_dfa_is_called_not_minimal_just_when_two_reachable_states_are_equivalent() {
    for seed in 0..300 {
        let mut writer =
            Writer { rng: Rng::with_seed(seed), text: String::new(), defined: Vec::new() };
        let ((text, _), languages) = writer.dfa("M");
        let has_twins = (0..languages.len()).any(|at| languages[..at].contains(&languages[at]));
        let found = diagnostics(&analyse(&format!("{ALPHABET}{text}")));
        assert_eq!(found.iter().any(|found| found.code == Code::NotMinimal), has_twins, "{text}");
    }
}

#[test]
fn removing_what_is_called_needless_keeps_the_language() {
    for seed in 2000..2060 {
        let Writer { text, defined, .. } = Writer::new(seed);
        let fixed = analyse(&settle_with(&text, |fix| !fix.changes_language));
        for (index, expected) in defined.iter().enumerate() {
            assert_eq!(as_oracle(&learned(&fixed, &format!("D{index}")).dfa), *expected, "{text}");
        }
    }
}

#[test]
fn damaged_text_gives_diagnostics_whose_places_and_fixes_fit() {
    let pieces = [
        "é",
        "\n",
        "\r",
        ";",
        ",",
        "}",
        "{",
        "(",
        ")",
        "'",
        "\"",
        "/",
        "[",
        "else",
        "->",
        "..D0",
        "import D1 from \"x\"",
        "// nerode: allow(x)",
        "assert ",
        " == ",
        "dfa ",
        "let ",
    ];
    for seed in 3000..3100 {
        let mut writer = Writer::new(seed);
        let mut text: Vec<char> =
            format!("{}assert D4 rejects D3, a", writer.text).chars().collect();
        for _ in 0..12 {
            let start = writer.rng.usize(0..text.len());
            let end = text.len().min(start + writer.rng.usize(0..6));
            let piece = writer.rng.choice(pieces).filter(|_| writer.rng.bool()).unwrap_or("");
            text.splice(start..end, piece.chars());
            let text = String::from_iter(&text);
            let analysis = analyse(&text);
            analysis.spec().visit_references(nerode_syntax::Span::new(0, u32::MAX), drop);
            for found in diagnostics(&analysis) {
                assert!(text.get(found.span.range()).is_some(), "{text}");
                found
                    .fixes
                    .iter()
                    .for_each(|fix| drop(nerode_syntax::apply_edits(&text, &fix.edits)));
            }
        }
    }
}
