//! The claims of the proof of L*, checked on every step of runs against plain teachers.

use std::collections::{HashMap, HashSet, VecDeque};

use fastrand::Rng;
use nerode_lstar::{
    Algorithm, Budget, Hypothesis, Letter, Limits, Monitor, Step, Stop, Table, WordTeacher, Words,
    learn,
};

type Word = Vec<Letter>;

#[derive(Clone)]
struct Target {
    next: Vec<Vec<usize>>,
    accepting: Vec<bool>,
}

impl Target {
    fn random(rng: &mut Rng) -> Self {
        let (states, letters, rarity) = (rng.usize(1..14), rng.usize(1..4), rng.u32(2..6));
        let row = |rng: &mut Rng| (0..letters).map(|_| rng.usize(..states)).collect();
        let next = (0..states).map(|_| row(rng)).collect();
        Self { next, accepting: (0..states).map(|_| rng.u32(..rarity) == 0).collect() }
    }

    fn counter(states: usize) -> Self {
        let next = (0..states).map(|state| vec![(state + 1) % states]).collect();
        Self { next, accepting: (0..states).map(|state| state == 0).collect() }
    }

    fn letters(&self) -> u32 {
        self.next[0].len() as u32
    }

    fn run(&self, word: &[Letter]) -> usize {
        word.iter().fold(0, |state, &letter| self.next[state][letter as usize])
    }

    fn accepts(&self, word: &[Letter]) -> bool {
        self.accepting[self.run(word)]
    }

