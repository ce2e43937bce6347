use nerode_syntax::ast::Function;

use super::*;
use crate::fixture::{Files, Fixture};

const FILES: &[(&str, &str)] = &[
    ("lib.nerode", "alphabet { tick }\n// Once.\nlet One = tick\nlet Two = One One"),
    ("main.nerode", ""),
    ("notes.txt", ""),
    ("models/tls.dot", "digraph { idle -> \"in use\" -> idle [label=a] }"),
];
const HEAD: &str = "alphabet { open, 'SYN+ACK' }\nlet Old = open\n";

fn complete(text: &str) -> Completions {
    let fixture = Fixture::with(text, FILES, Default::default());
    completions(fixture.spec(), fixture.offset(), &Files::of(FILES.to_vec()))
}

/// All but the functions.
fn offered(text: &str) -> String {
    let items = complete(text).items.into_iter().filter(|it| it.kind != CompletionKind::Function);
    items.map(|item| item.text).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(tail: &str, expected: &str) {
    assert_eq!(offered(&format!("{HEAD}{tail}")), expected, "{tail}");
}

#[test]
fn a_statement_starts_with_a_keyword() {
    assert_eq!(offered("$0"), "let dfa nfa assert alphabet import");
    check("a$0", "assert alphabet dfa nfa");
    check("dfa M { start s }\nle$0\nlet B = .", "let alphabet");
    check("let A = . ; im$0", "import");
}

#[test]
fn an_expression_takes_symbols_and_the_definitions_above() {
    check("let A = $0\nlet Below = .", "'SYN+ACK' open Old nothing");
    check("let A = (open |\n  o$0", "open Old nothing");
    check("let A = open\n  | Ol$0d", "Old");
    check("let A = @sync(Old, $0)", "Old");
    check("alphabet { ..$0 }", "Old");
    check("assert Old $0", "accepts rejects 'SYN+ACK' open Old nothing");
    check("assert Old accepts $0", "'SYN+ACK' open Old nothing");
}

#[test]
fn every_function_is_offered() {
    let texts: Vec<_> = complete("let A = @$0").items.into_iter().map(|item| item.text).collect();
    assert_eq!(texts, Function::ALL.map(|function| format!("@{}", function.name())));
}

#[test]
fn a_machine_takes_states_and_then_labels() {
    check("dfa M { $0 }", "start accept");
    check("dfa M {\n start idle\n $0\n idle -> busy: open\n}", "idle busy start accept");
    check("dfa M {\n start idle\n idle -> i$0\n}", "idle");
    check("dfa M {\n start idle\n accept $0", "idle");
    check("dfa M { start s; s -> s: $0 }", "'SYN+ACK' open Old nothing else");
    check("nfa M { start s; s -> s: open, $0 }", "'SYN+ACK' open Old nothing");
}

#[test]
fn a_quoted_name_is_replaced_with_its_quotes() {
    let found = complete(&format!("{HEAD}let A = 'S$0' open"));
    assert_eq!(found.items.iter().map(|item| &item.text).collect::<Vec<_>>(), ["'SYN+ACK'"]);
    assert_eq!(found.span.len(), 3);
    check("let A = 'o$0", "'open'");
}

#[test]
fn nothing_is_offered_in_comments_literals_and_new_names() {
    for tail in ["// o$0", "let A = \"o$0\"", "let A = [o$0", "let A = /o$0/", "let O$0", "dfa $0"]
    {
        check(tail, "");
    }
}

#[test]
fn an_import_takes_paths_and_the_names_in_its_file() {
    assert_eq!(offered("import A from \"$0\""), "lib.nerode models/");
    assert_eq!(offered("import A from \"models/t$0"), "tls.dot");
    assert_eq!(offered("import One, T$0 from \"lib.nerode\""), "Two");
    assert_eq!(offered("import $0 from \"lib.nerode\""), "One Two");
    assert_eq!(offered("import One, $0 from \"lib.nerode\""), "Two");
    assert_eq!(offered("import One $0"), "from as");
    let found = complete("import One from \"lib.nerode\"\nlet A = $0");
    let documented: Vec<_> =
        found.items.iter().map(|it| (&*it.text, it.documentation.as_deref())).collect();
    assert_eq!(documented[..2], [("tick", None), ("One", Some("Once."))]);
}

#[test]
fn an_import_of_another_tools_file_takes_options() {
    let after = |tail| offered(&format!("import M from \"models/tls.dot\" {tail}"));
    assert_eq!(after("$0"), "with");
    assert_eq!(after("with $0"), "start labels");
    assert_eq!(after("with start idle, $0"), "labels");
    assert_eq!(after("with start $0"), "idle 'in use'");
    assert_eq!(after("with start idle, labels $0"), "sequence list event");
    assert_eq!(after("with start labels $0"), "");
    assert_eq!(offered("import One from \"lib.nerode\" $0"), "");
}

#[test]
fn a_long_list_is_cut_after_the_best_matches() {
    let lines: String = (0..500).map(|n| format!("x_q{n} -> q{n}: .\n")).collect();
    let found = complete(&format!("dfa M {{\n{lines}start q$0\n}}"));
    assert!(found.is_incomplete);
    assert!(
        found.items.len() == MOST_ITEMS && found.items.iter().all(|it| it.text.starts_with('q'))
    );
}
