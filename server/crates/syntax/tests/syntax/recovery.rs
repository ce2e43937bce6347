use nerode_syntax::{apply_edits, parse};
use nerode_testkit::seeds;

use crate::generate::{mangle, spec};
use crate::support::outline;

const STATEMENTS: [&str; 7] = [
    "alphabet { a, 'b c', \"d\", [e-f], ..M }",
    "let X = (a | \"b\")* ~[c] & /d/i{2,3} @hide(A, 'e')",
    "dfa M { start p; accept p, q; p, q -> q: a, else }",
    "nfa M {\n  start p\n  p -> q: (a b)\n}",
    "import A, B as C from \"lib.nerode\"",
    "assert A accepts a, \"b\"",
    "assert (A) == B",
];

/// What is typed of `text` at each keystroke.
fn prefixes(text: &str) -> impl Iterator<Item = &str> {
    (1..=text.len()).map(|end| &text[..end])
}

#[test]
fn a_half_typed_statement_costs_one_error_and_spares_the_next() {
    for head in ["", "import Z from \"z.dot\"\n"] {
        for next in STATEMENTS {
            for typed in STATEMENTS.into_iter().flat_map(prefixes) {
                // With events of any name about, the assertion below is a valid end for this one.
                if !head.is_empty()
                    && next.starts_with("assert")
                    && typed.starts_with("assert (")
                    && !typed.contains(')')
                {
                    continue;
                }
                let source = format!("{head}{typed}\n{next}\n");
                // A machine can lack both the end of a line and its closing brace.
                let most = 1 + usize::from(typed.contains("fa M {"));
                assert!(
                    parse(&source).errors().len() <= most,
                    "{source}{:#?}",
                    parse(&source).errors()
                );
                assert_eq!(
                    outline(&source).lines().last(),
                    outline(next).lines().last(),
                    "{source}"
                );
            }
        }
    }
}

#[test]
fn a_half_typed_line_costs_one_error_and_spares_its_machine() {
    let lines = ["start p", "accept p, q", "p, 'q' -> r: (a | \"b\"){2}, [c], else"];
    for next in lines {
        let kept = outline(&format!("dfa M {{ {next} }}")).replace("Dfa M [", "");
        for typed in lines.into_iter().flat_map(prefixes) {
            // The next line completes these.
            if typed.trim_end() == "p," || typed.trim_end() == "p, 'q'," {
                continue;
            }
            let source = format!("dfa M {{\n  {typed}\n  {next}\n}}\nlet A = a");
            assert!(parse(&source).errors().len() <= 1, "{source}{:#?}", parse(&source).errors());
            assert!(
                outline(&source).ends_with(&format!("; {kept}let A a\n")),
                "{source}\n{}",
                outline(&source)
            );
        }
    }
}

#[test]
fn broken_statements_keep_what_they_have() {
    assert_eq!(outline("let X ="), "broken let X ?\n");
    assert_eq!(outline("let X = A | (B \"c"), "broken let X (or A (group (seq B ?)))\n");
    assert_eq!(outline("X = a\nLet Y = b"), "broken let X a\nbroken let Y b\n");
    assert_eq!(outline("import A, B from"), "broken import [A=A B=B] ?\n");
    assert_eq!(outline("assert A"), "broken assert A ? []\n");
    assert_eq!(
        outline("dfa M { start p; p ->; p -> q; q -> p: a }"),
        "broken Dfa M [Start p; Incomplete p; p > q on ; q > p on a]\n"
    );
    assert_eq!(outline("dfa M\n  start p\n}\nlet A = a"), "broken Dfa M [Start p]\nlet A a\n");
    assert_eq!(outline("# note\nlet A = a\n# note\nlet B = b"), "let A a\nlet B b\n");
}

#[test]
fn prose_costs_one_error() {
    let source = "Dear all,\nhere is my (late) homework.\nBest wishes\nlet A = a";
    assert_eq!(parse(source).errors().len(), 1);
    assert!(outline(source).ends_with("\nlet A a\n"));
}

#[test]
fn mangled_specs_give_sound_spans_and_fixes() {
    for mut random in seeds(0..3000) {
        let source = mangle(spec(&mut random), &mut random);
        let tree = parse(&source);
        outline(&source);
        assert!(
            tree.statements().windows(2).all(|pair| pair[0].span.end <= pair[1].span.start),
            "{source:?}"
        );
        assert!(
            !tree.errors().is_empty()
                || tree.statements().iter().all(|statement| !statement.broken),
            "{source:?}"
        );
        for error in tree.errors().iter().chain(tree.warnings()) {
            assert!(source.get(error.span.range()).is_some(), "{source:?}");
            assert!(!error.message.contains(char::is_control), "{source:?}");
            for fix in &error.fixes {
                assert_ne!(apply_edits(&source, &fix.edits), source, "{error:?}");
            }
        }
    }
}