    /// The Myhill-Nerode classes among reachable states, by Moore's refinement.
    fn minimal_size(&self) -> usize {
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
    fn refute(&self, hypothesis: &Hypothesis, head: Word) -> Option<Word> {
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

/// Prefers counterexamples that start with a random detour of up to this many letters.
struct Tutor {
    target: Target,
    detour: usize,
    rng: Rng,
    asked: u64,
}

fn tutor(target: &Target, detour: usize) -> Words<Tutor> {
    Words::new(Tutor { target: target.clone(), detour, rng: Rng::with_seed(1), asked: 0 })
}

impl WordTeacher for Tutor {
    fn letters(&self) -> u32 {
        self.target.letters()
    }

    fn accepts(&mut self, word: &[Letter]) -> bool {
        self.asked += 1;
        self.target.accepts(word)
    }

    fn counterexample(&mut self, hypothesis: &Hypothesis) -> Option<Word> {
        let length = self.rng.usize(self.detour / 2..=self.detour);
        let head = (0..length).map(|_| self.rng.u32(..self.target.letters())).collect();
        self.target.refute(hypothesis, head).or_else(|| self.target.refute(hypothesis, vec![]))
    }
}

/// The table as the proof has it: lists of words.
#[derive(Clone, Debug, PartialEq)]
struct Plain {
    s: Vec<Word>,
    e: Vec<Word>,
}

impl Plain {
    fn of(table: &Table) -> Self {
        let s = (0..table.word_count() as u32).map(|word| table.word(word)).collect();
        Self { s, e: (0..table.column_count()).map(|at| table.suffix(at).collect()).collect() }
    }

    fn extensions(&self, target: &Target) -> Vec<Word> {
        let extend = |s| (0..target.letters()).map(move |letter| [s, &[letter][..]].concat());
        self.s.iter().flat_map(|s| extend(s.as_slice())).collect()
    }

    fn row(&self, target: &Target, word: &[Letter]) -> Vec<bool> {
        self.e.iter().map(|e| target.accepts(&[word, e].concat())).collect()
    }

    /// The table after line L4 or L6, for the first fault in row, letter and column order.
    fn mended(&self, target: &Target) -> Option<Self> {
        let mut next = self.clone();
        let rows: Vec<_> = self.s.iter().map(|s| self.row(target, s)).collect();
        for (at, one) in self.s.iter().enumerate() {
            for other in (at + 1..rows.len()).filter(|&other| rows[other] == rows[at]) {
                for (letter, e) in
                    (0..target.letters()).flat_map(|a| self.e.iter().map(move |e| (a, e)))
                {
                    let suffix = [&[letter], &e[..]].concat();
                    let accepts = |s: &Word| target.accepts(&[&s[..], &suffix].concat());
                    if accepts(one) != accepts(&self.s[other]) {
                        next.e.push(suffix);
                        return Some(next);
                    }
                }
            }
        }
        let is_new = |word: &Word| !rows.contains(&self.row(target, word));
        next.s.push(self.extensions(target).into_iter().find(is_new)?);
        Some(next)
    }
}

fn check_run(target: &Target, algorithm: Algorithm, detour: usize) {
    let n = target.minimal_size();
    let (mut sizes, mut mends) = (Vec::new(), 0);
    let mut before = Plain { s: vec![vec![]], e: vec![vec![]] };
    let mut observer = |step: Step, table: &Table| {
        let now = Plain::of(table);
        assert!(now.s.iter().all(|s| now.s.contains(&s[..s.len().max(1) - 1].to_vec())));
        assert!(now.e.iter().all(|e| now.e.contains(&e[e.len().min(1)..].to_vec())));
        match step {
            Step::Started => assert_eq!(now, before),
            Step::Inconsistent { .. } | Step::NotClosed => {
                mends += 1;
                assert_eq!(Some(&now), before.mended(target).as_ref());
            }
            Step::Hypothesis(hypothesis) => {
                assert_eq!(now.mended(target), None);
                for s in now.s.iter().chain(&now.extensions(target)) {
                    for word in now.e.iter().map(|e| [&s[..], e].concat()) {
                        assert_eq!(hypothesis.accepts(&word), target.accepts(&word));
                    }
                }
                sizes.push(hypothesis.state_count());
            }
            Step::Counterexample(word) if algorithm == Algorithm::Angluin => {
                let prefixes = (0..=word.len()).map(|length| word[..length].to_vec());
                let added: Vec<_> = prefixes.filter(|prefix| !before.s.contains(prefix)).collect();
                assert_eq!(
                    now,
                    Plain { s: [before.s.clone(), added].concat(), e: before.e.clone() }
                );
            }
            Step::Counterexample(word) => {
                assert!(now.s == before.s && now.e.contains(&word.to_vec()))
            }
        }
        before = now;
    };
    let mut teacher = tutor(target, detour);
    let run = learn(&mut teacher, algorithm, &Budget::default(), &mut observer).unwrap();
    let stats = run.stats();
    assert_eq!(run.hypothesis().state_count(), n);
    assert_eq!(target.refute(&run.hypothesis(), vec![]), None);
    assert!(sizes.is_sorted_by(|earlier, later| earlier < later));
    assert!(stats.equivalence_queries == sizes.len() && sizes.len() <= n);
    assert!(mends < n);
    assert!(teacher.teacher.asked <= stats.membership_queries);
    if algorithm == Algorithm::Angluin {
        let most_rows = n + stats.longest_counterexample * (n - 1);
        assert!(stats.columns <= n && stats.rows <= most_rows);
        assert!(stats.membership_queries <= ((stats.letters + 1) * most_rows * n) as u64);
    }
}

#[test]
fn random_targets_keep_every_claim() {
    for seed in 0..150 {
        let target = Target::random(&mut Rng::with_seed(seed));
        for algorithm in Algorithm::ALL {
            check_run(&target, algorithm, [0, 8][seed as usize % 2]);
        }
    }
}

#[test]
fn a_counter_is_learned_from_long_counterexamples() {
    for algorithm in Algorithm::ALL {
        check_run(&Target::counter(5), algorithm, 140);
    }
}

fn stop(teacher: impl WordTeacher, budget: &Budget) -> Stop {
    learn(&mut Words::new(teacher), Algorithm::Fast, budget, &mut ()).unwrap_err()
}

#[test]
fn limits_and_cancellation_stop_a_run() {
    let counter = || tutor(&Target::counter(30), 0).teacher;
    let limited = |limits| Budget::new(limits, Monitor::default());
    let all = Limits::default();
    assert_eq!(stop(counter(), &limited(Limits { states: 29, ..all })), Stop::States(29));
    assert_eq!(stop(counter(), &limited(Limits { memory: 999, ..all })), Stop::Memory(999));
    assert_eq!(stop(counter(), &limited(Limits { work: 999, ..all })), Stop::Work);
    let exact = limited(Limits { states: 30, ..all });
    assert!(learn(&mut Words::new(counter()), Algorithm::Fast, &exact, &mut ()).is_ok());

    let monitor = Monitor::default();
    monitor.cancel();
    assert_eq!(stop(counter(), &Budget::new(all, monitor)), Stop::Cancelled);
}

#[test]
fn a_false_counterexample_is_reported() {
    struct Liar;
    impl WordTeacher for Liar {
        fn letters(&self) -> u32 {
            1
        }
        fn accepts(&mut self, _: &[Letter]) -> bool {
            true
        }
        fn counterexample(&mut self, _: &Hypothesis) -> Option<Word> {
            Some(vec![0])
        }
    }
    assert_eq!(stop(Liar, &Budget::default()), Stop::Contradiction);
}
