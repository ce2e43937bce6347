//! What the checks of a machine know about its states.

use std::sync::Arc;

use nerode_automata::{Dfa, Lists, StateId, Transition};
use nerode_notation::{list, spell_name};
use nerode_syntax::TextEdit;
use nerode_syntax::ast::MachineKind;

use super::{Found, MOST_MARKS, Subject};
use crate::suggest::Suggester;
use crate::{Code, Definition, Diagnostic, Failure, Moves, Referent, Spec, WrittenMachine};

pub(super) struct States<'a> {
    pub(super) spec: &'a Spec,
    pub(super) definition: &'a Definition,
    pub(super) machine: &'a WrittenMachine,
    pub(super) minimal: &'a Dfa,
    /// The moves, if it is a `dfa`.
    moves: Option<Arc<Moves>>,
    /// For each state, whether a word leads to it, and whether one leads from it to acceptance.
    pub(super) is_reachable: Vec<bool>,
    pub(super) is_live: Vec<bool>,
}

impl<'a> States<'a> {
    pub(super) fn of(subject: &'a Subject) -> Result<Option<States<'a>>, Failure> {
        let Some((id, definition, learned)) = &subject.definition else { return Ok(None) };
        let Some(machine) = definition.machine.as_deref() else { return Ok(None) };
        let (graph, minimal) = (&machine.graph, &learned.dfa);
        let moves = match machine.kind {
            MachineKind::Dfa => subject.analysis.moves(*id, subject.effort)?,
            MachineKind::Nfa => None,
        };
        let (is_reachable, is_live) = if moves.is_some()
            && machine.state_count() == minimal.live_count()
        {
            // Each live state of the minimal DFA needs a written one, which leaves none over.
            (vec![true; machine.state_count()], vec![true; machine.state_count()])
        } else if let Some(moves) = &moves {
            let images = moves.minimal_states(minimal).iter();
            images.map(|&image| (image.is_some(), image != minimal.dead())).unzip()
        } else {
            let reach = |from: &[StateId], edge: fn(&Transition) -> (StateId, StateId)| {
                closure(
                    from,
                    &Lists::group(graph.states as usize, graph.transitions.iter().map(edge)),
                    graph.states,
                )
            };
            (reach(&graph.starts, |t| (t.from, t.to)), reach(&graph.accepting, |t| (t.to, t.from)))
        };
        Ok(Some(States {
            spec: subject.spec,
            definition,
            machine,
            minimal,
            moves,
            is_reachable,
            is_live,
        }))
    }

    pub(super) fn moves(&self) -> Option<&Moves> {
        self.moves.as_deref()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = StateId> + use<> {
        0..self.machine.graph.states
    }

    /// A warning at the machine's name.
    pub(super) fn summary(&self, code: Code, message: String) -> Diagnostic {
        Diagnostic::new(code, &self.spec.source, self.definition.name_span, message)
    }

    pub(super) fn name(&self) -> String {
        self.spec.quote(self.definition.name_span)
    }

    pub(super) fn list(&self, states: &[StateId]) -> String {
        list(states.iter().map(|&state| self.machine.quote(state)))
    }

    /// Says of each state that it `is_so`, or of many that they `are_so`. A state that looks like a
    /// slip for one that is `sound` gets a fix.
    pub(super) fn report(
        &self,
        code: Code,
        states: &[StateId],
        [is_so, are_so, help]: [&str; 3],
        is_sound: impl Fn(StateId) -> bool,
        found: &mut Found,
    ) {
        if states.len() > MOST_MARKS {
            let message = format!(
                "{} states of {} {are_so}: {}",
                states.len(),
                self.name(),
                self.list(states)
            );
            return found.push(self.summary(code, message).help(help));
        }
        // Verdicts rest on these guesses, so they must not depend on what was asked before.
        let suggester = Suggester::default();
        for &state in states {
            let (name, span) = (self.machine.state_name(state), self.machine.state_span(state));
            let message = format!("state {} {is_so}", self.machine.quote(state));
            let warning = Diagnostic::new(code, &self.spec.source, span, message).help(help);
            // Numbered states differ by one slip from each other as a matter of course.
            let letters = |name: &'a str| name.bytes().filter(|byte| !byte.is_ascii_digit());
            let others = self
                .all()
                .filter(|&other| is_sound(other))
                .map(|other| self.machine.state_name(other));
            let others = others.filter(|&other| letters(other).ne(letters(name)));
            let meant = suggester.nearest(name, others);
            let mut warning = warning.suggest(meant.as_deref().map(spell_name).as_deref());
            if let [fix] = &mut warning.fixes[..] {
                let edit = fix.edits.remove(0);
                self.spec.visit_references(self.definition.span, |it| {
                    if matches!(it.referent, Referent::State(_, other) if other == state) {
                        fix.edits.push(TextEdit { span: it.span, ..edit.clone() });
                    }
                });
            }
            found.push(warning);
        }
    }
}

fn closure(from: &[StateId], edges: &Lists<StateId>, states: u32) -> Vec<bool> {
    let mut is_seen = vec![false; states as usize];
    let mut pending = from.to_vec();
    while let Some(state) = pending.pop() {
        if !std::mem::replace(&mut is_seen[state as usize], true) {
            pending.extend(&edges[state]);
        }
    }
    is_seen
}
