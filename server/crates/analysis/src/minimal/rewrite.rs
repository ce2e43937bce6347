//! A block with some of its states merged or removed, and all else as it was written.

use nerode_automata::{StateId, SymbolSet, Transition, reachable};
use nerode_notation::Speller;
use nerode_syntax::ast::{self, Expr, ExprKind, Line, LineKind, Name};
use nerode_syntax::{Span, Tree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::{self, Change};
use crate::{Item, MachineAnalysis, Quotient};

/// A merged label that is longer than this gives way to `else`, where that means the same.
const LONGEST_BEFORE_ELSE: usize = 12;

/// For each state, the state that takes its place: itself, an equivalent one, or none.
pub(super) type Survivors = Vec<Option<StateId>>;

/// Which lines are joined when they have the same sources and target, and how.
pub(super) struct Joining<'a> {
    pub(super) speller: &'a Speller<'a>,
    /// Whether to join lines even if no merge brought them together.
    pub(super) is_thorough: bool,
    /// Whether the block is a `dfa`, or becomes one.
    pub(super) allows_else: bool,
}

/// The survivors when each state that `is_merged` is replaced by the representative of its class.
/// If that makes another state unreachable, it is replaced too, by an equivalent one that is not.
pub(super) fn survivors(
    machine: &MachineAnalysis,
    quotient: &Quotient,
    is_merged: impl Fn(StateId) -> bool,
) -> Survivors {
    let (classes, representatives) = (quotient.minimal_states(), quotient.representatives());
    let representative = |state: StateId| representatives[classes[state as usize]? as usize];
    let choose = |state| if is_merged(state) { representative(state) } else { Some(state) };
    let mut survivors: Survivors = machine.written.states().map(choose).collect();
    // Only for speed: if each class keeps just its representative, only a dead state can be cut off.
    if (0..).zip(&survivors).all(|(state, &it)| it == representative(state))
        && quotient.written_dead().is_none()
    {
        return survivors;
    }
    let transitions = machine.walker.usable_transitions();
    let edges = transitions.filter_map(|it| Some((it.from, survivors[it.to as usize]?)));
    let is_reached = reachable(survivors.len(), &machine.written.graph.starts, edges);
    let mut reached_in_class = vec![None; representatives.len()];
    for (state, &class) in (0..).zip(classes).filter(|&(state, _)| is_reached[state as usize]) {
        class.inspect(|&class| reached_in_class[class as usize] = Some(state));
    }
    for (survivor, &class) in survivors.iter_mut().zip(classes) {
        if let (Some(state), Some(class)) = (*survivor, class)
            && !is_reached[state as usize]
        {
            *survivor = reached_in_class[class as usize];
        }
    }
    survivors
}

/// The statement of a machine with only its survivors, or `None` if it is another tool's file.
pub(super) fn rewrite(
    machine: &MachineAnalysis,
    survivors: &Survivors,
    joining: Option<Joining>,
) -> Option<String> {
    let (statement, block) =
        machine.spec().statement(Item::Definition(machine.id)).zip(machine.written.block)?;
    let (tree, text) = (machine.spec().tree(), machine.spec().text());
    let lines = machine.spec().lines(block);
    let mut rewrite =
        Rewrite { machine, tree, text, survivors, changes: vec![Change::Keep; lines.len()] };
    let arrows = TransitionLine::all(lines, &machine.walker.graph.transitions);
    for (at, line) in lines.iter().enumerate() {
        if let LineKind::Accept(states) = line.kind {
            rewrite.accept(at, &tree[states]);
        }
    }
    arrows.iter().for_each(|arrow| rewrite.redirect(arrow));
    if let Some(joining) = joining {
        rewrite.join(&arrows, &joining);
    }
    if !tree.comments_in(block.body).is_empty() {
        rewrite.move_comments(lines, &arrows);
    }
    Some(rows::apply(machine.spec(), statement, lines, &rewrite.changes))
}

/// A line of transitions.
struct TransitionLine<'a> {
    line: usize,
    syntax: &'a ast::Transition,
    /// By source, and then by label.
    transitions: &'a [Transition],
}

