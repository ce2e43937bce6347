//! States of a `dfa` that are one state of its minimal DFA.

use nerode_automata::{Lists, StateId};
use nerode_notation::state_count;

use super::states::{list_states, summary};
use super::{Checked, Found, MOST_MARKS};
use crate::{Code, Diagnostic, Failure};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let Some(machine) = checked.machine()?.filter(|it| it.written.is_dfa_block()) else {
        return Ok(());
    };
    let Some(quotient) = machine.quotient(checked.effort)?.filter(|it| !it.is_minimal()) else {
        return Ok(());
    };
    let (written, representatives) = (machine.written, quotient.representatives());
    // By minimal state, the written states that repeat its representative.
    let repeats = written.states().zip(quotient.minimal_states()).filter_map(|(state, &class)| {
        class.filter(|&class| representatives[class as usize] != Some(state)).zip(Some(state))
    });
    let repeats = Lists::group(representatives.len(), repeats);
    let groups =
        (0..).zip(&representatives).filter_map(|(class, &kept)| Some((kept?, &repeats[class])));
    let groups: Vec<(StateId, &[StateId])> = groups.filter(|(_, it)| !it.is_empty()).collect();

    let help = format!("its minimal DFA has {}", state_count(quotient.dfa()));
    let equivalence = |(kept, others): (StateId, &[StateId])| {
        let (noun, verb) = if others.len() == 1 { ("state", "is") } else { ("states", "are") };
        let (others, kept) = (list_states(&machine, others), written.quote(kept));
        format!("{noun} {others} {verb} equivalent to {kept}")
    };
    if groups.len() > MOST_MARKS {
        let (count, example) = (repeats.items().len(), equivalence(groups[0]));
        let rest = format!("is not minimal: {count} states repeat others; for example, {example}");
        found.push(summary(&machine, Code::NotMinimal, &rest).help(help));
        return Ok(());
    }
    for (kept, others) in groups {
        let rest = format!("is not minimal: {}", equivalence((kept, others)));
        let span = written.state_span(others[0]);
        let note = format!("{} accepts the same words", written.quote(kept));
        let warning = Diagnostic { span, ..summary(&machine, Code::NotMinimal, &rest) };
        found.push(warning.note(written.state_span(kept), note).help(&help));
    }
    Ok(())
}
