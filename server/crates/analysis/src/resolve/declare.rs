//! The quick fixes that add missing symbols to an alphabet, or write one.

use std::mem::take;

use nerode_automata::Symbol;
use nerode_notation::{Fix, alphabet_item, cite, list};
use nerode_syntax::{Span, TextEdit};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Resolver;
use crate::{Diagnostic, Spec};

/// The fix for all missing symbols is as long as they are many, so only the first errors have it.
const MOST_FIXES_FOR_ALL: usize = 100;

impl Resolver {
    /// Adds the fixes to the errors under the alphabet in force, once they are all known.
    pub(super) fn offer_declarations(&mut self) {
        let undeclared = take(&mut self.undeclared);
        let Some(&(first, _)) = undeclared.first() else { return };
        let mut by_place: FxHashMap<Span, Vec<&Symbol>> = FxHashMap::default();
        undeclared
            .iter()
            .for_each(|(span, symbol)| by_place.entry(*span).or_default().push(symbol));

        let mut errors = take(&mut self.spec.errors);
        let spec = &self.spec;
        let is_declared = spec.alphabet_at(first.start).statement.is_some();
        let own = errors.iter_mut().rev().take_while(|error| error.span.start >= first.start);
        let mut own: Vec<_> =
            own.filter_map(|error| Some((by_place.get(&error.span)?, error))).collect();
        own.reverse();
        // Under an `alphabet` line, a name that already has a fix is more likely misspelt than new.
        let is_new = |error: &Diagnostic| !is_declared || error.fixes.is_empty();
        let new = own.iter().filter(|(_, error)| is_new(error));
        let all = without_runs(distinct(new.flat_map(|(here, _)| here.iter().copied())));
        let fix_all = declaration(spec, first, &all);
        for (count, (here, error)) in own.into_iter().enumerate() {
            let here = distinct(here.iter().copied());
            let has_all = is_new(error) && count < MOST_FIXES_FOR_ALL;
            if is_declared && !(has_all && here == all) {
                error.fixes.push(declaration(spec, first, &here));
            }
            error.fixes.extend(has_all.then(|| fix_all.clone()));
        }
        self.spec.errors = errors;
    }
}

fn distinct<'a>(symbols: impl Iterator<Item = &'a Symbol>) -> Vec<&'a Symbol> {
    let mut seen = FxHashSet::default();
    symbols.filter(|&symbol| seen.insert(symbol)).collect()
}

/// Leaves out `abb` where `a` and `b` are missing too: it is three symbols, not a new one.
fn without_runs(symbols: Vec<&Symbol>) -> Vec<&Symbol> {
    let all: FxHashSet<&Symbol> = symbols.iter().copied().collect();
    let is_run = |symbol: &Symbol| match symbol {
        Symbol::Event(name) => {
            !name.is_empty() && name.chars().all(|c| all.contains(&Symbol::Char(c)))
        }
        Symbol::Char(_) => false,
    };
    symbols.into_iter().filter(|symbol| !is_run(symbol)).collect()
}

/// Lists `symbols` in the alphabet that is in force at `first_use`, or in a new one above that.
fn declaration(spec: &Spec, first_use: Span, symbols: &[&Symbol]) -> Fix {
    let mut items: Vec<String> = symbols.iter().copied().map(alphabet_item).collect();
    let names = list(items.iter().map(|item| cite(item)));
    let (title, edit) = match spec.alphabet_at(first_use.start).statement {
        Some(statement) => {
            let edit = spec.add_to_alphabet(statement, &items.join(", "));
            (format!("Add {names} to the alphabet"), edit)
        }
        None => {
            let start =
                spec.tree.statement_at(first_use.start).expect("it is in a statement").span.start;
            let above = spec.definitions_above(start).iter();
            let with_events = above.filter(|it| it.is_import() && it.alphabet.has_events());
            items.extend(with_events.map(|definition| format!("..{}", definition.name)));
            let comments = spec.tree.comments_above(spec.text(), start);
            let offset = comments.first().map_or(start, |comment| comment.start);
            let gap = spec.line_break_at(offset).repeat(2);
            let line = format!("alphabet {{ {} }}{gap}", items.join(", "));
            (format!("Declare an alphabet of {names}"), TextEdit::insert(offset, line))
        }
    };
    // `.`, `~` and `else` range over the alphabet.
    Fix { title, edits: vec![edit], changes_language: true }
}
