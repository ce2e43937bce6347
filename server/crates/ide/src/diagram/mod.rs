//! All that a diagram panel shows, so that it needs to know nothing about automata.

mod run;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use nerode_analysis::{
    Analysis, Code, DefinitionId, Effort, Failure, Item, MachineAnalysis, Source, Verdict,
    with_export,
};
use nerode_automata::StateId;
use nerode_formats::{Diagram, Export, TooLarge};
use nerode_notation::{plural, state_count};
use nerode_syntax::Span;
use rustc_hash::FxHashMap;

pub use run::{RunStep, WordRun, run_word};

use crate::{definition_of, failure_message};

/// Which automaton to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagramMode {
    /// The minimal DFA.
    Minimal,
    /// The machine as it is written.
    Written,
}

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramOptions {
    /// Which automaton. An expression has only a minimal DFA.
    pub mode: DiagramMode,
    /// Whether to draw the dead state. The machine as written always shows one that it spells out.
    pub show_dead: bool,
}

/// A definition, ready to show.
#[derive(Clone, Debug)]
pub struct DiagramView {
    /// The name of the definition.
    pub name: String,
    /// One line, such as `3 states (2 live, 1 dead)`.
    pub summary: String,
    /// What is shown, which may not be what was asked for.
    pub mode: DiagramMode,
    /// Whether [`DiagramMode::Written`] is available.
    pub is_machine: bool,
    /// Whether [`DiagramOptions::show_dead`] makes a difference.
    pub has_dead: bool,
    /// The file where the definition is written, to which all spans refer.
    pub source: Arc<Source>,
    /// The definition's name.
    pub name_span: Span,
    /// The picture, or why there is none.
    pub picture: Result<Picture, TooLarge>,
    /// For a failed assertion, its witness as [`run_word`] reads it.
    pub witness: Option<String>,
}

/// The same picture as the command line draws, and what an editor adds to its states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The nodes and arrows.
    pub diagram: Diagram,
    /// One for each node.
    pub states: Vec<DiagramState>,
    /// Whether there is a dead state that is drawn only on request.
    has_dead: bool,
}

/// What an editor knows of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramState {
    /// Where the state is written, if it is.
    pub span: Option<Span>,
    /// A number from 0 that equivalent states share. A state that is like no other has none.
    pub group: Option<u32>,
}

/// The diagram of a definition, or of the one that an assertion is about. `None` if it names none.
pub fn diagram(
    analysis: &Analysis,
    item: Item,
    options: DiagramOptions,
    effort: &Effort,
) -> Result<Option<DiagramView>, Failure> {
    let Some(request) = DiagramRequest::new(analysis, item, options, effort)? else {
        return Ok(None);
    };
    let (spec, (origin, id)) = (analysis.spec(), analysis.spec().origin(request.id));
    let learned = analysis.learn(request.id, effort);
    let summary = match (&learned, request.as_written()) {
        (Ok(learned), None) => state_count(&learned.dfa),
        (Ok(learned), Some(machine)) => {
            format!(
                "{} as written; minimal: {}",
                plural(machine.written.states().len(), "state"),
                state_count(&learned.dfa)
            )
        }
        // A small `nfa` can be drawn although its DFA cannot be learned.
        (Err(failure @ Failure::Errors(errors)), Some(_)) if errors[0].code == Code::Limit => {
            failure_message(failure)
        }
        (Err(failure), _) => return Err(failure.clone()),
    };
    let picture = request.draw()?;
    // If it is the dead state that made the picture too large, the user must be able to hide it.
    let has_dead = picture.as_ref().map_or(options.show_dead, |picture| picture.has_dead);
    let witness = match item {
        Item::Assertion(id) => match analysis.verdict(id, effort) {
            Ok(Verdict::Fails(witness)) => {
                Some(spec.speller_at(spec[id].span.start).word(&witness.word))
            }
            _ => None,
        },
        Item::Definition(_) => None,
    };
    Ok(Some(DiagramView {
        name: request.name().into(),
        summary,
        mode: request.as_written().map_or(DiagramMode::Minimal, |_| DiagramMode::Written),
        is_machine: request.machine.is_some(),
        has_dead,
        source: Arc::clone(origin.source()),
        name_span: origin[id].name_span,
        picture,
        witness,
    }))
}

