//! Many files through one store.

use std::path::Path;
use std::sync::Arc;

use nerode_analysis::{Analyses, Analysis, DefinitionId, Settings, Spec, Store};
use nerode_automata::Limits;

use crate::fixture::{Files, render};

/// Five layers of twenty files, each of which imports two of the layer below.
fn layers() -> Files {
    let file = |number: usize| match number.checked_sub(20) {
        None => format!("//- {number}.nerode\nlet X = \"a\"\n"),
        Some(below) => format!(
            "//- {number}.nerode\nimport X as A from \"{below}.nerode\"\n\
             import X as B from \"{}.nerode\"\nlet X = A B\n",
            below / 20 * 20 + (below + 7) % 20
        ),
    };
    Files::new(&(0..100).map(file).collect::<String>())
}

fn open(store: &Store, files: &Files, number: usize) -> Arc<Spec> {
    store.open(Path::new(&format!("{number}.nerode")), files).unwrap()
}

/// The diagnostics of each numbered file are those that it gets alone, in either order.
#[track_caller]
fn assert_as_alone(files: &Files) {
    let count = files.texts.len() - 1;
    let alone = |number| {
        let spec = open(&Store::default(), files, number);
        render(&Analysis::new(spec, &Arc::default(), Settings::default()))
    };
    for order in [Vec::from_iter(0..count), Vec::from_iter((0..count).rev())] {
        let (store, analyses) =
            (Store::default(), Analyses::new(&Arc::default(), Settings::default()));
        for number in order {
            assert_eq!(render(&analyses.of(open(&store, files, number))), alone(number));
        }
    }
}

#[test]
fn each_file_is_read_once_in_any_order() {
    for seed in 0..5 {
        let (files, store, mut order) = (layers(), Store::default(), Vec::from_iter(0..100));
        nerode_testkit::Rng::with_seed(seed).shuffle(&mut order);
        order.into_iter().for_each(|number| _ = open(&store, &files, number));
        assert_eq!(files.loaded.borrow().len(), 100);
    }
}

#[test]
fn an_imported_file_is_analysed_once() {
    let (files, store) = (layers(), Store::default());
    let analyses = Analyses::new(&Arc::default(), Settings::default());
    let [one, other] = [80, 87].map(|number| analyses.of(open(&store, &files, number)));
    assert!(std::ptr::eq(one.origin(DefinitionId(1)).0, other.origin(DefinitionId(0)).0));
}

#[test]
fn a_later_moment_resolves_only_what_a_change_reaches() {
    let (mut files, store) = (layers(), Store::default());
    let before: Vec<_> = (0..100).map(|number| open(&store, &files, number)).collect();
    files.texts[1 + 60].1 = "let X = \"b\"".into();
    let later = store.later();
    let is_new = |&number: &usize| {
        let text = format!("import X from \"{number}.nerode\"");
        let importer = later.resolve(nerode_analysis::Source::new("main.nerode", text), &files);
        !Arc::ptr_eq(importer.imports()[0].spec.as_ref().unwrap(), &before[number])
    };
    assert_eq!(Vec::from_iter((0..100).filter(is_new)), [60, 80, 93]);
}

#[test]
fn a_cycle_and_a_chain_that_is_too_long_do_not_depend_on_the_order() {
    let link =
        |from: usize, to: usize| format!("//- {from}.nerode\nimport X from \"{to}.nerode\"\n");
    assert_as_alone(&Files::new(
        &[link(0, 2), link(1, 2), link(2, 3), link(3, 1), link(4, 3)].concat(),
    ));
    let chain: String = (0..70).map(|from| link(from, from + 1)).collect();
    assert_as_alone(&Files::new(&(chain + "//- 70.nerode\nlet X = \"x\"")));
}

#[test]
fn running_out_of_memory_in_an_import_shows_in_each_importer() {
    let files = Files::new(
        "//- 0.nerode\nalphabet { a, b }\nlet X = .* a .{20}
//- 1.nerode\nimport X from \"0.nerode\"\n//- 2.nerode\nlet Y = .",
    );
    let settings = Settings { limits: Limits::new(1 << 30, 1 << 20), ..Settings::default() };
    let (store, analyses) = (Store::default(), Analyses::new(&Arc::default(), settings));
    let has_run_out = |number| {
        let analysis = analyses.of(open(&store, &files, number));
        render(&analysis);
        analysis.has_run_out_of_memory()
    };
    assert_eq!([1, 1, 2].map(has_run_out), [true, true, false]);
}
