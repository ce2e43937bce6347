//! Rewrites a machine as a `let` with a readable expression.
//!
//! ```text
//! alphabet { open, close, read, write }
//! dfa $0File {
//!   start closed
//!   accept closed // never left open
//!   closed -> opened: open
//!   opened -> opened: read, write
//!   opened -> closed: close
//! }
//! ```
//! becomes
//! ```text
//! alphabet { open, close, read, write }
//! let File =
//!   // never left open
//!   (open (read | write)* close)*
//! ```

use nerode_analysis::layout::Layout;
use nerode_formats::readable_term;
use nerode_notation::cite;

use super::{Context, Offer, Refusal, Rule};

pub(super) const RULE: Rule =
    Rule { id: "to-expression", kind: "refactor.rewrite.toExpression", offer };

/// With more edges than this, the expression is seldom short enough to read.
const MOST_EDGES: usize = 1000;

fn offer(context: Context<'_>) -> Option<Offer<'_>> {
    let (id, statement) = context.definition()?;
    let (spec, definition) = (context.spec(), &context.spec()[id]);
    definition.machine.as_ref()?;
    let learned = context.analysis.learn(id, context.effort).ok()?;
    (learned.dfa.edge_count() <= MOST_EDGES).then_some(())?;
    Offer::new(format!("Rewrite {} as an expression", cite(&definition.name)), move || {
        let too_long = || {
            Refusal(format!("{} has no expression short enough to read", cite(&definition.name)))
        };
        let term = readable_term(&learned.dfa).ok_or_else(too_long)?;
        let speller = context.analysis.speller_for(id, context.effort);
        let comments =
            spec.tree().comments_in(statement.span).iter().map(|&it| spec.text()[it].to_owned());
        let lines: Vec<String> = comments.chain([speller.term(&term)]).collect();
        let line_break = Layout::of(spec, Some(statement)).inner_break;
        let gap = if lines.len() > 1 { &line_break } else { " " };
        let name = &spec.text()[definition.name_span];
        Ok(context.replace(id, &format!("let {name} ={gap}{}", lines.join(gap))))
    })
}
