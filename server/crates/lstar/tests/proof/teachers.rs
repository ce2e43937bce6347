//! Plain DFAs as targets, and teachers of them.

use std::collections::{HashMap, HashSet, VecDeque};

use fastrand::Rng;
use nerode_lstar::{
    Budget, DEAD, Edge, Letter, PartialDfa, Prefix, QueryCache, Stop, Suffix, Teacher, WordTeacher,
};

pub type Word = Vec<Letter>;

#[derive(Clone)]
pub struct Target {
    pub next: Vec<Vec<usize>>,
    pub accepting: Vec<bool>,
}

impl Target {
    pub fn random(rng: &mut Rng) -> Self {
        let (states, letters, rarity) = (rng.usize(1..14), rng.usize(1..4), rng.u32(2..6));
        let row = |rng: &mut Rng| (0..letters).map(|_| rng.usize(..states)).collect();
        let mut next: Vec<Vec<usize>> = (0..states).map(|_| row(rng)).collect();
        if rng.bool() {
            next[states - 1].fill(states - 1);
        }
        Self { next, accepting: (0..states).map(|_| rng.u32(..rarity) == 0).collect() }
    }

    pub fn counter(states: usize) -> Self {
        let next = (0..states).map(|state| vec![(state + 1) % states]).collect();
        Self { next, accepting: (0..states).map(|state| state == 0).collect() }
    }

    pub fn letters(&self) -> u32 {
        self.next[0].len() as u32
    }

    pub fn run(&self, word: &[Letter]) -> usize {
        word.iter().fold(0, |state, &letter| self.next[state][letter as usize])
    }

    pub fn accepts(&self, word: &[Letter]) -> bool {
        self.accepting[self.run(word)]
    }

    /// The Myhill-Nerode classes among reachable states, by Moore's refinement.
    pub fn minimal_size(&self) -> usize {
        let mut classes: Vec<usize> = self.accepting.iter().map(|&yes| yes.into()).collect();
        let mut reached = HashSet::from([0]);
        for _ in &self.next {
            let mut numbers = HashMap::new();
            let number = |(state, row): (usize, &Vec<usize>)| {
                let after: Vec<_> = row.iter().map(|&to| classes[to]).collect();
                let fresh = numbers.len();
                *numbers.entry((classes[state], after)).or_insert(fresh)
            };
            classes = self.next.iter().enumerate().map(number).collect();
            reached.extend(reached.clone().into_iter().flat_map(|state| self.next[state].clone()));
        }
        reached.iter().map(|&state| classes[state]).collect::<HashSet<_>>().len()
    }

    /// A shortest extension of `head` on which the hypothesis is wrong.
    pub fn refute(&self, hypothesis: &PartialDfa, head: Word) -> Option<Word> {
        let (mut queue, mut seen) = (VecDeque::from([head]), HashSet::new());
        while let Some(word) = queue.pop_front() {
            if hypothesis.accepts(&word) != self.accepts(&word) {
                return Some(word);
            }
            let guess = word.iter().fold(0, |state, &letter| hypothesis.step(state, letter));
            if seen.insert((self.run(&word), guess)) {
                queue.extend((0..self.letters()).map(|letter| [&word[..], &[letter]].concat()));
            }
        }
        None
    }
}

/// Knows only words. It prefers counterexamples that start with a random detour of up to this many letters.
pub struct BlackBox {
    target: Target,
    detour: usize,
    rng: Rng,
    pub asked: u64,
    /// One query in this many fails, if it is not 0.
    pub failure_rate: u32,
}

pub fn black_box(target: &Target, detour: usize) -> QueryCache<BlackBox> {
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
        self.target.letters()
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
        let head = (0..length).map(|_| self.rng.u32(..self.target.letters())).collect();
        Ok(self.target.refute(hypothesis, head).or_else(|| self.target.refute(hypothesis, vec![])))
    }
}

/// Its handles are the target's states, and it leaves out edges into traps. Each cell costs `price`.
pub struct WhiteBox<'a> {
    target: Target,
    edges: Vec<Vec<Edge>>,
    budget: &'a Budget,
    price: usize,
    pub asked: u64,
}

pub fn white_box<'a>(target: &Target, price: usize, budget: &'a Budget) -> WhiteBox<'a> {
    let is_trap =
        |state: usize| !target.accepting[state] && target.next[state].iter().all(|&to| to == state);
    let edges = |row: &Vec<usize>| {
        let live = (0..).zip(row).filter(|(_, to)| !is_trap(**to));
        live.map(|(letter, &to)| Edge { letter, target: to as u32 }).collect()
    };
    let edges = target.next.iter().map(edges).collect();
    WhiteBox { target: target.clone(), edges, budget, price, asked: 0 }
}

impl Teacher for WhiteBox<'_> {
    type Error = Failure;

    fn letters(&self) -> u32 {
        self.target.letters()
    }

    fn can_list_all_handles(&self) -> bool {
        true
    }

    fn empty_prefix(&self) -> Prefix {
        0
    }

    fn extend(&mut self, _: Prefix) -> Result<(), Failure> {
        Ok(())
    }

    fn extensions(&self, prefix: Prefix) -> &[Edge] {
        self.edges.get(prefix as usize).map_or(&[], Vec::as_slice)
    }

    fn accepts(
        &mut self,
        prefixes: &[Prefix],
        suffix: Suffix,
        cells: &mut Vec<bool>,
    ) -> Result<(), Failure> {
        self.asked += prefixes.len() as u64;
        let step = |state: usize, letter| self.target.next[state][letter as usize];
        let accepts = |prefix| self.target.accepting[suffix.clone().fold(prefix as usize, step)];
        cells.extend(prefixes.iter().map(|&prefix| prefix != DEAD && accepts(prefix)));
        Ok(self.budget.work(self.price * prefixes.len())?)
    }

    fn counterexamples(&mut self, hypothesis: &PartialDfa) -> Result<Vec<Word>, Failure> {
        let heads = (0..self.letters()).map(|letter| vec![letter]).chain([vec![]]);
        Ok(heads.filter_map(|head| self.target.refute(hypothesis, head)).collect())
    }
}
