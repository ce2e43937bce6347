//! Symbols and sets of them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use regex_syntax::hir::ClassUnicode;

/// A character or a named event. Characters sort first, by code point; then events, by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// A Unicode scalar value.
    Char(char),
    /// A name that is not one character long.
    Event(Arc<str>),
}

/// A sequence of symbols.
pub type Word = Vec<Symbol>;

impl Symbol {
    /// The symbol with this name. A one-character name is that character.
    pub fn named(name: &str) -> Self {
        let mut chars = name.chars();
        match (chars.next(), chars.next()) {
            (Some(only), None) => Self::Char(only),
            _ => Self::Event(name.into()),
        }
    }

    /// Lower for symbols that are easier to read in an example.
    pub(crate) fn obscurity(&self) -> usize {
        let Self::Char(c) = self else { return 0 };
        let tier = READABLE.iter().position(|range| range.contains(c));
        tier.unwrap_or(READABLE.len() + usize::from(!c.is_alphanumeric()))
    }
}

impl std::fmt::Display for Symbol {
    /// The bare name, with nothing quoted or escaped.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Char(c) => c.fmt(f),
            Self::Event(name) => name.fmt(f),
        }
    }
}

/// Characters for examples, the best first.
const READABLE: [RangeInclusive<char>; 6] =
    ['a'..='z', '0'..='9', 'A'..='Z', '#'..='&', '!'..='~', ' '..=' '];
const SURROGATES: [u32; 2] = [0xD800, 0xE000];

/// A set of characters and events. Equal sets compare and hash as equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SymbolSet {
    /// The first code point of each range and the one past its end, in order: `[a-cx]` has 97, 100,
    /// 120 and 121. No surrogate is a member.
    pub(crate) bounds: Vec<u32>,
    /// In order, each once.
    pub(crate) events: Vec<Arc<str>>,
}

impl SymbolSet {
    /// Every Unicode scalar value.
    pub fn all_chars() -> Self {
        Self::from_ranges(['\0'..=char::MAX])
    }

