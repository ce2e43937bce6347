//! The claims of the proof of L*, checked on every step of runs against plain teachers.

mod plain;
mod teachers;

use std::collections::HashSet;

use nerode_lstar::{
    Algorithm, Budget, Learner, Letter, Limits, Monitor, Node, PartialDfa, QueryCache, Run, Step,
    Stop, Table, Teacher, WordTeacher, learn,
};
use nerode_testkit::{PlainDfa, Rng, seeds};
use plain::PlainTable;
use teachers::{Failure, Word, black_box, counter, random_target, refute, white_box};

/// The theorem: hypotheses grow strictly, up to the minimal DFA. The tree of splits proves the last minimal.
fn check_result(target: &PlainDfa, run: &Run, sizes: &[usize]) {
    let n = target.minimal().states();
    assert_eq!(run.dfa.state_count(), n);
    assert_eq!(refute(target, &run.dfa, vec![]), None);
    assert!(sizes.is_sorted_by(|earlier, later| earlier < later));
    assert!(run.stats.equivalence_queries == sizes.len() && sizes.len() <= n);

    let (tree, plain) = (run.tree_of_splits(), PlainTable::of(&run.table));
    assert_eq!(tree.len(), n - 1);
    for word in plain.s.iter().filter(|_| n > 1) {
        let mut node = Node::Branch(0);
        while let Node::Branch(at) = node {
            let query = [&word[..], &plain.e[tree[at as usize].column as usize]].concat();
            node = tree[at as usize].sides[usize::from(target.accepts(&query))];
        }
        assert_eq!(node, Node::State(run.dfa.run(0, word.iter().copied())));
    }
}

/// S with the prefixes of these words, in the order in which line L10 adds them.
fn with_prefixes(s: &[Word], words: &[Word]) -> Vec<Word> {
    let mut s = s.to_vec();
    for prefix in words.iter().flat_map(|word| (0..=word.len()).map(|at| word[..at].to_vec())) {
        s.extend((!s.contains(&prefix)).then_some(prefix));
    }
    s
}

fn check_full_table(target: &PlainDfa, detour: usize) {
    let (mut sizes, mut mends) = (Vec::new(), 0);
    let mut before = PlainTable { s: vec![vec![]], e: vec![vec![]] };
    let mut observer = |step: Step, table: &Table| {
        let now = PlainTable::of(table);
        now.check_shape();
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
            Step::Counterexamples(words) => {
                assert_eq!(
                    now,
                    PlainTable { s: with_prefixes(&before.s, words), e: before.e.clone() }
                );
            }
            Step::FringeMoves | Step::FringeMoved => panic!("a full table has no such step"),
        }
        before = now;
    };
    let (mut teacher, budget) = (black_box(target, detour), Budget::default());
    let run = learn(&mut teacher, Algorithm::Angluin, &budget, Some(&mut observer)).unwrap();
    check_result(target, &run, &sizes);
    let (n, stats) = (target.minimal().states(), run.stats);
    assert!(mends < n);
    assert!(teacher.teacher.asked <= stats.membership_queries);
    let most_rows = n + stats.longest_counterexample * (n - 1);
    assert!(stats.columns <= n && stats.rows <= most_rows);
    assert!(stats.membership_queries <= ((stats.letters + 1) * most_rows * n) as u64);
}

