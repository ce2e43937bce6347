//! A machine of any version of JFLAP, once its XML has been taken apart.

use nerode_automata::{StateId, Symbol, Term};
use nerode_notation::{Span, cite};
use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::labels::LabelReader;
use super::symbols::Symbols;
use super::xml::content;
use crate::read::builder::{Builder, exchange};
use crate::read::{Drawing, Labels, Problem, ReadOptions, WithRemedies};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Acceptor,
    Mealy,
    Moore,
}

pub(super) struct Automaton {
    pub(super) kind: Kind,
    pub(super) span: Span,
    /// Only JFLAP 8 saves an alphabet.
    pub(super) symbols: Option<Symbols>,
    pub(super) states: Vec<State>,
    pub(super) transitions: Vec<Transition>,
}

pub(super) struct State {
    pub(super) id: String,
    pub(super) name: String,
    pub(super) is_initial: bool,
    pub(super) is_final: bool,
    pub(super) output: String,
    pub(super) span: Span,
}

pub(super) struct Transition {
    pub(super) from: Reference,
    pub(super) to: Reference,
    pub(super) label: String,
    pub(super) output: String,
    /// Of the label.
    pub(super) span: Span,
}

/// A mention of a state by its id.
pub(super) struct Reference {
    pub(super) id: String,
    span: Span,
}

impl Automaton {
    pub(super) fn read(&self, options: &ReadOptions) -> Result<Drawing, Problem> {
        let (mut builder, numbers) = (Builder::default(), State::numbers(&self.states)?);
        for State { id, name, is_initial, is_final, span, .. } in &self.states {
            let name = if name.trim().is_empty() { format!("q{id}") } else { name.clone() };
            let state = builder.add_state(name, *span);
            builder.starts.extend(is_initial.then_some(state));
            builder.accepting.extend(is_final.then_some(state));
        }
        self.choose_start(options, &mut builder)?;

        let written = self.transitions.iter().map(|transition| &*transition.label);
        let mut labels = LabelReader::new(written, self.symbols.as_ref(), options.labels);
        for Transition { from, to, label, output, span } in &self.transitions {
            let (from, to) = (from.resolve(&numbers)?, to.resolve(&numbers)?);
            let terms: Vec<Term> = if self.kind == Kind::Acceptor {
                labels.words(label, *span, &mut builder)?
            } else {
                let entered = &self.states[to as usize];
                let output = if self.kind == Kind::Mealy { output } else { &entered.output };
                let inputs = labels.inputs(label, *span, &mut builder)?;
                inputs.iter().map(|input| exchange(input, output)).collect()
            };
            for term in terms {
                let label = builder.label(term);
                builder.connect(from, label, to, *span)?;
            }
        }
        match (self.kind, &self.symbols, options.labels) {
            (Kind::Acceptor, Some(symbols), None | Some(Labels::Sequence)) => {
                builder.declared = symbols.names().map(Symbol::named).collect();
            }
            (Kind::Acceptor, ..) => {}
            (Kind::Mealy, ..) => builder.accept_all(),
            (Kind::Moore, ..) => {
                let outputs = self.states.iter().map(|state| state.output.clone());
                builder.announce_outputs(&outputs.collect::<Vec<_>>())?;
            }
        }
        Ok(builder.finish())
    }

    fn choose_start(&self, options: &ReadOptions, builder: &mut Builder) -> Result<(), Problem> {
        let problem = |fault| Problem::new(self.span, format!("the automaton has {fault}"));
        let lead = "mark one in JFLAP, or";
        match (&options.start, &builder.starts[..]) {
            _ if self.states.is_empty() => Err(problem("no states")),
            (Some(start), _) => builder.start_at(start),
            (None, [_]) => Ok(()),
            (None, []) => Err(problem("no initial state").with_starts(lead, builder.names(0..))),
            (None, several) => Err(problem("more than one initial state")
                .with_starts(lead, builder.names(several.iter().copied()))),
        }
    }
}

impl State {
    /// The place of each state in the list, by its id.
    pub(super) fn numbers(states: &[Self]) -> Result<FxHashMap<&str, StateId>, Problem> {
        let mut numbers = FxHashMap::default();
        for (number, Self { id, span, .. }) in (0..).zip(states) {
            if numbers.insert(id.as_str(), number).is_some() {
                return Err(Problem::new(*span, format!("two states have the id {}", cite(id))));
            }
        }
        Ok(numbers)
    }
}

impl Reference {
    /// From the element that holds the id.
    pub(super) fn new(node: Node) -> Self {
        Self { id: content(node).trim().into(), span: node.range().into() }
    }

    pub(super) fn resolve(&self, numbers: &FxHashMap<&str, StateId>) -> Result<StateId, Problem> {
        let missing = || Problem::new(self.span, format!("no state has the id {}", cite(&self.id)));
        numbers.get(&*self.id).copied().ok_or_else(missing)
    }
}