/// A definition, and how it is to be drawn.
struct DiagramRequest<'a> {
    analysis: &'a Analysis,
    id: DefinitionId,
    machine: Option<MachineAnalysis<'a>>,
    options: DiagramOptions,
    effort: &'a Effort,
}

impl<'a> DiagramRequest<'a> {
    fn new(
        analysis: &'a Analysis,
        item: Item,
        options: DiagramOptions,
        effort: &'a Effort,
    ) -> Result<Option<Self>, Failure> {
        if let Item::Assertion(id) = item {
            analysis.spec()[id].claim.as_ref().map_err(|errors| Failure::Errors(errors.clone()))?;
        }
        let Some(id) = definition_of(analysis.spec(), item) else { return Ok(None) };
        Ok(Some(DiagramRequest {
            analysis,
            id,
            machine: analysis.machine(id, effort)?,
            options,
            effort,
        }))
    }

    fn name(&self) -> &'a str {
        &self.analysis.spec()[self.id].name
    }

    fn as_written(&self) -> Option<&MachineAnalysis<'a>> {
        self.machine.as_ref().filter(|_| self.options.mode == DiagramMode::Written)
    }

    /// The outer error is the spec's.
    fn draw(&self) -> Result<Result<Picture, TooLarge>, Failure> {
        match self.as_written() {
            Some(machine) => Ok(self.draw_written(machine)),
            None => self.draw_minimal(),
        }
    }

    fn draw_written(&self, machine: &MachineAnalysis) -> Result<Picture, TooLarge> {
        let written = machine.written;
        TooLarge::check(written.state_count(), 0)?;
        let (mut diagram, has_dead) =
            (machine.diagram(self.name()), machine.has_unwritten_dead_state());
        if has_dead && self.options.show_dead {
            machine.add_dead_state(&mut diagram);
        }
        let diagram = diagram.into_picture()?;
        let groups = groups(&machine.classes(self.effort).unwrap_or_default());
        let state = |at: usize| DiagramState {
            span: (at < written.state_count()).then(|| written.state_span(at as StateId)),
            group: groups.get(at).copied().flatten(),
        };
        Ok(Picture { states: (0..diagram.nodes.len()).map(state).collect(), diagram, has_dead })
    }

    fn draw_minimal(&self) -> Result<Result<Picture, TooLarge>, Failure> {
        let (dfa, show_dead) =
            (&self.analysis.learn(self.id, self.effort)?.dfa, self.options.show_dead);
        // Checked first, since naming the states of a large DFA takes long.
        let states = Export { show_dead, ..Export::new(self.name(), dfa) }.shown_states();
        if let Err(too_large) = TooLarge::check(states, 0) {
            return Ok(Err(too_large));
        }
        with_export(self.analysis, self.id, show_dead, self.effort, |export, naming| {
            let state = |at: usize| {
                let written = naming.written_state(at).zip(self.machine.as_ref());
                let span = written.map(|(state, machine)| machine.written.state_span(state));
                DiagramState { span, group: None }
            };
            Ok(Picture {
                diagram: Diagram::of_dfa(export).into_picture()?,
                states: (0..states).map(state).collect(),
                has_dead: dfa.dead().is_some(),
            })
        })
    }
}

/// Numbers from 0 the equivalence classes that have several states, and gives each state its number.
fn groups(classes: &[Option<u32>]) -> Vec<Option<u32>> {
    let mut numbers = FxHashMap::default();
    let number = |class: &Option<u32>| {
        let class = class.filter(|_| classes.iter().filter(|&other| other == class).count() > 1)?;
        let next = numbers.len() as u32;
        Some(*numbers.entry(class).or_insert(next))
    };
    classes.iter().map(number).collect()
}
