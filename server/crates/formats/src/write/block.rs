//! The one writer of `dfa` and `nfa` blocks.

use std::borrow::Cow;
use std::fmt;

use nerode_automata::{Dfa, StateId, SymbolSet, Transition};
use nerode_notation::{Speller, is_bare_name, is_name_char, spell_name};
use nerode_syntax::INDENT;
use rustc_hash::FxHashMap;

use super::{Format, Writer, fill};
use crate::Export;
use crate::merged::Merged;

pub(super) const FORMAT: Format = Format {
    name: "nerode",
    extension: "nerode",
    description: "a spec with a dfa block",
    writer: Writer::Spec,
};

const ELSE: &str = "else";
/// A list of states that would pass this column goes on in a new statement.
const WIDTH: usize = 96;
pub(super) const LABEL_WIDTH: usize = 76;
/// A larger block is not for reading, so no time is spent on joining lines into `p, q -> r: a`.
const MOST_LINES_TO_SHARE: usize = 2000;

/// A machine as spec source. It displays as the whole block, with no line end after the `}`.
#[derive(Debug)]
pub struct Block {
    pub(crate) keyword: &'static str,
    pub(crate) name: String,
    /// Spelled for a spec.
    pub(crate) states: Vec<String>,
    pub(crate) starts: Vec<StateId>,
    pub(crate) accepting: Vec<StateId>,
    /// The source of each label. A long one takes several lines, each a statement of its own.
    pub(crate) labels: Vec<Vec<String>>,
    /// In the order of their lines.
    pub(crate) transitions: Vec<Transition>,
}

/// A statement inside a block.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// What it says.
    pub role: Role,
    /// The states that it lists: starts, accepting states or sources.
    pub states: &'a [StateId],
    /// Its source, without indentation or line end.
    pub text: &'a str,
}

/// The kinds of [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `start s`
    Start,
    /// `accept s, t`
    Accept,
    /// `s, t -> u: LABEL`, with its target.
    Transition(StateId),
}

impl Block {
    /// The block of a minimal DFA, whose states keep their numbers.
    pub fn of_dfa(export: &Export, speller: &Speller) -> Self {
        let mut merged = Merged::new(export.dfa, export.show_dead);
        let mut labels = merged.spell(|set| fill(speller.alternatives(set), LABEL_WIDTH));
        use_else(export.dfa, &mut merged, &labels);
        labels.push(vec![ELSE.into()]);
        let states = 0..export.dfa.live_count() as StateId;
        let spell = |name: Cow<str>| match spell_name(&name) {
            Cow::Borrowed(_) => name.into_owned(),
            Cow::Owned(quoted) => quoted,
        };
        Self {
            keyword: "dfa",
            name: definition_name(export.name),
            states: export.names().into_iter().map(spell).collect(),
            starts: vec![0],
            accepting: states.filter(|&state| export.dfa.is_accepting(state)).collect(),
            labels,
            transitions: merged.transitions,
        }
    }

    /// The first line: `dfa Name {`.
    pub fn header(&self) -> String {
        format!("{} {} {{", self.keyword, self.name)
    }

