use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use nerode_automata::{Algorithm, Budget, Machine, Symbol, SymbolSet, Target, Term, Transition};
use nerode_conformance::{Suite, SuiteOptions, Symbols};

/// A complete DFA over the first letters from `a`. State 0 is the start.
#[derive(Clone, Debug)]
struct Table {
    next: Vec<Vec<usize>>,
    accepting: Vec<bool>,
}

type Test = (Vec<usize>, bool);

fn letter(number: usize) -> Symbol {
    Symbol::Char(char::from(b'a' + number as u8))
}

impl Table {
    fn random(rng: &mut Rng, states: usize, letters: usize) -> Table {
        let next =
            (0..states).map(|_| (0..letters).map(|_| rng.usize(..states)).collect()).collect();
        Table { next, accepting: (0..states).map(|_| rng.bool()).collect() }
    }

    /// Every table of a size, by its number.
    fn numbered(mut number: usize, states: usize, letters: usize) -> Table {
        let mut digit = |base: usize| {
            let digit = number % base;
            number /= base;
            digit
        };
        let next = (0..states).map(|_| (0..letters).map(|_| digit(states)).collect()).collect();
        Table { next, accepting: (0..states).map(|_| digit(2) == 1).collect() }
    }

    fn passes(&self, tests: &[Test]) -> bool {
        let end = |word: &[usize]| word.iter().fold(0, |state, &letter| self.next[state][letter]);
        tests.iter().all(|(word, accepts)| self.accepting[end(word)] == *accepts)
    }

    fn has_language_of(&self, other: &Table) -> bool {
        let (mut seen, mut pending) = (HashSet::from([(0, 0)]), vec![(0, 0)]);
        while let Some((one, two)) = pending.pop() {
            if self.accepting[one] != other.accepting[two] {
                return false;
            }
            let pairs = self.next[one].iter().copied().zip(other.next[two].iter().copied());
            pending.extend(pairs.filter(|&pair| seen.insert(pair)));
        }
        true
    }

    fn suite(&self, extra_states: usize) -> Suite {
        self.limited_suite(extra_states, u64::MAX).unwrap()
    }

    fn limited_suite(&self, extra_states: usize, steps: u64) -> Option<Suite> {
        let letters = self.next[0].len();
        let edges = |from: usize| {
            let edge = move |(&to, label)| Transition { from: from as u32, label, to: to as u32 };
            self.next[from].iter().zip(0..).map(edge)
        };
        let machine = Machine {
            states: self.next.len() as u32,
            starts: vec![0],
            accepting: (0..)
                .zip(&self.accepting)
                .filter(|(_, is)| **is)
                .map(|(state, _)| state)
                .collect(),
            labels: (0..letters).map(letter).map(Term::Symbol).collect(),
            transitions: (0..self.next.len()).flat_map(edges).collect(),
        };
        let options = SuiteOptions { extra_states, ..SuiteOptions::default() };
        limited_suite(
            &Term::Machine(Arc::new(machine)),
            &(0..letters).map(letter).collect(),
            options,
            steps,
        )
    }

