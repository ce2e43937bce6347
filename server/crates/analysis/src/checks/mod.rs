//! The warnings. Each is one file, and one line in a list here.

mod class_spells_name;
mod complement_of_symbols;
mod covered_alternative;
mod doubtful_reading;
mod duplicate_transition;
mod empty_language;
mod missing_comma;
mod narrow_wildcard;
mod never_accepts;
mod not_minimal;
mod other_dialect;
mod states;
mod sync_blocks_symbol;
mod unknown_code;
mod unreachable_state;
mod unused_import;
mod unused_symbol;

use std::sync::Arc;

use nerode_automata::Learned;
use nerode_syntax::ast::Expr;

pub(crate) use class_spells_name::names_in_class;
use states::States;

use crate::{Analysis, Definition, DefinitionId, Diagnostic, Effort, Failure, Item, Spec};

type Found = Vec<Diagnostic>;
type ItemCheck = fn(&Subject, &mut Found) -> Result<(), Failure>;

/// Checks of a whole spec that need no learning.
const OF_SPECS: &[fn(&Spec, &mut Found)] = &[
    class_spells_name::check,
    doubtful_reading::check,
    missing_comma::check,
    other_dialect::check,
    unknown_code::check,
    unused_import::check,
    unused_symbol::check,
];

/// Checks of a definition that is learned, or of an assertion that is decided.
const OF_ITEMS: &[ItemCheck] = &[
    complement_of_symbols::check,
    covered_alternative::check,
    empty_language::check,
    narrow_wildcard::check,
    sync_blocks_symbol::check,
];

/// Checks of a `dfa` or `nfa` block that is learned.
const OF_MACHINES: &[fn(&States, &mut Found)] = &[
    duplicate_transition::check,
    never_accepts::check,
    not_minimal::check,
    unreachable_state::check,
];

/// A check that has more than this to say about one statement gives a summary instead.
const MOST_MARKS: usize = 10;

/// The item that is checked.
struct Subject<'a> {
    analysis: &'a Analysis,
    spec: &'a Spec,
    item: Item,
    effort: &'a Effort,
    /// What the item is, if it is a definition.
    definition: Option<(DefinitionId, &'a Definition, Arc<Learned>)>,
}

/// The errors that came up while resolving, and the warnings that need no learning.
pub(crate) fn without_learning(spec: &Spec) -> Found {
    let mut found = spec.errors.clone();
    found.extend(
        spec.tree.warnings().iter().map(|warning| Diagnostic::from_syntax(&spec.source, warning)),
    );
    OF_SPECS.iter().for_each(|check| check(spec, &mut found));
    found.retain(|diagnostic| !spec.allows(diagnostic));
    found.sort_by_key(Diagnostic::place);
    found
}

/// The warnings of an item that has a meaning.
pub(crate) fn with_learning(
    analysis: &Analysis,
    item: Item,
    effort: &Effort,
) -> Result<Found, Failure> {
    let spec = &**analysis.spec();
    let mut found = Found::new();
    if spec.is_foreign {
        return Ok(found);
    }
    let definition = match item {
        Item::Definition(id) => Some((id, &spec[id], analysis.learn(id, effort)?)),
        Item::Assertion(_) => None,
    };
    let subject = Subject { analysis, spec, item, effort, definition };
    let of_machine = |subject: &Subject, found: &mut Found| {
        let states = States::of(subject)?;
        states.iter().for_each(|states| OF_MACHINES.iter().for_each(|check| check(states, found)));
        Ok(())
    };
    for check in OF_ITEMS.iter().copied().chain([of_machine as _]) {
        match check(&subject, &mut found) {
            // A warning that is too costly to find is no error.
            Ok(()) | Err(Failure::Errors(_)) => {}
            Err(interrupted) => return Err(interrupted),
        }
    }
    found.retain(|diagnostic| !spec.allows(diagnostic));
    Ok(found)
}

/// The expressions of an item, at any depth, that `is_wanted` picks, outer ones first.
fn expressions_in(spec: &Spec, item: Item, is_wanted: impl Fn(&Expr) -> bool) -> Vec<&Expr> {
    let mut found = Vec::new();
    let mut note = |expr| found.extend(is_wanted(expr).then_some(expr));
    spec.expressions(item).for_each(|root| spec.tree.visit(root, &mut note));
    found
}
