use nerode_automata::{
    Algorithm, Budget, Dfa, Symbol, SymbolSet, Target, Term, WordCount, learn, shortest_word,
};
use nerode_testkit::{
    Oracle, PlainDfa, Rng, chars, from_regex, learned, machine, random, regex, seeds, word,
};

fn alphabet() -> SymbolSet {
    Oracle::default().alphabet()
}

/// Learns a random term by both algorithms.
fn check(operands: &[(Dfa, PlainDfa)], generate: impl FnMut() -> Term) -> (Dfa, PlainDfa) {
    let dfas: Vec<&Dfa> = operands.iter().map(|(dfa, _)| dfa).collect();
    let operands = operands.iter().map(|(dfa, plain)| (plain.clone(), dfa.alphabet().clone()));
    let oracle = Oracle { operands: operands.collect(), ..Oracle::default() };
    let (term, expected) = oracle.draw(generate);
    let [fast, angluin] = Algorithm::ALL.map(|algorithm| {
        let learned = learn(&term, &alphabet(), &dfas, algorithm, &Budget::default()).unwrap();
        let (n, stats) = (expected.states(), learned.stats);
        assert_eq!(learned.dfa.state_count(), n, "{algorithm:?} {term:?}");
        assert_eq!(oracle.read(&learned.dfa), expected, "{algorithm:?} {term:?}");
        let budget = Budget::default();
        let mut target = Target::new(&term, &alphabet(), &dfas, algorithm, &budget).unwrap();
        let own = nerode_lstar::learn(&mut target.teacher, algorithm, &budget, None).unwrap().stats;
        assert!(own.equivalence_queries <= n);
        if algorithm == Algorithm::Angluin {
            assert!(own.columns <= n && own.rows <= n + own.longest_counterexample * (n - 1));
        }
        assert_eq!(stats.runs, 1 + target.parts.runs);
        assert_eq!(
            stats.membership_queries,
            own.membership_queries + target.parts.membership_queries
        );
        learned.dfa
    });
    assert_eq!(fast, angluin);
    assert_eq!(fast.fingerprint(), angluin.fingerprint());
    (fast, expected)
}

/// A language over some of the symbols.
fn operand(rng: &mut Rng) -> (Dfa, PlainDfa) {
    let own = word(&random::SYMBOLS).into_iter().zip([rng.bool(), true, rng.bool()]);
    let set: SymbolSet = own.filter_map(|(symbol, is_own)| is_own.then_some(symbol)).collect();
    let within = Term::symbols(set.clone()).repeat(0, None);
    let round = Term::Concat(vec![random::leaf(rng), random::term(rng, 1, 0)]);
    let term = Term::Filter { all: vec![round.repeat(0, None), within], none: vec![] };
    let over_all = learned(&term, &alphabet());
    let over_own =
        learn(&Term::Operand(0), &set, &[&over_all], Algorithm::Fast, &Budget::default());
    let over_own = over_own.unwrap().dfa;
    assert_eq!(*over_own.alphabet(), set);
    (over_own, Oracle::default().dfa(&term))
}

/// A DFA in which `a` goes round all states. It may lack other transitions, and few or most accept.
fn ring(rng: &mut Rng) -> Term {
    let (states, gaps, percent) = (rng.u32(20..160), rng.u8(..4), [2, 30, 98][rng.usize(..3)]);
    let accepting = Vec::from_iter((0..states).filter(|_| rng.u8(..100) < percent));
    let pairs = (0..states).flat_map(|from| (0..3).map(move |label| (from, label)));
    let transitions = pairs.filter_map(|(from, label)| {
        let to = if label == 0 { (from + 1) % states } else { rng.u32(..states) };
        (label == 0 || rng.u8(..3) >= gaps).then_some((from, label, to))
    });
    machine(
        states,
        [0],
        accepting,
        word(&random::SYMBOLS).into_iter().map(Term::Symbol),
        transitions,
    )
}

/// A count long enough to fill several blocks of columns, with something before and after it.
fn long_count(rng: &mut Rng) -> Term {
    let body = match rng.u8(..4) {
        0 => Term::Concat(vec![random::leaf(rng), random::leaf(rng).repeat(0, Some(1))]),
        1 => Term::Concat(vec![Term::Symbol(Symbol::named("go")), regex("a*")]),
        _ => random::leaf(rng),
    };
    let max = rng.u32(65..150);
    let count = body.repeat([0, max / 2, max][rng.usize(..3)], Some(max));
    let whole = Term::Concat(vec![random::leaf(rng), count, random::term(rng, 1, 0)]);
    if rng.u8(..3) == 0 { whole.complement() } else { whole }
}

#[test]
fn every_operator_agrees_with_the_oracle() {
    for mut rng in seeds(0..600) {
        let operands = [operand(&mut rng), operand(&mut rng)];
        check(&operands, || random::term(&mut rng, 3, operands.len()));
    }
}

#[test]
fn large_dfas_agree_with_the_oracle() {
    for mut rng in seeds(0..16) {
        check(&[], || ring(&mut rng));
    }
}

#[test]
fn nfas_with_many_subsets_agree_with_the_oracle() {
    for mut rng in seeds(0..30) {
        let states = rng.u32(8..20);
        check(&[], || random::labelled(&mut rng, states, states * 3, random::leaf));
    }
}