    /// Copies states until there are `states`, and then damages the table a little.
    fn mutant(&self, rng: &mut Rng, states: usize) -> Table {
        let (mut mutant, letters) = (self.clone(), self.next[0].len());
        let mut from = rng.usize(..self.next.len());
        while mutant.next.len() < states {
            // A chain of copies hides a fault behind the most symbols.
            let (letter, copy) = (rng.usize(..letters), mutant.next.len());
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
}

fn suite(term: &Term, alphabet: &SymbolSet, options: SuiteOptions) -> Suite {
    limited_suite(term, alphabet, options, u64::MAX).unwrap()
}

fn limited_suite(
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
        |&place: &u32| (0..).find(|&at| letter(at) == suite.symbols()[place as usize]).unwrap();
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
        let target = Table::random(&mut rng, states, letters);
        let suite = target.suite(extra);
        if suite.state_count() < states {
            continue;
        }
        let (tests, weaker) = (tests(&suite), tests(&target.suite(extra.saturating_sub(1))));
        for _ in 0..300 {
            let mutant = target.mutant(&mut rng, states + extra);
            let is_right = mutant.has_language_of(&target);
            assert_eq!(mutant.passes(&tests), is_right, "{target:?} {mutant:?}");
            caught += usize::from(!is_right);
            missed_with_less += usize::from(!is_right && mutant.passes(&weaker));
        }
    }
    assert!(caught > 10_000, "only {caught} mutants were wrong");
    assert!(missed_with_less > 100, "the mutants are too easy to need K");
}

#[test]
fn is_passed_by_no_wrong_machine_among_all_with_three_states() {
    let machines: Vec<Table> =
        (0..3usize.pow(6) * 8).map(|number| Table::numbered(number, 3, 2)).collect();
    for target in machines.iter().step_by(89) {
        let tests = tests(&target.suite(3 - target.suite(0).state_count()));
        for machine in &machines {
            assert_eq!(
                machine.passes(&tests),
                machine.has_language_of(target),
                "{target:?} {machine:?}"
            );
        }
    }
}

#[test]
fn catches_wrong_transitions_in_a_machine_that_is_split_into_groups() {
    let mut rng = Rng::with_seed(6);
    let target = Table::random(&mut rng, 1500, 2);
    let suite = target.suite(0);
    assert!(suite.state_count() > 1100);
    let tests = tests(&suite);
    assert!(target.passes(&tests));
    assert!(tests.len() < 50 * suite.state_count(), "{} tests", tests.len());
    for _ in 0..30 {
        let mutant = target.mutant(&mut rng, 1500);
        assert_eq!(mutant.passes(&tests), mutant.has_language_of(&target));
    }
}

/// Numbers of up to `digits` digits in base 6 that leave 1 when divided by `modulus`. Their trees of
/// splits are combs.
fn check_digits(modulus: usize, digits: usize) -> Table {
    let dead = modulus * (digits + 1);
    let after = |state: usize, digit: usize| {
        ((state / modulus + 1) * modulus + (state % modulus * 6 + digit) % modulus).min(dead)
    };
    let next = (0..=dead).map(|state| (0..6).map(|digit| after(state, digit)).collect()).collect();
    Table {
        next,
        accepting: (0..=dead).map(|state| state < dead && state % modulus == 1).collect(),
    }
}

#[test]
fn catches_every_wrong_transition_where_the_tree_is_a_comb() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..40 {
        // Few accepting states and many letters make suffixes that single out one state each.
        let (states, letters) = (rng.usize(5..12), rng.usize(2..6));
        let mut target = Table::random(&mut rng, states, letters);
        target.accepting = (0..states).map(|state| state == 1).collect();
        target.next[0][0] = 1;
        let suite = target.suite(0);
        if suite.state_count() < states {
            continue;
        }
        let tests = tests(&suite);
        for number in 0..states * letters * states {
            let mut mutant = target.clone();
            mutant.next[number % states][number / states % letters] = number / states / letters;
            assert_eq!(mutant.passes(&tests), mutant.has_language_of(&target));
        }
    }
}

#[test]
fn a_check_digit_needs_few_words_for_each_transition() {
    let suite = check_digits(31, 12).suite(0);
    let (states, words) = (suite.state_count() as u64, suite.size().words);
    assert!(states > 250 && words < 80 * states, "{words} words for {states} states");
}

#[test]
fn has_each_word_once_and_knows_its_size() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..100 {
        let (table, extra) = (Table::random(&mut rng, 8, 2), rng.usize(..3));
        let suite = table.suite(extra);
        let tests = tests(&suite);
        assert_eq!(tests.iter().collect::<HashSet<_>>().len(), tests.len());
        let steps = tests.iter().map(|(word, _)| word.len() as u64 + 1).sum();
        assert_eq!((suite.size().words, suite.size().steps), (tests.len() as u64, steps));
        assert!(table.limited_suite(extra, steps).is_some());
        assert!(table.limited_suite(extra, steps - 1).is_none());
    }
}

#[test]
fn tries_every_listed_symbol_but_one_character_of_a_large_class() {
    let symbols = |alphabet: &SymbolSet, symbols| {
        let suite = suite(&Term::Any, alphabet, SuiteOptions { extra_states: 0, symbols });
        suite.symbols().iter().map(Symbol::to_string).collect::<Vec<_>>().join(" ")
    };
    let listed: SymbolSet = ["x", "y", "open", "close"].into_iter().map(Symbol::named).collect();
    assert_eq!(symbols(&listed, Symbols::Listed), "x y close open");
    assert_eq!(symbols(&listed, Symbols::OnePerClass), "close");
    assert_eq!(symbols(&listed.union(&SymbolSet::all_chars()), Symbols::Listed), "a close open");
}
