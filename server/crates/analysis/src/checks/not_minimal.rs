//! States of a `dfa` that are one state of its minimal DFA.

use nerode_automata::{Lists, StateId};
use nerode_notation::state_count;

use super::{Found, MOST_MARKS, States};
use crate::{Code, Diagnostic};

pub(super) fn check(states: &States, found: &mut Found) {
    let (machine, minimal) = (states.machine, states.minimal);
    let Some(images) = states.moves().map(|moves| moves.minimal_states(minimal)) else { return };
    let reachable = images.iter().flatten().count();
    let needed = minimal.live_count()
        + usize::from(minimal.dead().is_some() && images.contains(&minimal.dead()));
    if reachable == needed {
        return;
    }
    // The start state comes first in its group, since the first is the one to keep.
    let start = machine.graph.starts[0];
    let order = [start].into_iter().chain(states.all().filter(|&state| state != start));
    let members = order.filter_map(|state| Some((images[state as usize]?, state)));
    let groups = Lists::group(minimal.state_count(), members.collect::<Vec<_>>().into_iter());
    let groups = (0..minimal.state_count() as StateId).map(|image| &groups[image]);
    let groups: Vec<&[StateId]> = groups.filter(|group| group.len() > 1).collect();

    let name = states.name();
    let help = format!("its minimal DFA has {}", state_count(minimal));
    let sameness = |group: &[StateId]| {
        let (subject, verb) = if group.len() == 2 { ("state", "is") } else { ("states", "are") };
        format!(
            "{subject} {} {verb} equivalent to {}",
            states.list(&group[1..]),
            machine.quote(group[0])
        )
    };
    if groups.len() > MOST_MARKS {
        let spare = reachable - needed;
        let message = format!(
            "{name} is not minimal: {spare} states repeat others; for example, {}",
            sameness(groups[0])
        );
        return found.push(states.summary(Code::NotMinimal, message).help(help));
    }
    for group in groups {
        let message = format!("{name} is not minimal: {}", sameness(group));
        let warning = Diagnostic::new(
            Code::NotMinimal,
            &states.spec.source,
            machine.state_span(group[1]),
            message,
        );
        let kept = format!("{} accepts the same words", machine.quote(group[0]));
        found.push(warning.note(machine.state_span(group[0]), kept).help(&help));
    }
}
