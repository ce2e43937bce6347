//! Unions, with what their alternatives share written once.

use super::algebra::{Algebra, Id, Node, Repeat};

impl Algebra {
    pub(super) fn union(&mut self, left: Id, right: Id) -> Id {
        let (mut choices, left_is_optional) = self.choices(left);
        let (more, right_is_optional) = self.choices(right);
        let mut is_optional = left_is_optional || right_is_optional;
        for choice in more {
            self.add_choice(&mut choices, choice);
        }
        // The empty word turns `a+` into `a*`.
        let is_plus =
            |&choice: &Id| self.as_repeat(choice).min == 1 && self.as_repeat(choice).max != Some(1);
        if let Some(at) = choices.iter().position(is_plus).filter(|_| is_optional) {
            choices[at] = self.repeat(choices[at], 0, Some(1));
            is_optional = false;
        }
        let all = match choices[..] {
            [only] => only,
            _ => self.intern(Node::Union(choices.into())),
        };
        if is_optional { self.repeat(all, 0, Some(1)) } else { all }
    }

    /// The alternatives of an expression, and whether the empty word is one more.
    fn choices(&self, id: Id) -> (Vec<Id>, bool) {
        match self.node(id) {
            _ if id == Self::EMPTY_WORD => (Vec::new(), true),
            Node::Union(parts) => (parts.to_vec(), false),
            Node::Repeat(Repeat { base, min: 0, max: Some(1) }) => (self.choices(*base).0, true),
            _ => (vec![id], false),
        }
    }

    fn add_choice(&mut self, choices: &mut Vec<Id>, mut choice: Id) {
        let mut place = choices.len();
        while let Some((at, merged)) =
            (0..choices.len()).find_map(|at| Some((at, self.merge(choices[at], choice)?)))
        {
            choices.remove(at);
            (choice, place) = (merged, place.min(at));
        }
        choices.insert(place, choice);
    }

    /// One alternative for two, if it is no longer than they are.
    fn merge(&mut self, left: Id, right: Id) -> Option<Id> {
        self.work += 1;
        if let (Node::Symbols(left), Node::Symbols(right)) = (self.node(left), self.node(right)) {
            return Some(self.symbols(left.union(right)));
        }
        let (a, b) = (self.as_repeat(left), self.as_repeat(right));
        let reaches = |a: Repeat, b: Repeat| a.max.is_none_or(|max| max + 1 >= b.min);
        if a.base == b.base && reaches(a, b) && reaches(b, a) {
            let max = a.max.zip(b.max).map(|(a, b)| a.max(b));
            return Some(self.repeat(a.base, a.min.min(b.min), max));
        }

        let (left_items, right_items) = (self.items(left), self.items(right));
        let is_alike = |a: Option<&Id>, b: Option<&Id>| {
            a.zip(b).is_some_and(|(&a, &b)| self.as_repeat(a).base == self.as_repeat(b).base)
        };
        if !is_alike(left_items.first(), right_items.first())
            && !is_alike(left_items.last(), right_items.last())
        {
            return None;
        }
        let mut rests = [left_items.to_vec(), right_items.to_vec()];
        let [reversed_suffix, prefix] = [(); 2].map(|()| {
            let shared = self.take_shared_end(&mut rests);
            rests.iter_mut().for_each(|rest| rest.reverse());
            shared
        });
        if prefix.is_empty() && reversed_suffix.is_empty() {
            return None;
        }
        let [left_rest, right_rest] = rests.map(|rest| self.concat(rest));
        let middle = self.union(left_rest, right_rest);
        let merged = self
            .concat(prefix.into_iter().chain([middle]).chain(reversed_suffix.into_iter().rev()));
        (self.size(merged) <= self.size(left) + self.size(right) + 1).then_some(merged)
    }

    /// Removes what both sequences end with, and returns it, last item first.
    fn take_shared_end(&mut self, sequences: &mut [Vec<Id>; 2]) -> Vec<Id> {
        let mut shared = Vec::new();
        while let [Some(&left), Some(&right)] = [sequences[0].last(), sequences[1].last()] {
            let (a, b) = (self.as_repeat(left), self.as_repeat(right));
            let min = a.min.min(b.min);
            // `a+` and `a*` share `a*`; `a{2}` and `a+` share one `a`.
            let max = if a.max.is_none() && b.max.is_none() { None } else { Some(min) };
            if left == right {
                shared.push(left);
                sequences.iter_mut().for_each(|sequence| _ = sequence.pop());
                continue;
            }
            if a.base != b.base || max == Some(0) {
                break;
            }
            shared.push(self.repeat(a.base, min, max));
            for (sequence, repeat) in sequences.iter_mut().zip([a, b]) {
                let fewest = repeat.min - min;
                let most =
                    if max.is_none() { Some(fewest) } else { repeat.max.map(|most| most - min) };
                let rest = self.repeat(a.base, fewest, most);
                sequence.pop();
                sequence.extend(Some(rest).filter(|&rest| rest != Self::EMPTY_WORD));
            }
        }
        shared
    }
}
