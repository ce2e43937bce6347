//! Why two states of a machine are different.

use nerode_automata::{Budget, StateId, Stop, Word, shortest_word};

use super::MachineAnalysis;
use crate::{Effort, Failure};

/// What tells two states apart.
pub enum Difference {
    /// Nothing: they are equivalent.
    None,
    /// The budget ran out.
    Unknown,
    /// A shortest word that is accepted from just one of them.
    Suffix {
        /// The word.
        word: Word,
        /// Whether that one is the first.
        is_accepted_by_first: bool,
    },
}

impl MachineAnalysis<'_> {
    /// What tells two states apart. `effort` is for learning, and `budget` for the search.
    pub fn difference(
        &self,
        states: [StateId; 2],
        effort: &Effort,
        budget: &Budget,
    ) -> Result<Difference, Failure> {
        if let Some(quotient) = self.quotient(effort)?
            && let [Some(one), Some(other)] =
                states.map(|it| quotient.minimal_states()[it as usize])
        {
            let dfa = quotient.dfa();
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
