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
use crate::minimal::{Survivors, rewrite};

pub(super) const RULE: Rule =
    Rule { id: "remove-unreachable", kind: "refactor.rewrite.removeUnreachable", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let written = context.machine()?;
    let reachable = written.reachable(context.effort).ok()?;
    let unreachable: Vec<u32> =
        written.states().filter(|&state| !reachable[state as usize]).collect();
    let title = match unreachable[..] {
        [] => return None,
        [only] => {
            format!("Remove the unreachable state {}", cite(written.machine.state_name(only)))
        }
        _ => format!("Remove {} unreachable states", unreachable.len()),
    };
    Offer::new(title, move || {
        let survivors: Survivors =
            written.states().map(|it| reachable[it as usize].then_some(it)).collect();
        let block = rewrite(&written, &survivors, None);
        Ok(block.map_or(Vec::new(), |block| context.replace(written.id, &block)))
    })
}
