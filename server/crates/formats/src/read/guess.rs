//! A file with its doubtful labels read as their warnings propose.

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet, Term};
use rustc_hash::FxHashMap;

use super::builder::symbols_in;
use super::{Drawing, Labels, Problem, ReadOptions, Reader, label};

const CHOICE_SIGNS: [&str; 4] = ["|", "+", ";", " "];
const RANGE_SIGNS: [&str; 4] = ["-", "...", "..", "…"];

impl Reader {
    /// What the author of a file with warnings probably meant. It is for comparing languages: the
    /// alphabet keeps the symbols as written, and the other fields describe those.
    pub fn read_as_meant(&self, text: &str, options: &ReadOptions) -> Result<Drawing, Problem> {
        let mut drawing = self.read(text, options)?;
        let warnings = std::mem::take(&mut drawing.warnings);
        // One reading holds for the whole file, and a list may hold events too.
        let proposed = warnings.iter().filter_map(|warning| {
            warning
                .fixes
                .first_reading()
                .filter(|&it| it == Labels::List || warning.fixes.guesses.is_empty())
        });
        if let labels @ Some(_) = proposed.min_by_key(|&it| it != Labels::List) {
            drawing = self.read(text, &ReadOptions { labels, ..options.clone() })?;
        }
        let mut guesses = FxHashMap::default();
        for (text, meant) in warnings.iter().flat_map(|warning| &warning.fixes.guesses) {
            let meant = match meant {
                Term::Any => Term::symbols(drawing.alphabet.union(&SymbolSet::all_chars())),
                _ => meant.clone(),
            };
            guesses.extend([name(text), label::sequence(text)].map(|it| (it, meant.clone())));
        }
        let sets: Vec<_> = guesses.values().map(symbols_in).collect();
        drawing.alphabet = SymbolSet::union_of(sets.iter().chain([&drawing.alphabet]));
        if let Term::Machine(machine) = &mut drawing.term {
            for label in &mut Arc::make_mut(machine).labels {
                *label = guesses.get(label).unwrap_or(label).clone();
            }
        }
        Ok(drawing)
    }
}

/// What `[abc]`, `a|b`, `go | run`, `a b`, `0-9`, `'0'..'9'` or `(ab)*` looks like.
pub(super) fn several(text: &str) -> Option<Term> {
    let chars = |sign: &&str| {
        let parts = text.split(sign).map(|part| part.trim().trim_matches('\'').parse().ok());
        parts.collect::<Option<Vec<char>>>().filter(|chars| chars.len() > 1)
    };
    if let Some(set) = label::apparent_set(text) {
        Some(Term::symbols(set))
    } else if let Some(chars) = CHOICE_SIGNS.iter().find_map(chars) {
        Some(Term::symbols(chars.into_iter().map(Symbol::Char).collect()))
    } else if let Some(&[first, .., last]) = RANGE_SIGNS.iter().find_map(chars).as_deref() {
        Some(Term::symbols(SymbolSet::from_ranges([first.min(last)..=first.max(last)])))
    } else if text.contains(" | ") {
        Some(Term::Union(text.split(" | ").map(name).collect()))
    } else {
        let body = text.strip_suffix('*').filter(|body| !body.is_empty())?;
        let group = body.strip_prefix('(').and_then(|body| body.strip_suffix(')'));
        let once = |it: &str| {
            (!it.contains('*')).then(|| several(it)).flatten().unwrap_or(label::sequence(it))
        };
        Some(group.map_or_else(|| name(body), once).repeat(0, None))
    }
}

/// The symbol in `'a'`, `a:a` or `a/0.5`.
pub(super) fn undecorated(text: &str) -> Option<Term> {
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let is_weight = |text: &str| text.contains('.') && text.parse::<f64>().is_ok();
    let pair = text.split_once(':').filter(|(input, output)| input == output);
    let weighted = text.rsplit_once('/').filter(|(_, weight)| is_weight(weight));
    let bare = unquoted('\'').or(unquoted('"')).or(pair.or(weighted).map(|(first, _)| first));
    bare.filter(|bare| !bare.is_empty()).map(name)
}

fn name(text: &str) -> Term {
    Term::Symbol(Symbol::named(label::trim(text)))
}