    /// Visits the statements in order.
    pub fn for_each_line(&self, mut visit: impl FnMut(Line<'_>)) {
        let mut text = String::new();
        let mut line = |role: Role, states: &[StateId], label: &str| {
            text.clear();
            match role {
                Role::Start => text.push_str("start "),
                Role::Accept => text.push_str("accept "),
                Role::Transition(_) => {}
            }
            for (at, &state) in states.iter().enumerate() {
                text.push_str(if at > 0 { ", " } else { "" });
                text.push_str(&self.states[state as usize]);
            }
            if let Role::Transition(to) = role {
                text.extend([" -> ", &self.states[to as usize], ": ", label]);
            }
            visit(Line { role, states, text: &text });
        };
        line(Role::Start, &self.starts, "");
        self.split(&self.accepting, WIDTH).for_each(|states| line(Role::Accept, states, ""));
        let mut transition = |sources: &[StateId], label: u32, to: StateId| {
            let parts = self.labels[label as usize].iter();
            parts.for_each(|part| line(Role::Transition(to), sources, part));
        };
        if self.transitions.len() > MOST_LINES_TO_SHARE {
            return self.transitions.iter().for_each(|it| transition(&[it.from], it.label, it.to));
        }
        for (sources, label, to) in self.shared_lines() {
            self.split(&sources, WIDTH / 2).for_each(|sources| transition(sources, label, to));
        }
    }

    /// Transitions with one label and one target on one line, where the first of them stood. An
    /// `else` stands where the last did, below the lines that it depends on.
    fn shared_lines(&self) -> Vec<(Vec<StateId>, u32, StateId)> {
        let mut lines: Vec<(Vec<StateId>, u32, StateId)> = Vec::new();
        let mut places = FxHashMap::default();
        for &Transition { from, label, to } in &self.transitions {
            let place = places.entry((label, to)).or_insert(lines.len());
            if *place == lines.len() {
                lines.push((Vec::new(), label, to));
            } else if self.labels[label as usize] == [ELSE] {
                let sources = std::mem::take(&mut lines[*place].0);
                *place = lines.len();
                lines.push((sources, label, to));
            }
            lines[*place].0.push(from);
        }
        lines
    }

    /// Cuts a list of states into lists of about `width` characters.
    fn split<'a>(
        &'a self,
        mut states: &'a [StateId],
        width: usize,
    ) -> impl Iterator<Item = &'a [StateId]> {
        std::iter::from_fn(move || {
            let mut used = "accept".len();
            let fits = |&&state: &&StateId| {
                used += self.states[state as usize].len() + 2;
                used <= width
            };
            let count = states.iter().take_while(fits).count().max(1);
            states.split_off(..count)
        })
    }
}

impl fmt::Display for Block {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.header() + "\n";
        self.for_each_line(|line| text.extend([INDENT, line.text, "\n"]));
        write!(formatter, "{text}}}")
    }
}

/// Where a state reads every symbol, puts `else` for its longest label. Its number is `labels.len()`.
fn use_else(dfa: &Dfa, merged: &mut Merged, labels: &[Vec<String>]) {
    let length = |lines: &Vec<String>| {
        let (length, first) = (lines.iter().map(String::len).sum::<usize>(), lines.first()?);
        (length > 12 || first.starts_with(". -") || first.starts_with("[^")).then_some(length)
    };
    let long: Vec<Option<usize>> = labels.iter().map(length).collect();
    let sizes: Vec<usize> = merged.labels.iter().map(SymbolSet::len).collect();
    let size = |transition: &Transition| sizes[transition.label as usize];
    let (all, dead) = (dfa.alphabet().len(), dfa.dead());
    let gain = |transition: &Transition| match size(transition) {
        1 => None,
        _ if Some(transition.to) == dead => Some(usize::MAX),
        _ => long[transition.label as usize],
    };
    for row in merged.transitions.chunk_by_mut(|a, b| a.from == b.from) {
        let best = (0..row.len()).filter_map(|at| Some((gain(&row[at])?, at))).max();
        if let Some((_, at)) =
            best.filter(|_| row.len() > 1 && row.iter().map(size).sum::<usize>() == all)
        {
            row[at].label = labels.len() as u32;
            row[at..].rotate_left(1);
        }
    }
}

/// The nearest name that a definition can have, as for the stem of a file.
pub fn definition_name(name: &str) -> String {
    let parts = name.split(|c| !is_name_char(c)).filter(|part| !part.is_empty());
    let joined = parts.collect::<Vec<_>>().join("_");
    let choices = [name.to_owned(), joined];
    choices.into_iter().find(|name| is_bare_name(name)).unwrap_or_else(|| "Machine".into())
}
