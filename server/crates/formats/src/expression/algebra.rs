//! Expressions that simplify as they are built. Equal ones have equal ids.

use std::rc::Rc;

use nerode_automata::SymbolSet;
use rustc_hash::FxHashMap;

pub(super) type Id = usize;

/// Deeper expressions pass the nesting limits of the parsers that are to read them.
const MOST_DEPTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Symbols(Rc<SymbolSet>),
    Concat(Rc<[Id]>),
    Union(Rc<[Id]>),
    Repeat(Repeat),
}

/// `base{min,max}`. Any other expression `x` can be seen as `x{1,1}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Repeat {
    pub(super) base: Id,
    pub(super) min: u32,
    pub(super) max: Option<u32>,
}

struct Entry {
    node: Node,
    size: usize,
    depth: usize,
    is_nullable: bool,
    has_loop: bool,
}

pub(super) struct Algebra {
    entries: Vec<Entry>,
    ids: FxHashMap<Node, Id>,
    pub(super) most_size: usize,
    /// Steps taken, which callers bound.
    pub(super) work: usize,
}

impl Algebra {
    pub(super) const EMPTY_WORD: Id = 0;
    pub(super) const NOTHING: Id = 1;

    pub(super) fn new(most_size: usize) -> Self {
        let mut algebra =
            Self { entries: Vec::new(), ids: FxHashMap::default(), most_size, work: 0 };
        algebra.intern(Node::Concat(Rc::new([])));
        algebra.intern(Node::Union(Rc::new([])));
        algebra
    }

    /// How much there is to read: about the symbols and the operators.
    pub(super) fn size(&self, id: Id) -> usize {
        self.entries[id].size
    }

    pub(super) fn is_too_large(&self, id: Id) -> bool {
        self.size(id) > self.most_size || self.entries[id].depth > MOST_DEPTH
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.entries[id].node
    }

    pub(super) fn symbols(&mut self, set: SymbolSet) -> Id {
        self.intern(Node::Symbols(set.into()))
    }

    pub(super) fn repeat(&mut self, base: Id, min: u32, max: Option<u32>) -> Id {
        if max == Some(0) || base == Self::EMPTY_WORD || base == Self::NOTHING && min == 0 {
            return Self::EMPTY_WORD;
        }
        let min = if self.entries[base].is_nullable { 0 } else { min };
        if max == Some(1) && (min == 1 || self.entries[base].is_nullable) {
            return base;
        }
        match self.node(base).clone() {
            // `(a{1,2}){2,3}` is `a{2,6}`, but `(a{2}){1,2}` has a gap at 3.
            Node::Repeat(inner) if inner.min <= 1 || Some(min) == max => {
                let product = inner.max.zip(max).map(|(inner, outer)| inner * outer);
                return self.repeat(inner.base, inner.min * min, product);
            }
            Node::Union(parts) | Node::Concat(parts) if max.is_none() && min == 0 => {
                // `(a* | b)*` and `(a* b?)*` are `(a | b)*`.
                let is_choice =
                    matches!(self.node(base), Node::Union(_)) || self.entries[base].is_nullable;
                let once = |&part: &Id| {
                    Some(self.as_repeat(part)).filter(|r| r.min <= 1).map_or(part, |r| r.base)
                };
                let bare: Vec<Id> = parts.iter().map(once).collect();
                if is_choice && *bare != *parts {
                    let choice =
                        bare.into_iter().fold(Self::NOTHING, |all, part| self.union(all, part));
                    if self.size(choice) < self.size(base) {
                        return self.repeat(choice, 0, None);
                    }
                }
            }
            _ => {}
        }
        self.intern(Node::Repeat(Repeat { base, min, max }))
    }

    pub(super) fn concat(&mut self, parts: impl IntoIterator<Item = Id>) -> Id {
        let mut items = Vec::new();
        for part in parts {
            for &item in &*self.items(part) {
                items.push(item);
                while self.shorten_end(&mut items) {}
            }
        }
        match items[..] {
            [only] => only,
            _ => self.intern(Node::Concat(items.into())),
        }
    }

