use expect_test::{Expect, expect};
use nerode_syntax::{TextEdit, apply_edits};

use super::*;
use crate::fixture::{Files, Fixture};

const LIB: (&str, &str) = ("lib.nerode", "alphabet { open, close }\nlet Pair = open close\n");
const MODEL: (&str, &str) = ("m.dot", "digraph { __start0 -> s; s -> s [label=tick] }");

/// The line of a place, with the place in brackets.
fn shown(Place { source, span }: &Place) -> String {
    let line = source.lines().line_span(source.lines().line_of(span.start));
    let marks = [TextEdit::insert(span.start, "«"), TextEdit::insert(span.end, "»")];
    let marked = apply_edits(&source.text()[..line.end as usize], &marks);
    format!("{}: {}", source.name(), &marked[line.start as usize..])
}

fn definition(text: &str) -> Option<String> {
    let fixture = Fixture::with(text, &[LIB, MODEL], Default::default());
    go_to_definition(fixture.spec(), fixture.offset()).as_ref().map(shown)
}

fn check_references(text: &str, files: &[(&str, &str)], expected: Expect) {
    let fixture = Fixture::with(text, files, Default::default());
    let found = references(fixture.analysis.spec(), fixture.offset(), &Files::of(files.to_vec()));
    let places = found.iter().flat_map(|Mentions { file, found }| {
        found.iter().map(|it| Place { source: file.source().clone(), span: it.span })
    });
    expected.assert_eq(&places.map(|place| shown(&place) + "\n").collect::<String>());
}

/// The files that change, or the refusal.
fn renamed(text: &str, files: &[(&str, &str)], name: &str) -> String {
    let fixture = Fixture::with(text, files, Default::default());
    let edited = |file: &FileEdits| apply_edits(file.source.text(), &file.edits);
    match rename(fixture.analysis.spec(), fixture.offset(), name, &Files::of(files.to_vec())) {
        Ok(files) => files.iter().map(edited).collect::<Vec<_>>().join("\n--\n"),
        Err(refusal) => refusal,
    }
}

#[test]
fn definition_follows_imports_and_aliases() {
    let import = "import Pair as P from \"lib.nerode\"\n";
    let pair = Some("lib.nerode: let «Pair» = open close".into());
    assert_eq!(definition(&format!("{import}let A = P$0 (")), pair);
    assert_eq!(definition(&import.replace("Pair", "Pa$0ir")), pair);
    assert_eq!(
        definition(&import.replace("lib", "l$0ib")).unwrap(),
        "lib.nerode: «»alphabet { open, close }"
    );
    assert_eq!(definition("let A = Miss$0ing"), None);
}

#[test]
fn definition_of_a_state_is_its_first_transition() {
    let machine = "dfa M {\nstart a\naccept b$0\na -> b: .\na, b -> \nb -> c: .\n}";
    assert_eq!(definition(machine).unwrap(), "main.nerode: «b» -> c: .");
    assert_eq!(definition("dfa M {\naccept b\na -> b$0: .\n}").unwrap(), "main.nerode: accept «b»");
}

#[test]
fn definition_of_a_symbol_is_where_it_is_listed() {
    let import = "import Pair from \"lib.nerode\"\n";
    let close = Some("lib.nerode: alphabet { open, «close» }".into());
    assert_eq!(definition(&format!("{import}let A = close$0")), close);
    assert_eq!(definition(&format!("{import}alphabet {{ ..Pair }}\nlet A = close$0")), close);
    assert_eq!(
        definition("alphabet { \"ab\" }\nlet A = b$0").unwrap(),
        "main.nerode: alphabet { «\"ab\"» }"
    );
    assert_eq!(
        definition("import M from \"m.dot\"\nlet A = tick$0").unwrap(),
        "m.dot: digraph { __start0 -> s; «s -> s [label=tick]» }"
    );
}

#[test]
fn highlights_tell_a_state_from_a_symbol_and_from_another_machine() {
    let fixture = Fixture::new("alphabet { a }\ndfa M { start a$0; a -> a: a }\ndfa N { start a }");
    let found = highlights(fixture.spec(), fixture.offset());
    let found: Vec<_> = found.iter().map(|it| (it.span.start, it.is_declaration)).collect();
    assert_eq!(found, [(29, true), (32, false), (37, false)]);
}

