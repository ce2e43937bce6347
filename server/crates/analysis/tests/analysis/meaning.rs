//! Kinds of mistake that automata tools are known to make, and the meaning of each function.

use nerode_analysis::Settings;
use nerode_automata::Algorithm;

use crate::fixture::{analyse_with, diagnostics, learned, quiet};

/// Checks the state count of `M`, and that the assertions hold, with both algorithms.
#[track_caller]
fn has_states(count: usize, text: &str) {
    for algorithm in [Algorithm::Fast, Algorithm::Angluin] {
        let analysis = analyse_with(text, Settings { algorithm, ..Settings::default() });
        assert_eq!(learned(&analysis, "M").dfa.state_count(), count, "{algorithm:?}");
        assert!(diagnostics(&analysis).iter().all(|found| !found.is_error()));
    }
}

#[test]
fn case_is_folded_simply_and_before_negation() {
    quiet(
        "assert /[^s]/i rejects \"s\", \"S\", \"ſ\"\nassert /ẞ/i rejects \"ss\"\nassert /σ/i == [σςΣ]",
    );
}

#[test]
fn anchors_hold_anywhere_and_see_only_their_literal() {
    quiet(
        r#"assert /x$|^y/ == [xy]
assert /x^y/ == nothing
assert /.\bx/ == [^\w\n] "x"
assert "x" /^y\b/ "z" == "xyz""#,
    );
}

#[test]
fn a_missing_transition_tells_states_apart() {
    has_states(
        5,
        "alphabet { p, q }\ndfa M { start a; accept b, d; a -> b: q; b -> c: p; c -> d: q }\nassert M == q (p q)?",
    );
}

#[test]
fn empty_moves_may_form_a_cycle() {
    has_states(
        3,
        "alphabet { p, q }\nnfa M { start a; accept d; a -> b: ε; b -> c: ε; c -> a: ε; b -> b: p; c -> d: q }\nassert M == p* q",
    );
}

#[test]
fn a_loop_may_share_its_symbol_with_another_move() {
    has_states(
        4,
        "alphabet { p, q }\nnfa M { start a; accept c; a -> a: q; a -> b: q; b -> c: p }\nassert M == q q* p",
    );
}

#[test]
fn a_complement_accepts_in_the_dead_state() {
    has_states(4, "alphabet { p, q }\nlet M = ~(q q)\nassert M accepts ε, q, p, q q p");
}

#[test]
fn the_empty_language_is_not_the_empty_word() {
    has_states(1, "alphabet { p, q }\nlet M = p+ & q+");
    has_states(2, "alphabet { p, q }\nlet M = nothing*\nassert M == ε");
    has_states(1, "alphabet {}\nlet M = ε");
}

#[test]
fn a_count_may_start_at_zero() {
    has_states(
        7,
        "alphabet { p, q }\nlet M = p q{0,3} p\nassert M accepts p p, p q q q p\nassert p{0} == ε",
    );
}

#[test]
fn every_state_may_accept() {
    has_states(
        1,
        "alphabet { p }\ndfa M { start a; accept a, b, c; a -> b: p; b -> c: p; c -> b: p }",
    );
}

#[test]
fn a_counterexample_may_stay_one() {
    has_states(7, "alphabet { p }\nlet M = (p{7})*");
}

#[test]
fn the_count_depends_on_the_alphabet() {
    has_states(1, "alphabet { p }\nlet M = ~p*");
    has_states(2, "alphabet { p, q }\nlet M = ~p*");
    has_states(2, "alphabet { p }\nlet All = .*\nalphabet { p, q }\nlet M = All\nassert M == p*");
}

#[test]
fn functions() {
    quiet(
        "alphabet { lock, unlock }
let Mutex = (lock unlock)*
alphabet { lock, work }
let Worker = (lock work)*
alphabet { ..Mutex, ..Worker }
assert @sync(Mutex, Worker) == (lock @shuffle(work, unlock))*
assert @hide(@sync(Mutex, Worker), work) == Mutex
assert @reverse(Mutex) == (unlock lock)*
assert @prefixes(lock work) == ε | lock | lock work",
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let text = "alphabet { a, b }\n// Doc.\ndfa M {\n  start s\n  accept s\n  s -> s: a\n  s -> t: else\n}\n";
    for saved in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        text.replace(' ', "\u{a0}"),
    ] {
        has_states(2, &saved);
        quiet(&saved);
    }
}