/// Gives the run, and whether the fringe moved into S.
fn check_sparse_table(
    target: &PlainDfa,
    teacher: &mut impl Teacher<Error = Failure>,
    budget: &Budget,
) -> (Run, bool) {
    let (n, mut sizes, mut has_moved) = (target.minimal().states(), Vec::new(), false);
    let mut before = PlainTable { s: vec![vec![]], e: vec![vec![]] };
    let mut observer = |step: Step, table: &Table| {
        let now = PlainTable::of(table);
        now.check_shape();
        assert!(now.s.starts_with(&before.s) && now.e.starts_with(&before.e));
        let class = |word: &Word| now.sort(target, &table.splits, word).0;
        // Lemma 4, and closedness: each class has a word of S, and there are at most n.
        assert_eq!(now.s.iter().map(class).collect::<HashSet<_>>().len(), table.splits.len() + 1);
        assert!(table.splits.len() < n);
        let dead_word = table.dead_word.map(|number| &now.s[number as usize]);
        match step {
            Step::Started => assert_eq!(now.s.len(), 1 + usize::from(dead_word.is_some())),
            // Lemma 5: the two words were in one class, and the letter and suffix split it.
            Step::Inconsistent { words, letter, suffix } => {
                let (last, earlier) = table.splits.split_last().unwrap();
                let [one, other] = words.map(|number| &now.s[number as usize]);
                assert_eq!([one, other].map(|it| now.sort(target, earlier, it).0), [last.class; 2]);
                assert_ne!(class(one), class(other));
                assert_eq!(
                    now.e[last.column as usize],
                    [&[letter], &now.e[suffix as usize][..]].concat()
                );
            }
            Step::NotClosed => {
                let cell = target.accepts(&now.s[before.s.len()]);
                assert!(before.s.iter().all(|word| target.accepts(word) != cell));
            }
            Step::Hypothesis(hypothesis) => {
                assert_eq!(hypothesis.state_count(), table.splits.len() + 1);
                let mut state_of_class = vec![None; hypothesis.state_count()];
                for word in now.s.iter().chain(&now.extensions(target)) {
                    // Lemma 1, and so consistency: the words of a class reach one state.
                    let (class, filled) = now.sort(target, &table.splits, word);
                    let state = hypothesis.run(0, word.iter().copied());
                    assert_eq!(*state_of_class[class as usize].get_or_insert(state), state);
                    // Lemma 2: the hypothesis agrees with every cell that is filled. A sparse table
                    // does not promise this, as a test below shows, but it holds for these seeds.
                    for query in filled.into_iter().map(|suffix| [&word[..], suffix].concat()) {
                        assert_eq!(hypothesis.accepts(&query), target.accepts(&query), "a cell");
                    }
                }
                sizes.push(hypothesis.state_count());
            }
            Step::Counterexamples(words) => {
                let expected = with_prefixes(&before.s, words);
                assert!(expected.iter().all(|word| now.s.contains(word)));
                assert!(
                    now.s.iter().all(|word| expected.contains(word) || Some(word) == dead_word)
                );
            }
            Step::FringeMoves => has_moved = true,
            Step::FringeMoved => {
                let reached: HashSet<_> = now.s.iter().map(|word| target.run(word)).collect();
                let is_trap = |state: usize| target.next[state].iter().all(|&to| to == state);
                let mut fringe = now.extensions(target).into_iter().map(|word| target.run(&word));
                assert!(fringe.all(|state| reached.contains(&state) || is_trap(state)));
            }
        }
        before = now;
    };
    let run = learn(teacher, Algorithm::Fast, budget, Some(&mut observer)).unwrap();
    check_result(target, &run, &sizes);
    (run, has_moved)
}

fn check_black_box(target: &PlainDfa, detour: usize) {
    check_full_table(target, detour);
    let mut teacher = black_box(target, detour);
    let (run, has_moved) = check_sparse_table(target, &mut teacher, &Budget::default());
    assert!(!has_moved && teacher.teacher.asked <= run.stats.membership_queries);
    assert!(run.stats.columns <= target.minimal().states());
}

#[test]
fn random_targets_keep_every_claim() {
    for seed in 0..150 {
        check_black_box(&random_target(&mut Rng::with_seed(seed)), [0, 8][seed as usize % 2]);
    }
}

