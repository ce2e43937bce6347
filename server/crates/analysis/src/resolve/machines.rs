//! `dfa` and `nfa` blocks. One may have a million transitions, so nothing is allocated for each.

use std::sync::Arc;

use nerode_automata::{Machine, StateId, Term, Transition};
use nerode_formats::{MOST_TRANSITIONS, WrittenMachine};
use nerode_notation::Names;
use nerode_syntax::ast::{self, Expr, ExprKind, LineKind, MachineKind, Name};
use nerode_syntax::{CompactLine, PlainLine, Span, TextEdit};

use super::lower::{Lowering, Surroundings};
use crate::{Code, Diagnostic, Language, Spec};

/// Reads a block. It has a language only if `lowering` has no errors afterwards.
pub(super) fn read(
    lowering: &mut Lowering,
    span: Span,
    block: ast::MachineBlock,
) -> (WrittenMachine, Language) {
    let spec = lowering.scope.spec;
    let mut reader = BlockReader { text: spec.text(), ..BlockReader::default() };
    reader.machine.block = Some(block);
    reader.graph.transitions.reserve_exact(spec.tree.transition_count(block).min(MOST_TRANSITIONS));
    let (mut starts, mut first_excess) = (Vec::new(), None);
    let (mut sources, mut labels) = (Vec::new(), Vec::new());
    spec.tree.for_each_line(block, spec.text(), |line| match line {
        _ if first_excess.is_some() => {}
        CompactLine::Plain(PlainLine { source, target, label, .. }) => {
            let (from, to) = (reader.plain_state(source), reader.plain_state(target));
            let transition = Transition { from, label: reader.label(lowering, &label), to };
            if reader.has_room_for(1) {
                reader.graph.transitions.push(transition);
            } else {
                first_excess = Some(source.span.to(label.span));
            }
        }
        CompactLine::Other(line) => match line.kind {
            LineKind::Start(names) => {
                starts.extend(spec.tree[names].iter().map(|&name| (reader.state(name), name.span)));
            }
            LineKind::Accept(names) => spec.tree[names].iter().for_each(|&name| {
                let state = reader.state(name);
                reader.graph.accepting.push(state);
            }),
            LineKind::Incomplete(names) => spec.tree[names].iter().for_each(|&name| {
                reader.state(name);
            }),
            LineKind::Transition(transition) => {
                sources.clear();
                sources.extend(spec.tree[transition.sources].iter().map(|&it| reader.state(it)));
                let to = reader.state(transition.target);
                labels.clear();
                let written = &spec.tree[transition.labels];
                labels.extend(written.iter().map(|it| reader.label(lowering, it)));
                if !reader.has_room_for(sources.len() * labels.len()) {
                    return first_excess = Some(line.span);
                }
                for &from in &sources {
                    let transitions = labels.iter().map(|&label| Transition { from, label, to });
                    reader.graph.transitions.extend(transitions);
                }
            }
        },
    });
    if let Some(line) = first_excess {
        let message =
            format!("the machine has more than {MOST_TRANSITIONS} transitions, the limit");
        lowering.errors.report(|| spec.diagnostic(Code::Limit, line, message));
    }
    let BlockReader { mut graph, mut machine, .. } = reader;
    let name_span = block.name.map_or(span, |name| name.span);
    if let Some(error) = start_error(spec, span, &machine, &starts) {
        lowering.errors.report(|| error);
    }
    graph.states = machine.state_count() as u32;
    graph.starts = starts.into_iter().map(|(state, _)| state).collect();
    for states in [&mut graph.starts, &mut graph.accepting] {
        states.sort_unstable();
        states.dedup();
    }
    machine.graph = Arc::new(graph);
    let language = lowering.finish(name_span, Term::Machine(Arc::clone(&machine.graph)));
    (machine, language)
}

#[derive(Default)]
struct BlockReader<'a> {
    text: &'a str,
    graph: Machine,
    /// The spelling of each label.
    labels: Names,
    machine: WrittenMachine,
}

impl BlockReader<'_> {
    fn has_room_for(&self, transitions: usize) -> bool {
        self.graph.transitions.len() + transitions <= MOST_TRANSITIONS
    }

    fn state(&mut self, name: Name) -> StateId {
        self.machine.mention_state(&name.text(self.text), name.span)
    }

    /// A plain line has no escapes, and nothing to normalize.
    #[inline(always)]
    fn plain_state(&mut self, Name { span }: Name) -> StateId {
        let text = &self.text[span];
        let is_quoted = text.starts_with('\'');
        self.machine.mention_state(if is_quoted { &text[1..text.len() - 1] } else { text }, span)
    }

    #[inline(always)]
    fn label(&mut self, lowering: &mut Lowering, expr: &Expr) -> u32 {
        let (label, is_new) = self.labels.intern(&self.text[expr.span]);
        if is_new {
            self.add_label(lowering, expr);
        }
        label
    }

    fn add_label(&mut self, lowering: &mut Lowering, expr: &Expr) {
        let is_dfa = self.machine.is_dfa_block();
        match expr.kind {
            ExprKind::Else if is_dfa => {
                self.machine.else_label = Some(self.graph.labels.len() as u32)
            }
            ExprKind::Else => {
                let (spec, message) = (lowering.scope.spec, "`else` is only for a `dfa`");
                let error = spec.diagnostic(Code::ElseInNfa, expr.span, message);
                lowering
                    .errors
                    .report(|| error.help("write the symbols, as in `.` or `. - (a | b)`"));
            }
            _ => {}
        }
        let place = if is_dfa { Surroundings::DfaLabel } else { Surroundings::Plain };
        self.graph.labels.push(lowering.term_in(expr, place));
        self.machine.label_exprs.push(*expr);
    }
}

fn start_error(
    spec: &Spec,
    span: Span,
    machine: &WrittenMachine,
    starts: &[(StateId, Span)],
) -> Option<Diagnostic> {
    let block = machine.block?;
    let name = block.name?.span;
    let Some(&(start, first)) = starts.first() else {
        let missing = spec.diagnostic_about(Code::StartState, name, "has no start state");
        let first_source = spec.lines(block).iter().find_map(|line| match line.kind {
            LineKind::Transition(transition) => spec.tree[transition.sources].first(),
            _ => None,
        });
        let Some(first) = first_source else {
            return Some(missing.help("add a line such as `start q0`"));
        };
        let line = format!("start {}", &spec.text()[first.span]);
        let offset = spec.lines(block)[0].span.start;
        let is_one_line = !spec.text()[Span::new(span.start, offset)].contains(['\n', '\r']);
        let gap = if is_one_line { "; ".into() } else { spec.line_break_at(offset) };
        let edit = TextEdit::insert(offset, format!("{line}{gap}"));
        let line = nerode_notation::cite_source(&line);
        let help = format!("add a line such as {line}");
        return Some(missing.help(help).fix(format!("Add {line}"), [edit]));
    };
    let &(_, second) = starts.iter().find(|(other, _)| *other != start)?;
    (block.kind == MachineKind::Dfa).then(|| {
        let several = spec
            .diagnostic(Code::StartState, second, "a `dfa` has exactly one start state")
            .note(first, "the first start state")
            .help("an `nfa` can have several");
        let edit = TextEdit::replace(spec.keyword_of(span), "nfa");
        if machine.else_label.is_some() { several } else { several.fix("Make it an `nfa`", [edit]) }
    })
}