#[test]
fn long_counts_agree_with_the_oracle() {
    for mut rng in seeds(0..12) {
        check(&[], || long_count(&mut rng));
    }
}

#[test]
fn equal_languages_give_equal_dfas() {
    let dfa = |pattern| from_regex(pattern, &SymbolSet::all_chars());
    assert_eq!(dfa("(a|b|c)+"), dfa("[a-c][a-c]*|abc"));
    assert_eq!(dfa("(a|b|c)+").fingerprint(), dfa("[a-c][a-c]*|abc").fingerprint());
    assert_ne!(dfa("[a-c]+").fingerprint(), dfa("[a-d]+").fingerprint());
    assert_eq!(dfa(r"\p{L}+").classes().len(), 2);
}

#[test]
fn witnesses_are_shortest() {
    let wanted: [fn(bool, bool) -> bool; 3] = [|a, b| a != b, |a, b| a && !b, |a, b| a && b];
    for mut rng in seeds(0..150) {
        let (left, plain_left) = operand(&mut rng);
        let (right, plain_right) = check(&[], || random::term(&mut rng, 3, 0));
        for wanted in wanted {
            let found = shortest_word(&left, &right, wanted, &Budget::default()).unwrap();
            let expected = plain_left.shortest(&plain_right, wanted);
            assert_eq!(found.as_ref().map(Vec::len), expected);
            assert!(found.is_none_or(|word| wanted(left.accepts(&word), right.accepts(&word))));
        }
        let shortest = |wanted| plain_right.shortest(&plain_right, wanted);
        assert_eq!(right.shortest_accepted().map(|word| word.len()), shortest(|it, _| it));
        assert_eq!(right.shortest_rejected().map(|word| word.len()), shortest(|it, _| !it));
        for state in 1..right.state_count() as u32 {
            let suffix = right.separating_suffix(0, state, &Budget::default()).unwrap().unwrap();
            let accepts =
                |from| right.run(from, &suffix).is_some_and(|end| right.is_accepting(end));
            assert_ne!(accepts(0), accepts(state));
        }
    }
}

#[test]
fn examples_are_readable() {
    let dfa = |pattern| from_regex(pattern, &SymbolSet::all_chars());
    assert_eq!(dfa(r"[^a]\w\s\p{Greek}").shortest_accepted(), Some(chars("bb Ͱ")));
    assert_eq!(dfa("[a-z]*").shortest_rejected(), Some(chars("0")));
}

#[test]
fn words_are_counted() {
    let count = |pattern| from_regex(pattern, &SymbolSet::all_chars()).word_count();
    assert_eq!(count("[a-c]{0,2}x?"), WordCount::Exactly(26));
    assert_eq!(count("(?s:.)"), WordCount::Exactly(0x11_0000 - 0x800));
    assert_eq!(count("a$b"), WordCount::Exactly(0));
    assert_eq!(count(".{20}"), WordCount::BeyondCounting);
    assert_eq!(count("ab*"), WordCount::Infinite);
}

#[test]
fn an_empty_alphabet_has_one_state() {
    for term in [Term::EMPTY_WORD, Term::NOTHING, Term::Any.repeat(0, None).complement()] {
        let dfa = learned(&term, &SymbolSet::default());
        assert_eq!((dfa.state_count(), dfa.accepts(&[])), (1, term == Term::EMPTY_WORD));
    }
}

/// The product learns these terms part by part, to keep them small. The oracle takes them as written.
#[test]
fn parts_that_are_learned_first_change_no_result() {
    let oracle = Oracle::default();
    for mut rng in seeds(0..8) {
        let everything = || Term::Any.repeat(0, None);
        let mut search = || {
            let word = (0..rng.u8(4..8)).map(|_| random::symbol(&mut rng));
            Term::Concat([everything()].into_iter().chain(word).chain([everything()]).collect())
        };
        let searches = Vec::from_iter((0..12).map(|_| search()));
        let either = searches.chunks(2).map(|two| Term::Union(two.to_vec()).complement());
        let nearly = either.map(|none| Term::Union(vec![none, regex(".*aab")]));
        for term in [
            Term::Union(searches.clone()),
            Term::Filter { all: vec![random::term(&mut rng, 2, 0)], none: searches.clone() },
            Term::Filter { all: nearly.collect(), none: Vec::new() },
        ] {
            assert_eq!(oracle.read(&learned(&term, &alphabet())), oracle.dfa(&term));
        }
    }
}

#[test]
fn operands_that_are_learned_together_agree_with_the_oracle() {
    let oracle = Oracle::default();
    for mut rng in seeds(0..10) {
        let (other, short) = (random::term(&mut rng, 2, 0).repeat(1, None), regex("(?s).{0,43}"));
        let all = vec![regex("(?s).*a.{40}"), other.clone(), short];
        let same = Term::Filter { all: vec![regex("(?s).{0,2}a.{40}"), other], none: Vec::new() };
        let found = learned(&Term::Filter { all, none: Vec::new() }, &alphabet());
        assert_eq!(oracle.read(&found), oracle.dfa(&same));
    }
}
