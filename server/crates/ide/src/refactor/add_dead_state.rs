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

use nerode_analysis::layout::{Layout, insert_after};
use nerode_automata::StateId;
use nerode_notation::{cite, spell_name};

use super::{Context, Offer, Rule};

pub(super) const RULE: Rule =
    Rule { id: "add-dead-state", kind: "refactor.rewrite.addDeadState", offer };

const SOURCES_ON_A_LINE: usize = 6;

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (machine, quotient) = context.deterministic_machine()?;
    if !machine.written.is_dfa_block() || quotient.dfa().dead().is_none() {
        return None;
    }
    let ((_, statement), block) = context.definition().zip(machine.written.block)?;
    let last_line = context.spec().lines(block).last()?.span;
    let existing = quotient.written_dead().map(|state| machine.written.state_name(state));
    let title = match existing {
        None => "Add the dead state".into(),
        Some(_) if !machine.has_unwritten_dead_state() => return None,
        Some(existing) => format!("Send the missing transitions to {}", cite(existing)),
    };
    Offer::new(title, move || {
        let unused = machine.written.unused_name("dead");
        let dead = spell_name(existing.unwrap_or(&unused));
        let is_partial = |&state: &StateId| !machine.missing(state).is_empty();
        let name = |state| &context.spec().text()[machine.written.state_span(state)];
        let sources: Vec<&str> = machine.written.states().filter(is_partial).map(name).collect();
        let lists = sources.chunks(SOURCES_ON_A_LINE).map(|sources| sources.join(", "));
        let lists = lists.chain(existing.is_none().then(|| dead.to_string()));

        let lines = Vec::from_iter(lists.map(|sources| format!("{sources} -> {dead}: else")));
        let line_break = Layout::of(context.spec(), Some(statement)).inner_break;
        Ok(vec![insert_after(context.spec().text(), last_line.end, &line_break, &lines)])
    })
}
