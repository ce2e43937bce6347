//! Replaces a definition with its minimal DFA.
//!
//! ```text
//! alphabet { open, close, read, write }
//!
//! dfa $0File {
//!   start closed
//!   accept closed
//!   closed -> opened: open
//!   opened -> opened: write
//!   opened -> reading: read
//!   reading -> reading: read // any number of times
//!   reading -> opened: write
//!   opened, reading -> closed: close
//! }
//! ```
//! becomes
//! ```text
//! alphabet { open, close, read, write }
//!
//! dfa File {
//!   start closed
//!   accept closed
//!   closed -> opened: open
//!   opened -> opened: write, read // any number of times
//!   opened -> closed: close
//! }
//! ```

use nerode_analysis::{MAX_FILE_SIZE, MinimalForm};
use nerode_notation::cite;

use super::{Context, Offer, Refusal, Rule};

pub(super) const RULE: Rule = Rule { id: "minimize", kind: "refactor.rewrite.minimize", offer };

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (id, statement) = context.definition()?;
    let form = MinimalForm::new(context.analysis, id, context.effort).ok()?;
    if context.deterministic_machine().is_some_and(|(_, quotient)| quotient.is_minimal()) {
        return None;
    }
    let title = format!("Replace {} with its minimal DFA", cite(&context.spec()[id].name));
    Offer::new(title, move || {
        let block = form.in_place()?;
        let rest = context.spec().text().len() - statement.span.len() as usize;
        if rest + block.len() > MAX_FILE_SIZE {
            return Err(Refusal(format!(
                "the file would pass {} MiB, the limit",
                MAX_FILE_SIZE >> 20
            )));
        }
        Ok(context.replace(id, &block))
    })
}
