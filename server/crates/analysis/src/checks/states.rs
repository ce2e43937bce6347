//! How the checks of a machine word their warnings about its states.

use nerode_automata::StateId;
use nerode_notation::{list, spell_name};
use nerode_syntax::TextEdit;

use super::{Found, MOST_MARKS};
use crate::spec::Suggester;
use crate::{Code, Diagnostic, MachineAnalysis, Referent};

/// What is wrong with some states.
pub(super) struct Complaint {
    pub(super) code: Code,
    /// What follows "state `p`".
    pub(super) of_one: &'static str,
    /// What follows "12 states of `M`".
    pub(super) of_many: &'static str,
    pub(super) help: &'static str,
}

/// A warning at the machine's name, whose message begins with that name.
pub(super) fn summary(machine: &MachineAnalysis, code: Code, rest: &str) -> Diagnostic {
    machine.spec().diagnostic_about(code, machine.definition().name_span, rest)
}

pub(super) fn list_states(machine: &MachineAnalysis, states: &[StateId]) -> String {
    list(states.iter().map(|&state| machine.written.quote(state)))
}

/// Warns of each state, or once of many. A state that looks like a misspelling of one that
/// `is_sound` gets a fix.
pub(super) fn report(
    machine: &MachineAnalysis,
    states: &[StateId],
    Complaint { code, of_one, of_many, help }: Complaint,
    is_sound: impl Fn(StateId) -> bool,
    found: &mut Found,
) {
    let (spec, written) = (machine.spec(), machine.written);
    let warning = |span, message| spec.diagnostic(code, span, message).help(help);
    if states.len() > MOST_MARKS {
        let (span, names) = (machine.definition().name_span, list_states(machine, states));
        let message = format!("{} states of {} {of_many}: {names}", states.len(), spec.quote(span));
        return found.push(warning(span, message));
    }
    // Not the spec's own suggester, which gives up after a while: verdicts rest on these guesses, so
    // they must not depend on what was asked before.
    let suggester = Suggester::default();
    for &state in states {
        let name = written.state_name(state);
        let sound = written.states().filter(|&it| is_sound(it)).map(|it| written.state_name(it));
        // `q1` is no misspelling of `q2`.
        let meant = suggester.nearest(name, sound.filter(|other| letters(other).ne(letters(name))));
        let message = format!("state {} {of_one}", written.quote(state));
        let mut warning = warning(written.state_span(state), message)
            .suggest(meant.as_deref().map(spell_name).as_deref());
        if let [fix] = &mut warning.fixes[..] {
            let edit = fix.edits.remove(0);
            spec.visit_references(machine.definition().span, |it| {
                if matches!(it.referent, Referent::State(_, other) if other == state) {
                    fix.edits.push(TextEdit { span: it.span, ..edit.clone() });
                }
            });
        }
        found.push(warning);
    }
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !byte.is_ascii_digit())
}
