use std::collections::HashSet;

use nerode_automata::{Algorithm, Budget, Symbol, SymbolSet, Target, Term};
use nerode_conformance::{Suite, SuiteOptions, Symbols};
use nerode_testkit::{PlainDfa, Rng, chars, random, set};

type Test = (Vec<u32>, bool);

/// The symbols of the letters of a [`PlainDfa`].
const LETTERS: &str = "abcdef";

/// Every DFA of a size, by its number.
fn numbered(mut number: usize, states: usize, letters: usize) -> PlainDfa {
    let mut digit = |base: usize| {
        let digit = number % base;
        number /= base;
        digit
    };
    let next = (0..states).map(|_| (0..letters).map(|_| digit(states)).collect()).collect();
    PlainDfa { next, accepting: (0..states).map(|_| digit(2) == 1).collect() }
}

/// Copies states until there are `states`, and then damages the table a little.
fn mutant(target: &PlainDfa, rng: &mut Rng, states: usize) -> PlainDfa {
    let (mut mutant, letters) = (target.clone(), target.letters());
    let mut from = rng.usize(..target.states());
    while mutant.states() < states {
        // A chain of copies hides a fault behind the most symbols.
        let (letter, copy) = (rng.usize(..letters), mutant.states());
        let original = std::mem::replace(&mut mutant.next[from][letter], copy);
        mutant.next.push(mutant.next[original].clone());
        mutant.accepting.push(mutant.accepting[original]);
        from = if rng.u8(..4) == 0 { rng.usize(..=copy) } else { copy };
    }
    for _ in 0..rng.usize(1..=2) {
        match rng.u8(..4) {
            0 => mutant.accepting[from] ^= true,
            _ => mutant.next[from][rng.usize(..letters)] = rng.usize(..states),
        }
        from = rng.usize(..states);
    }
    mutant
}

fn passes(dfa: &PlainDfa, tests: &[Test]) -> bool {
    tests.iter().all(|(word, accepts)| dfa.accepts(word) == *accepts)
}

fn suite_for(dfa: &PlainDfa, extra_states: usize) -> Suite {
    limited_suite(dfa, extra_states, u64::MAX).unwrap()
}

fn limited_suite(dfa: &PlainDfa, extra_states: usize, steps: u64) -> Option<Suite> {
    let symbols = chars(&LETTERS[..dfa.letters()]);
    let options = SuiteOptions { extra_states, ..SuiteOptions::default() };
    suite_of_term(&dfa.term(&symbols), &symbols.into_iter().collect(), options, steps)
}

fn suite_of_term(
    term: &Term,
    alphabet: &SymbolSet,
    options: SuiteOptions,
    steps: u64,
) -> Option<Suite> {
    let budget = Budget::default();
    let target = Target::new(term, alphabet, &[], Algorithm::Fast, &budget).unwrap();
    let (run, classes) = target.learn().unwrap();
    Suite::new(run, &classes, options, steps)
}

fn tests(suite: &Suite) -> Vec<Test> {
    let number =
        |&place: &u32| LETTERS.find(&suite.symbols()[place as usize].to_string()).unwrap() as u32;
    let mut tests = Vec::new();
    let Ok(()) = suite.try_for_each(|word, accepts| {
        tests.push((word.iter().map(number).collect(), accepts));
        Ok::<(), std::convert::Infallible>(())
    });
    tests
}

#[test]
fn catches_every_wrong_mutant_with_at_most_k_extra_states() {
    let mut rng = Rng::with_seed(5);
    let (mut caught, mut missed_with_less) = (0, 0);
    for _ in 0..300 {
        let (states, letters, extra) = (rng.usize(1..=9), rng.usize(1..=3), rng.usize(..=2));
        let target = random::dfa(&mut rng, states, letters, 0.5);
        let suite = suite_for(&target, extra);
        if suite.state_count() < states {
            continue;
        }
        let (tests, weaker) = (tests(&suite), tests(&suite_for(&target, extra.saturating_sub(1))));
        for _ in 0..300 {
            let mutant = mutant(&target, &mut rng, states + extra);
            let is_right = mutant.has_language_of(&target);
            assert_eq!(passes(&mutant, &tests), is_right, "{target:?} {mutant:?}");
            caught += usize::from(!is_right);
            missed_with_less += usize::from(!is_right && passes(&mutant, &weaker));
        }
    }
    assert!(caught > 10_000, "only {caught} mutants were wrong");
    assert!(missed_with_less > 100, "the mutants are too easy to need K");
}

