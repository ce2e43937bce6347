//! Why two states of a machine are different.

use nerode_analysis::{Analysis, DefinitionId, Difference, Effort, Failure, Referent, Spec};
use nerode_automata::StateId;
use nerode_notation::cite;

/// A state, and the states that it can be compared with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateChoices {
    /// The name of the state.
    pub state: String,
    /// The names of the other states of its machine, in the order of their first mention.
    pub others: Vec<String>,
}

/// The state whose name a cursor is on.
pub(crate) fn state_at(spec: &Spec, offset: u32) -> Option<(DefinitionId, StateId)> {
    match spec.reference_at(offset)?.referent {
        Referent::State(id, state) => Some((id, state)),
        _ => None,
    }
}

/// The state at the cursor, and the other states of its machine. It learns nothing.
pub fn other_states(spec: &Spec, offset: u32) -> Option<StateChoices> {
    let (id, state) = state_at(spec, offset)?;
    let machine = spec[id].machine.as_ref()?;
    let others = machine.states().filter(|&other| other != state);
    let name = |state| machine.state_name(state).to_owned();
    Some(StateChoices { state: name(state), others: others.map(name).collect() })
}

/// Whether [`other_states`] would list any, without the cost of listing them.
pub fn has_other_states(spec: &Spec, offset: u32) -> bool {
    let machine = state_at(spec, offset).and_then(|(id, _)| spec[id].machine.as_ref());
    machine.is_some_and(|machine| machine.state_count() > 1)
}

/// A sentence, with code in backticks, that gives a shortest suffix which separates the state at
/// the cursor from `other`, or says that there is none. `None` if there are no such states.
pub fn state_difference(
    analysis: &Analysis,
    offset: u32,
    other: &str,
    effort: &Effort,
) -> Result<Option<String>, Failure> {
    let Some((id, state)) = state_at(analysis.spec(), offset) else { return Ok(None) };
    let Some(machine) = analysis.machine(id, effort)? else { return Ok(None) };
    let Some(other) = machine.written.state_named(other) else { return Ok(None) };
    let (one, two) =
        (cite(machine.written.state_name(state)), cite(machine.written.state_name(other)));
    Ok(Some(match machine.difference([state, other], effort, &analysis.budget(effort))? {
        Difference::None => {
            format!("{one} and {two} are equivalent: the same words are accepted from both.")
        }
        Difference::Unknown => {
            format!("Comparing {one} and {two} needs more than the limits allow.")
        }
        Difference::Suffix { word, is_accepted_by_first } => {
            let (accepting, rejecting) =
                if is_accepted_by_first { (&one, &two) } else { (&two, &one) };
            let suffix = analysis.spec().speller_at(offset).short_word(&word);
            let reason = match word.is_empty() {
                true => format!(
                    "the empty word: {accepting} is an accepting state, and {rejecting} is not"
                ),
                false => format!(
                    "the suffix `{suffix}`: it is accepted from {accepting}, but not from {rejecting}"
                ),
            };
            format!("{one} and {two} differ on {reason}.")
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;

    const DFA: &str = "alphabet { a, b }
        dfa M { start $0p; accept r; p -> q: a; p -> p2: b; p2 -> q: a; p2 -> p: b; q -> r: b; lost -> r: a }";

    fn difference(text: &str, other: &str) -> String {
        let fixture = Fixture::new(text);
        let answer =
            state_difference(&fixture.analysis, fixture.offset(), other, &Effort::default());
        answer.unwrap().unwrap()
    }

    #[test]
    fn lists_the_other_states() {
        let fixture = Fixture::new(DFA);
        let choices = other_states(fixture.spec(), fixture.offset()).unwrap();
        assert_eq!((&*choices.state, choices.others.join(" ")), ("p", "r q p2 lost".into()));
    }

    #[test]
    fn says_which_state_accepts_the_suffix() {
        assert_eq!(
            difference(DFA, "q"),
            "`p` and `q` differ on the suffix `\"b\"`: it is accepted from `q`, but not from `p`."
        );
        assert_eq!(
            difference(DFA, "r"),
            "`p` and `r` differ on the empty word: `r` is an accepting state, and `p` is not."
        );
        assert!(difference(DFA, "p2").contains("are equivalent"));
    }

    #[test]
    fn compares_unreachable_states_and_those_of_an_nfa() {
        assert!(difference(DFA, "lost").contains("`\"a\"`: it is accepted from `lost`"));
        let nfa = r#"nfa N { start $0p; accept r; p -> q: ""; q -> r: "ab"; p -> r: "b" }"#;
        assert!(difference(nfa, "q").contains("`\"b\"`: it is accepted from `p`"));
    }
}
