//! What editor features and commands ask of a spec.

use std::sync::Arc;

use expect_test::expect;
use nerode_analysis::{Analysis, DefinitionId, Effort, Failure, Item, Settings, Source, Spec};
use nerode_syntax::Span;
use nerode_syntax::ast::StatementKind;

use crate::fixture::{analyse, diagnostics, learned, word};

#[test]
fn references_even_in_broken_statements() {
    let analysis = analyse(
        "import A as B, C from \"lib.nerode\"
alphabet { go, ..B }
dfa M { start s; s -> 't': go; t -> }
assert M | B 'go' unknown ==
//- lib.nerode\nlet A = \"a\"\nlet C = A",
    );
    let (spec, mut text) = (analysis.spec(), String::new());
    spec.visit_references(Span::new(0, u32::MAX), |reference| {
        let mark = if reference.is_declaration { " declared" } else { "" };
        text += &format!("{} {:?}{mark}\n", &spec.text()[reference.span], reference.referent);
        assert_eq!(spec.reference_at(reference.span.start + 1), Some(reference));
    });
    expect![[r#"
        A AliasedImport(DefinitionId(0))
        B Definition(DefinitionId(0)) declared
        C Definition(DefinitionId(1)) declared
        go Symbol(Event("go")) declared
        B Definition(DefinitionId(0))
        M Definition(DefinitionId(2)) declared
        s State(DefinitionId(2), 0) declared
        s State(DefinitionId(2), 0)
        't' State(DefinitionId(2), 1) declared
        go Symbol(Event("go"))
        t State(DefinitionId(2), 1)
        M Definition(DefinitionId(2))
        B Definition(DefinitionId(0))
        'go' Symbol(Event("go"))
    "#]]
    .assert_eq(&text);
    assert_eq!(spec.item_at(15), Some(Item::Definition(DefinitionId(1))));
}

#[test]
fn a_subexpression_has_the_scope_of_its_place() {
    let analysis = analyse("alphabet { a, b }\nlet A = a\nlet X = (A .) b\nalphabet { c }");
    let spec = analysis.spec();
    let StatementKind::Let(definition) = spec.tree().statements()[2].kind else { panic!() };
    let language =
        spec.language_of(spec.tree().children(&definition.value).next().unwrap()).unwrap();
    let part = analysis.learn_language(&language, &Effort::default()).unwrap();
    assert!(part.dfa.accepts(&word("a b")) && part.dfa.state_count() == 4);
}

#[test]
fn a_lone_expression_sees_the_file() {
    let file = analyse("let Bad = oops\nalphabet { a, b }\nlet A = a");
    let lone = |text: &str| {
        let spec = Spec::expression(Source::unsaved("-e", text), Some(file.spec()));
        Analysis::new(spec, &Arc::default(), Settings::default())
    };
    let learn =
        |lone: &Analysis| lone.learn(lone.spec().last_definition().unwrap(), &Effort::default());
    assert!(learn(&lone("A b .")).unwrap().dfa.accepts(&word("a b a")));
    assert!(diagnostics(&lone("A b .")).is_empty());
    for (text, blamed) in
        [("Bad", "main.nerode"), ("c", "-e"), ("\"c\"", "-e"), ("a |", "-e"), ("", "-e")]
    {
        let Err(Failure::Errors(errors)) = learn(&lone(text)) else { panic!("{text}") };
        assert_eq!(errors[0].source.name(), blamed);
    }
}

#[test]
fn written_states_map_to_minimal_ones() {
    let analysis = analyse(
        "alphabet { a, b }
nfa M { start s; accept t, u, lost; s -> t: a; s -> u: b; t -> trap: a }
nfa N { start s; s -> s: a; s -> t: a }",
    );
    let walker =
        |id| analysis.machine(DefinitionId(id), &Effort::default()).unwrap().unwrap().walker;
    let minimal = learned(&analysis, "M");
    assert_eq!(walker(0).minimal_states(&minimal.dfa), [Some(0), Some(1), Some(1), None, Some(2)]);
    assert!(!walker(1).is_deterministic());
}

#[test]
fn a_path_prefers_acceptance_and_then_length() {
    let analysis = analyse(
        "alphabet { a, b }\nnfa M { start s; accept u; s -> t: a; s -> t: a b+; t -> u: ε; u -> v: a }",
    );
    let machine = analysis.machine(DefinitionId(0), &Effort::default()).unwrap().unwrap();
    let path = |names| machine.path(&word(names), &Effort::default()).unwrap().unwrap();
    assert!(path("a b b").accepted);
    assert_eq!(path("a b b").steps, [(1, 3), (2, 3)]);
    assert_eq!((path("a b a a").accepted, path("a b a a").read), (false, 3));
}
