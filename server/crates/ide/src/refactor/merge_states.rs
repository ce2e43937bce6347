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
use nerode_syntax::ast::MachineKind;

use super::{Context, Offer, Rule};
use crate::minimal::{Joining, Spellings, rewrite, survivors};
use crate::states::state_at;

pub(super) const RULE: Rule =
    Rule { id: "merge-states", kind: "refactor.rewrite.mergeStates", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (id, state) = state_at(context.spec(), context.selection.start)?;
    let (written, groups) = context.deterministic_machine()?;
    let group = groups.minimal_states()[state as usize]?;
    let leader = groups.leaders()[group as usize]?;
    let is_merged =
        |other: &u32| *other != leader && groups.minimal_states()[*other as usize] == Some(group);
    let merged: Vec<u32> = written.states().filter(is_merged).collect();
    let name = |state| cite(written.machine.state_name(state));
    let title = match merged[..] {
        [] => return None,
        [only] => format!("Merge {} into {}", name(only), name(leader)),
        _ => format!("Merge {} equivalent states into {}", merged.len(), name(leader)),
    };
    Offer::new(title, move || {
        let survivors = survivors(&groups, |state| merged.binary_search(&state).is_ok());
        let speller = context.spec().speller_at(written.definition().span.start);
        let speller = Spellings::of(context.analysis, id, context.effort).teach(speller);
        let allows_else = written.machine.kind == MachineKind::Dfa;
        let joining = Joining { speller: &speller, is_thorough: false, allows_else };
        let block = rewrite(&written, &survivors, Some(joining));
        Ok(block.map_or(Vec::new(), |block| context.replace(id, &block)))
    })
}
