//! What a run cost, beside what the proof allows.

use nerode_automata::Algorithm;

use crate::trace::Trace;

#[derive(Debug)]
pub(crate) struct Charge {
    /// Its key in JSON.
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) count: u64,
    /// The bound, as a formula and for this run, where it holds for the algorithm.
    pub(crate) bound: Option<(&'static str, u64)>,
}

pub(crate) fn bill(trace: &Trace) -> Vec<Charge> {
    let stats = trace.stats();
    let [n, m, sigma] = [trace.result().state_count(), stats.longest_counterexample, stats.letters]
        .map(|count| count as u64);
    let most_words = n + m * (n - 1);
    let most_queries = (sigma + 1).saturating_mul(most_words).saturating_mul(n);
    let repairs: usize =
        trace.rounds.iter().map(|round| round.closings + round.inconsistencies).sum();
    let angluin =
        |formula, bound| (stats.algorithm == Algorithm::Angluin).then_some((formula, bound));
    let charge = |key, title, count, bound| Charge { key, title, count, bound };
    vec![
        charge(
            "equivalence_queries",
            "Equivalence queries",
            stats.equivalence_queries as u64,
            Some(("n", n)),
        ),
        charge("repairs", "Repairs of the table", repairs as u64, angluin("n − 1", n - 1)),
        charge("columns", "Suffixes in E", stats.columns as u64, angluin("n", n)),
        charge("rows", "Words in S", stats.rows as u64, angluin("n + m(n − 1)", most_words)),
        charge(
            "membership_queries",
            "Membership queries",
            stats.membership_queries,
            angluin("(σ + 1)(n + m(n − 1))n", most_queries),
        ),
    ]
}
