use std::io::{self, Read};

use nerode_automata::{Dfa, Symbol, SymbolSet, Term};
use nerode_conformance::{Found, LineFormat, LineSink, MatchError, Outcome, match_lines};
use nerode_notation::read_word;
use nerode_testkit::{Rng, chars, learned, set, word};

/// Gives a few bytes at a time, so that every token and line end gets cut somewhere.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

#[derive(Default)]
struct Outcomes<'a>(Vec<Outcome<'a>>);

impl<'a> LineSink<'a> for Outcomes<'a> {
    fn take(&mut self, outcome: Outcome<'a>) -> io::Result<()> {
        self.0.push(outcome);
        Ok(())
    }

    fn pause(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Any number of these words in turn.
fn repeated(words: &[&[&str]]) -> Term {
    let term = |names: &&[&str]| Term::Concat(word(names).into_iter().map(Term::Symbol).collect());
    Term::Union(words.iter().map(term).collect()).repeat(0, None)
}

fn sessions() -> Dfa {
    let words: &[&[&str]] = &[&["open", "close"], &["it's a", "é", "\n"]];
    learned(&repeated(words), &set(&words.concat()))
}

fn run<'a>(dfa: &'a Dfa, input: impl Read) -> Result<Vec<Outcome<'a>>, MatchError> {
    let mut outcomes = Outcomes::default();
    match_lines(dfa, None, input, &mut outcomes).map(|()| outcomes.0)
}

/// The outcomes, which must not depend on how the input arrives.
fn outcomes<'a>(dfa: &'a Dfa, input: &[u8]) -> Vec<Outcome<'a>> {
    let whole = run(dfa, input).unwrap();
    for size in [1, 2, 3, 7] {
        assert_eq!(run(dfa, Trickle(input, size)).unwrap(), whole, "{size} bytes at a time");
    }
    whole
}

fn faults<'a>(dfa: &'a Dfa, input: &[u8]) -> Vec<Option<(u64, Found<'a>)>> {
    let fault =
        |outcome: Outcome<'a>| outcome.rejection.map(|rejection| (rejection.read, rejection.found));
    outcomes(dfa, input).into_iter().map(fault).collect()
}

#[test]
fn text_goes_wrong_where_the_dfa_does() {
    let dfa =
        learned(&repeated(&[&["a", "é"], &["😀"], &["b", "€", "a"]]), &SymbolSet::all_chars());
    let mut rng = Rng::with_seed(1);
    for ending in ["\n", "\r\n", "\r"] {
        let piece = |rng: &mut Rng| ["aé", "😀", "b€a", "a", "€", " "][rng.usize(..6)];
        let mut lines: Vec<String> =
            (0..500).map(|_| (0..rng.usize(..5)).map(|_| piece(&mut rng)).collect()).collect();
        // Only a long line is read in parts.
        lines[..20].iter_mut().for_each(|line| line.insert_str(0, &"😀".repeat(256)));
        let expected = lines.iter().map(|line| {
            let word = chars(line);
            let dies = line.chars().enumerate().find(|&(at, _)| dfa.run(0, &word[..=at]).is_none());
            let ends = (!dfa.accepts(&word)).then_some((word.len() as u64, Found::End));
            dies.map(|(at, found)| (at as u64, Found::Char(found))).or(ends)
        });
        let input = format!("{}{ending}", lines.join(ending));
        assert_eq!(faults(&dfa, input.as_bytes()), expected.collect::<Vec<_>>());
    }
}

/// The faults of a trace, which must be the same if its lines are so long that they are read in parts.
fn trace_faults<'a>(dfa: &'a Dfa, input: &[u8]) -> Vec<Option<(u64, Found<'a>)>> {
    let lines = input.split_inclusive(|&byte| byte == b'\n');
    let padded: Vec<u8> = lines.flat_map(|line| [&[b' '; 1025], line].concat()).collect();
    assert_eq!(faults(dfa, &padded), faults(dfa, input));
    faults(dfa, input)
}

