//! Merges a state with those that are equivalent to it, and leaves other groups alone.
//!
//! ```text
//! alphabet { a, b }
//! dfa M {
//!   start s
//!   accept x, y
//!   s -> p: a
//!   s -> $0q: b
//!   p, q -> x: a
//!   p, q -> y: b
//! }
//! ```
//! becomes
//! ```text
//! alphabet { a, b }
//! dfa M {
//!   start s
//!   accept x, y
//!   s -> p: a, b
//!   p -> x: a
//!   p -> y: b
//! }
//! ```

use nerode_notation::cite;

use super::{Context, Offer, Rule};
use crate::states::state_at;

pub(super) const RULE: Rule =
    Rule { id: "merge-states", kind: "refactor.rewrite.mergeStates", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (id, state) = state_at(context.spec(), context.selection.start)?;
    let (machine, quotient) = context.deterministic_machine()?;
    let group = quotient.minimal_states()[state as usize]?;
    let representative = quotient.representatives()[group as usize]?;
    let is_merged = |other: &u32| {
        *other != representative && quotient.minimal_states()[*other as usize] == Some(group)
    };
    let merged: Vec<u32> = machine.written.states().filter(is_merged).collect();
    let name = |state| cite(machine.written.state_name(state));
    let title = match merged[..] {
        [] => return None,
        [only] => format!("Merge {} into {}", name(only), name(representative)),
        _ => format!("Merge {} equivalent states into {}", merged.len(), name(representative)),
    };
    Offer::new(title, move || {
        let is_merged = |state| merged.binary_search(&state).is_ok();
        let block = machine.with_merged_states(&quotient, is_merged, context.effort);
        Ok(block.map_or(Vec::new(), |block| context.replace(id, &block)))
    })
}