    /// Applies one rule to the end of a sequence, if any fits.
    fn shorten_end(&mut self, items: &mut Vec<Id>) -> bool {
        self.work += 1;
        let [.., before, last] = items[..] else { return false };
        let (left, right) = (self.as_repeat(before), self.as_repeat(last));
        let merged = if left.base == right.base {
            let max = left.max.zip(right.max).map(|(left, right)| left + right);
            Some((2, self.repeat(left.base, left.min + right.min, max)))
        } else {
            self.join_stars(before, last).map(|star| (2, star)).or_else(|| self.roll_up(items))
        };
        let Some((count, merged)) = merged else { return false };
        items.truncate(items.len() - count);
        items.push(merged);
        true
    }

    /// `a* (b a*)*` and `(a* b)* a*` are `(a | b)*`.
    fn join_stars(&mut self, before: Id, last: Id) -> Option<Id> {
        let (left, right) = (self.as_repeat(before), self.as_repeat(last));
        if [left, right].iter().any(|repeat| repeat.min > 0 || repeat.max.is_some()) {
            return None;
        }
        let (left_items, right_items) = (self.items(left.base), self.items(right.base));
        let (simple, rest) = match (&*left_items, &*right_items) {
            (_, [rest @ .., end]) if *end == before => (left.base, rest),
            ([start, rest @ ..], _) if *start == last => (right.base, rest),
            _ => return None,
        };
        let rest = self.concat(rest.iter().copied());
        let choice = self.union(simple, rest);
        Some(self.repeat(choice, 0, None))
    }

    /// `a b (a b)*`, `a (b a)* b` and `(a b)* a b` are `(a b)+`. Gives the count of items replaced.
    fn roll_up(&mut self, items: &[Id]) -> Option<(usize, Id)> {
        const FURTHEST: usize = 12;
        (items.len().saturating_sub(FURTHEST)..items.len()).rev().find_map(|at| {
            let Node::Repeat(Repeat { base, min, max }) = *self.node(items[at]) else {
                return None;
            };
            let Node::Concat(body) = self.node(base) else { return None };
            let (before, after) = (&items[..at], &items[at + 1..]);
            let end = body.strip_prefix(after).filter(|end| before.ends_with(end))?;
            let (turned, count) = ([end, after].concat(), body.len() + 1);
            let turned = self.concat(turned);
            Some((count, self.repeat(turned, min + 1, max.map(|max| max + 1))))
        })
    }

    /// An expression as a sequence.
    pub(super) fn items(&self, id: Id) -> Rc<[Id]> {
        if let Node::Concat(items) = self.node(id) { items.clone() } else { Rc::new([id]) }
    }

    pub(super) fn as_repeat(&self, id: Id) -> Repeat {
        match self.node(id) {
            Node::Repeat(repeat) => *repeat,
            _ => Repeat { base: id, min: 1, max: Some(1) },
        }
    }

    pub(super) fn intern(&mut self, node: Node) -> Id {
        if let Some(&id) = self.ids.get(&node) {
            return id;
        }
        let children = match &node {
            Node::Symbols(_) => &[],
            Node::Concat(parts) | Node::Union(parts) => &parts[..],
            Node::Repeat(repeat) => std::slice::from_ref(&repeat.base),
        };
        let children = || children.iter().map(|&child| &self.entries[child]);
        let (own_size, is_nullable) = match &node {
            Node::Symbols(_) => (1, false),
            Node::Concat(_) => (0, children().all(|child| child.is_nullable)),
            Node::Union(parts) => (parts.len(), children().any(|child| child.is_nullable)),
            // A loop inside a loop is hard to read, so it counts for more.
            Node::Repeat(Repeat { base, min, max: None }) if self.entries[*base].has_loop => {
                (3, *min == 0)
            }
            Node::Repeat(repeat) => (1, repeat.min == 0),
        };
        let size = children().fold(own_size, |size: usize, child| size.saturating_add(child.size));
        let depth = children().map(|child| child.depth + 1).max().unwrap_or(0);
        let has_loop = matches!(node, Node::Repeat(Repeat { max: None, .. }))
            || children().any(|child| child.has_loop);
        self.ids.insert(node.clone(), self.entries.len());
        self.entries.push(Entry { node, size, depth, is_nullable, has_loop });
        self.entries.len() - 1
    }
}
