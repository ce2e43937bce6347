//! What a run cost, beside what the proof allows.

use nerode_automata::Algorithm;

use crate::recording::Recording;

#[derive(Debug)]
pub(crate) struct Cost {
    /// Its key in JSON.
    pub(crate) key: &'static str,
    pub(crate) title: &'static str,
    pub(crate) count: u64,
    /// The bound, as a formula and for this run, where it holds for the algorithm.
    pub(crate) bound: Option<(&'static str, u64)>,
}

pub(crate) fn costs(recording: &Recording) -> Vec<Cost> {
    let stats = recording.stats();
    let [n, m, sigma] =
        [recording.result().state_count(), stats.longest_counterexample, stats.letters]
            .map(|count| count as u64);
    let most_words = n + m * (n - 1);
    let most_queries = (sigma + 1).saturating_mul(most_words).saturating_mul(n);
    let repairs: usize =
        recording.rounds.iter().map(|round| round.closings + round.inconsistencies).sum();
    let angluin =
        |formula, bound| (stats.algorithm == Algorithm::Angluin).then_some((formula, bound));
    let query_bound = angluin("(σ + 1)(n + m(n − 1))n", most_queries);
    let equivalence_queries = stats.equivalence_queries as u64;
    let cost = |key, title, count, bound| Cost { key, title, count, bound };
    vec![
        cost("equivalence_queries", "Equivalence queries", equivalence_queries, Some(("n", n))),
        cost("repairs", "Repairs of the table", repairs as u64, angluin("n − 1", n - 1)),
        cost("columns", "Suffixes in E", stats.columns as u64, angluin("n", n)),
        cost("rows", "Words in S", stats.rows as u64, angluin("n + m(n − 1)", most_words)),
        cost("membership_queries", "Membership queries", stats.membership_queries, query_bound),
    ]
}
