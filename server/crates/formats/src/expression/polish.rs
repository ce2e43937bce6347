//! A finished expression as a term, with the touches that only matter to a reader.

use nerode_automata::{Symbol, Term};

use super::algebra::{Algebra, Id, Node, Repeat};

/// More words than this are not listed one by one.
const MOST_WORDS: usize = 24;

impl Algebra {
    pub(super) fn term(&self, id: Id) -> Term {
        // `false | true` is longer than `(fals | tru) e`, and plainer.
        let length = |words: &Vec<Vec<Id>>| words.iter().map(|word| word.len() + 1).sum::<usize>();
        let is_plainer = |words: &Vec<Vec<Id>>| {
            words.len() > 1
                && words.iter().all(|word| word.len() > 1)
                && 2 * length(words) <= 3 * self.size(id)
        };
        if let Some(mut words) = self.words(id).filter(is_plainer) {
            let symbols =
                |word: &Vec<Id>| Vec::from_iter(word.iter().map(|&at| self.first_symbol(at)));
            words.sort_by_cached_key(symbols);
            let words = words.iter().map(|word| Term::Concat(self.sequence(word)));
            return Term::Union(words.collect());
        }
        match self.node(id) {
            Node::Symbols(set) => match set.iter().next().filter(|_| set.len() == 1) {
                Some(only) => Term::Symbol(only),
                None => Term::symbols((**set).clone()),
            },
            Node::Union(parts) => {
                let mut parts = parts.to_vec();
                parts.sort_by_cached_key(|&part| (self.size(part) > 1, self.first_symbol(part)));
                Term::Union(parts.into_iter().map(|part| self.term(part)).collect())
            }
            Node::Concat(items) => Term::Concat(self.sequence(items)),
            Node::Repeat(Repeat { base, min, max }) => match self.term(*base) {
                // Nobody writes `hel{2}o`.
                term @ Term::Symbol(_) if *max == Some(*min) && *min <= 3 => {
                    Term::Concat(vec![term; *min as usize])
                }
                term => term.repeat(*min, *max),
            },
        }
    }

    /// The words of a short expression that has few, and no class.
    fn words(&self, id: Id) -> Option<Vec<Vec<Id>>> {
        let choices: Option<Vec<_>> = match self.node(id) {
            _ if self.size(id) > 10 * MOST_WORDS => return None,
            Node::Symbols(set) => return (set.len() == 1).then(|| vec![vec![id]]),
            Node::Concat(parts) => return self.product(parts),
            Node::Union(parts) => parts.iter().map(|&part| self.words(part)).collect(),
            &Node::Repeat(Repeat { base, min, max }) => {
                let counts = min..=max.filter(|&max| max <= 2)?;
                counts.map(|count| self.product(&vec![base; count as usize])).collect()
            }
        };
        Some(choices?.concat())
    }

    /// The [`Self::words`] of a sequence.
    fn product(&self, parts: &[Id]) -> Option<Vec<Vec<Id>>> {
        parts.iter().try_fold(vec![Vec::new()], |starts, &part| {
            let ends = self.words(part).filter(|ends| starts.len() * ends.len() <= MOST_WORDS)?;
            let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end)));
            Some(pairs.map(|(start, end)| [&start[..], end].concat()).collect())
        })
    }

    fn first_symbol(&self, id: Id) -> Option<Symbol> {
        match self.node(id) {
            Node::Symbols(set) => set.iter().next(),
            Node::Concat(parts) | Node::Union(parts) => self.first_symbol(*parts.first()?),
            Node::Repeat(repeat) => self.first_symbol(repeat.base),
        }
    }

    /// The terms of a sequence, with a count for any short stretch that comes three times or more.
    fn sequence(&self, mut items: &[Id]) -> Vec<Term> {
        let mut terms = Vec::new();
        while let Some(&first) = items.first() {
            let times = |period| {
                items.chunks_exact(period).take_while(|chunk| **chunk == items[..period]).count()
            };
            let run = (2..=8).map(|period| (period, times(period))).find(|&(_, times)| times >= 3);
            let (period, times) = run.unwrap_or((1, 1));
            match self.term(first) {
                _ if times > 1 => {
                    let once = Term::Concat(self.sequence(&items[..period]));
                    terms.push(once.repeat(times as u32, Some(times as u32)));
                }
                Term::Concat(parts) => terms.extend(parts),
                term => terms.push(term),
            }
            items = &items[period * times..];
        }
        terms
    }
}
