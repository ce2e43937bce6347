//! Wide and long input is ordinary. These would overflow the stack or never end if a pass recursed
//! on length or were quadratic.

use expect_test::expect;
use nerode_analysis::Settings;
use nerode_automata::Limits;

use crate::fixture::{analyse, analyse_with, codes, diagnostics, learned, quiet, render};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn a_long_chain_of_definitions() {
    let chain = lines(20_000, |n| format!("let D{} = D{n}*", n + 1));
    assert_eq!(
        learned(&analyse(&format!("let D0 = \"a\"\n{chain}")), "D20000").dfa.state_count(),
        2
    );
    assert_eq!(codes(&format!("let D0 = oops\n{chain}")), ["unknown-name"]);
}

#[test]
fn a_long_chain_that_keeps_growing() {
    let chain = lines(1_500, |n| {
        format!("let D{} = {}", n + 1, [format!("D{n} a"), format!("(b D{n})")][n % 2])
    });
    let analysis = analyse(&format!(
        "alphabet {{ a, b }}\nlet D0 = ε\n{chain}assert D1001 == b{{500}} a{{501}}"
    ));
    assert_eq!(render(&analysis), "");
    for length in [256, 257, 258, 320, 321, 1_500] {
        assert_eq!(learned(&analysis, &format!("D{length}")).dfa.state_count(), length + 2);
    }
}

#[test]
fn the_definitions_that_one_builds_on_count_against_its_memory() {
    let chain = lines(400, |n| format!("let D{} = D{n} a & .*", n + 1));
    let settings = Settings { limits: Limits::new(1000, 1 << 20), ..Settings::default() };
    let found =
        diagnostics(&analyse_with(&format!("alphabet {{ a }}\nlet D0 = a\n{chain}"), settings));
    assert!(matches!(&found[..], [only] if only.message.contains("more than 1 MiB")), "{found:?}");
}

#[test]
fn many_alternatives() {
    let words = lines(20_000, |n| format!("  | \"{n}\""));
    quiet(&format!("let X = \"x\"\n{words}assert X accepts \"19999\""));
}

#[test]
fn many_errors() {
    let text = lines(5_000, |n| format!("let Name{n} = Mane{n}"));
    assert_eq!(diagnostics(&analyse(&format!("alphabet {{ a }}\n{text}"))).len(), 5_000);
}

#[test]
fn many_redundant_states_get_a_summary() {
    let ring = lines(50_000, |n| format!("q{n} -> q{}: a, a", (n + 1) % 50_000));
    let accepting = lines(2_500, |n| format!("accept q{}, lost{n}", n * 20));
    let analysis = analyse(&format!("alphabet {{ a }}\ndfa M {{\nstart q0\n{accepting}{ring}}}"));
    expect![[r#"
        2 «M» duplicate-transition: `M` repeats 50000 transitions, such as the one from `q0` to `q1` on `a`
        2 «M» not-minimal: `M` is not minimal: 49980 states repeat others; for example, states `q20`, `q40`, `q60`, `q80`, `q100` and 2494 more are equivalent to `q0`
          help: its minimal DFA has 20 states
        2 «M» unreachable-state: 2500 states of `M` are unreachable: `lost0`, `lost1`, `lost2`, `lost3`, `lost4` and 2495 more
          help: no word leads there from the start
    "#]].assert_eq(&render(&analysis));
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let pattern = format!("/{}a{}/", "(".repeat(120), ")*".repeat(120));
    quiet(&format!("let X = {}{pattern}{}", "(\"b\" | \"c\" ".repeat(250), ")".repeat(250)));
}
