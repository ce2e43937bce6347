//! Large targets under a small allowance of work, so that nothing can turn quadratic unseen.

use nerode_automata::{Algorithm, Budget, Limits, Monitor, Stop, SymbolSet, Term, learn};
use nerode_testkit::{Rng, machine, regex};

fn states(term: &Term, limits: Limits) -> Result<usize, Stop> {
    let budget = Budget::new(limits, Monitor::default());
    let alphabet = SymbolSet::from_ranges(['a'..='z']);
    Ok(learn(term, &alphabet, &[], Algorithm::Fast, &budget)?.dfa.state_count())
}

fn little_work() -> Limits {
    Limits { work: 100_000_000, ..Limits::default() }
}

#[test]
fn counts_take_linear_work() {
    for (pattern, expected) in
        [("(a{30000})*", 30_001), ("a{0,30000}", 30_002), ("(ab){0,15000}c", 30_003)]
    {
        assert_eq!(states(&regex(pattern), little_work()), Ok(expected), "{pattern}");
    }
}

/// Counts from 0 to one less than `states`.
fn counter(states: u32, up: &str, down: &str) -> Term {
    let transitions = (0..states - 1).flat_map(|low| [(low, 0, low + 1), (low + 1, 1, low)]);
    machine(states, [0], 0..states, [regex(up), regex(down)], transitions)
}

#[test]
fn a_counter_that_goes_both_ways_takes_linear_work() {
    assert_eq!(states(&counter(20_000, "u", "d"), little_work()), Ok(20_001));
}

#[test]
fn the_complement_of_a_long_word_takes_linear_work() {
    let mut rng = Rng::with_seed(1);
    let word: String = (0..20_000).map(|_| rng.char('a'..='c')).collect();
    assert_eq!(states(&Term::Text(word.into()).complement(), little_work()), Ok(20_002));
}

#[test]
fn two_counters_take_few_rounds() {
    let both = Term::Shuffle(vec![counter(100, "a", "b"), counter(100, "c", "d")]);
    assert_eq!(states(&both, little_work()), Ok(10_001));
}

#[test]
fn a_wide_alphabet_takes_linear_work() {
    let symbol = |at: u32| char::from_u32(0x4E00 + at % 20_000).unwrap();
    let pairs =
        (0..20_000).map(|at| Term::Text(String::from_iter([symbol(at), symbol(7 * at)]).into()));
    let alphabet = SymbolSet::from_ranges([symbol(0)..=symbol(19_999)]);
    let budget = Budget::new(little_work(), Monitor::default());
    let learned = learn(&Term::Union(pairs.collect()), &alphabet, &[], Algorithm::Fast, &budget);
    assert_eq!(learned.unwrap().dfa.state_count(), 20_003);
}

#[test]
fn needless_states_are_dropped_from_subsets() {
    assert_eq!(states(&regex(".*a.{24}.*"), Limits { work: 200_000, ..little_work() }), Ok(26));
    assert_eq!(states(&regex("(.*a.{300}.*)|b*"), little_work()), Ok(303));
}

#[test]
fn limits_name_what_is_too_large() {
    let limits = Limits { states: 1000, ..little_work() };
    assert_eq!(states(&regex(".*a.{40}"), limits), Err(Stop::States(1000)));
    assert_eq!(states(&regex(".*a.{40}").complement(), limits), Err(Stop::PartStates(1000)));
    let nested = regex("((a{1000}){1000}){1000}");
    assert_eq!(states(&nested, Limits { memory: 1 << 24, ..limits }), Err(Stop::Memory(1 << 24)));
}

fn all_of(all: &[&str], none: &[String]) -> Term {
    let none = none.iter().map(|pattern| regex(pattern).complement());
    Term::Filter { all: all.iter().map(|it| regex(it)).chain(none).collect(), none: Vec::new() }
}

/// A machine that a script would write, whose letters are `a`, `b` and so on.
fn generated(states: u32, letters: u8, step: impl Fn(u32, u8) -> Option<u32>, last: u32) -> Term {
    let moves = (0..states).flat_map(|from| (0..letters).map(move |letter| (from, letter)));
    let transitions = moves.filter_map(|(from, at)| Some((from, at.into(), step(from, at)?)));
    let labels = (b'a'..).take(letters.into()).map(|it| regex(&char::from(it).to_string()));
    machine(states, [0], [last], labels, transitions)
}

