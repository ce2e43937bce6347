//! An operand of `@sync` that has a symbol of another operand in its alphabet, but never uses it.

use nerode_automata::SymbolSet;
use nerode_notation::cite;
use nerode_syntax::ast::{Expr, ExprKind, Function};

use super::{Checked, Found, MOST_MARKS};
use crate::{Code, Failure};

pub(super) fn check(checked: &Checked, found: &mut Found) -> Result<(), Failure> {
    let spec = checked.spec;
    let is_sync =
        |expr: &Expr| matches!(expr.kind, ExprKind::Call { function: Function::Sync, .. });
    for call in spec.find_expressions(checked.item, is_sync) {
        let language = spec.language_of(call).map_err(Failure::Errors)?;
        let operands = checked.analysis.environment(&language, checked.effort)?.learned;
        let used: Vec<SymbolSet> =
            operands.iter().map(|operand| operand.dfa.used_symbols()).collect();
        let wanted = SymbolSet::union_of(&used);
        let blocks = (language.operands.iter().zip(&used))
            .map(|(&(id, span), used)| {
                (span, spec[id].alphabet.symbols.intersection(&wanted).difference(used))
            })
            .filter(|(_, blocked)| !blocked.is_empty());
        for (span, blocked) in blocks.take(MOST_MARKS) {
            let (name, symbols) =
                (spec.quote(span), cite(&spec.speller_at(span.start).label(&blocked)));
            let message = format!(
                "{name} blocks {symbols}, which its alphabet has but none of its words does"
            );
            let help = format!(
                "to let the others go on alone, define {name} under an alphabet of only its own symbols"
            );
            found.push(spec.diagnostic(Code::SyncBlocksSymbol, span, message).help(help));
        }
    }
    Ok(())
}
