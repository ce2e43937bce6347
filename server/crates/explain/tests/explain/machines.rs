//! Machines to explain, and membership in them by plain simulation.

use std::collections::BTreeSet;
use std::sync::Arc;

use nerode_automata::{Algorithm, Budget, Machine, Symbol, SymbolSet, Term, Transition};
use nerode_explain::{Error, Explanation, FORMATS, Options, Task, explain};
use serde_json::Value;

pub type Word = Vec<String>;

pub struct Nfa {
    pub symbols: Vec<&'static str>,
    pub accepting: Vec<u32>,
    /// For each state and symbol, the targets. State 0 is the start.
    pub moves: Vec<Vec<Vec<u32>>>,
}

impl Nfa {
    pub fn dfa(
        symbols: &[&'static str],
        states: u32,
        accepting: &[u32],
        mut step: impl FnMut(u32, u32) -> u32,
    ) -> Self {
        let row = |state| (0..symbols.len() as u32).map(|at| vec![step(state, at)]).collect();
        let moves = (0..states).map(row).collect();
        Self { symbols: symbols.into(), accepting: accepting.into(), moves }
    }

    /// Even numbers of 0s and of 1s.
    pub fn even() -> Self {
        Self::dfa(&["0", "1"], 4, &[0], |state, bit| state ^ (1 << bit))
    }

    pub fn counter(states: u32) -> Self {
        Self::dfa(&["a", "b"], states, &[0], |state, at| (state + 1 - at) % states)
    }

    pub fn random(rng: &mut fastrand::Rng, most_states: u32) -> Self {
        let (states, symbols) = (rng.u32(1..=most_states), &["a", "b", "go"][..rng.usize(1..=3)]);
        let accepting = (0..states).filter(|_| rng.u8(..3) == 0).collect();
        let mut targets = || {
            let count = [0, 1, 1, 1, 1, 2][rng.usize(..6)];
            (0..count).map(|_| rng.u32(..states)).collect()
        };
        let moves = (0..states).map(|_| symbols.iter().map(|_| targets()).collect()).collect();
        Self { symbols: symbols.into(), accepting, moves }
    }

    pub fn accepts(&self, parts: &[&Word]) -> bool {
        let step = |states: BTreeSet<u32>, symbol: &String| {
            let at = self.symbols.iter().position(|own| own == symbol).unwrap();
            states.iter().flat_map(|&state| &self.moves[state as usize][at]).copied().collect()
        };
        let reached = parts.iter().copied().flatten().fold(BTreeSet::from([0]), step);
        self.accepting.iter().any(|state| reached.contains(state))
    }

    pub fn explain(&self, options: &Options) -> Result<Explanation, Error> {
        let symbols = || self.symbols.iter().map(|name| Symbol::named(name));
        let mut transitions = Vec::new();
        for (from, row) in (0..).zip(&self.moves) {
            for (label, targets) in (0..).zip(row) {
                transitions.extend(targets.iter().map(|&to| Transition { from, label, to }));
            }
        }
        let term = Term::Machine(Arc::new(Machine {
            states: self.moves.len() as u32,
            starts: vec![0],
            accepting: self.accepting.clone(),
            labels: symbols().map(Term::Symbol).collect(),
            transitions,
        }));
        explain(
            &Task::new("M", &term, &SymbolSet::from_iter(symbols())),
            options,
            &Budget::default(),
        )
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
