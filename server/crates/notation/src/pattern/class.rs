//! Sets of characters as short classes in the syntax of `regex-syntax`.

use std::cell::{LazyCell, OnceCell, RefCell};
use std::ops::RangeInclusive;

use nerode_automata::SymbolSet;
use rustc_hash::FxHashMap;

use super::named::{self, Named};
use super::{has_few_chars, parse_class, push_char, without_brackets};
use crate::quote::is_invisible;

/// Up to this many ranges are as easy to read as any name.
const FEW_RANGES: usize = 6;
/// A class of this many bytes needs no search for a shorter one.
const SHORT: usize = 16;

/// The names that a search may use, which are looked up only if it needs them.
type Names = fn(&ClassSpeller) -> &[Named];

/// Finds a short class that, cut down to a universe of characters, is a given set.
pub struct ClassSpeller {
    universe: SymbolSet,
    written: Vec<(String, SymbolSet)>,
    named: OnceCell<Vec<Named>>,
    searched: RefCell<FxHashMap<SymbolSet, String>>,
}

impl ClassSpeller {
    /// It prefers the `written` classes, given with their brackets.
    pub fn new(universe: SymbolSet, written: &[&str]) -> Self {
        let mut written = written.to_vec();
        written.sort_by_key(|class| (class.len(), *class));
        written.dedup();
        let read = |class: &str| Some((class.into(), parse_class(class)?.intersection(&universe)));
        let written = written.into_iter().filter(|class| !class.contains(is_invisible));
        Self {
            written: written.filter_map(read).collect(),
            universe,
            named: OnceCell::new(),
            searched: RefCell::default(),
        }
    }

    /// The class for the characters of `set`, with its brackets.
    pub fn spell(&self, set: &SymbolSet) -> String {
        let set = set.intersection(&self.universe);
        if let Some((class, _)) = self.written.iter().find(|(_, written)| *written == set) {
            return class.clone();
        }
        let others = self.universe.difference(&set);
        if others.is_empty() && set == SymbolSet::all_chars() {
            return r"[\s\S]".into();
        }
        let is_negated = set.contains_char(char::MAX);
        let wanted = if is_negated { &others } else { &set };
        let is_ascii = wanted.ranges().all(|range| range.end().is_ascii());
        if is_ascii && !wanted.is_empty() && self.universe.contains_char(char::MAX) {
            return format!("[{}{}]", if is_negated { "^" } else { "" }, ranges(wanted));
        }
        let mut searched = self.searched.borrow_mut();
        searched.entry(set).or_insert_with_key(|set| self.search(set, others, is_negated)).clone()
    }

    fn search(&self, set: &SymbolSet, others: SymbolSet, is_negated: bool) -> String {
        // Most classes need only `\d`, `\s` and `\w`, and trying all the other names takes milliseconds.
        let (wanted, banned) = if is_negated { (&others, set) } else { (set, &others) };
        if wanted.ranges().len() > FEW_RANGES && !has_few_chars(&self.universe) {
            let body = self.body(wanted, banned, |_| &named::PERL);
            if body.len() <= SHORT && body.starts_with('\\') {
                return format!("[{}{body}]", if is_negated { "^" } else { "" });
            }
        }
        let positive = self.body(set, &others, Self::named);
        if others.is_empty() || positive.len() <= 2 || has_few_chars(&self.universe) {
            return format!("[{positive}]");
        }
        let negative = self.body(&others, set, Self::named);
        let is_clearer = negative.len() + 1 < positive.len() || is_negated;
        if is_clearer && negative.len() < positive.len() {
            format!("[^{negative}]")
        } else {
            format!("[{positive}]")
        }
    }

