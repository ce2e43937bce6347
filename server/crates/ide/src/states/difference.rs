//! Why two states of a machine are different.

use nerode_analysis::{Analysis, Effort, Failure, Spec};
use nerode_automata::{Budget, StateId, Stop, Word, shortest_word};
use nerode_notation::cite;

use super::{Written, state_at};

/// A state, and the states that it can be compared with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateChoices {
    /// The name of the state.
    pub state: String,
    /// The names of the other states of its machine, in the order of their first mention.
    pub others: Vec<String>,
}

/// The state at the cursor, and the other states of its machine. It learns nothing.
pub fn other_states(spec: &Spec, offset: u32) -> Option<StateChoices> {
    let (id, state) = state_at(spec, offset)?;
    let machine = spec[id].machine.as_ref()?;
    let others = (0..machine.state_count() as StateId).filter(|&other| other != state);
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
    let Some(written) = Written::new(analysis, id, effort)? else { return Ok(None) };
    let Some(other) = written.machine.state_named(other) else { return Ok(None) };
    let (one, two) =
        (cite(written.machine.state_name(state)), cite(written.machine.state_name(other)));
    Ok(Some(match written.difference([state, other], effort, &analysis.budget(effort))? {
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

/// What tells two states apart.
pub(crate) enum Difference {
    None,
    /// The budget ran out.
    Unknown,
    Suffix {
        word: Word,
        is_accepted_by_first: bool,
    },
}

impl Written<'_> {
    /// `effort` is for learning, and `budget` for the search.
    pub(crate) fn difference(
        &self,
        states: [StateId; 2],
        effort: &Effort,
        budget: &Budget,
    ) -> Result<Difference, Failure> {
        if let Some(groups) = self.groups(effort)?
            && let [Some(one), Some(other)] = states.map(|it| groups.minimal_states()[it as usize])
        {
            let dfa = groups.dfa();
            let accepts = |word: &Word| dfa.run(one, word).is_some_and(|end| dfa.is_accepting(end));
            return Difference::new(dfa.separating_suffix(one, other, budget), accepts);
        }
        let (one, other) =
            (self.learn_from(states[0], effort)?, self.learn_from(states[1], effort)?);
        let found = shortest_word(&one.dfa, &other.dfa, |one, other| one != other, budget);
        Difference::new(found, |word| one.dfa.accepts(word))
    }
}

impl Difference {
    fn new(
        found: Result<Option<Word>, Stop>,
        first_accepts: impl Fn(&Word) -> bool,
    ) -> Result<Self, Failure> {
        match found {
            Ok(Some(word)) => Ok(Self::Suffix { is_accepted_by_first: first_accepts(&word), word }),
            Ok(None) => Ok(Self::None),
            Err(Stop::Cancelled) => Err(Failure::Cancelled),
            Err(_) => Ok(Self::Unknown),
        }
    }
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
