//! What is learned again, what waits, and what is forgotten.

use std::sync::Arc;
use std::thread;

use nerode_analysis::{Analysis, Cache, DefinitionId, Effort, Failure, Item, Settings, Spec};
use nerode_automata::{Algorithm, Limits, Monitor};

use crate::fixture::{Files, analyse, diagnostics, learned};

const SLOW: &str = "alphabet { a, b }\nlet Slow = .* a .{40}\nlet User = Slow a\nlet Small = a b";

fn analyse_in(cache: &Arc<Cache>, text: &str, settings: Settings) -> Analysis {
    let files = Files::new(text);
    Analysis::new(Spec::new(files.main(), &files), cache, settings)
}

#[test]
fn only_a_new_meaning_is_learned() {
    let cache = Arc::default();
    let analyse = |text| analyse_in(&cache, text, Settings::default());
    let first = analyse("let A = \"a\"+\nlet B = A \"b\"");
    let is_reused = |later: &Analysis, [old, new]: [&str; 2]| {
        Arc::ptr_eq(&learned(&first, old), &learned(later, new))
    };

    let respelt = analyse("// Moved.\nlet X = \"x\"\nlet C = ('a')+\nlet D = C   \"b\"");
    assert!(is_reused(&respelt, ["A", "C"]) && is_reused(&respelt, ["B", "D"]));
    let same_language = analyse("let A = \"a\" \"a\"*\nlet B = A \"b\"");
    assert!(!is_reused(&same_language, ["A", "A"]) && is_reused(&same_language, ["B", "B"]));
    assert!(!is_reused(&analyse("let A = \"a\"*\nlet B = A \"b\""), ["B", "B"]));
    assert!(!is_reused(&analyse("alphabet { a }\nlet A = a+"), ["A", "A"]));
    let angluin = Settings { algorithm: Algorithm::Angluin, ..Settings::default() };
    assert!(!is_reused(&analyse_in(&cache, "let A = \"a\"+", angluin), ["A", "A"]));
}

#[test]
fn else_is_not_nothing() {
    let analysis = analyse(
        "dfa A { start s; accept s; s -> s: else }\ndfa B { start s; accept s; s -> s: nothing }",
    );
    assert_eq!(["A", "B"].map(|name| learned(&analysis, name).dfa.state_count()), [1, 2]);
}

#[test]
fn a_warm_cache_answers_everything_refusals_too() {
    let cache = Arc::default();
    let settings = Settings { limits: Limits::new(50, 1 << 30), ..Settings::default() };
    let text = format!(
        "{SLOW}\ndfa M {{ start s; accept s; s -> s: else }}\nlet U = a* | a\nassert M == U"
    );
    assert!(matches!(
        analyse_in(&cache, &text, settings).diagnostics(&Effort::cached()),
        Err(Failure::Deferred)
    ));
    let cold = diagnostics(&analyse_in(&cache, &text, settings));
    let misses = cache.stats().misses;
    let warm =
        analyse_in(&cache, &format!("\n{text}"), settings).diagnostics(&Effort::cached()).unwrap();
    assert_eq!((cold.len(), warm.len(), cache.stats().misses), (3, 3, misses));
    assert_eq!(warm[0].span.start, cold[0].span.start + 1);
}

#[test]
fn a_quick_pass_gets_past_a_slow_definition() {
    let analysis = analyse(SLOW);
    let quick = Effort::quick(&Monitor::default());
    let is_deferred = |id| {
        matches!(
            analysis.findings(Item::Definition(DefinitionId(id)), &quick),
            Err(Failure::Deferred)
        )
    };
    assert_eq!([1, 0, 2].map(is_deferred), [true, true, false]);
}

#[test]
fn a_greater_effort_tries_again() {
    let analysis = analyse("alphabet { a, b }\nlet Medium = .* a .{14}");
    let id = DefinitionId(0);
    assert!(matches!(analysis.learn(id, &Effort::cached()), Err(Failure::Deferred)));
    assert!(matches!(
        analysis.learn(id, &Effort::quick(&Monitor::default())),
        Err(Failure::Deferred)
    ));
    assert_eq!(learned(&analysis, "Medium").dfa.state_count(), 1 << 15);
    assert!(analysis.learn(id, &Effort::cached()).is_ok());
}

#[test]
fn cancelling_ends_the_learner_and_those_that_wait_for_it() {
    let (analysis, monitor) = (analyse(SLOW), Monitor::default());
    thread::scope(|scope| {
        let learners = [0, 1].map(|id| {
            let (analysis, effort) = (&analysis, Effort::full(&monitor));
            scope.spawn(move || analysis.learn(DefinitionId(id), &effort))
        });
        while monitor.states() == 0 {
            thread::yield_now();
        }
        assert_eq!(learned(&analysis, "Small").dfa.state_count(), 4);
        monitor.cancel();
        for learner in learners {
            assert!(matches!(learner.join().unwrap(), Err(Failure::Cancelled)));
        }
    });
}

#[test]
fn threads_share_one_run() {
    let cache = Arc::default();
    let run = || {
        learned(
            &analyse_in(&cache, "alphabet { a, b }\nlet X = .* a .{10}", Settings::default()),
            "X",
        )
    };
    thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(run))));
    assert_eq!(cache.stats().misses, 1);
}

#[test]
fn memory_is_flat_over_many_edits_and_what_is_used_stays() {
    let cache: Arc<Cache> = Arc::default();
    let edit = |count: u32| {
        let text = format!("let Kept = \"kept\"+\nlet Edited = \"{count}\"");
        diagnostics(&analyse_in(&cache, &text, Settings::default()));
        cache.stats().bytes
    };
    assert!((0..5000).map(edit).max().unwrap() < 3 << 20);
    assert_eq!(cache.stats().misses, 5001);
}