    /// The characters of these ranges, which may overlap and come in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<char>>) -> Self {
        let mut spans = Vec::new();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            let (start, end) = (u32::from(*range.start()), u32::from(*range.end()) + 1);
            if start < SURROGATES[0] && end > SURROGATES[1] {
                spans.extend([(start, SURROGATES[0]), (SURROGATES[1], end)]);
            } else {
                spans.push((start, end));
            }
        }
        // They often come as a few sorted runs, which the stable sort only merges.
        spans.sort();
        let mut set = Self::default();
        spans.into_iter().for_each(|(start, end)| set.push_span(start, end));
        set
    }

    /// Adds code points that start no earlier than the last ones added.
    pub(crate) fn push_span(&mut self, start: u32, end: u32) {
        match self.bounds.last_mut() {
            Some(last) if *last >= start => *last = end.max(*last),
            _ => self.bounds.extend([start, end]),
        }
    }

    /// The union of any number of sets, in time near their total size.
    pub fn union_of<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut ranges, mut events) = (Vec::new(), Vec::new());
        for set in sets {
            ranges.extend(set.ranges());
            events.extend_from_slice(&set.events);
        }
        Self::from_ranges(ranges).with_events(events)
    }

    fn with_events(self, mut events: Vec<Arc<str>>) -> Self {
        events.sort();
        events.dedup();
        Self { events, ..self }
    }

    /// The characters, as rising ranges with gaps between them. None spans the surrogates.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = RangeInclusive<char>> + Clone {
        let scalar = |code| char::from_u32(code).expect("no surrogate is a member");
        self.bounds.chunks_exact(2).map(move |span| scalar(span[0])..=scalar(span[1] - 1))
    }

    /// The names of the events, in order.
    pub fn events(&self) -> &[Arc<str>] {
        &self.events
    }

    /// The events, in order.
    pub fn event_symbols(&self) -> impl Iterator<Item = Symbol> {
        self.events.iter().cloned().map(Symbol::Event)
    }

    /// Every symbol, in order.
    pub fn iter(&self) -> impl Iterator<Item = Symbol> {
        self.ranges().flatten().map(Symbol::Char).chain(self.event_symbols())
    }

    /// The number of symbols.
    pub fn len(&self) -> usize {
        let chars: u32 = self.bounds.chunks_exact(2).map(|span| span[1] - span[0]).sum();
        chars as usize + self.events.len()
    }

    /// The number of characters.
    pub fn char_count(&self) -> usize {
        self.len() - self.events.len()
    }

    /// The set without its events.
    pub fn chars(&self) -> Self {
        Self::from_ranges(self.ranges())
    }

    /// Whether there is no symbol.
    pub fn is_empty(&self) -> bool {
        self.bounds.is_empty() && self.events.is_empty()
    }

    /// Whether a symbol is a member.
    pub fn contains(&self, symbol: &Symbol) -> bool {
        match symbol {
            Symbol::Char(c) => self.contains_char(*c),
            Symbol::Event(name) => self.events.binary_search(name).is_ok(),
        }
    }

    /// Whether a character is a member.
    pub fn contains_char(&self, c: char) -> bool {
        self.bounds.partition_point(|&bound| bound <= u32::from(c)) % 2 == 1
    }

    /// Whether every member is in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.difference(other).is_empty()
    }

    /// The symbols of either set.
    pub fn union(&self, other: &Self) -> Self {
        Self::union_of([self, other])
    }

    /// The symbols of both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        self.filter_by(other, true)
    }

    /// The symbols that `other` lacks.
    pub fn difference(&self, other: &Self) -> Self {
        self.filter_by(other, false)
    }

    /// The members that are in `other` if `wanted`, and else those that are not. It costs little
    /// when `self` is small.
    fn filter_by(&self, other: &Self, wanted: bool) -> Self {
        let mut set = Self::default();
        // The first bound of `other` past `start`. It is odd where `start` is in `other`.
        let mut next = 0;
        for span in self.bounds.chunks_exact(2) {
            let mut start = span[0];
            if other.bounds.get(next).is_some_and(|&bound| bound <= start) {
                next = other.bounds.partition_point(|&bound| bound <= start);
            }
            while start < span[1] {
                let end = other.bounds.get(next).map_or(span[1], |&bound| bound.min(span[1]));
                if (next % 2 == 1) == wanted {
                    set.bounds.extend([start, end]);
                }
                (start, next) = (end, next + usize::from(end < span[1]));
            }
        }
        let is_wanted = |name: &&Arc<str>| other.events.binary_search(name).is_ok() == wanted;
        set.events = self.events.iter().filter(is_wanted).cloned().collect();
        set
    }

    /// Roughly the bytes that it holds.
    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of::<[char; 2]>() * self.ranges().len()
            + size_of_val(self.events())
    }

    /// The member that is easiest to read.
    pub fn example(&self) -> Option<Symbol> {
        let first_in = |wanted: &RangeInclusive<char>| {
            let overlap = self.ranges().find(|range| range.end() >= wanted.start())?;
            Some(*overlap.start().max(wanted.start())).filter(|c| wanted.contains(c))
        };
        let sample = || self.ranges().flat_map(|range| range.take(64));
        let event = self.events.first().cloned().map(Symbol::Event);
        event.or_else(|| {
            let readable = READABLE.iter().find_map(first_in);
            let letter = || sample().find(|c| c.is_alphanumeric());
            readable.or_else(letter).or_else(|| sample().next()).map(Symbol::Char)
        })
    }
}

impl FromIterator<Symbol> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let (mut ranges, mut events) = (Vec::new(), Vec::new());
        for symbol in symbols {
            match symbol {
                Symbol::Char(c) => ranges.push(c..=c),
                Symbol::Event(name) => events.push(name),
            }
        }
        Self::from_ranges(ranges).with_events(events)
    }
}

impl From<Symbol> for SymbolSet {
    fn from(symbol: Symbol) -> Self {
        match symbol {
            Symbol::Char(c) => Self { bounds: vec![c as u32, c as u32 + 1], events: Vec::new() },
            Symbol::Event(name) => Self { bounds: Vec::new(), events: vec![name] },
        }
    }
}

impl From<&ClassUnicode> for SymbolSet {
    fn from(class: &ClassUnicode) -> Self {
        Self::from_ranges(class.iter().map(|range| range.start()..=range.end()))
    }
}
