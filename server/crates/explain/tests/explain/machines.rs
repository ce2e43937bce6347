//! Machines to explain, and membership in them as the oracle has it.

use nerode_automata::{Algorithm, Budget, Term};
use nerode_explain::{Error, Explanation, FORMATS, Options, Task, explain};
use nerode_testkit::{Oracle, PlainDfa, Rng, random, set};
use serde_json::Value;

pub type Word = Vec<String>;

pub struct Example {
    pub symbols: Vec<&'static str>,
    term: Term,
    dfa: PlainDfa,
}

impl Example {
    pub fn of(symbols: &[&'static str], dfa: PlainDfa) -> Self {
        Self { symbols: symbols.into(), term: dfa.term(&Oracle::over(symbols).symbols), dfa }
    }

    /// Even numbers of 0s and of 1s.
    pub fn even() -> Self {
        Self::of(&["0", "1"], PlainDfa::new(4, 2, |state, bit| state ^ (1 << bit), |it| it == 0))
    }

    pub fn counter(states: usize) -> Self {
        let step = |state, letter| (state + 1 - letter) % states;
        Self::of(&["a", "b"], PlainDfa::new(states, 2, step, |state| state == 0))
    }

    pub fn random(rng: &mut Rng, most_states: u32) -> Self {
        let (states, symbols) = (rng.u32(1..=most_states), &random::SYMBOLS[..rng.usize(1..=3)]);
        let oracle = Oracle::over(symbols);
        let labels = Vec::from_iter(oracle.symbols.iter().cloned().map(Term::Symbol));
        let (term, dfa) =
            oracle.draw(|| random::nfa(rng, states, &labels, 1.0 / 3.0, &[0, 1, 1, 1, 1, 2]));
        Self { symbols: symbols.into(), term, dfa }
    }

    pub fn accepts(&self, parts: &[&Word]) -> bool {
        let letter = |name| self.symbols.iter().position(|own| own == name).unwrap() as u32;
        self.dfa.accepts(&Vec::from_iter(parts.iter().copied().flatten().map(letter)))
    }

    pub fn explain(&self, options: &Options) -> Result<Explanation, Error> {
        explain(&Task::new("M", &self.term, &set(&self.symbols)), options, &Budget::default())
    }

    pub fn json(&self, algorithm: Algorithm) -> Value {
        json(&self.explain(&Options { algorithm, ..Options::default() }).unwrap())
    }
}

pub fn render(explanation: &Explanation, format: &str) -> String {
    FORMATS.iter().find(|found| found.name == format).unwrap().text(explanation)
}

pub fn json(explanation: &Explanation) -> Value {
    serde_json::from_str(&render(explanation, "json")).unwrap()
}

pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

pub fn word(symbols: &Value) -> Word {
    items(symbols).iter().map(|symbol| symbol.as_str().unwrap().to_owned()).collect()
}
