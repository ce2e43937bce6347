//! Picks the warnings about states that point to a misspelling, for the second check of assertions.

use nerode_automata::Term;
use nerode_formats::WrittenMachine;

use super::{Checked, Found, never_accepts, unreachable_state};
use crate::{Diagnostic, Failure};

pub(super) fn find(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let (spec, mut warnings) = (checked.spec, Found::new());
    if !checked.definition().and_then(|id| spec[id].machine.as_deref()).is_some_and(has_loose_end) {
        return Ok(());
    }
    never_accepts::check(checked, &mut warnings)?;
    unreachable_state::check(checked, &mut warnings)?;
    // Two spellings of one state each suggest the other, and must not just swap.
    let mut renames: Vec<(&str, String)> = Vec::new();
    let is_mended = |warning: &Diagnostic| {
        let Some(fix) = warning.fixes.first().filter(|_| !spec.allows(warning)) else {
            return false;
        };
        let (old, new) = (&spec.text()[warning.span], fix.edits[0].text.to_string());
        // `invalid` beside `valid`, or `blocked` beside `locked`, deserves a warning, but is too unsure to
        // fail an assertion.
        let [written, meant] = [old, &new].map(str::to_lowercase);
        let is_slip = strsim::osa_distance(&written, &meant) <= 1
            && written.chars().next() == meant.chars().next()
            && renames.iter().all(|(from, to)| *from != new && to != old);
        renames.extend(is_slip.then_some((old, new)));
        is_slip
    };
    found.extend(warnings.into_iter().filter(is_mended));
    Ok(())
}

/// Whether some state may have no way in or no way on, as a misspelt one has. It learns nothing, which
/// spares other machines from being learned for an assertion that does not use them.
fn has_loose_end(machine: &WrittenMachine) -> bool {
    let graph = &machine.graph;
    let mut is_entered = vec![false; machine.state_count()];
    let mut goes_on = is_entered.clone();
    graph.starts.iter().for_each(|&state| is_entered[state as usize] = true);
    graph.accepting.iter().for_each(|&state| goes_on[state as usize] = true);
    let has_words = |label: &Term| {
        matches!(label, Term::Any | Term::Symbols(_)) || label.literal_word().is_some()
    };
    let is_sure: Vec<bool> = graph.labels.iter().map(has_words).collect();
    for transition in graph.transitions.iter().filter(|it| is_sure[it.label as usize]) {
        is_entered[transition.to as usize] |= transition.from != transition.to;
        goes_on[transition.from as usize] = true;
    }
    is_entered.contains(&false) || goes_on.contains(&false)
}
