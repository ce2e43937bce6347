//! A picture of a machine, before any format: circles and labelled arrows.

use std::fmt;

use nerode_automata::{StateId, SymbolSet};
use nerode_notation::pattern::has_few_chars;
use nerode_notation::{display_alphabet, display_symbol};

use super::{Export, fill};
use crate::merged::Merged;

/// Nobody could read a larger picture. Random machines of this size took the editor's Graphviz
/// about 0.4 s to lay out.
const MOST_STATES: usize = 200;
const MOST_ARROWS: usize = 400;

/// A minimal DFA, a hypothesis or a machine as written, ready to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// The title.
    pub name: String,
    /// The states. In SVG, node 3 has the id `s3`.
    pub nodes: Vec<Node>,
    /// The transitions, with those from one state to another next to each other. In SVG, arrow 3
    /// has the id `e3`, and the one into start node 0 `start0`.
    pub arrows: Vec<Arrow>,
    /// The alphabet as display text, if the labels are sets in it. DOT that has it reads back exactly.
    pub alphabet: Option<String>,
}

/// A state. In SVG it has the class `state`, and those of `start`, `accepting`, `dead` and
/// `unreachable` that apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// Any text.
    pub label: String,
    /// Whether an arrow from nowhere points at it.
    pub is_start: bool,
    /// Whether it has a double outline.
    pub is_accepting: bool,
    /// Whether it is drawn faintly, with the arrows into it.
    pub is_dead: bool,
    /// Whether no word leads to it.
    pub is_unreachable: bool,
}

/// A transition. In SVG it has the class `transition`, and `dead` if its target has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrow {
    /// The index of its source.
    pub from: StateId,
    /// The index of its target.
    pub to: StateId,
    /// Any text. A long list is broken after commas.
    pub label: String,
}

/// Why a machine has no picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    count: usize,
    noun: &'static str,
    limit: usize,
}

impl Diagram {
    /// A DFA with one arrow for each pair of states. Nodes have the numbers of its states.
    pub fn of_dfa(export: &Export) -> Self {
        let speller = export.speller();
        Self::with_labels(export, |set| vec![speller.display(set)])
    }

    /// The diagram as every picture shows it: the arrows from one state to another become one.
    pub fn into_picture(mut self) -> Result<Self, TooLarge> {
        self.arrows.dedup_by(|later, first| {
            let is_parallel = (first.from, first.to) == (later.from, later.to);
            if is_parallel {
                first.label.extend([", ", &later.label]);
            }
            is_parallel
        });
        TooLarge::check(self.nodes.len(), self.arrows.len()).map(|()| self)
    }

    /// A DFA with one arrow for each symbol, as learning libraries read it. Only the characters of
    /// a large alphabet share an arrow.
    pub(crate) fn by_symbol(export: &Export) -> Self {
        let (speller, alphabet) = (export.speller(), export.dfa.alphabet());
        Self::with_labels(export, |set| {
            if has_few_chars(alphabet) || set.char_count() == 0 {
                return set.iter().map(|symbol| display_symbol(&symbol)).collect();
            }
            let events = set.event_symbols().map(|event| display_symbol(&event));
            [speller.display(&set.chars())].into_iter().chain(events).collect()
        })
    }

    fn with_labels(export: &Export, spell: impl Fn(&SymbolSet) -> Vec<String>) -> Self {
        let dfa = export.dfa;
        let dead = dfa.dead();
        let node = |(state, name): (StateId, std::borrow::Cow<str>)| Node {
            label: name.into_owned(),
            is_start: state == 0,
            is_accepting: dfa.is_accepting(state),
            is_dead: Some(state) == dead,
            is_unreachable: false,
        };
        let merged = Merged::new(dfa, export.show_dead);
        let labels = merged.spell(spell);
        let arrows = merged.transitions.iter().flat_map(|transition| {
            let (from, to) = (transition.from, transition.to);
            let labels = labels[transition.label as usize].iter().cloned();
            labels.map(move |label| Arrow { from, to, label })
        });
        Self {
            name: export.name.into(),
            nodes: (0..).zip(export.names()).take(export.shown_states()).map(node).collect(),
            arrows: arrows.collect(),
            alphabet: Some(display_alphabet(dfa.alphabet())),
        }
    }
}

impl TooLarge {
    /// The one size limit of all pictures. Checking the states alone, with 0 arrows, saves
    /// building a large [`Diagram`] in vain.
    pub fn check(states: usize, arrows: usize) -> Result<(), Self> {
        if states > MOST_STATES {
            Err(Self { count: states, noun: "states", limit: MOST_STATES })
        } else if arrows > MOST_ARROWS {
            Err(Self { count: arrows, noun: "arrows", limit: MOST_ARROWS })
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, noun, limit } = self;
        write!(formatter, "{count} {noun} are too many to draw (the limit is {limit})")
    }
}

/// A label cut after commas into lines that are not much wider than a few states.
pub(super) fn wrap(label: &str) -> Vec<String> {
    let mut lines = fill(label.split(", "), 28);
    lines.iter_mut().rev().skip(1).for_each(|line| line.push(','));
    lines
}
