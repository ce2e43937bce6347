//! `A rejects X` where a `.` or `~` of X was written over fewer symbols than A uses.

use nerode_syntax::ast::Relation;

use super::{Found, MOST_MARKS, Subject};
use crate::{Code, Diagnostic, Failure, Item};

pub(super) fn check(subject: &Subject, found: &mut Found) -> Result<(), Failure> {
    let (spec, Item::Assertion(id)) = (subject.spec, subject.item) else { return Ok(()) };
    let Some(claim) =
        spec[id].claim.as_ref().ok().filter(|claim| claim.relation == Relation::Rejects)
    else {
        return Ok(());
    };
    let ranges = claim.right.iter().filter_map(|side| Some((side, side.wildcard_range.as_ref()?)));
    for (side, range) in
        ranges.filter(|(side, range)| range.hash != side.alphabet.hash).take(MOST_MARKS)
    {
        let used = subject.analysis.learn_side(&claim.left, subject.effort)?.dfa.used_symbols();
        if let Some(symbol) = used.difference(&range.symbols).example() {
            let (left, right) = (spec.quote(claim.left.span), spec.quote(side.span));
            let symbol = spec.scope_at(side.span.start).quote_symbol(&symbol);
            let message =
                format!("a `.` or `~` in {right} does not cover {symbol}, which {left} uses");
            let help = format!(
                "words with {symbol} go unchecked; define the pattern under the wider alphabet"
            );
            found.push(
                Diagnostic::new(Code::NarrowWildcard, &spec.source, side.span, message).help(help),
            );
        }
    }
    Ok(())
}
