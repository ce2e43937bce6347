//! Random spec text against the oracle. Each piece of text is written together with the term that
//! it should mean, so the oracle never sees what the product makes of the text.

use nerode_analysis::{AssertionId, Code, Effort, Settings, Verdict};
use nerode_automata::{Algorithm, Symbol, Term};
use nerode_testkit::random::{SYMBOLS, damage};
use nerode_testkit::{Oracle, PlainDfa, Rng, machine, seeds, set};

use crate::fixture::{analyse, analyse_with, diagnostics, learned, settle_with};

const ALPHABET: &str = "alphabet { a, b, go }\n";
/// Larger languages are not built on, which keeps the oracle quick.
const MOST_STATES: usize = 12;

/// Whether a word refutes an assertion, by whether each side has it.
type IsWrong = fn(bool, bool) -> bool;

/// A spec in the making. Its definitions `D0`, `D1` and so on are the oracle's operands.
struct Writer {
    rng: Rng,
    text: String,
    oracle: Oracle,
}

fn one_of(letters: &[usize]) -> Term {
    Term::symbols(letters.iter().map(|&at| Symbol::named(SYMBOLS[at])).collect())
}

impl Writer {
    fn empty(rng: Rng) -> Writer {
        Writer { rng, text: ALPHABET.into(), oracle: Oracle::default() }
    }

