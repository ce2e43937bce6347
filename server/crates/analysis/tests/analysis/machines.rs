//! The rules of `dfa` and `nfa` blocks.

use expect_test::expect;

use crate::fixture::{analyse, check, codes, learned, quiet, settle, word};

#[test]
fn start_states() {
    check(
        "dfa A { accept s; s -> s: . }\ndfa B { start s, t; accept t; s -> t: . }\nnfa C {}",
        expect![[r#"
            1 «A» start-state: `A` has no start state
              help: add a line such as `start s`
              fix: Add `start s`
            2 «t» start-state: a `dfa` has exactly one start state
              2 «s»: the first start state
              help: an `nfa` can have several
              fix: Make it an `nfa`
            3 «C» start-state: `C` has no start state
              help: add a line such as `start q0`
        "#]],
    );
    assert_eq!(
        settle("dfa A {\n  accept s\n  s -> s: .\n}"),
        "dfa A {\n  start s\n  accept s\n  s -> s: .\n}"
    );
}

#[test]
fn else_is_the_rest_at_each_state() {
    quiet(
        "alphabet { a, b, go }
let Letter = a | b
dfa M { start s; accept u; s -> t: Letter - b; t -> u: go; s, t -> s: else; u -> u: ., else }
assert M <= .* a go .*
assert M accepts b a go, a a a go
assert M rejects a a go",
    );
    assert_eq!(codes("nfa M { start s; accept s; s -> s: else }"), ["else-in-nfa"]);
}

#[test]
fn both_transitions_of_a_conflict_are_marked() {
    check(
        "dfa M {\n  start s; accept t, u\n  s -> t: [a-m]\n  s -> u: \"0\", [k-z]\n}",
        expect![[r#"
            4 «[k-z]» nondeterministic: on `"k"`, state `s` goes to both `t` and `u`
              3 «[a-m]»: here it goes to `t`
              help: a `dfa` has one target for each state and symbol; an `nfa` can have several
              fix: Make it an `nfa`
        "#]],
    );
    assert_eq!(
        codes("dfa M { start s; accept s; s -> s: else; s -> t: else }"),
        ["nondeterministic"]
    );
    quiet("dfa M { start s; accept t; s -> t: [a-m], [k-z] }");
}

#[test]
fn labels_of_a_dfa_are_single_symbols() {
    check(
        "alphabet { a, b }\nlet Long = a+\ndfa M { start s; accept t; s -> t: \"ab\"; t -> u: ~a; u -> t: Long, \"\" }",
        expect![[r#"
            3 «"ab"» not-single-symbols: a label of a `dfa` reads one symbol, but `"ab"` has other words
              help: did you mean `a, b`?
              fix: Change to `a, b`
              fix: Make it an `nfa`
            3 «~a» not-single-symbols: a label of a `dfa` reads one symbol, but `~a` has other words
              help: did you mean `. - a`?
              fix: Change to `. - a`
              fix: Make it an `nfa`
            3 «Long» not-single-symbols: a label of a `dfa` reads one symbol, but `Long` has other words
              help: an `nfa` can have any expression as a label
              fix: Make it an `nfa`
            3 «""» not-single-symbols: a label of a `dfa` reads one symbol, but `""` has other words
              help: an `nfa` can have any expression as a label
              fix: Make it an `nfa`
        "#]],
    );
    check(
        "alphabet { a, b }\nlet X = @hide(a b a, a b)",
        expect![[r#"
        2 «a b» not-single-symbols: `@hide` erases single symbols, but `a b` has other words
          help: join the symbols with `|`, as in `@hide(A, a | b)`
    "#]],
    );
}

#[test]
fn becoming_an_nfa_keeps_each_else() {
    let text = "alphabet { a, b, c }
dfa M {
  start s; accept u
  s -> t: a
  s -> u: a
  t -> u: . - a - c
  s, // both
  t -> s: else
}";
    let fixed = settle(text);
    expect![[r#"
        alphabet { a, b, c }
        nfa M {
          start s; accept u
          s -> t: a
          s -> u: a
          t -> u: . - a - c
          // both
          s -> s: . - a
          t -> s: . - (. - a - c)
        }"#]]
    .assert_eq(&fixed);
    let machine = learned(&analyse(&fixed), "M");
    assert!(
        ["a", "b a", "a b", "a a a", "a c c a"].iter().all(|it| machine.dfa.accepts(&word(it)))
    );
    assert!(["a b a", "b", "a c"].iter().all(|it| !machine.dfa.accepts(&word(it))));
}

#[test]
fn keywords_are_states_and_symbols() {
    quiet(
        "alphabet { accept }\ndfa M { start start; accept accept; start -> accept: accept }\nassert M == accept",
    );
}

#[test]
fn a_label_with_no_words_leads_nowhere_in_either_kind_of_machine() {
    for kind in ["dfa", "nfa"] {
        let codes = |lines| {
            codes(&format!(
                "alphabet {{ a, b }}\n{kind} M {{ start p; accept t; p -> t: a; {lines} }}"
            ))
        };
        assert_eq!(codes("p -> q: a & b; q -> t: b"), ["unreachable-state"], "{kind}");
        assert_eq!(codes("p -> q: b; q -> t: a & b"), ["never-accepts"], "{kind}");
        assert!(codes("p -> q: b; q -> q: a; q -> p: a & b").is_empty(), "a trap in an {kind}");
        let misspelt = "t -> opened: a; opened -> t: b; opend -> t: a; t -> opend: a & b }\nassert M rejects a a a //";
        assert!(codes(misspelt).contains(&"assertion-failed"), "{kind}");
    }
}