#[test]
fn machines_with_dense_tables_take_little_work() {
    let sum = |from, letter| Some(from + [1, 3, 7][letter as usize]).filter(|&to| to <= 5000);
    let torus = |from: u32, letter| match letter {
        0 => Some(from / 200 * 200 + (from + 1) % 200),
        _ => Some((from + 200) % 40_000),
    };
    for (term, expected) in [
        (regex("((cab|c){1,71}){7,10}"), 2_132),
        (all_of(&["(a|bb)*", ".{0,5000}"], &[]), 10_001),
        (generated(5001, 3, sum, 5000), 5_002),
        (generated(40_000, 2, torus, 0), 40_001),
    ] {
        assert_eq!(states(&term, little_work()), Ok(expected));
    }
}

/// Patterns that find one word each. Their product has a state for each set of words found, but
/// their union needs only one for all of those.
fn searches() -> Vec<String> {
    Vec::from_iter(('a'..='x').map(|c| format!(".*{c}{c}{c}.*")))
}

#[test]
fn long_chains_stay_near_the_size_of_their_result() {
    let terms = || searches().iter().map(|pattern| regex(pattern)).collect();
    let difference = Term::Filter { all: vec![regex(".*")], none: terms() };
    for term in [all_of(&[".*"], &searches()), Term::Union(terms()), difference] {
        assert_eq!(states(&term, Limits { work: 10_000_000, ..little_work() }), Ok(50));
    }
}

#[test]
fn many_patterns_are_taken_away_as_one() {
    let shapes = |c| [format!("{c}q{c}.*"), format!(".*{c}z{c}"), format!("{c}{c}y[a-f]*")];
    let none = ('a'..='p').flat_map(shapes).map(|pattern| regex(&pattern)).collect();
    let term = Term::Filter { all: vec![regex(".{3,32}")], none };
    assert_eq!(states(&term, Limits { work: 20_000_000, ..little_work() }), Ok(1639));
}

#[test]
fn many_small_runs_share_the_work_that_a_fringe_may_cost() {
    let term = Term::Shuffle(vec![regex("(abc)*"); 16]);
    assert_eq!(states(&term, Limits { work: 1_500_000, ..little_work() }), Ok(17 * 18 / 2 + 1));
}

#[test]
fn a_product_is_learned_two_at_a_time_where_that_merges_tuples() {
    let absent = ('a'..='x').map(|c| regex(&format!("[^{c}]*|.*z")));
    let term = Term::Filter { all: absent.collect(), none: Vec::new() };
    assert_eq!(states(&term, little_work()), Ok(3));
}

#[test]
fn many_copies_of_one_job_are_interleaved() {
    assert_eq!(
        states(&Term::Shuffle(vec![regex("(abc)*"); 40]), little_work()),
        Ok(41 * 42 / 2 + 1)
    );
    let mixed = ["x", "(ab)*", "y", "(ab)*", "(ab)*", "z"].map(regex);
    assert_eq!(states(&Term::Shuffle(mixed.into()), little_work()), Ok(4 * 8 + 1));
}

#[test]
fn a_vast_operand_is_cut_down_by_the_others() {
    assert_eq!(states(&all_of(&[".*a.{40}", ".{0,42}"], &[]), little_work()), Ok(85));
    assert_eq!(states(&all_of(&[".*a.{40}", ".*b.{39}", "(ab)*c"], &[]), little_work()), Ok(43));
}

#[test]
fn the_counts_include_the_runs_for_parts() {
    let large = "(a|b)*a(a|b){12}";
    let (term, alphabet) = (all_of(&[large], &[large.into()]), SymbolSet::all_chars());
    let learned = learn(&term, &alphabet, &[], Algorithm::Fast, &Budget::default()).unwrap();
    assert_eq!((learned.dfa.state_count(), learned.stats.runs > 2), (1, true));
    assert!(learned.stats.membership_queries > 1 << 13, "{:?}", learned.stats);
}
