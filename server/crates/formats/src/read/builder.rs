//! Collects the states and transitions that a reader finds.

use std::sync::Arc;

use nerode_automata::{Machine, StateId, Symbol, SymbolSet, Term, Transition};
use nerode_notation::{Span, cite};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Drawing, MOST_TRANSITIONS, Problem, WithRemedies};
use crate::WrittenMachine;

const MOST_WARNINGS: usize = 20;

/// A state's name in the file, unquoted, and where the file first mentions it.
pub(super) struct DrawnState {
    pub(super) name: String,
    pub(super) span: Span,
}

/// A [`Drawing`] in the making.
#[derive(Default)]
pub(super) struct Builder {
    pub(super) starts: Vec<StateId>,
    pub(super) accepting: Vec<StateId>,
    /// Symbols of the alphabet that no label needs to have.
    pub(super) declared: SymbolSet,
    states: Vec<DrawnState>,
    labels: Vec<Term>,
    label_numbers: FxHashMap<Term, u32>,
    transitions: Vec<Transition>,
    spans: Vec<Span>,
    warnings: Vec<Problem>,
}

impl Builder {
    pub(super) fn add_state(&mut self, name: String, span: Span) -> StateId {
        self.states.push(DrawnState { name, span });
        self.states.len() as StateId - 1
    }

    pub(super) fn state(&self, state: StateId) -> &DrawnState {
        &self.states[state as usize]
    }

    pub(super) fn label(&mut self, term: Term) -> u32 {
        *self.label_numbers.entry(term).or_insert_with_key(|term| {
            self.labels.push(term.clone());
            self.labels.len() as u32 - 1
        })
    }

    /// Makes room for this many transitions, since a list that grows can take twice the memory.
    pub(super) fn reserve(&mut self, transitions: usize) {
        self.transitions.reserve_exact(transitions);
        self.spans.reserve_exact(transitions);
    }

    #[inline]
    pub(super) fn connect(
        &mut self,
        from: StateId,
        label: u32,
        to: StateId,
        span: Span,
    ) -> Result<(), Problem> {
        if self.transitions.len() == MOST_TRANSITIONS {
            let message =
                format!("the automaton is past the limit of {MOST_TRANSITIONS} transitions");
            return Err(Problem::new(span, message));
        }
        self.transitions.push(Transition { from, label, to });
        self.spans.push(span);
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: Problem) {
        if self.warnings.len() < MOST_WARNINGS {
            return self.warnings.push(warning);
        } else if self.warnings.len() == MOST_WARNINGS {
            self.warnings.push(Problem::new(warning.span, "more doubtful labels follow from here"));
        }
        self.warnings[MOST_WARNINGS].fixes.guesses.extend(warning.fixes.guesses);
    }

    /// Makes the state with this name the only start.
    pub(super) fn start_at(&mut self, name: &str) -> Result<(), Problem> {
        let mut found = (0..).zip(&self.states).filter(|(_, state)| state.name == name);
        match (found.next(), found.next()) {
            (Some((state, _)), None) => {
                self.starts = vec![state];
                Ok(())
            }
            (_, Some((_, second))) => {
                Err(Problem::new(second.span, format!("two states are named {}", cite(name))))
            }
            (None, None) => {
                let message = format!("there is no state {} to start at", cite(name));
                Err(Problem::new(Span::at(0), message).with_starts("", self.names(0..)))
            }
        }
    }

    /// The names of those of these states that exist.
    pub(super) fn names(
        &self,
        states: impl IntoIterator<Item = StateId>,
    ) -> impl Iterator<Item = &str> {
        states.into_iter().map_while(|state| Some(&*self.states.get(state as usize)?.name))
    }

    /// Turns the machine so far into a Mealy machine's language: every state accepts.
    pub(super) fn accept_all(&mut self) {
        self.accepting = (0..self.states.len() as StateId).collect();
    }

    /// Puts a state before the starts that reads their outputs, as a Moore machine's words begin.
    pub(super) fn announce_outputs(&mut self, outputs: &[String]) -> Result<(), Problem> {
        let starts = std::mem::take(&mut self.starts);
        let span = starts.first().map_or(Span::at(0), |&start| self.states[start as usize].span);
        let before = self.add_state("initial".into(), span);
        self.starts.push(before);
        for start in starts {
            let label = self.label(exchange("", &outputs[start as usize]));
            self.connect(before, label, start, self.states[start as usize].span)?;
        }
        self.accept_all();
        Ok(())
    }

    pub(super) fn finish(mut self) -> Drawing {
        for states in [&mut self.starts, &mut self.accepting] {
            states.sort_unstable();
            states.dedup();
        }
        make_names_distinct(&mut self.states);
        let sets: Vec<SymbolSet> = self.labels.iter().map(symbols_in).collect();
        let alphabet = SymbolSet::union_of(sets.iter().chain([&self.declared]));
        let mut machine = Box::<WrittenMachine>::default();
        machine.label_spans = self.spans.into();
        machine.graph = Arc::new(Machine {
            states: self.states.len() as u32,
            starts: self.starts,
            accepting: self.accepting,
            labels: self.labels,
            transitions: self.transitions,
        });
        for DrawnState { name, span } in self.states {
            machine.mention_state(&name, span);
        }
        self.warnings.sort_by_key(|warning| warning.span);
        let term = Term::Machine(Arc::clone(&machine.graph));
        Drawing { term, alphabet, machine: Some(machine), warnings: self.warnings }
    }
}

/// The event `'in/out'`.
pub(super) fn exchange(input: &str, output: &str) -> Term {
    Term::Symbol(Symbol::named(&format!("{input}/{output}")))
}

/// The symbols that a term of a reader mentions.
pub(crate) fn symbols_in(term: &Term) -> SymbolSet {
    match term {
        Term::Symbol(symbol) => symbol.clone().into(),
        Term::Symbols(set) => (**set).clone(),
        Term::Text(text) => text.chars().map(Symbol::Char).collect(),
        _ => SymbolSet::union_of(&term.children().map(symbols_in).collect::<Vec<_>>()),
    }
}

pub(crate) fn is_one_symbol(label: &Term) -> bool {
    matches!(label, Term::Symbol(_) | Term::Symbols(_))
}

/// JFLAP lets states share a name, and a spec does not.
fn make_names_distinct(states: &mut [DrawnState]) {
    let mut taken = FxHashSet::with_capacity_and_hasher(states.len(), Default::default());
    let repeats: Vec<usize> =
        (0..states.len()).filter(|&at| !taken.insert(states[at].name.as_str())).collect();
    let mut last_suffix: FxHashMap<&str, usize> = FxHashMap::default();
    let rename = |at: usize| {
        let suffix = last_suffix.entry(&states[at].name).or_insert(1);
        loop {
            *suffix += 1;
            let name = format!("{}_{suffix}", states[at].name);
            if !taken.contains(name.as_str()) {
                return (at, name);
            }
        }
    };
    for (at, name) in repeats.into_iter().map(rename).collect::<Vec<_>>() {
        states[at].name = name;
    }
}