/// The column `a·e` is filled in for a whole class, but `a` can lead some of its words to a class
/// that `e` never split. About one random target in 750 shows it. The result is right all the same.
#[test]
#[should_panic = "a cell"]
fn a_sparse_hypothesis_can_disagree_with_a_filled_cell() {
    let on = [[7, 8, 9, 3, 0, 3, 5, 9, 10, 1, 10], [6, 4, 3, 7, 8, 10, 4, 8, 2, 1, 10]];
    let accepts = |state| [2, 3, 6, 8, 9].contains(&state);
    check_black_box(&PlainDfa::new(11, 2, |state, letter| on[letter][state], accepts), 0);
}

#[test]
fn a_counter_is_learned_from_long_counterexamples() {
    check_black_box(&counter(5), 140);
}

#[test]
fn the_claims_hold_whenever_the_fringe_moves() {
    let mut moves = 0;
    for seed in 0..400 {
        let (mut rng, budget) = (Rng::with_seed(seed), Budget::default());
        let target = random_target(&mut rng);
        let mut teacher = white_box(&target, rng.usize(..40_000), &budget);
        let (run, has_moved) = check_sparse_table(&target, &mut teacher, &budget);
        assert_eq!(run.stats.membership_queries, teacher.asked);
        moves += usize::from(has_moved);
    }
    assert!((50..350).contains(&moves), "both ways are checked, not {moves} of one");
}

#[test]
fn a_run_goes_on_after_its_teacher_fails() {
    let mut failures = 0;
    for mut rng in seeds(0..100) {
        let target = random_target(&mut rng);
        let (mut teacher, budget) = (black_box(&target, 4), Budget::default());
        teacher.teacher.failure_rate = 5;
        let mut learner = Learner::new(&mut teacher, &budget, None).unwrap();
        let mut sizes = Vec::new();
        let run = loop {
            let hypothesis = match learner.hypothesis(&mut teacher) {
                Ok(hypothesis) => hypothesis,
                Err(failure) => {
                    assert_eq!(failure, Failure::Timeout);
                    failures += 1;
                    continue;
                }
            };
            sizes.push(hypothesis.state_count());
            match refute(&target, &hypothesis, vec![]) {
                Some(word) => learner.refute(&mut teacher, &[word]).unwrap(),
                None => break learner.finish(hypothesis),
            }
        };
        check_result(&target, &run, &sizes);
    }
    assert!(failures > 100);
}

fn stop(
    teacher: &mut impl Teacher<Error = Failure>,
    algorithm: Algorithm,
    budget: &Budget,
) -> Option<Stop> {
    match learn(teacher, algorithm, budget, None) {
        Err(Failure::Stopped(stop)) => Some(stop),
        _ => None,
    }
}

#[test]
fn limits_and_cancellation_stop_a_run() {
    for algorithm in Algorithm::ALL {
        let outcome = |limits, monitor| {
            stop(&mut black_box(&counter(30), 0), algorithm, &Budget::new(limits, monitor))
        };
        let (all, limited) = (Limits::default(), |limits| outcome(limits, Monitor::default()));
        assert_eq!(limited(Limits { states: 29, ..all }), Some(Stop::States(29)));
        assert_eq!(limited(Limits { memory: 999, ..all }), Some(Stop::Memory(999)));
        assert_eq!(limited(Limits { work: 999, ..all }), Some(Stop::Work));
        assert_eq!(limited(Limits { states: 30, ..all }), None);

        let monitor = Monitor::default();
        monitor.cancel();
        assert_eq!(outcome(all, monitor), Some(Stop::Cancelled));
    }
}

#[test]
fn a_false_counterexample_is_reported() {
    struct Liar;
    impl WordTeacher for Liar {
        type Error = Failure;
        fn letters(&self) -> u32 {
            1
        }
        fn accepts(&mut self, _: &[Letter]) -> Result<bool, Failure> {
            Ok(true)
        }
        fn counterexample(&mut self, _: &PartialDfa) -> Result<Option<Word>, Failure> {
            Ok(Some(vec![0]))
        }
    }
    for algorithm in Algorithm::ALL {
        let found = stop(&mut QueryCache::new(Liar), algorithm, &Budget::default());
        assert_eq!(found, Some(Stop::Contradiction));
    }
}
