//! The warnings. Each is one file, and one line in a list here.

mod characters_for_events;
mod class_spells_name;
mod complement_of_symbols;
mod covered_alternative;
mod doubtful_reading;
mod duplicate_transition;
mod empty_language;
mod missing_comma;
mod misspelt_states;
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
use nerode_syntax::Span;
use nerode_syntax::ast::Expr;

pub(crate) use class_spells_name::names_in_class;
use states::States;

use crate::{Analysis, Code, Definition, DefinitionId, Diagnostic, Effort, Failure, Item, Spec};

type Found = Vec<Diagnostic>;
type ItemCheck = fn(&Subject, &mut Found) -> Result<(), Failure>;
type MachineCheck = fn(&States, &mut Found);

/// Checks of a whole spec that need no learning.
const OF_SPECS: &[fn(&Spec, &mut Found)] = &[
    characters_for_events::check,
    class_spells_name::check,
    doubtful_reading::check,
    missing_comma::check,
    other_dialect::check,
    unknown_code::check,
    unused_import::check,
    unused_symbol::check,
];

/// Checks of a definition that is learned, or of an assertion that is decided.
const OF_ITEMS: &[(Code, ItemCheck)] = &[
    (Code::ComplementOfSymbols, complement_of_symbols::check),
    (Code::CoveredAlternative, covered_alternative::check),
    (Code::EmptyLanguage, empty_language::check),
    (Code::NarrowWildcard, narrow_wildcard::check),
    (Code::SyncBlocksSymbol, sync_blocks_symbol::check),
];

/// Checks of a `dfa` or `nfa` block that is learned.
const OF_MACHINES: &[(Code, MachineCheck)] = &[
    (Code::DuplicateTransition, duplicate_transition::check),
    (Code::NeverAccepts, never_accepts::check),
    (Code::NotMinimal, not_minimal::check),
    (Code::UnreachableState, unreachable_state::check),
];

/// A check that has more than this to say about one statement gives a summary instead.
pub(crate) const MOST_MARKS: usize = 10;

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
        spec.tree.warnings().iter().map(|warning| Diagnostic::from_problem(&spec.source, warning)),
    );
    OF_SPECS.iter().for_each(|check| check(spec, &mut found));
    found.retain(|diagnostic| !spec.allows(diagnostic));
    found.sort_by_key(Diagnostic::place);
    found
}

/// The warnings of an item that has a meaning, as far as their codes are wanted.
pub(crate) fn with_learning(
    analysis: &Analysis,
    item: Item,
    is_wanted: fn(Code) -> bool,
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
        let checks = || OF_MACHINES.iter().filter(|(code, _)| is_wanted(*code));
        states.iter().for_each(|states| checks().for_each(|(_, check)| check(states, found)));
        Ok(())
    };
    for (_, check) in OF_ITEMS.iter().filter(|(code, _)| is_wanted(*code)) {
        unless_too_costly(check(&subject, &mut found))?;
    }
    unless_too_costly(of_machine(&subject, &mut found))?;
    found.retain(|diagnostic| !spec.allows(diagnostic));
    Ok(found)
}

/// The warnings of a whole spec whose first fix, or remedy, spells what was probably meant, in
/// source order.
pub(crate) fn spellings(analysis: &Analysis, effort: &Effort) -> Result<Found, Failure> {
    let spec = &**analysis.spec();
    let is_spelling = |found: &&Diagnostic| match found.code {
        Code::CharactersForEvents
        | Code::ClassSpellsName
        | Code::HiddenCharacter
        | Code::MissingComma => true,
        Code::OtherDialect => !found.fixes.is_empty(),
        Code::DoubtfulReading => found.proposes_reading,
        _ => false,
    };
    let mut found: Found = spec.diagnostics().iter().filter(is_spelling).cloned().collect();
    for item in spec.items().filter(|&item| spec.languages(item).is_some()) {
        let subject = Subject { analysis, spec, item, effort, definition: None };
        unless_too_costly(complement_of_symbols::check(&subject, &mut found))?;
        unless_too_costly(misspelt_states::find(subject, &mut found))?;
    }
    found.retain(|diagnostic| !spec.allows(diagnostic));
    found.sort_by_key(Diagnostic::place);
    Ok(found)
}

/// Of diagnostics in source order, those that start in `span`.
pub(crate) fn within(sorted: &[Diagnostic], span: Span) -> impl Iterator<Item = &Diagnostic> {
    let before = sorted.partition_point(|found| found.place().0.start < span.start);
    sorted[before..].iter().take_while(move |found| found.place().0.start < span.end)
}

/// A warning that is too costly to find is no error.
fn unless_too_costly(outcome: Result<(), Failure>) -> Result<(), Failure> {
    if let Err(Failure::Errors(_)) = outcome { Ok(()) } else { outcome }
}

/// The expressions of an item, at any depth, that `is_wanted` picks, outer ones first.
fn expressions_in(spec: &Spec, item: Item, is_wanted: impl Fn(&Expr) -> bool) -> Vec<&Expr> {
    let mut found = Vec::new();
    let mut note = |expr| found.extend(is_wanted(expr).then_some(expr));
    spec.expressions(item).for_each(|root| spec.tree.visit(root, &mut note));
    found
}
