//! Makes a `dfa` complete, by sending every missing transition to a dead state.
//!
//! ```text
//! alphabet { a, b }
//! dfa $0M {
//!   start s
//!   accept t
//!   s -> t: a
//!   t -> t: a, b
//! }
//! ```
//! becomes
//! ```text
//! alphabet { a, b }
//! dfa M {
//!   start s
//!   accept t
//!   s -> t: a
//!   t -> t: a, b
//!   s -> dead: else
//!   dead -> dead: else
//! }
//! ```

use nerode_analysis::Moves;
use nerode_automata::StateId;
use nerode_notation::{cite, spell_name};
use nerode_syntax::ast::MachineKind;
use nerode_syntax::{Span, TextEdit};

use super::{Context, Offer, Rule};
use crate::layout::{Layout, Tail};
use crate::states::Written;

pub(super) const RULE: Rule =
    Rule { id: "add-dead-state", kind: "refactor.rewrite.addDeadState", offer };

const SOURCES_ON_A_LINE: usize = 6;

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (written, groups) = context.deterministic_machine()?;
    (written.machine.kind == MachineKind::Dfa).then_some(groups.dfa().dead()?)?;
    let (statement, block) = written.syntax()?;
    let last_line = context.spec().lines(block).last()?.span;
    let trap = groups.written_dead().map(|state| written.machine.state_name(state));
    let title = match trap {
        None => "Add the dead state".into(),
        Some(_) if !has_gap(&written, &groups.moves) => return None,
        Some(trap) => format!("Send the missing transitions to {}", cite(trap)),
    };
    Offer::new(title, move || {
        let unused = written.unused_name("dead");
        let dead = spell_name(trap.unwrap_or(&unused));
        let is_partial = |&state: &StateId| !written.missing(&groups.moves, state).is_empty();
        let name = |state| &context.spec().text()[written.machine.state_span(state)];
        let sources: Vec<&str> = written.states().filter(is_partial).map(name).collect();
        let lists = sources.chunks(SOURCES_ON_A_LINE).map(|sources| sources.join(", "));
        let lists = lists.chain(trap.is_none().then(|| dead.to_string()));

        let tail = Tail::after(context.spec().text(), last_line.end);
        let (Span { start: offset, .. }, separator) = match tail.line_end {
            Some(line_end) => (line_end, Layout::of(context.spec(), Some(statement)).inner_break()),
            None => (Span::at(last_line.end), "; ".into()),
        };
        let lines: String =
            lists.map(|sources| format!("{separator}{sources} -> {dead}: else")).collect();
        Ok(vec![TextEdit::insert(offset, lines)])
    })
}

/// Whether the labels of some state are too few to cover the alphabet.
fn has_gap(written: &Written, moves: &Moves) -> bool {
    let sizes: Vec<usize> = moves.symbols.iter().map(|symbols| symbols.len()).collect();
    let size = |&at: &u32| sizes[moves.graph.transitions[at as usize].label as usize];
    let all = written.definition().alphabet.symbols.len();
    written.states().any(|state| moves.leaving(state).iter().map(size).sum::<usize>() < all)
}
