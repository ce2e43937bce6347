//! Wide and long input is ordinary. These would overflow the stack or never end if a pass recursed
//! on length or were quadratic.

use expect_test::expect;
use nerode_analysis::Settings;
use nerode_automata::Limits;
use nerode_testkit::lines;

use crate::fixture::{analyse, analyse_with, codes, diagnostics, learned, quiet, render, word};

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
fn a_long_chain_of_words() {
    let link = |n: usize| match n / 200 {
        0 | 1 => format!("\"{n}\" | D{n}"),
        2 => format!("D{n} - \"{}\"", n - 400),
        _ => format!("\"<\" D{n} \">\""),
    };
    let chain = lines(800, |n| format!("let D{} = {}", n + 1, link(n)));
    let claim = r#"assert D800 == "<"{200} ("x" | /[23][0-9]{2}/) ">"{200}"#;
    let analysis = analyse(&format!("let D0 = \"x\"\n{chain}{claim}"));
    assert_eq!(render(&analysis), "");
    let middle = learned(&analysis, "D500");
    assert!(middle.dfa.accepts(&word("1 0 0")) && !middle.dfa.accepts(&word("9 9")));
}

#[test]
fn a_link_far_down_a_chain_gets_its_warnings() {
    for place in [100, 300, 399] {
        let link =
            |n| format!("let D{} = D{n} a{}", n + 1, if n == place { " | b | b" } else { "" });
        let text = format!("alphabet {{ a, b }}\nlet D0 = a\n{}", lines(400, link));
        assert_eq!(codes(&text), ["covered-alternative"], "at link {place}");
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
fn the_definitions_that_one_builds_on_count_against_its_work() {
    let chain = lines(2_000, |n| format!("let D{} = @prefixes(D{n} a)", n + 1));
    let limits = Limits { work: 5_000_000, ..Limits::default() };
    let text = format!("alphabet {{ a }}\nlet D0 = a\n{chain}");
    let found = diagnostics(&analyse_with(&text, Settings { limits, ..Settings::default() }));
    assert!(matches!(&found[..], [only] if only.message.contains("more work")), "{found:?}");
}

#[test]
fn all_the_automata_of_a_spec_count_against_its_memory() {
    let events: Vec<String> = (0..1_000).map(|n| format!("e{n}")).collect();
    let text = format!("alphabet {{ {} }}\nassert . <= .\n", events.join(", "))
        + &lines(200, |n| format!("let D{n} = e{n}"));
    let settings = Settings { limits: Limits::new(1000, 4 << 20), ..Settings::default() };
    let found = diagnostics(&analyse_with(&text, settings));
    assert_eq!(found.len(), 11);
    assert!(
        found.iter().any(|it| it.message.contains("this spec, it needs more than 4 MiB")),
        "{found:?}"
    );
}

#[test]
fn after_two_refusals_only_cheap_statements_are_checked() {
    let text = "alphabet { a, b }
        let A = a{2000000}
        let B = b{2000000}
        let C = .* a .{40}
        let D = .* b .{40}
        assert a == b";
    let found = diagnostics(&analyse(text));
    let [_, _, unchecked, failed] = &found[..] else { panic!("{found:?}") };
    assert!(unchecked.message.starts_with("2 costly statements went unchecked"));
    assert_eq!(failed.code.as_str(), "assertion-failed");
}

#[test]
fn many_complements_in_an_intersection() {
    let others: String = (0..5_000).map(|n| format!(" & ~\"{n}\"")).collect();
    quiet(&format!("let X = [0-9]+{others}\nassert X rejects \"4999\"\nassert X accepts \"5000\""));
}

#[test]
fn alphabets_that_copy_too_many_events() {
    let events = lines(5_001, |n| format!("e{n},"));
    let text =
        format!("alphabet {{ {events} }}\nlet A = .\nalphabet {{ {} }}", "..A,".repeat(1_000));
    assert_eq!(codes(&text), ["limit"]);
    let more = "..A,".repeat(1_000);
    assert_eq!(codes(&format!("{text}\nlet B = .\nalphabet {{ ..B, {more} }}")), ["limit"]);
}

#[test]
fn too_many_unicode_classes() {
    assert_eq!(codes(&format!("let X = /{}/", r"\w".repeat(400_000))), ["limit"]);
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
