//! Removes the states that no word leads to.
//!
//! ```text
//! alphabet { a, b }
//! nfa $0M {
//!   start s
//!   accept s, old
//!   s, old -> s: a b
//!   old -> older: b // kept for version 1
//! }
//! ```
//! becomes
//! ```text
//! alphabet { a, b }
//! nfa M {
//!   start s
//!   accept s
//!   s -> s: a b
//!   // kept for version 1
//! }
//! ```

use nerode_notation::cite;

use super::{Context, Offer, Rule};

pub(super) const RULE: Rule =
    Rule { id: "remove-unreachable", kind: "refactor.rewrite.removeUnreachable", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let machine = context.machine()?;
    let unreachable = machine.unreachable_states();
    let title = match unreachable[..] {
        [] => return None,
        [only] => {
            format!("Remove the unreachable state {}", cite(machine.written.state_name(only)))
        }
        _ => format!("Remove {} unreachable states", unreachable.len()),
    };
    Offer::new(title, move || {
        let block = machine.without_unreachable_states();
        Ok(block.map_or(Vec::new(), |block| context.replace(machine.id, &block)))
    })
}