#[test]
fn is_passed_by_no_wrong_machine_among_all_with_three_states() {
    let machines: Vec<PlainDfa> =
        (0..3usize.pow(6) * 8).map(|number| numbered(number, 3, 2)).collect();
    for target in machines.iter().step_by(89) {
        let tests = tests(&suite_for(target, 3 - suite_for(target, 0).state_count()));
        for machine in &machines {
            assert_eq!(
                passes(machine, &tests),
                machine.has_language_of(target),
                "{target:?} {machine:?}"
            );
        }
    }
}

#[test]
fn catches_wrong_transitions_in_a_machine_that_is_split_into_groups() {
    let mut rng = Rng::with_seed(6);
    let target = random::dfa(&mut rng, 1500, 2, 0.5);
    let suite = suite_for(&target, 0);
    assert!(suite.state_count() > 1100);
    let tests = tests(&suite);
    assert!(passes(&target, &tests));
    assert!(tests.len() < 50 * suite.state_count(), "{} tests", tests.len());
    for _ in 0..30 {
        let mutant = mutant(&target, &mut rng, 1500);
        assert_eq!(passes(&mutant, &tests), mutant.has_language_of(&target));
    }
}

/// Numbers of up to `digits` digits in base 6 that leave 1 when divided by `modulus`. Their trees of
/// splits are combs: each branch has a leaf on one side.
fn check_digits(modulus: usize, digits: usize) -> PlainDfa {
    let dead = modulus * (digits + 1);
    let after = |state: usize, digit: usize| {
        ((state / modulus + 1) * modulus + (state % modulus * 6 + digit) % modulus).min(dead)
    };
    PlainDfa::new(dead + 1, 6, after, |state| state < dead && state % modulus == 1)
}

#[test]
fn catches_every_wrong_transition_where_the_tree_is_a_comb() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..40 {
        // Few accepting states and many letters make suffixes that single out one state each.
        let (states, letters) = (rng.usize(5..12), rng.usize(2..6));
        let mut target = random::dfa(&mut rng, states, letters, 0.5);
        target.accepting = (0..states).map(|state| state == 1).collect();
        target.next[0][0] = 1;
        let suite = suite_for(&target, 0);
        if suite.state_count() < states {
            continue;
        }
        let tests = tests(&suite);
        for number in 0..states * letters * states {
            let mut mutant = target.clone();
            mutant.next[number % states][number / states % letters] = number / states / letters;
            assert_eq!(passes(&mutant, &tests), mutant.has_language_of(&target));
        }
    }
}

#[test]
fn a_check_digit_needs_few_words_for_each_transition() {
    let suite = suite_for(&check_digits(31, 12), 0);
    let (states, words) = (suite.state_count() as u64, suite.size().words);
    assert!(states > 250 && words < 80 * states, "{words} words for {states} states");
}

#[test]
fn has_each_word_once_and_knows_its_size() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..100 {
        let (table, extra) = (random::dfa(&mut rng, 8, 2, 0.5), rng.usize(..3));
        let suite = suite_for(&table, extra);
        let tests = tests(&suite);
        assert_eq!(tests.iter().collect::<HashSet<_>>().len(), tests.len());
        let steps = tests.iter().map(|(word, _)| word.len() as u64 + 1).sum();
        assert_eq!((suite.size().words, suite.size().steps), (tests.len() as u64, steps));
        assert!(limited_suite(&table, extra, steps).is_some());
        assert!(limited_suite(&table, extra, steps - 1).is_none());
    }
}

#[test]
fn tries_every_listed_symbol_but_one_character_of_a_large_class() {
    let symbols = |alphabet: &SymbolSet, symbols| {
        let options = SuiteOptions { extra_states: 0, symbols };
        let suite = suite_of_term(&Term::Any, alphabet, options, u64::MAX).unwrap();
        suite.symbols().iter().map(Symbol::to_string).collect::<Vec<_>>().join(" ")
    };
    let listed = set(&["x", "y", "open", "close"]);
    assert_eq!(symbols(&listed, Symbols::Listed), "x y close open");
    assert_eq!(symbols(&listed, Symbols::OnePerClass), "close");
    assert_eq!(symbols(&listed.union(&SymbolSet::all_chars()), Symbols::Listed), "a close open");
}
