//! Other specs, and other tools' files.

use std::sync::Arc;

use expect_test::expect;
use nerode_analysis::{Analysis, NoFiles, Settings, Source, Spec, Store};

use crate::fixture::{Files, analyse, check, codes, diagnostics, learned, quiet, render, settle};

const MODEL: &str = "//- model.dot
digraph { __start0 -> s; s -> t [label=\"hi/ok\"]; t -> s [label=\"bye/ok\"] }";

#[test]
fn paths_are_relative_to_the_importing_file() {
    quiet(
        "import B as Bee from \"./lib/b.nerode\"\nassert Bee == \"aa\"
//- lib/b.nerode\nimport A from \"a.nerode\"\nlet B = A A
//- lib/a.nerode\nlet A = \"a\"",
    );
}

#[test]
fn what_is_missing_or_wrong() {
    check(
        "import Sesion, Bad, Good from \"lib.nerode\"
import Gone from \"gone.nerode\"
assert Sesion Bad Gone == event_of_gone
assert Good == \"a\"
//- lib.nerode\nlet Session = \"s\"\nlet Worse = /(/\nlet Bad = Worse\nlet Good = \"a\"",
        expect![[r#"
            1 «Sesion» import-failed: `lib.nerode` has no definition `Sesion`
              help: did you mean `Session`?
              fix: Change to `Session`
            1 «Bad» import-failed: `Bad` has an error at line 2 of `lib.nerode`: unclosed group
              lib.nerode:2 «(»: unclosed group
            2 «"gone.nerode"» import-failed: cannot read `gone.nerode`: there is no such file
        "#]],
    );
}

#[test]
fn cycles() {
    check(
        "import B from \"b.nerode\"\nlet A = \"a\"\n//- b.nerode\nimport A from \"main.nerode\"\nlet B = \"b\"",
        expect![[r#"
            1 «"b.nerode"» import-cycle: imports form a cycle: main.nerode → b.nerode → main.nerode
              help: move what the files share into one that imports none of them
        "#]],
    );
    assert_eq!(codes("import A from \"main.nerode\""), ["import-cycle"]);
}

#[test]
fn diamonds_are_read_once() {
    let level = |n: usize| {
        format!(
            "import X as A from \"{0}.nerode\"\nimport X as B from \"{0}.nerode\"\nlet X = A & B\n",
            n + 1
        )
    };
    let levels: String = (1..40).map(|n| format!("//- {n}.nerode\n{}", level(n))).collect();
    let files = Files::new(&format!("{}{levels}//- 40.nerode\nlet X = \"x\"", level(0)));
    let analysis = files.analyse(Settings::default());
    assert_eq!(render(&analysis), "");
    assert_eq!(files.loaded.borrow().len(), 40);
}

#[test]
fn a_long_chain_of_imports_is_a_limit() {
    let link = |n: usize| format!("import X from \"{}.nerode\"\n//- {}.nerode\n", n + 1, n + 1);
    let chain = |length: usize| (0..length).map(link).collect::<String>() + "let X = \"x\"";
    quiet(&chain(63));
    assert_eq!(codes(&chain(300)), ["limit"]);
}

#[test]
fn a_revision_reuses_only_what_is_unchanged() {
    let mut files = Files::new(
        "import A from \"a.nerode\"\nimport C from \"c.nerode\"
//- a.nerode\nimport B as A from \"b.nerode\"\n//- b.nerode\nlet B = /b/\n//- c.nerode\nlet C = /c/",
    );
    let store = Store::default();
    let first = store.resolve(files.main(), &files);
    files.texts[2].1 = "let B = /bb/".into();
    let second = store.later().resolve(files.main(), &files);
    let is_reused = |index: usize| {
        let [then, now] = [&first, &second].map(|spec| spec.imports()[index].spec.clone().unwrap());
        Arc::ptr_eq(&then, &now)
    };
    assert_eq!([is_reused(0), is_reused(1)], [false, true]);
    let analysis = Analysis::new(second, &Arc::default(), Settings::default());
    assert_eq!(learned(&analysis, "A").dfa.state_count(), 4);
}

#[test]
fn an_imported_model_brings_its_events() {
    check(
        &format!(
            "import M from \"model.dot\"\nassert M <= @prefixes(('hi/ok' 'bye/ok')*)\nassert M rejects .* @events(/bye.*/)\n{MODEL}"
        ),
        expect![[r#"
            3 «.* @events(/bye.*/)» assertion-failed: assertion failed: `M` accepts `'hi/ok' 'bye/ok'`, a word of `.* @events(/bye.*/)`
              model.dot:1 «t -> s [label="bye/ok"]»: `M` accepts it, ending in state `s`
        "#]],
    );
}

#[test]
fn problems_of_another_tools_file_lie_in_that_file() {
    let importing = "import M from \"m.att\"\nassert M accepts \"1\"\n//- m.att\n0 1 1\n1 1 0\n1\n";
    check(
        importing,
        expect![[r#"
            m.att:2 «0» doubtful-reading: every label is a number, so `0` is read as the empty word, as in OpenFst
              1 «"m.att"»: it is imported here
              help: if `0` is a symbol, import it with `labels event`
              fix: Import with `labels event`
        "#]],
    );
    quiet(&format!("// nerode: allow(doubtful-reading)\n{importing}"));
    check(
        "import M, N from \"m.dot\"\nlet X = M N\n//- m.dot\ndigraph {\n a -> }",
        expect![[r#"
        1 «M» import-failed: `M` has an error at line 2 of `m.dot`: expected a node after `->`, found `}`
          m.dot:2 «}»: expected a node after `->`, found `}`
        1 «N» import-failed: `m.dot` holds one automaton, so it gives one name
    "#]],
    );
}

#[test]
fn an_unsaved_buffer_has_no_folder() {
    let spec = Spec::new(Source::unsaved("Untitled-1", "import A from \"a.nerode\""), &NoFiles);
    let found = diagnostics(&Analysis::new(spec, &Arc::default(), Settings::default()));
    assert_eq!(found[0].help.as_deref(), Some("save this file first"));
}

const UNMARKED: &str = "//- m.dot\ndigraph { q [peripheries=2]; p -> q -> p [label=\"a,b\"] }";

#[test]
fn each_import_reads_a_file_with_its_own_options() {
    quiet(&format!(
        "import P from \"m.dot\" with start p
        import Q from \"m.dot\" with labels sequence, start q
        import E from \"m.dot\" with start 'p', labels event
        assert P == [ab] ([ab] [ab])*
        assert Q == \"a,ba,b\"*
        assert E == 'a,b' ('a,b' 'a,b')*
        {UNMARKED}"
    ));
}

#[test]
fn a_problem_that_an_option_settles_has_a_fix() {
    let importing = |options| format!("import M from \"m.dot\"{options} // model\n{UNMARKED}");
    check(
        &importing(""),
        expect![[r#"
        1 «M» import-failed: `M` has an error at line 1 of `m.dot`: the graph does not mark its start state
          m.dot:1 «digraph»: the graph does not mark its start state
          help: draw an edge to it from a node `__start0`, or import it with `start` and choose from `q` and `p`
          fix: Import with `start q`
          fix: Import with `start p`
    "#]],
    );
    for (options, fixed) in [
        ("", "with start q"),
        (" with start r", "with start q"),
        (" with labels event", "with labels event, start q"),
    ] {
        assert_eq!(
            settle(&importing(options)),
            format!("import M from \"m.dot\" {fixed} // model\n")
        );
    }
    let doubtful = "import M from \"m.dot\"\n//- m.dot\ndigraph { p -> q [label=\"#, _\"]; q [peripheries=2] }";
    let fixes = diagnostics(&analyse(doubtful)).into_iter().map(|found| found.fixes.len());
    assert_eq!(fixes.collect::<Vec<_>>(), [1, 0]);
    assert_eq!(settle(doubtful), "import M from \"m.dot\" with labels list\n");

    let indirect = format!("import M from \"lib.nerode\"\n//- lib.nerode\n{}", importing(""));
    assert_eq!(diagnostics(&analyse(&indirect))[0].fixes, []);
}

#[test]
fn options_that_mean_nothing_are_errors() {
    check(
        &format!(
            "import M from \"m.dot\" with start p, labels lists
import A from \"lib.nerode\" with start p
//- lib.nerode\nlet A = .\n{UNMARKED}"
        ),
        expect![[r#"
            1 «lists» import-failed: expected `sequence`, `list` or `event`, found `lists`
              help: did you mean `list`?
              fix: Change to `list`
            2 «"lib.nerode" with start p» import-failed: `start` and `labels` are for other tools' files, and this is a spec
        "#]],
    );
}
