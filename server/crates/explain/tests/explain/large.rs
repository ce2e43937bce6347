//! Runs that are summarised by rounds.

use nerode_automata::Algorithm;
use nerode_explain::{Error, Options};
use nerode_testkit::{PlainDfa, Rng, random};

use crate::certificates;
use crate::machines::{Example, items, json, render};

fn random_dfa(states: usize) -> Example {
    Example::of(&["a", "b", "c", "d"], random::dfa(&mut Rng::with_seed(1), states, 4, 0.5))
}

#[test]
fn a_thousand_states_give_a_short_summary_that_says_what_it_left_out() {
    for example in [Example::counter(1000), random_dfa(1000)] {
        for algorithm in Algorithm::ALL {
            let explanation =
                example.explain(&Options { algorithm, ..Options::default() }).unwrap();
            let markdown = render(&explanation, "markdown");
            assert!(markdown.contains("summarised by rounds. Left out are its"));
            assert!(markdown.contains("more splits. The JSON format has the whole certificate."));
            assert!(markdown.len() < 60_000, "{}", markdown.len());
            assert!(render(&explanation, "json").len() < 250_000);
        }
    }
}

#[test]
fn large_certificates_hold() {
    for example in [Example::counter(70), random_dfa(1000)] {
        let run = example.json(Algorithm::Angluin);
        assert!(run["steps"].is_null() && run["left_out"].is_string());
        certificates::check(&run, &example);
    }
}

#[test]
fn rounds_in_the_middle_of_many_are_left_out() {
    // The words aⁿbⁿ up to a bound: each counterexample teaches only the next n.
    let dead = 81;
    let step = |state, letter| match (state, letter) {
        (0..40, 0) => state + 1,
        (1..=40, 1) => 40 + state,
        (42..=80, 1) => state - 1,
        _ => dead,
    };
    let example = Example::of(&["a", "b"], PlainDfa::new(82, 2, step, |state| state == 41));
    let explanation = example.explain(&Options::default()).unwrap();
    let rounds = items(&json(&explanation)["rounds"]).len();
    let markdown = render(&explanation, "markdown");
    assert!(markdown.contains(&format!(
        "## Rounds 17 to {}\n\nThese {} rounds",
        rounds - 4,
        rounds - 20
    )));
    assert_eq!(markdown.matches("## Round ").count(), 20);
}

#[test]
fn every_step_is_shown_on_request_within_limits() {
    let options = Options { every_step: true, ..Options::default() };
    let run = json(&Example::counter(70).explain(&options).unwrap());
    assert!(items(&run["steps"]).len() > 70 && run["left_out"].is_null());
    let refusal = Example::counter(1000).explain(&options).unwrap_err();
    assert!(matches!(refusal, Error::Refused(reason) if reason.contains("the limits are")));
}
