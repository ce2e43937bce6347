//! Plain DFAs as targets, and teachers of them.

use std::collections::{HashSet, VecDeque};

use nerode_lstar::{
    Budget, DEAD, Edge, Handle, Letter, PartialDfa, QueryCache, Stop, Suffix, Teacher, WordTeacher,
};
use nerode_testkit::{PlainDfa, Rng, random};

pub type Word = Vec<Letter>;

pub fn random_target(rng: &mut Rng) -> PlainDfa {
    let (states, letters, rarity) = (rng.usize(1..14), rng.usize(1..4), rng.u8(2..6));
    let mut target = random::dfa(rng, states, letters, 1.0 / f32::from(rarity));
    if rng.bool() {
        target.next[states - 1].fill(states - 1);
    }
    target
}

pub fn counter(states: usize) -> PlainDfa {
    PlainDfa::new(states, 1, |state, _| (state + 1) % states, |state| state == 0)
}

/// A shortest extension of `head` on which the hypothesis is wrong.
pub fn refute(target: &PlainDfa, hypothesis: &PartialDfa, head: Word) -> Option<Word> {
    let (mut queue, mut seen) = (VecDeque::from([head]), HashSet::new());
    while let Some(word) = queue.pop_front() {
        if hypothesis.accepts(&word) != target.accepts(&word) {
            return Some(word);
        }
        let guess = word.iter().fold(0, |state, &letter| hypothesis.step(state, letter));
        if seen.insert((target.run(&word), guess)) {
            queue
                .extend((0..target.letters() as u32).map(|letter| [&word[..], &[letter]].concat()));
        }
    }
    None
}

/// Knows only words. It prefers counterexamples that start with up to `detour` random letters.
pub struct BlackBox {
    target: PlainDfa,
    detour: usize,
    rng: Rng,
    pub asked: u64,
    /// One query in this many fails, if it is not 0.
    pub failure_rate: u32,
}

pub fn black_box(target: &PlainDfa, detour: usize) -> QueryCache<BlackBox> {
    let rng = Rng::with_seed(1);
    QueryCache::new(BlackBox { target: target.clone(), detour, rng, asked: 0, failure_rate: 0 })
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    Timeout,
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl WordTeacher for BlackBox {
    type Error = Failure;

    fn letters(&self) -> u32 {
        self.target.letters() as u32
    }

    fn accepts(&mut self, word: &[Letter]) -> Result<bool, Failure> {
        if self.failure_rate > 0 && self.rng.u32(..self.failure_rate) == 0 {
            return Err(Failure::Timeout);
        }
        self.asked += 1;
        Ok(self.target.accepts(word))
    }

    fn counterexample(&mut self, hypothesis: &PartialDfa) -> Result<Option<Word>, Failure> {
        let length = self.rng.usize(self.detour / 2..=self.detour);
        let head = (0..length).map(|_| self.rng.u32(..self.target.letters() as u32)).collect();
        Ok(refute(&self.target, hypothesis, head)
            .or_else(|| refute(&self.target, hypothesis, vec![])))
    }
}

/// Its handles are the target's states, and it leaves out edges into dead states. Each cell costs `price`.
pub struct WhiteBox<'a> {
    target: PlainDfa,
    edges: Vec<Vec<Edge>>,
    budget: &'a Budget,
    price: usize,
    pub asked: u64,
}

pub fn white_box<'a>(target: &PlainDfa, price: usize, budget: &'a Budget) -> WhiteBox<'a> {
    let edges = |row: &Vec<usize>| {
        let live = (0..).zip(row).filter(|(_, to)| !target.is_dead(**to));
        live.map(|(letter, &to)| Edge { letter, target: to as u32 }).collect()
    };
    let edges = target.next.iter().map(edges).collect();
    WhiteBox { target: target.clone(), edges, budget, price, asked: 0 }
}

impl Teacher for WhiteBox<'_> {
    type Error = Failure;

    fn letters(&self) -> u32 {
        self.target.letters() as u32
    }

    fn fringe_work(&self) -> Option<u64> {
        Some(110_000)
    }

    fn start(&self) -> Handle {
        0
    }

    fn extend(&mut self, _: Handle) -> Result<(), Failure> {
        Ok(())
    }

    fn extensions(&self, handle: Handle) -> &[Edge] {
        self.edges.get(handle as usize).map_or(&[], Vec::as_slice)
    }

    fn accepts(
        &mut self,
        handles: &[Handle],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), Failure> {
        self.asked += handles.len() as u64;
        let step = |state: usize, letter| self.target.next[state][letter as usize];
        let accepts = |handle| self.target.accepting[suffix.clone().fold(handle as usize, step)];
        cells.extend(handles.iter().map(|&handle| handle != DEAD && accepts(handle)));
        Ok(self.budget.work(self.price * handles.len())?)
    }

    fn counterexamples(&mut self, hypothesis: &PartialDfa) -> Result<Vec<Word>, Failure> {
        let heads = (0..self.letters()).map(|letter| vec![letter]).chain([vec![]]);
        Ok(heads.filter_map(|head| refute(&self.target, hypothesis, head)).collect())
    }
}