#[test]
fn the_last_line_needs_no_end_and_a_blank_one_is_the_empty_word() {
    let dfa = learned(&Term::Text("a".into()), &SymbolSet::all_chars());
    assert_eq!(faults(&dfa, b""), []);
    assert_eq!(
        faults(&dfa, b"\ra\n\na"),
        [Some((0, Found::End)), None, Some((0, Found::End)), None]
    );
}

#[test]
fn bytes_that_are_not_utf8_are_named() {
    let dfa = learned(&Term::Any.repeat(0, None), &SymbolSet::all_chars());
    let bad = |read, byte| Some((read, Found::BadByte(byte)));
    assert_eq!(
        faults(&dfa, b"caf\xE9 au lait\nok\n\xC3\xA9\xC3"),
        [bad(3, 0xE9), None, bad(1, 0xC3)]
    );
}

#[test]
fn events_are_bare_or_quoted_with_blanks_or_commas_between() {
    let input = "open close\n\t open,close; 'open'  close \n'it\\'s a' \"\\u{E9}\\n\"\n'it\\'s a' é '\\n'\n\"\"\nε";
    assert_eq!(trace_faults(&sessions(), input.as_bytes()), vec![None; 6]);
}

#[test]
fn a_typed_word_is_read_as_a_line_is() {
    let dfa = sessions();
    let words = [&["open", "close"][..], &[r"'it\'s a'", "e\u{301}", r#""\n""#], &["ε"], &["shut"]];
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let names = [(); 3].map(|()| words[rng.usize(..words.len())]).concat();
        let separator = |rng: &mut Rng| [" ", ",", ";", " ; ", "\t"][rng.usize(..5)];
        let line: String = names.iter().flat_map(|name| [name, separator(&mut rng)]).collect();
        let word = read_word(&line, dfa.alphabet());
        let unknown = word.iter().position(|symbol| !dfa.alphabet().contains(symbol));
        let expected = unknown.map(|at| (at as u64, Found::Unknown(word[at].to_string().into())));
        assert_eq!(dfa.accepts(&word), expected.is_none(), "{line}");
        assert_eq!(faults(&dfa, line.as_bytes()), [expected], "{line}");
    }
}

#[test]
fn a_long_string_is_never_cut_inside_a_character() {
    let dfa = learned(&Term::Any.repeat(0, None), &SymbolSet::all_chars());
    let suite = format!("// nerode tests\naccept \"{}\\n😀\"\n", "a😀é€".repeat(300));
    assert_eq!(faults(&dfa, suite.as_bytes()), [None]);
}

#[test]
fn pasted_spaces_and_decomposed_accents_read_as_in_a_spec() {
    let input = format!("'it\\'s a' e\u{301} '\\n'\n{}", "open\u{a0}close\u{3000}".repeat(200));
    assert_eq!(faults(&sessions(), input.as_bytes()), [None, None]);
}

#[test]
fn traces_say_what_went_wrong() {
    let input = b"open open\nopen\nopen clsoe\nopen 'close\n\"\\q\"\nopen \xFF\n\"\xC3\"\nx\n\"";
    let expected = [
        (1, Found::Event("open")),
        (1, Found::End),
        (1, Found::Unknown("clsoe".into())),
        (1, Found::BadQuoting),
        (0, Found::BadQuoting),
        (1, Found::BadByte(0xFF)),
        (0, Found::BadByte(0xC3)),
        (0, Found::Char('x')),
        (0, Found::BadQuoting),
    ];
    assert_eq!(trace_faults(&sessions(), input), expected.map(Some));
}

#[test]
fn lines_and_names_may_be_longer_than_the_buffer() {
    let input =
        format!("{}open\nopen {}\nopen close", "open close ".repeat(20_000), "x".repeat(200_000));
    let unknown = Found::Unknown(format!("{}…", "x".repeat(60)).into());
    assert_eq!(
        faults(&sessions(), input.as_bytes()),
        [Some((40_001, Found::End)), Some((1, unknown)), None]
    );
}

#[test]
fn a_suite_is_known_by_its_first_line() {
    let dfa = sessions();
    let suite = "// nerode tests: mine\naccept \"\"\n\nreject open\nreject open close\naccept shut\nreject 'open\n";
    let passes: Vec<_> =
        outcomes(&dfa, suite.as_bytes()).iter().map(|test| (test.line, test.passes())).collect();
    assert_eq!(passes, [(2, true), (4, true), (5, false), (6, false), (7, false)]);
    assert!(matches!(
        run(&dfa, &b"// nerode tests\nopen close"[..]),
        Err(MatchError::NoVerdict(2))
    ));
}

#[test]
fn a_suite_is_never_taken_for_words() {
    let dfa = sessions();
    for above in ["\n", "// Mine.\r\n\r\n  ", "# Mine.\n", "open close\n"] {
        let suite = format!("{above}// nerode tests: 1 word\nreject open\n");
        let whole = run(&dfa, suite.as_bytes());
        if above.starts_with(['#', 'o']) {
            assert!(matches!(whole, Err(MatchError::LateSuite(2))));
        } else {
            assert_eq!(whole.unwrap()[0].claim, Some(false));
        }
        assert!(matches!(run(&dfa, Trickle(suite.as_bytes(), 1)), Err(MatchError::LateSuite(_))));
        let json = format!(r#"{above}{{"accepted":true,"word":[]}}"#);
        assert!(matches!(run(&dfa, json.as_bytes()), Err(MatchError::JsonSuite)));
    }
}

#[test]
fn a_suite_with_no_break_spaces_or_colours_is_refused() {
    for heading in [
        "//\u{a0}nerode\u{a0}tests",
        "\x1b[2m// nerode tests\x1b[0m",
        "// \x1b[1;32mnerode\x1b[m tests",
    ] {
        let suite = format!("{heading}: 1 word\nreject open\n");
        assert!(matches!(run(&sessions(), suite.as_bytes()), Err(MatchError::GarbledSuite)));
    }
    assert!(run(&sessions(), "\x1b[1mopen\u{a0}close\n".as_bytes()).is_ok());
}

#[test]
fn a_last_test_that_breaks_off_shows_in_a_suite_with_no_last_line() {
    let dfa = sessions();
    let with = |last: &str| run(&dfa, format!("// nerode tests: 1 word\n{last}").as_bytes());
    for cut in ["", " ", " close ", " close op", " close o", " close 'it", r#" "a b"#, r#" "a\""#] {
        assert!(matches!(with(&format!("reject{cut}")), Err(MatchError::CutInLine(2))), "{cut}");
    }
    for whole in ["close open", "close shut", "close op\n", r#""a b""#, r"'it\'s a'", r#""\né""#] {
        assert!(with(&format!("reject {whole}")).unwrap()[0].passes());
    }
}

#[test]
fn events_that_only_an_import_brought_leave_text_as_text() {
    let alphabet = SymbolSet::all_chars().union(&Symbol::named("open").into());
    assert_eq!(
        LineFormat::usual_for(&learned(&Term::Text("a b".into()), &alphabet)),
        LineFormat::Text
    );
    assert_eq!(
        LineFormat::usual_for(&learned(&repeated(&[&["open"]]), &alphabet)),
        LineFormat::Events
    );
}

#[test]
fn a_dfa_too_sparse_for_a_table_is_searched() {
    let word: String = ('\u{4e00}'..).take(5000).collect();
    let dfa = learned(&Term::Text(word.as_str().into()), &SymbolSet::all_chars());
    let outcomes = run(&dfa, format!("{word}\n\u{4e00}a").as_bytes()).unwrap();
    assert!(outcomes[0].passes());
    assert_eq!(outcomes[1].rejection.as_ref().map(|fault| fault.read), Some(1));
}
