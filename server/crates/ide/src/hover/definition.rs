//! The hover on a definition, or on a use of one.

use nerode_analysis::{Analysis, DefinitionId, Effort, Failure};
use nerode_automata::{Dfa, Learned, Monitor, shortest_word};
use nerode_notation::markdown::{bullets, code, paragraphs, prose};
use nerode_notation::{plural, shorten, state_count};

use super::{failure, grouped, shortest_rejected, size, spare_budget, word};

const LONGEST_DOCUMENTATION: usize = 2000;
/// How many earlier definitions may be learned just to be compared.
const MOST_TO_LEARN: usize = 16;

pub(super) fn describe(analysis: &Analysis, id: DefinitionId, effort: &Effort) -> String {
    let spec = analysis.spec();
    let documentation = spec.documentation(id).map_or(String::new(), |text| {
        shorten(&text, LONGEST_DOCUMENTATION).lines().map(prose).collect::<Vec<_>>().join("\n")
    });
    let machine = as_written(analysis, id, effort);
    let learned = match analysis.learn(id, effort) {
        Ok(learned) => learned,
        Err(error) => {
            let reason = failure(spec, spec[id].name_span, &error);
            return paragraphs([reason, bullets(machine), documentation]);
        }
    };
    let (dfa, speller) = (&learned.dfa, spec.speller_at(spec[id].span.end));
    let (origin, _) = spec.origin(id);
    let facts = [
        machine,
        dfa.shortest_accepted().map(|it| format!("Shortest accepted: {}", word(&speller, &it))),
        Some(shortest_rejected(&speller, dfa)),
        Some(size(dfa)),
        earlier_equal(analysis, id, dfa)
            .map(|it| format!("Same language as {}", code(&spec[it].name))),
        (!std::ptr::eq(origin, &**spec))
            .then(|| format!("From {}", code(origin.source().file_name()))),
    ];
    paragraphs([
        state_count(dfa),
        bullets(facts.into_iter().flatten()),
        documentation,
        queries(&learned),
    ])
}

fn as_written(analysis: &Analysis, id: DefinitionId, effort: &Effort) -> Option<String> {
    let (spec, origin) = analysis.spec().origin(id);
    let count = spec[origin].machine.as_ref()?.state_count();
    let quotient = || analysis.machine(id, effort).ok()??.quotient(effort).ok()?;
    let verdict = match quotient() {
        Some(quotient) if quotient.is_minimal() => ", which is minimal".into(),
        Some(quotient) => format!("; {} would do", quotient.count()),
        None => String::new(),
    };
    Some(format!("{} as written{verdict}", plural(count, "state")))
}

/// The first definition above with the same words, of those that are learned or quick to learn.
fn earlier_equal(analysis: &Analysis, id: DefinitionId, dfa: &Dfa) -> Option<DefinitionId> {
    let (cached, quick) = (Effort::cached(), Effort::quick(&Monitor::default()));
    let (mut allowance, budget) = (MOST_TO_LEARN, spare_budget());
    (0..id.0).map(DefinitionId).find(|&earlier| {
        let learned = match analysis.learn(earlier, &cached) {
            Err(Failure::Deferred) if allowance > 0 => {
                let learned = analysis.learn(earlier, &quick);
                allowance = if learned.is_ok() { allowance - 1 } else { 0 };
                learned
            }
            known => known,
        };
        learned.is_ok_and(|learned| match &learned.dfa {
            other if other.live_count() != dfa.live_count() => false,
            other if other.alphabet() == dfa.alphabet() => other == dfa,
            other => matches!(shortest_word(dfa, other, |a, b| a != b, &budget), Ok(None)),
        })
    })
}

fn queries(Learned { stats, .. }: &Learned) -> String {
    let count = |count: u128, kind: &str| {
        format!("{} {kind} {}", grouped(count), if count == 1 { "query" } else { "queries" })
    };
    let membership = count(stats.membership_queries as u128, "membership");
    let equivalence = count(stats.equivalence_queries as u128, "equivalence");
    let parts = match stats.runs {
        1 => String::new(),
        runs => format!(", in {} runs: its parts came first", grouped(runs as u128)),
    };
    format!("Learned by L* with {membership} and {equivalence}{parts}.")
}
