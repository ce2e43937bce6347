//! `dfa` and `nfa` blocks. One may have a million transitions, so nothing is allocated for each.

use std::sync::Arc;

use nerode_automata::{Machine, StateId, Term, Transition};
use nerode_formats::MOST_TRANSITIONS;
use nerode_syntax::ast::{self, Expr, ExprKind, LineKind, MachineKind, Name};
use nerode_syntax::{Span, TextEdit};

use crate::lower::{Lowering, Place};
use crate::names::Names;
use crate::{Code, Diagnostic, Language, Spec, WrittenMachine};

/// Reads a block. It has a language only if `lowering` has no faults afterwards.
pub(super) fn read(
    lowering: &mut Lowering,
    span: Span,
    block: ast::Machine,
) -> (WrittenMachine, Language) {
    let spec = lowering.scope().spec;
    let lines = &spec.tree[block.lines];
    let mut reader = Reader {
        text: spec.text(),
        graph: Machine { transitions: Vec::with_capacity(lines.len()), ..Machine::default() },
        labels: Names::default(),
        machine: WrittenMachine {
            kind: block.kind,
            graph: Arc::default(),
            else_label: None,
            names: Names::default(),
            state_spans: Vec::new(),
            label_spans: Vec::with_capacity(lines.len()),
            label_exprs: Vec::new(),
        },
    };
    let (mut starts, mut sources, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    let mut last_source = ("", 0);
    for line in lines {
        match line.kind {
            LineKind::Start(names) => {
                starts.extend(spec.tree[names].iter().map(|&name| (reader.state(name), name.span)));
            }
            LineKind::Accept(names) => {
                let states: Vec<_> =
                    spec.tree[names].iter().map(|&name| reader.state(name)).collect();
                reader.graph.accepting.extend(states);
            }
            LineKind::Incomplete(names) => spec.tree[names].iter().for_each(|&name| {
                reader.state(name);
            }),
            LineKind::Transition(transition) => {
                sources.clear();
                for &name in &spec.tree[transition.sources] {
                    // Lines that follow each other often have one source.
                    if reader.text[name.span] != *last_source.0 {
                        last_source = (&reader.text[name.span], reader.state(name));
                    }
                    sources.push(last_source.1);
                }
                let to = reader.state(transition.target);
                labels.clear();
                let written = spec.tree[transition.labels].iter();
                labels.extend(written.map(|label| (reader.label(lowering, label), label.span)));
                if reader.graph.transitions.len() + sources.len() * labels.len() > MOST_TRANSITIONS
                {
                    let message = format!(
                        "the machine has more than {MOST_TRANSITIONS} transitions, the limit"
                    );
                    lowering
                        .faults
                        .report(|| Diagnostic::new(Code::Limit, &spec.source, line.span, message));
                    break;
                }
                for &from in &sources {
                    for &(label, span) in &labels {
                        reader.graph.transitions.push(Transition { from, label, to });
                        reader.machine.label_spans.push(span);
                    }
                }
            }
        }
    }
    let Reader { mut graph, mut machine, .. } = reader;
    let name_span = block.name.map_or(span, |name| name.span);
    if let Some(error) = start_error(spec, span, block, &machine, &starts) {
        lowering.faults.report(|| error);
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

struct Reader<'a> {
    text: &'a str,
    graph: Machine,
    /// The spelling of each label.
    labels: Names,
    machine: WrittenMachine,
}

impl Reader<'_> {
    #[inline]
    fn state(&mut self, name: Name) -> StateId {
        let (state, is_new) = self.machine.names.intern(&name.text(self.text));
        if is_new {
            self.machine.state_spans.push(name.span);
        }
        state
    }

    #[inline]
    fn label(&mut self, lowering: &mut Lowering, expr: &Expr) -> u32 {
        let (label, is_new) = self.labels.intern(&self.text[expr.span]);
        if is_new {
            self.add_label(lowering, expr);
        }
        label
    }

    fn add_label(&mut self, lowering: &mut Lowering, expr: &Expr) {
        let is_dfa = self.machine.kind == MachineKind::Dfa;
        match expr.kind {
            ExprKind::Else if is_dfa => {
                self.machine.else_label = Some(self.graph.labels.len() as u32)
            }
            ExprKind::Else => {
                let source = lowering.scope().spec.source();
                lowering.faults.report(|| {
                    Diagnostic::new(
                        Code::ElseInNfa,
                        source,
                        expr.span,
                        "`else` is only for a `dfa`",
                    )
                    .help("write the symbols, as in `.` or `. - (a | b)`")
                });
            }
            _ => {}
        }
        self.graph
            .labels
            .push(lowering.term(expr, if is_dfa { Place::DfaLabel } else { Place::Plain }));
        self.machine.label_exprs.push(*expr);
    }
}

fn start_error(
    spec: &Spec,
    span: Span,
    block: ast::Machine,
    machine: &WrittenMachine,
    starts: &[(StateId, Span)],
) -> Option<Diagnostic> {
    let error =
        |span, message: String| Diagnostic::new(Code::StartState, &spec.source, span, message);
    let name = block.name?.span;
    let Some(&(start, first)) = starts.first() else {
        let missing = error(name, format!("{} has no start state", spec.quote(name)));
        let first_source = spec.tree[block.lines].iter().find_map(|line| match line.kind {
            LineKind::Transition(transition) => spec.tree[transition.sources].first(),
            _ => None,
        });
        let Some(first) = first_source else {
            return Some(missing.help("add a line such as `start q0`"));
        };
        let line = format!("start {}", &spec.text()[first.span]);
        let offset = spec.tree[block.lines][0].span.start;
        let is_one_line = !spec.text()[Span::new(span.start, offset)].contains(['\n', '\r']);
        let gap = if is_one_line { "; ".into() } else { spec.line_break_at(offset) };
        let edit = TextEdit::insert(offset, format!("{line}{gap}"));
        let line = crate::wording::code(&line);
        return Some(
            missing.help(format!("add a line such as {line}")).fix(format!("Add {line}"), [edit]),
        );
    };
    let &(_, second) = starts.iter().find(|(other, _)| *other != start)?;
    (block.kind == MachineKind::Dfa).then(|| {
        let several = error(second, "a `dfa` has exactly one start state".into())
            .note(first, "the first start state")
            .help("an `nfa` can have several");
        match machine.else_label {
            Some(_) => several,
            None => {
                several.fix("Make it an `nfa`", [TextEdit::replace(spec.keyword_of(span), "nfa")])
            }
        }
    })
}