impl<'a> TransitionLine<'a> {
    fn all(lines: &'a [Line], mut transitions: &'a [Transition]) -> Vec<Self> {
        let arrow = |(line, node): (usize, &'a Line)| {
            let LineKind::Transition(syntax) = &node.kind else { return None };
            let transitions =
                transitions.split_off(..syntax.sources.len() * syntax.labels.len())?;
            Some(TransitionLine { line, syntax, transitions })
        };
        let mut arrows = Vec::with_capacity(lines.len());
        arrows.extend(lines.iter().enumerate().filter_map(arrow));
        arrows
    }

    fn sources(&self) -> impl Iterator<Item = StateId> + use<'a> {
        self.transitions.iter().step_by(self.syntax.labels.len()).map(|transition| transition.from)
    }

    fn target(&self) -> StateId {
        self.transitions[0].to
    }
}

struct Rewrite<'a> {
    machine: &'a MachineAnalysis<'a>,
    tree: &'a Tree,
    text: &'a str,
    survivors: &'a Survivors,
    changes: Vec<Change>,
}

impl Rewrite<'_> {
    fn stays(&self, state: StateId) -> bool {
        self.survivors[state as usize] == Some(state)
    }

    fn is_kept(&self, line: usize) -> bool {
        !matches!(self.changes[line], Change::Remove { .. })
    }

    fn accept(&mut self, line: usize, names: &[Name]) {
        let stays = |name: &&Name| {
            self.machine.written.state_named(&name.text(self.text)).is_some_and(|it| self.stays(it))
        };
        let kept: Vec<&str> =
            names.iter().filter(stays).map(|name| &self.text[name.span]).collect();
        self.changes[line] = match kept.len() {
            0 => Change::Remove { comments_to: None },
            count if count == names.len() => Change::Keep,
            _ => Change::Replace {
                text: format!("accept {}", kept.join(", ")),
                copied: Span::default(),
            },
        };
    }

    fn redirect(&mut self, arrow: &TransitionLine) {
        let has_source = arrow.sources().any(|state| self.stays(state));
        if !has_source || self.survivors[arrow.target() as usize].is_none() {
            self.changes[arrow.line] = Change::Remove { comments_to: None };
        } else if !arrow.sources().chain([arrow.target()]).all(|state| self.stays(state)) {
            let labels = &self.tree[arrow.syntax.labels];
            let copied = labels[0].span.to(labels[labels.len() - 1].span);
            let text = self.spell(arrow, &self.text[copied]);
            self.changes[arrow.line] = Change::Replace { text, copied };
        }
    }

    /// The new text of a line that is kept: its remaining sources, its new target, and `label`.
    fn spell(&self, arrow: &TransitionLine, label: &str) -> String {
        let sources = arrow.sources().zip(&self.tree[arrow.syntax.sources]);
        let sources = sources.filter(|&(state, _)| self.stays(state));
        let sources: Vec<&str> = sources.map(|(_, name)| &self.text[name.span]).collect();
        let target = match self.survivors[arrow.target() as usize] {
            Some(other) if other != arrow.target() => self.machine.written.state_span(other),
            _ => arrow.syntax.target.span,
        };
        format!("{} -> {}: {label}", sources.join(", "), &self.text[target])
    }

    /// Makes one line of those with the same sources and target, where the first of them is.
    fn join(&mut self, arrows: &[TransitionLine], joining: &Joining) {
        // A list of several sources gets a number beyond those of the states.
        let mut lists = FxHashMap::default();
        let mut keyed: Vec<((StateId, Option<StateId>), u32)> = Vec::with_capacity(arrows.len());
        let mut sources = Vec::new();
        for (at, arrow) in (0..).zip(arrows).filter(|(_, arrow)| self.is_kept(arrow.line)) {
            sources.clear();
            sources.extend(arrow.sources().filter(|&state| self.stays(state)));
            sources.sort_unstable();
            let next = self.machine.written.graph.states + lists.len() as StateId;
            let key = if let [only] = sources[..] {
                only
            } else {
                *lists.entry(sources.clone()).or_insert(next)
            };
            keyed.push(((key, self.survivors[arrow.target() as usize]), at));
        }
        // Lines mostly come in runs with one source, so two sorts are faster than one.
        keyed.sort_by_key(|&((sources, _), _)| sources);
        keyed.chunk_by_mut(|one, other| one.0.0 == other.0.0).for_each(<[_]>::sort_unstable);
        let mut given_else = FxHashSet::default();
        for alike in keyed.chunk_by(|one, other| one.0 == other.0).filter(|alike| alike.len() > 1) {
            let ((source, _), _) = alike[0];
            let alike: Vec<&TransitionLine> =
                alike.iter().map(|&(_, at)| &arrows[at as usize]).collect();
            let is_untouched =
                |arrow: &&TransitionLine| matches!(self.changes[arrow.line], Change::Keep);
            if !joining.is_thorough && alike.iter().all(is_untouched) {
                continue;
            }
            let mut label = self.joined_label(&alike, joining.speller);
            if joining.allows_else
                && label.len() > LONGEST_BEFORE_ELSE
                && source < self.machine.written.graph.states
                && given_else.insert(source)
                && self.has_room_for_else(source)
            {
                label = "else".into();
            }
            let (first, text) = (alike[0].line, self.spell(alike[0], &label));
            self.changes[first] = Change::Replace { text, copied: Span::default() };
            alike[1..]
                .iter()
                .for_each(|it| self.changes[it.line] = Change::Remove { comments_to: Some(first) });
        }
    }

    /// The labels as they were written, or a class if that is shorter.
    fn joined_label(&self, alike: &[&TransitionLine], speller: &Speller) -> String {
        let labels = alike
            .iter()
            .flat_map(|arrow| self.tree[arrow.syntax.labels].iter().zip(arrow.transitions));
        let mut seen = FxHashSet::default();
        let labels: Vec<(&Expr, &Transition)> =
            labels.filter(|(it, _)| seen.insert(&self.text[it.span])).collect();
        if labels.iter().any(|(label, _)| matches!(label.kind, ExprKind::Else)) {
            return "else".into();
        }
        let own =
            labels.iter().map(|(label, _)| &self.text[label.span]).collect::<Vec<_>>().join(", ");
        let is_one_line = !own.contains(['\n', '\r']);
        let spec = self.machine.spec();
        if is_one_line
            && labels.iter().any(|(it, _)| spec.definition_named(&self.text[it.span]).is_some())
        {
            return own;
        }
        let symbols = SymbolSet::union_of(
            labels.iter().filter_map(|(_, it)| self.machine.walker.symbols(it.label)),
        );
        let spelled = speller.label(&symbols);
        if is_one_line && own.len() <= spelled.len() { own } else { spelled }
    }

    /// Whether a state reads every symbol, and has no `else` yet.
    fn has_room_for_else(&self, state: StateId) -> bool {
        let written = self.machine.written;
        let is_else =
            |&at: &u32| Some(written.graph.transitions[at as usize].label) == written.else_label;
        !self.machine.walker.leaving(state).iter().any(is_else)
            && self.machine.missing(state).is_empty()
    }

    /// Gives the comments of a removed line to the line that now does its work.
    fn move_comments(&mut self, lines: &[Line], arrows: &[TransitionLine]) {
        let survivor = |state: StateId| self.survivors[state as usize];
        let mut kept = FxHashMap::default();
        for arrow in arrows.iter().filter(|arrow| self.is_kept(arrow.line)) {
            for source in arrow.sources().filter(|&state| self.stays(state)) {
                kept.entry((source, survivor(arrow.target()))).or_insert(arrow.line);
            }
        }
        for arrow in arrows {
            if let Change::Remove { comments_to: comments_to @ None } =
                &mut self.changes[arrow.line]
            {
                let key = |source| Some((survivor(source)?, survivor(arrow.target())));
                *comments_to = arrow.sources().find_map(|source| kept.get(&key(source)?).copied());
            }
        }
        let accepts =
            || (0..lines.len()).filter(|&at| matches!(lines[at].kind, LineKind::Accept(_)));
        let first_kept = accepts().find(|&at| self.is_kept(at));
        for at in accepts() {
            if let Change::Remove { comments_to } = &mut self.changes[at] {
                *comments_to = first_kept;
            }
        }
    }
}
