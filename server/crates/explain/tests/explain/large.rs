//! Runs that are summarised by rounds.

use nerode_automata::Algorithm;
use nerode_explain::{Error, Options};

use crate::certificates;
use crate::machines::{Nfa, items, json, render};

fn random_dfa(states: u32) -> Nfa {
    let mut rng = fastrand::Rng::with_seed(1);
    let accepting = Vec::from_iter((0..states).filter(|_| rng.bool()));
    Nfa::dfa(&["a", "b", "c", "d"], states, &accepting, |_, _| rng.u32(..states))
}

#[test]
fn a_thousand_states_give_a_short_summary_that_says_what_it_left_out() {
    for nfa in [Nfa::counter(1000), random_dfa(1000)] {
        for algorithm in Algorithm::ALL {
            let explanation = nfa.explain(&Options { algorithm, ..Options::default() }).unwrap();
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
    for nfa in [Nfa::counter(70), random_dfa(1000)] {
        let run = nfa.json(Algorithm::Angluin);
        assert!(run["steps"].is_null() && run["left_out"].is_string());
        certificates::check(&run, &nfa);
    }
}

#[test]
fn rounds_in_the_middle_of_many_are_left_out() {
    // The words aⁿbⁿ up to a bound: each counterexample teaches only the next n.
    let dead = 81;
    let nfa = Nfa::dfa(&["a", "b"], 82, &[41], |state, letter| match (state, letter) {
        (0..40, 0) => state + 1,
        (1..=40, 1) => 40 + state,
        (42..=80, 1) => state - 1,
        _ => dead,
    });
    let explanation = nfa.explain(&Options::default()).unwrap();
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
    let run = json(&Nfa::counter(70).explain(&options).unwrap());
    assert!(items(&run["steps"]).len() > 70 && run["left_out"].is_null());
    let refusal = Nfa::counter(1000).explain(&options).unwrap_err();
    assert!(matches!(refusal, Error::Refused(reason) if reason.contains("the limits are")));
}
