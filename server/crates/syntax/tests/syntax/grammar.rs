use std::mem::discriminant;

use nerode_syntax::ast::{Line, LineKind, StatementKind};
use nerode_syntax::{parse, parse_expression};

use crate::support::{Printer, outline};

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(parse(source).errors(), [], "{source}");
    assert_eq!(outline(source).trim_end(), expected);
}

#[track_caller]
fn check_expression(source: &str, expected: &str) {
    let (tree, expr) = parse_expression(source);
    assert_eq!(tree.errors(), [], "{source}");
    assert_eq!(Printer { source, tree: &tree }.expr(&expr), expected);
    assert_eq!(&source[expr.span], source.trim());
}

#[test]
fn operators_bind_in_order() {
    check_expression("a | b & c d | e", "(or a (Intersect b (seq c d)) e)");
    check_expression("a - b & c - d", "(Subtract/Intersect/Subtract a b c d)");
    check_expression("~a* ~~b c", "(seq (not (0.. a)) (not (not b)) c)");
    check_expression("(a - b) | c", "(or (group (Subtract a b)) c)");
    check_expression(
        "a+ b? c{3} d{2,} e { 2 , 5 }",
        "(seq (1.. a) (0..1 b) (3..3 c) (2.. d) (2..5 e))",
    );
    check_expression(
        "(a)+(b) \"a\"-\"b\"",
        "(Subtract (seq (1.. (group a)) (group b) \"a\") \"b\")",
    );
}

#[test]
fn every_kind_of_operand() {
    check_expression(
        r#". ε "" ∅ nothing 'a+b' "x\"y" état 0"#,
        r#"(seq . ε "" ∅ nothing 'a+b' "x\"y" état 0)"#,
    );
    check_expression("@hide(@sync(P, Q), a | b,)", "(hide (sync P Q) (or a b))");
    check_expression(
        "@shuffle(@reverse(a), @prefixes(b), @events(/x/))",
        "(shuffle (reverse a) (prefixes b) (events regex<x>))",
    );
    check_expression("\n a\n b \n", "(seq a b)");
    check_expression("nothing_else εε accepts1", "(seq nothing_else εε accepts1)");
}

#[test]
fn classes_end_where_regex_syntax_ends_them() {
    for class in [
        r"[]a]",
        r"[^]a]",
        r"[a\]]",
        r"[\[]",
        "[[:alpha:][:^digit:]]",
        "[a-z&&[^aeiou]]",
        r"[\w--[0-9]]",
        "[A-[]",
        "[-]",
        "[//]",
        r"[\p{Greek}\x41-\x{5B}]",
    ] {
        assert!(regex_syntax::parse(class).is_ok());
        check_expression(&format!("{class} [b]"), &format!("(seq {class} [b])"));
    }
}

#[test]
fn a_regex_ends_at_the_first_free_slash() {
    check_expression(r"/a\/b[/]\\/xi /c/", r"(seq regex<a\/b[/]\\>ix regex<c>)");
    check_expression("/a # one\n b/x", "regex<a # one\n b>x");
    check("let A = /a/ // note", "let A regex<a>");
}

#[test]
fn every_kind_of_statement() {
    check("alphabet { a, 'b c', \"de\", [f-h], ..M, }", "alphabet [a 'b c' \"de\" [f-h] ..M]");
    check("alphabet {}", "alphabet []");
    check("import A, B as C from \"lib.nerode\"", "import [A=A C=B] \"lib.nerode\"");
    check("assert A == B; assert A <= B;;", "assert A Equal [B]\nassert A Subset [B]");
    check(
        "assert A accepts a b, \"\"\nassert A rejects .",
        "assert A Accepts [(seq a b), \"\"]\nassert A Rejects [.]",
    );
    check(
        "nfa N { start p, 'q r'; accept p; p, q -> r: a{2}, else }",
        "Nfa N [Start p q r; Accept p; p q > r on (2..2 a), else]",
    );
    check("dfa A {} dfa B\n{\n}", "Dfa A []\nDfa B []");
}

#[test]
fn keywords_count_by_position() {
    check(
        "dfa dfa { start start; accept accept; start -> accept: accept; accept, let -> on: import; let -> let: let }",
        "Dfa dfa [Start start; Accept accept; start > accept on accept; accept let > on on import; let > let on let]",
    );
    check(
        "import with from \"x\" with labels list,\n start start",
        "import [with=with] \"x\" start=start labels=list",
    );
    check("import labels from \"x\" with start 'q 0'", "import [labels=labels] \"x\" start=q 0");
    check("import from, as as as from \"x\"", "import [from=from as=as] \"x\"");
    check("let let = assert let", "let let (seq assert let)");
}

