//! A picture of a machine, before any format: circles and labelled arrows.

use nerode_automata::{StateId, SymbolSet};
use nerode_notation::pattern::has_few_chars;
use nerode_notation::{display_alphabet, display_symbol};

use super::{Export, WriteError, fill, refuse};
use crate::merged::Merged;

const MOST_STATES: usize = 200;
const MOST_ARROWS: usize = 400;

/// A minimal DFA, a hypothesis or a machine as written, ready to draw.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// The title.
    pub name: String,
    /// The states. In SVG, node 3 has the id `s3`.
    pub nodes: Vec<Node>,
    /// The transitions. In SVG, arrow 3 has the id `e3`, and the one into start node 0 `start0`.
    pub arrows: Vec<Arrow>,
    /// The alphabet as display text, if the labels are sets in it. DOT that has it reads back exactly.
    pub alphabet: Option<String>,
}

/// A state. In SVG it has the classes `state`, and `start`, `accepting` and `dead` as they apply.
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
    /// More classes for SVG, with spaces between.
    pub class: String,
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
    /// More classes for SVG, with spaces between.
    pub class: String,
}

impl Diagram {
    /// A DFA with one arrow for each pair of states. Nodes have the numbers of its states.
    pub fn of_dfa(export: &Export) -> Self {
        let speller = export.speller();
        Self::with_labels(export, |set| vec![speller.display(set)])
    }

    /// [`Self::of_dfa`], unless it is too large to lay out.
    pub(super) fn of_small_dfa(export: &Export) -> Result<Self, WriteError> {
        check_size(export.shown_states(), 0)?;
        let diagram = Self::of_dfa(export);
        diagram.check_size().map(|()| diagram)
    }

    pub(super) fn check_size(&self) -> Result<(), WriteError> {
        check_size(self.nodes.len(), self.arrows.len())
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
            class: String::new(),
        };
        let merged = Merged::new(dfa, export.show_dead);
        let labels = merged.spell(spell);
        let arrows = merged.transitions.iter().flat_map(|transition| {
            let (from, to) = (transition.from, transition.to);
            let arrow = move |label: &String| Arrow {
                from,
                to,
                label: label.clone(),
                class: String::new(),
            };
            labels[transition.label as usize].iter().map(arrow)
        });
        Self {
            name: export.name.into(),
            nodes: (0..).zip(export.names()).take(export.shown_states()).map(node).collect(),
            arrows: arrows.collect(),
            alphabet: Some(display_alphabet(dfa.alphabet())),
        }
    }
}

/// Refuses a picture whose layout would take minutes, and which nobody could read.
fn check_size(states: usize, arrows: usize) -> Result<(), WriteError> {
    let (count, noun, most) = match states > MOST_STATES {
        true => (states, "states", MOST_STATES),
        false if arrows > MOST_ARROWS => (arrows, "arrows", MOST_ARROWS),
        false => return Ok(()),
    };
    refuse(format!(
        "{count} {noun} are too many to draw (the limit is {most}); \
         the formats `table` and `dot` have no limit"
    ))
}

/// A label cut after commas into lines that are not much wider than a few states.
pub(super) fn wrap(label: &str) -> Vec<String> {
    let mut lines = fill(label.split(", "), 28);
    lines.iter_mut().rev().skip(1).for_each(|line| line.push(','));
    lines
}