#[test]
fn references_reach_importers_and_no_namesake() {
    let user = ("user.nerode", "import Pair as P from \"lib.nerode\"\nlet Pair = P");
    check_references(
        "import Pair from \"lib.nerode\"\nassert Pair$0 ==",
        &[LIB, user],
        expect![[r#"
            main.nerode: import «Pair» from "lib.nerode"
            main.nerode: assert «Pair» ==
            lib.nerode: let «Pair» = open close
            user.nerode: import «Pair» as P from "lib.nerode"
        "#]],
    );
}

#[test]
fn references_to_an_event_follow_the_imports_that_carry_it() {
    let apart = ("apart.nerode", "import M from \"m.dot\"\nalphabet { open }");
    check_references(
        "import Pair from \"lib.nerode\"\nimport M from \"m.dot\"\nlet A = 'open$0'",
        &[LIB, MODEL, apart],
        expect![[r#"
            main.nerode: let A = «'open'»
            lib.nerode: alphabet { «open», close }
            lib.nerode: let Pair = «open» close
        "#]],
    );
}

#[test]
fn a_definition_is_renamed_in_all_files_and_an_alias_in_its_own() {
    let user = ("user.nerode", "import Pair as Both from \"lib.nerode\"\nlet B = Both");
    expect![[r#"
        import Both from "lib.nerode"
        alphabet { ..Both }
        let A = @sync(Both, Both)
        --
        alphabet { open, close }
        let Both = open close

        --
        import Both as Both from "lib.nerode"
        let B = Both"#]]
    .assert_eq(&renamed(
        "import Pair from \"lib.nerode\"\nalphabet { ..Pair }\nlet A = @sync(Pair$0, Pair)",
        &[LIB, user],
        "Both",
    ));
    assert_eq!(
        renamed("import Pair as P from \"lib.nerode\"\nlet A = P$0", &[LIB], "Q"),
        "import Pair as Q from \"lib.nerode\"\nlet A = Q"
    );
    assert_eq!(
        renamed("import M from \"m.dot\"\nlet A = M$0", &[MODEL], "N"),
        "import N from \"m.dot\"\nlet A = N"
    );
}

#[test]
fn states_and_events_get_quotes_where_they_need_them() {
    let machine = "dfa M { start s$0; s -> 't': . }";
    assert_eq!(renamed(machine, &[], "log-in"), "dfa M { start 'log-in'; 'log-in' -> 't': . }");
    assert_eq!(renamed(machine, &[], "'else'"), "dfa M { start 'else'; 'else' -> 't': . }");
    assert_eq!(renamed(machine, &[], "start"), "dfa M { start start; start -> 't': . }");
    assert_eq!(
        renamed("alphabet { 'a+b$0', up }\nlet A = up'a+b' 'a+b'", &[], "sum"),
        "alphabet { sum, up }\nlet A = up'sum' sum"
    );
}

#[test]
fn a_rename_that_could_change_a_language_is_refused() {
    let events = "alphabet { get$0, got, put }\nlet A = @events(/g.t/)";
    let refusals = [
        renamed("dfa M { start s$0; s -> t: . }", &[], "t"),
        renamed("dfa M { start s$0\n t u -> s: . }", &[], "v"),
        renamed("let A$0 = .\nlet B = .", &[], "B"),
        renamed("let A$0 = .", &[], "else"),
        renamed("import Pair$0 from \"lib.nerode\"", &[LIB], "open"),
        renamed("import Pair from \"lib.nerode\"\nalphabet { open$0 }", &[LIB], "close"),
        renamed("import M from \"m.dot\"\nlet A = tick$0", &[MODEL], "tock"),
        renamed("alphabet { a$0 }", &[], "bb"),
        renamed(events, &[], "g"),
        renamed(events, &[], "fetch"),
        renamed(&events.replace("$0", "").replace("put", "put$0"), &[], "gut"),
        renamed("let A = $0.", &[], "B"),
    ];
    expect![[r#"
        `t` is already a state of this machine in `main.nerode`.
        First mend the syntax error that hides `s` on line 2 of `main.nerode`.
        `B` is already a definition in `main.nerode`.
        `else` cannot name a definition: use letters, digits and `_`, and no reserved word.
        `open` is already a symbol in `main.nerode`.
        `close` is already a symbol in `main.nerode`.
        This event comes from `m.dot`, which is no spec.
        A character cannot be renamed, since strings and classes hold it too.
        `g` is a character; the name of an event is longer.
        That would change the events of `@events(/g.t/)` on line 2 of `main.nerode`.
        That would change the events of `@events(/g.t/)` on line 2 of `main.nerode`.
        Only a definition, a state or an event can be renamed."#]]
    .assert_eq(&refusals.join("\n"));
    assert_eq!(renamed(events, &[], "gut"), "alphabet { gut, got, put }\nlet A = @events(/g.t/)");
}
