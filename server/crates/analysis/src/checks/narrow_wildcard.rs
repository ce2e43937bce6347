//! `A rejects X` where a `.` or `~` of X was written over fewer symbols than A uses. If that hides a
//! counterexample, the assertion fails instead.

use nerode_syntax::ast::Relation;

use super::{Checked, Found, MOST_MARKS};
use crate::{Claim, Code, Failure, Item};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let (spec, Item::Assertion(id)) = (checked.spec, checked.item) else { return Ok(()) };
    let Ok(claim @ Claim { relation: Relation::Rejects, .. }) = &spec[id].claim else {
        return Ok(());
    };
    let ranges = claim.right.iter().filter_map(|side| Some((side, side.wildcard_range.as_ref()?)));
    let narrow = ranges.filter(|(side, range)| range.hash != side.alphabet.hash);
    for (side, range) in narrow.take(MOST_MARKS) {
        let used = checked.analysis.learn_side(&claim.left, checked.effort)?.dfa.used_symbols();
        if let Some(symbol) = used.difference(&range.symbols).example() {
            let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
            let symbol = spec.scope_at(side.span.start).quote_symbol(&symbol);
            let message =
                format!("a `.` or `~` in {right} does not cover {symbol}, which {left} uses");
            let help = "define the pattern under the wider alphabet";
            found.push(spec.diagnostic(Code::NarrowWildcard, side.span, message).help(help));
        }
    }
    Ok(())
}
