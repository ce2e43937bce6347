//! A new `dfa` block in place of a definition, with the comments that the definition had.

use nerode_automata::StateId;
use nerode_formats::{Block, Role};
use nerode_syntax::Span;
use nerode_syntax::ast::{Line, LineKind, Statement, StatementKind};
use rustc_hash::FxHashMap;

use super::{MinimalForm, Naming};
use crate::Item;
use crate::spec::layout::{Layout, Tail};

/// The line of the new block that a comment belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Destination {
    Start,
    Accept,
    Between(StateId, StateId),
    From(StateId),
    End,
}

impl MinimalForm<'_> {
    /// The text of `block`, laid out like the definition and with its comments.
    pub(super) fn write_block(&self, block: &Block, naming: &Naming) -> String {
        let spec = self.analysis.spec();
        let statement = spec.statement(Item::Definition(self.id));
        let (text, layout) = (spec.text(), Layout::of(spec, statement));
        let line_break = layout.inner_break;
        let commented = statement.filter(|it| !spec.tree().comments_in(it.span).is_empty());
        let mut placed = commented.map_or(Vec::new(), |it| self.place_comments(it, block, naming));
        placed.reverse();

        let (mut out, mut number) = (block.header(), 0);
        block.for_each_line(|line| {
            let mut here = Vec::new();
            while let Some((_, comment, is_beside)) = placed.pop_if(|(at, ..)| *at == number) {
                here.push((comment, is_beside));
            }
            let beside = here.pop_if(|(_, is_beside)| *is_beside);
            here.iter().for_each(|&(comment, _)| out.extend([&line_break, &text[comment]]));
            out.extend([&line_break, line.text]);
            beside.iter().for_each(|&(comment, _)| out.extend([" ", &text[comment]]));
            number += 1;
        });
        placed.iter().rev().for_each(|&(_, comment, _)| out.extend([&line_break, &text[comment]]));
        out + &layout.outer_break + "}"
    }

    /// Each comment with the number of its line in `block`, and whether it stood beside a line.
    fn place_comments(
        &self,
        statement: &Statement,
        block: &Block,
        naming: &Naming,
    ) -> Vec<(usize, Span, bool)> {
        let (spec, machine) = (self.analysis.spec(), self.machine.as_ref());
        let (mut numbers, mut count) = (FxHashMap::default(), 0);
        block.for_each_line(|line| {
            let mut note = |place| _ = numbers.entry(place).or_insert(count);
            match line.role {
                Role::Start => note(Destination::Start),
                Role::Accept => note(Destination::Accept),
                Role::Transition(to) => line.states.iter().for_each(|&from| {
                    note(Destination::Between(from, to));
                    note(Destination::From(from));
                }),
            }
            count += 1;
        });
        numbers.insert(Destination::End, count);
        // For each written state, the minimal states that stand for it.
        let mut homes: FxHashMap<StateId, Vec<StateId>> = FxHashMap::default();
        for &(minimal, member) in &naming.members {
            homes.entry(member).or_default().push(minimal);
        }
        let homes_of = |name: &nerode_syntax::ast::Name| {
            let state = machine.and_then(|it| it.written.state_named(&name.text(spec.text())));
            state.and_then(|state| homes.get(&state)).map_or(&[][..], Vec::as_slice).iter().copied()
        };
        let places = |line: Option<&Line>| match line.map(|line| line.kind) {
            Some(LineKind::Accept(_)) => vec![Destination::Accept],
            Some(LineKind::Transition(arrow)) => {
                let sources = || spec.tree()[arrow.sources].iter().flat_map(homes_of);
                let between =
                    |from| homes_of(&arrow.target).map(move |to| Destination::Between(from, to));
                sources().flat_map(between).chain(sources().map(Destination::From)).collect()
            }
            Some(_) => vec![Destination::Start],
            None => vec![if machine.is_some() { Destination::End } else { Destination::Start }],
        };

        let lines = match statement.kind {
            StatementKind::Machine(machine) => spec.lines(machine),
            _ => &[],
        };
        let locate = |&comment: &Span| {
            let next = lines.partition_point(|line| line.span.end <= comment.start);
            let is_beside =
                |line: &&Line| Tail::after(spec.text(), line.span.end).comment == Some(comment);
            let beside = lines[..next].last().filter(is_beside);
            let number =
                places(beside.or(lines.get(next))).iter().find_map(|it| numbers.get(it).copied());
            (number.unwrap_or(0), comment, beside.is_some() && number.is_some())
        };
        let mut placed: Vec<_> =
            spec.tree().comments_in(statement.span).iter().map(locate).collect();
        placed.sort_by_key(|&(number, ..)| number);
        placed
    }
}