    /// What goes between brackets to take in all of `wanted` and none of `banned`.
    fn body(&self, wanted: &SymbolSet, banned: &SymbolSet, names: Names) -> String {
        let (taken, rest) = self.take_names(wanted, banned, names);
        // Lazy, since hundreds of ranges take long to spell and a shorter form usually wins.
        let plain = LazyCell::new(|| taken + &ranges(&rest));
        let is_plain_as_short = |length| rest.ranges().len() <= length && plain.len() <= length;
        if is_plain_as_short(SHORT) || wanted.ranges().len() <= FEW_RANGES {
            return plain.clone();
        }
        let mut others = Vec::new();
        // Try each name that covers most of `wanted`, minus its excess, as in `\w--\d`.
        let missed = |named: &Named| wanted.difference(&named.set).ranges().len();
        let mut bases: Vec<_> = names(self).iter().map(|named| (missed(named), named)).collect();
        bases.retain(|(missed, _)| 2 * missed < wanted.ranges().len());
        bases.sort_by_key(|(missed, named)| (*missed > FEW_RANGES, named.set.len()));
        for (_, base) in bases.into_iter().take(6) {
            let excess_set = base.set.intersection(banned);
            if excess_set.is_empty() {
                continue;
            }
            let rest = self.union(&wanted.difference(&base.set), banned, names);
            let excess = format!("[{}]", self.union(&excess_set, wanted, names));
            let body = format!("{}{rest}--{}", base.name, without_brackets(&excess));
            let is_filter = |other: &&Named| {
                other.set.len() >= wanted.len()
                    && wanted.is_subset(&other.set)
                    && !overlap(&other.set, &excess_set)
            };
            let filter = names(self).iter().filter(|_| rest.is_empty()).find(is_filter);
            let both = filter.map(|other| format!("{}&&{}", base.name, other.name));
            others.extend([body].into_iter().chain(both));
        }
        let best = others.into_iter().min_by_key(String::len);
        best.filter(|best| !is_plain_as_short(best.len())).unwrap_or_else(|| plain.clone())
    }

    /// Like [`Self::body`], with names and ranges side by side and nothing taken away.
    fn union(&self, wanted: &SymbolSet, banned: &SymbolSet, names: Names) -> String {
        let (text, rest) = self.take_names(wanted, banned, names);
        text + &ranges(&rest)
    }

    /// The names that help to spell `wanted`, side by side, and what they leave of it.
    fn take_names(
        &self,
        wanted: &SymbolSet,
        banned: &SymbolSet,
        names: Names,
    ) -> (String, SymbolSet) {
        let (mut text, mut rest) = (String::new(), wanted.clone());
        if rest.ranges().len() > FEW_RANGES && !rest.ranges().all(|range| range.end().is_ascii()) {
            let fits: Vec<_> = names(self).iter().filter(|n| !overlap(&n.set, banned)).collect();
            loop {
                let without = fits.iter().map(|named| (named, rest.difference(&named.set)));
                let best = without.min_by_key(|(_, left)| left.ranges().len());
                let Some((named, left)) = best else { break };
                if left.ranges().len() + 2 > rest.ranges().len() {
                    break;
                }
                text += &named.name;
                rest = left;
            }
        }
        (text, rest)
    }

    fn named(&self) -> &[Named] {
        self.named.get_or_init(|| {
            let mentioned = self.written.iter().flat_map(|(class, _)| named::mentioned_in(class));
            let mut all = named::COMMON.clone();
            for named in mentioned {
                if all.iter().all(|known| known.name != named.name) {
                    all.push(named);
                }
            }
            all
        })
    }
}

fn overlap(left: &SymbolSet, right: &SymbolSet) -> bool {
    let mut right = right.ranges().peekable();
    left.ranges().any(|range| {
        while right.next_if(|other| other.end() < range.start()).is_some() {}
        right.peek().is_some_and(|other| other.start() <= range.end())
    })
}

/// A set as ranges, with digits and letters first, as in `0-9A-Za-z_`.
fn ranges(set: &SymbolSet) -> String {
    let mut pieces: Vec<RangeInclusive<char>> = Vec::new();
    for range in set.ranges() {
        let (start, end) = (*range.start(), *range.end());
        match pieces.last_mut() {
            Some(last) if (*last.end(), start) == ('\u{d7ff}', '\u{e000}') => {
                *last = *last.start()..=end;
            }
            // A range such as `+-9` hides its punctuation, so that is listed.
            _ if start >= ' ' && end.is_ascii() && range.clone().count() <= 32 => {
                let all: Vec<char> = range.collect();
                let runs = all.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
                pieces.extend(runs.map(|run| run[0]..=run[run.len() - 1]));
            }
            _ => pieces.push(range),
        }
    }
    pieces.sort_by_key(|range| !range.start().is_ascii_alphanumeric());
    let mut text = String::new();
    for range in pieces {
        let (start, end) = range.into_inner();
        // A lone `&` or `~` is plain, and a set never has two. A leading `:` could open `[:name:]`.
        let special = if text.is_empty() { r"\[]^-:" } else { r"\[]-" };
        push_char(&mut text, start, special);
        if u32::from(end) > u32::from(start) + 1 {
            text.push('-');
        }
        if end > start {
            push_char(&mut text, end, r"\[]-");
        }
    }
    text
}
