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

use nerode_syntax::Span;

use crate::learn::catch_errors;
use crate::{
    Analysis, Code, DefinitionId, Diagnostic, Effort, Failure, Item, MachineAnalysis, Spec,
};

type Found = Vec<Diagnostic>;
type ItemCheck = fn(&Checked, &mut Found) -> Result<(), Failure>;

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
    (Code::DuplicateTransition, duplicate_transition::check),
    (Code::NeverAccepts, never_accepts::check),
    (Code::NotMinimal, not_minimal::check),
    (Code::UnreachableState, unreachable_state::check),
];

/// A check that has more than this to say about one statement gives a summary instead.
pub(crate) const MOST_MARKS: usize = 10;

/// The item that is checked.
struct Checked<'a> {
    analysis: &'a Analysis,
    spec: &'a Spec,
    item: Item,
    effort: &'a Effort,
}

impl Checked<'_> {
    /// A warning that is too costly to find is no error.
    fn run(&self, check: ItemCheck, found: &mut Found) -> Result<(), Failure> {
        catch_errors(check(self, found)).map(drop)
    }

    /// The item, if it is a definition.
    fn definition(&self) -> Option<DefinitionId> {
        if let Item::Definition(id) = self.item { Some(id) } else { None }
    }

    /// The item, if it is a `dfa` or `nfa` block.
    fn machine(&self) -> Result<Option<MachineAnalysis<'_>>, Failure> {
        self.definition().map_or(Ok(None), |id| self.analysis.machine(id, self.effort))
    }
}

impl Spec {
    /// The errors that came up while resolving and the warnings that need no learning, in source order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            let mut found = self.errors.clone();
            let warnings = self.tree.warnings().iter();
            found.extend(warnings.map(|warning| Diagnostic::from_problem(&self.source, warning)));
            OF_SPECS.iter().for_each(|check| check(self, &mut found));
            found.retain(|diagnostic| !self.allows(diagnostic));
            found.sort_by_key(Diagnostic::place);
            found
        })
    }
}

/// The warnings of an item that is written in this file, as far as their codes are wanted. It fails
/// for a definition that cannot be learned.
pub(crate) fn with_learning(
    analysis: &Analysis,
    item: Item,
    is_wanted: impl Fn(Code) -> bool,
    effort: &Effort,
) -> Result<Found, Failure> {
    let spec = &**analysis.spec();
    let (checked, mut found) = (Checked { analysis, spec, item, effort }, Found::new());
    checked.definition().map(|id| analysis.learn(id, effort)).transpose()?;
    for (_, check) in OF_ITEMS.iter().filter(|(code, _)| is_wanted(*code) && !spec.is_foreign) {
        checked.run(*check, &mut found)?;
    }
    found.retain(|diagnostic| !spec.allows(diagnostic));
    Ok(found)
}

/// The warnings of a whole spec that propose another spelling, as their first fix or as an option
/// of an import, in source order.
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
        let checked = Checked { analysis, spec, item, effort };
        checked.run(complement_of_symbols::check, &mut found)?;
        checked.run(misspelt_states::find, &mut found)?;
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