#[test]
fn a_keyword_that_is_a_symbol_may_start_a_continuation_line() {
    let alphabet = "alphabet {\nlet,\nassert,\naccept\n}\n";
    let listed = "alphabet [let assert accept]\n";
    check(&format!("{alphabet}let A =\nlet accept"), &format!("{listed}let A (seq let accept)"));
    check(
        &format!("{alphabet}assert let |\nassert let == let"),
        &format!("{listed}assert (or let (seq assert let)) Equal [let]"),
    );
    check(
        &format!("{alphabet}nfa N {{\np -> q:\naccept let\n}}"),
        &format!("{listed}Nfa N [p > q on (seq accept let)]"),
    );
}

#[test]
fn a_statement_goes_on_over_line_ends() {
    check(
        "let A =\n a |\n b &\n c\nlet B = (a\n\n b\n*)",
        "let A (or a (Intersect b c))\nlet B (group (seq a (0.. b)))",
    );
    check("let A = a // one\n// two\n\n & b\n - c", "let A (Intersect/Subtract a b c)");
    check(
        "assert A\n accepts\n a,\n b\nassert A\n ==\n B",
        "assert A Accepts [a, b]\nassert A Equal [B]",
    );
    check(
        "dfa M {\n p,\n q ->\n r:\n a,\n b\n | c\n accept p,\n q\n}",
        "Dfa M [p q > r on a, (or b c); Accept p q]",
    );
}

#[test]
fn comments_directly_above_are_documentation() {
    let source = "\u{feff}// One.\r\n  ///  Two.\r\nlet A = a // Not B's.\nlet B = b\n// Not C's.\n\nlet C = c\n// D.\nlet D = d; let E = e";
    let tree = parse(source);
    let documentation: Vec<_> =
        tree.statements().iter().map(|statement| tree.documentation(source, statement)).collect();
    assert_eq!(documentation, [Some("One.\n Two.".into()), None, None, Some("D.".into()), None]);
    assert_eq!(tree.comments().len(), 5);
}

#[test]
fn a_cursor_finds_its_statement() {
    let source = "let A = a\n\nlet B = b";
    let tree = parse(source);
    let found = [0, 9, 10, 11, 20]
        .map(|offset| tree.statement_at(offset).map(|statement| &source[statement.span]));
    assert_eq!(
        found,
        [Some("let A = a"), Some("let A = a"), None, Some("let B = b"), Some("let B = b")]
    );
}

#[test]
fn a_lone_expression_is_all_of_its_text() {
    for source in ["", "a)", "a; b", "a == b", "let A = a"] {
        assert_eq!(parse_expression(source).0.errors().len(), 1, "{source}");
    }
}

#[test]
fn plain_transitions_read_like_any_other() {
    let names = [
        "p", "q_1", "0", "start", "accept", "let", "assert", "else", "rejects", "é", "aé", "'x'",
        "\"x\"", "''", "'\\''", "'x", "'x y'", "\"x y\"",
    ];
    let endings = [
        "\n",
        "\n  ",
        "\r\n\t",
        "\n\n",
        "\n  | ",
        "*\n",
        " // note\n",
        "//é\n",
        "  // x \r\n",
        " \n",
        ",\n",
        "; ",
    ];
    let mut rng = nerode_testkit::Rng::with_seed(0);
    for _ in 0..2000 {
        let mut source = "dfa M {\n".to_owned();
        for _ in 0..4 {
            let [from, to, label] =
                [(); 3].map(|()| names[rng.usize(..names.len()).min(rng.usize(..names.len()))]);
            let [a, b, c, d] = [(); 4].map(|()| " ".repeat(rng.usize(..3)));
            source +=
                &format!("{from}{a}->{b}{to}{c}:{d}{label}{}", endings[rng.usize(..endings.len())]);
        }
        source += "}\n";
        // A lone CR keeps the parser off its path for plain lines, and every span where it was.
        let tree = |source: &str| {
            let tree = nerode_syntax::parse(source);
            let machines = tree.statements().iter().filter_map(|statement| match statement.kind {
                StatementKind::Machine(machine) => Some(tree.lines(machine, source)),
                _ => None,
            });
            let parts = |line: &Line| match line.kind {
                LineKind::Transition(it) => {
                    let labels = tree[it.labels].iter().map(|it| (it.span, discriminant(&it.kind)));
                    format!("{:?}", (&tree[it.sources], it.target, Vec::from_iter(labels)))
                }
                other => format!("{:?}", discriminant(&other)),
            };
            let lines = Vec::from_iter(machines.flatten().map(|line| (line.span, parts(line))));
            (
                lines,
                Vec::from_iter(tree.errors().iter().map(|it| (it.span, it.kind))),
                tree.comments().to_vec(),
            )
        };
        assert_eq!(tree(&source), tree(&source.replace('\n', "\r")), "{source}");
    }
}