    fn new(rng: Rng) -> Writer {
        let mut writer = Writer::empty(rng);
        for index in 0..5 {
            let name = format!("D{index}");
            let (text, language) = match writer.rng.u8(0..8) {
                0 | 1 => writer.dfa(&name),
                2 => writer.nfa(&name),
                3 => writer.sync(&name),
                _ => {
                    let (text, term) = writer.expression(3);
                    (format!("let {name} = {text}"), writer.oracle.dfa(&term))
                }
            };
            writer.text += &(text + "\n");
            writer.oracle.operands.push((language.minimal(), set(&SYMBOLS)));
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

    fn leaf(&mut self) -> (String, Term) {
        let ([a, b], defined) = ([one_of(&[0]), one_of(&[1])], &self.oracle.operands);
        let earlier = self.rng.choice(0..defined.len());
        match (self.rng.u8(0..14), earlier.filter(|&at| defined[at].0.states() <= MOST_STATES)) {
            (0, _) => ("ε".into(), Term::EMPTY_WORD),
            (1, _) => ("nothing".into(), Term::NOTHING),
            (2, _) => ("\"ab\"".into(), Term::Concat(vec![a, b])),
            (3, _) => ("/^A*?b$/i".into(), Term::Concat(vec![a.repeat(0, None), b])),
            (4..=7, Some(at)) => (format!("D{at}"), Term::Operand(at)),
            _ => {
                let (text, members) = self.symbols();
                (text, one_of(&members))
            }
        }
    }

    fn expression(&mut self, depth: u8) -> (String, Term) {
        if depth == 0 {
            return self.leaf();
        }
        let other_depth = self.rng.u8(0..depth);
        let ((x, left), (y, right)) = (self.expression(depth - 1), self.expression(other_depth));
        let [m, n] = [&left, &right].map(|side| self.oracle.dfa(side).states());
        if m * n > 4 * MOST_STATES || m > MOST_STATES {
            return (x, left);
        }
        let min = self.rng.usize(0..3) as u32;
        let max = min + self.rng.usize(0..2) as u32;
        let filter = |all, none| Term::Filter { all, none };
        match self.rng.u8(0..17) {
            0..=2 => (format!("({x} | {y})"), Term::Union(vec![left, right])),
            3..=5 => (format!("({x} {y})"), Term::Concat(vec![left, right])),
            6 => (format!("({x} & {y})"), filter(vec![left, right], vec![])),
            7 => (format!("({x} - {y} & .*)"), filter(vec![left], vec![right])),
            8 => (format!("(~{x})"), filter(vec![], vec![left])),
            9 => (format!("({x}*)"), left.repeat(0, None)),
            10 => (format!("({x}+)"), left.repeat(1, None)),
            11 => (format!("({x}?)"), left.repeat(0, Some(1))),
            12 => (format!("({x}{{{min},{max}}})"), left.repeat(min, Some(max))),
            13 => (format!("@reverse({x})"), Term::Reverse(left.into())),
            14 => (format!("@prefixes({x})"), Term::Prefixes(left.into())),
            15 if m * n <= 16 => (format!("@shuffle({x}, {y})"), Term::Shuffle(vec![left, right])),
            _ => {
                let (hidden, members) = self.symbols();
                let symbols = one_of(&members).into();
                (format!("@hide({x}, {hidden})"), Term::Hide { term: left.into(), symbols })
            }
        }
    }

    fn accepting(&mut self, states: usize, text: &mut String) -> Vec<usize> {
        let accepting: Vec<usize> = (0..states).filter(|_| self.rng.bool()).collect();
        accepting.iter().for_each(|state| *text += &format!("  accept q{state}\n"));
        accepting
    }

    /// A block, and its table with a dead state added last.
    fn dfa(&mut self, name: &str) -> (String, PlainDfa) {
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
        let accepts = |state| accepting.contains(&state);
        (text + "}", PlainDfa::new(states + 1, 3, |from, letter| next[from][letter], accepts))
    }

    fn nfa(&mut self, name: &str) -> (String, PlainDfa) {
        let starts = [0, self.rng.usize(0..3) as u32];
        let mut text = format!("nfa {name} {{\n  start q0, q{}\n", starts[1]);
        let accepting = self.accepting(3, &mut text).into_iter().map(|state| state as u32);
        let (written, labels): (Vec<_>, Vec<_>) = (0..4).map(|_| self.leaf()).unzip();
        let transitions = (0..).zip(written).map(|(index, label)| {
            let [from, to] = [(); 2].map(|()| self.rng.usize(0..3) as u32);
            text += &format!("  q{from} -> q{to}: {label}\n");
            (from, index, to)
        });
        let term = machine(3, starts, accepting, labels, transitions);
        (text + "}", self.oracle.dfa(&term))
    }

    fn sync(&mut self, name: &str) -> (String, PlainDfa) {
        let (mut text, mut parts) = (String::new(), Oracle::default());
        for part in ["P", "Q"] {
            let own = [self.rng.usize(0..3), self.rng.usize(0..3)];
            let ([x, y], [first, second]) =
                (own.map(|at| SYMBOLS[at]), own.map(|at| one_of(&[at])));
            text += &format!("alphabet {{ {x}, {y} }}\nlet {part}{name} = ({x} {y}+)*\n");
            let term = Term::Concat(vec![first, second.repeat(1, None)]).repeat(0, None);
            parts.operands.push((parts.dfa(&term), set(&[x, y])));
        }
        let both = parts.dfa(&Term::Sync(vec![0, 1]));
        (format!("{text}{ALPHABET}let {name} = @sync(P{name}, Q{name})"), both)
    }
}

#[test]
fn every_definition_gets_the_oracles_minimal_dfa() {
    for Writer { text, oracle, .. } in seeds(0..300).map(Writer::new) {
        for algorithm in Algorithm::ALL {
            let analysis = analyse_with(&text, Settings { algorithm, ..Settings::default() });
            for (index, (expected, _)) in oracle.operands.iter().enumerate() {
                let dfa = &learned(&analysis, &format!("D{index}")).dfa;
                assert_eq!(dfa.state_count(), expected.states(), "D{index} of\n{text}");
                assert_eq!(oracle.read(dfa), *expected, "D{index} of\n{text}");
            }
        }
    }
}

#[test]
fn verdicts_and_witnesses_agree_with_the_oracle() {
    for (round, mut writer) in seeds(1000..1300).map(Writer::new).enumerate() {
        let ((x, left), (y, right)) = (writer.expression(1), writer.expression(1));
        let [left, right] = [left, right].map(|side| writer.oracle.dfa(&side));
        let [no_left, no_right] = [&left, &right].map(|side| side.is_dead(0));
        let relations: [(&str, IsWrong, bool); 4] = [
            ("==", |p, q| p != q, false),
            ("<=", |p, q| p && !q, no_left),
            ("accepts", |p, q| !p && q, no_right),
            ("rejects", |p, q| p && q, no_left || no_right),
        ];
        let (relation, is_wrong, is_vacuous) = relations[round % 4];
        let text = format!("{}assert {x} {relation} {y}", writer.text);
        let shortest = left.shortest(&right, is_wrong);
        match analyse(&text).verdict(AssertionId(0), &Effort::default()).unwrap() {
            Verdict::Holds | Verdict::FailsAsMeant => {
                assert!(shortest.is_none() && !is_vacuous, "{text}")
            }
            Verdict::Vacuous => assert!(is_vacuous, "{text}"),
            Verdict::Fails(witness) => {
                let word = writer.oracle.letters(&witness.word);
                let (in_left, in_right) = (left.accepts(&word), right.accepts(&word));
                assert!(is_wrong(in_left, in_right) && shortest == Some(word.len()), "{text}");
                assert_eq!((witness.in_left, witness.in_right), (in_left, in_right));
            }
        }
    }
}

#[test]
fn a_dfa_is_called_not_minimal_just_when_two_reachable_states_are_equivalent() {
    for rng in seeds(0..300) {
        let (text, dfa) = Writer::empty(rng).dfa("M");
        let written = dfa.reachable().into_iter().filter(|&state| state < dfa.states() - 1);
        let classes = dfa.classes();
        let classes = Vec::from_iter(written.map(|state| classes[state]));
        let has_twins = (0..classes.len()).any(|at| classes[..at].contains(&classes[at]));
        let found = diagnostics(&analyse(&format!("{ALPHABET}{text}")));
        assert_eq!(found.iter().any(|found| found.code == Code::NotMinimal), has_twins, "{text}");
    }
}

#[test]
fn removing_what_is_called_needless_keeps_the_language() {
    for Writer { text, oracle, .. } in seeds(2000..2060).map(Writer::new) {
        let fixed = analyse(&settle_with(&text, |fix| !fix.changes_language));
        for (index, (expected, _)) in oracle.operands.iter().enumerate() {
            assert_eq!(
                oracle.read(&learned(&fixed, &format!("D{index}")).dfa),
                *expected,
                "{text}"
            );
        }
    }
}

#[test]
fn damaged_text_gives_diagnostics_whose_places_and_fixes_fit() {
    let marks = ["é", "\n", "\r", ";", ",", "}", "{", "(", ")", "'", "\"", "/", "[", "->", " == "];
    let words = ["else", "..D0", "assert ", "dfa ", "let "];
    let pieces = [&marks[..], &words, &["import D1 from \"x\"", "// nerode: allow(x)"]].concat();
    for Writer { mut rng, mut text, .. } in seeds(3000..3100).map(Writer::new) {
        text += "assert D4 rejects D3, a";
        for _ in 0..12 {
            let piece = rng.choice(&pieces).filter(|_| rng.bool()).unwrap_or(&"");
            damage(&mut rng, &mut text, 0..6, piece);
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
