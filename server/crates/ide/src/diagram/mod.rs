//! All that a diagram panel shows, so that it needs to know nothing about automata.

mod run;
#[cfg(test)]
mod tests;
mod written;

use std::sync::Arc;

use nerode_analysis::{
    Analysis, Code, DefinitionId, Effort, Failure, Item, MachineAnalysis, Source, Verdict,
    with_export,
};
use nerode_formats::{Diagram, Node};
use nerode_notation::{plural, state_count};
use nerode_syntax::Span;

pub use run::{RunStep, WordRun, run_word};

use crate::{definition_of, failure_message};

/// Past these, Graphviz takes seconds, and nobody could read the picture.
const MOST_STATES: usize = 150;
const MOST_ARROWS: usize = 400;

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
    /// Whether to draw the dead state. One that is written is always part of the machine as written.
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
    /// The drawing.
    pub picture: Picture,
    /// For a failed assertion, its witness as [`run_word`] reads it.
    pub witness: Option<String>,
}

/// A drawing, or what takes its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    /// In SVG, state 3 has the id `s3`, and arrow 3 the id `e3`.
    Drawn {
        /// For Graphviz. Nodes have the classes of [`nerode_formats::Node`], and `unreachable` and
        /// `group-N` as they apply.
        dot: String,
        /// The nodes.
        states: Vec<DiagramState>,
    },
    /// There is too much to draw. The format `table` has no such limit.
    TooLarge {
        /// A sentence that says so.
        message: String,
    },
}

/// A node of a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiagramState {
    /// Its name.
    pub name: String,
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
    let Some(subject) = Subject::new(analysis, item, options, effort)? else { return Ok(None) };
    let (spec, (origin, id)) = (analysis.spec(), analysis.spec().origin(subject.id));
    let learned = analysis.learn(subject.id, effort);
    let summary = match (&learned, subject.as_written()) {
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
    let drawing = subject.draw()?;
    let has_dead = drawing.as_ref().is_ok_and(|drawing| drawing.has_dead);
    let picture = match drawing {
        Ok(Drawing { diagram, states, .. }) => Picture::Drawn { dot: diagram.to_dot(), states },
        Err(TooLarge(message)) => Picture::TooLarge { message },
    };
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
        name: subject.name().into(),
        summary,
        mode: subject.as_written().map_or(DiagramMode::Minimal, |_| DiagramMode::Written),
        is_machine: subject.machine.is_some(),
        has_dead,
        source: Arc::clone(origin.source()),
        name_span: origin[id].name_span,
        picture,
        witness,
    }))
}

/// A definition, and how it is to be drawn.
struct Subject<'a> {
    analysis: &'a Analysis,
    id: DefinitionId,
    machine: Option<MachineAnalysis<'a>>,
    options: DiagramOptions,
    effort: &'a Effort,
}

struct Drawing {
    diagram: Diagram,
    states: Vec<DiagramState>,
    /// Whether there is a dead state that is drawn only on request.
    has_dead: bool,
}

struct TooLarge(String);

impl<'a> Subject<'a> {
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
        Ok(Some(Subject { analysis, id, machine: analysis.machine(id, effort)?, options, effort }))
    }

    fn name(&self) -> &'a str {
        &self.analysis.spec()[self.id].name
    }

    fn as_written(&self) -> Option<&MachineAnalysis<'a>> {
        self.machine.as_ref().filter(|_| self.options.mode == DiagramMode::Written)
    }

    fn draw(&self) -> Result<Result<Drawing, TooLarge>, Failure> {
        let too_many = |count: usize, nouns: &str, most: usize| {
            Ok(Err(TooLarge(format!(
                "Too large to draw: {count} {nouns}, and the limit is {most}."
            ))))
        };
        let drawing = if let Some(machine) = self.as_written() {
            match machine.written.states().len() {
                count if count > MOST_STATES => return too_many(count, "states", MOST_STATES),
                _ => written::draw(machine, self.name(), self.options.show_dead, self.effort),
            }
        } else {
            match &self.analysis.learn(self.id, self.effort)?.dfa {
                dfa if dfa.live_count() > MOST_STATES => {
                    return too_many(dfa.state_count(), "states", MOST_STATES);
                }
                _ => self.draw_minimal()?,
            }
        };
        match drawing.diagram.arrows.len() {
            count if count > MOST_ARROWS => too_many(count, "arrows", MOST_ARROWS),
            _ => Ok(Ok(drawing)),
        }
    }

    fn draw_minimal(&self) -> Result<Drawing, Failure> {
        with_export(
            self.analysis,
            self.id,
            self.options.show_dead,
            self.effort,
            |export, naming| {
                let diagram = Diagram::of_dfa(export);
                let state = |(at, node): (usize, &Node)| {
                    let chief = naming.written_state(at).zip(self.machine.as_ref());
                    let span = chief.map(|(state, machine)| machine.written.state_span(state));
                    DiagramState { name: node.label.clone(), span, group: None }
                };
                let states = diagram.nodes.iter().enumerate().map(state).collect();
                Drawing { diagram, states, has_dead: export.dfa.dead().is_some() }
            },
        )
    }
}
