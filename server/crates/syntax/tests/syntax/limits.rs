use nerode_syntax::{MAX_NESTING, ProblemKind, parse};

fn codes(source: &str) -> Vec<ProblemKind> {
    parse(source).errors().iter().map(|error| error.kind).collect()
}

#[test]
fn nesting_has_a_limit_and_the_next_statement_survives_it() {
    for (open, close) in [("(", ")*"), ("~", ""), ("@reverse(", ")")] {
        let nested = |depth: usize| {
            format!("let A = {}a{}\nlet B = b", open.repeat(depth), close.repeat(depth))
        };
        assert_eq!(codes(&nested(MAX_NESTING as usize)), []);
        assert_eq!(codes(&nested(MAX_NESTING as usize + 1)), [ProblemKind::Limit]);
        let tree = parse(&nested(200_000));
        assert_eq!(tree.errors().len(), 1);
        assert!(!tree.statements()[1].broken);
    }
}

#[test]
fn width_is_not_nesting() {
    for operator in [" | ", " & ", " - ", " "] {
        let tree = parse(&format!("let A = {}", ["a"; 100_000].join(operator)));
        let nerode_syntax::ast::StatementKind::Let(definition) = tree.statements()[0].kind else {
            panic!()
        };
        assert_eq!(tree.children(&definition.value).count(), 100_000);
    }
    assert_eq!(
        codes(&format!("let A = a{}", "*".repeat(100_000))),
        [ProblemKind::AmbiguousNotation]
    );
}

#[test]
fn a_count_has_a_limit() {
    assert_eq!(codes("let A = a{4294967294}"), []);
    assert_eq!(codes("let A = a{1,4294967295}"), [ProblemKind::Limit]);
}

#[test]
fn a_flood_of_errors_is_cut_short_and_still_breaks_its_statements() {
    let tree = parse(&"let A = [^[a]\n".repeat(1000));
    assert_eq!(tree.errors().len(), 201);
    assert_eq!(tree.errors()[200].kind, ProblemKind::Limit);
    assert!(tree.statements().iter().all(|statement| statement.broken));
}

#[test]
fn long_runs_of_one_thing_do_not_overflow_the_stack() {
    for unit in ["é", "a", " ", "\u{a0} ", "\u{feff}", "\n", "// é\n"] {
        let run = unit.repeat(200_000);
        let line = run.replace('\n', "");
        assert_eq!(codes(&format!("let A = {run}a \"{line}\" // {line}")), []);
    }
}
