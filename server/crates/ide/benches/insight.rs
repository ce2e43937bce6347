//! Times the features that use learned DFAs, on large specs whose learning is done.
//!
//! `cargo bench -p nerode-ide` prints the median of several runs of each.

use std::fmt::Write;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use nerode_analysis::{Analysis, Effort, Item, NoFiles, Settings, Source, Spec};
use nerode_ide as ide;
use nerode_syntax::Span;

const RUNS: usize = 7;

fn main() {
    let mut rng = nerode_testkit::Rng::with_seed(1);
    let lets: String = (0..2000).map(|at| format!("let D{at} = \"w{at}\" [a-z]*\n")).collect();
    measure("2,000 definitions", lets, &["D1999", "*"]);
    for (name, states, symbols) in [("2 symbols", 100_000, 2), ("10 symbols", 100_000, 10)] {
        let text = machine(states, symbols, |_, _| rng.usize(..states));
        measure(&format!("random DFA, 100,000 states, {name}"), text, &["M {", "s99990 ->"]);
    }
    let text = machine(10_000, 2, |state, symbol| (state + symbol) % 10_000);
    measure("counter, 10,000 states", text, &["M {", "s9990 ->"]);
}

fn machine(states: usize, symbols: usize, mut target: impl FnMut(usize, usize) -> usize) -> String {
    let mut text =
        format!("alphabet {{ \"{}\" }}\ndfa M {{\n  start s0\n", &"0123456789"[..symbols]);
    for state in 0..states {
        if state % 7 == 0 {
            let _ = writeln!(text, "  accept s{state}");
        }
        for symbol in 0..symbols {
            let _ = writeln!(text, "  s{state} -> s{}: {symbol}", target(state, symbol));
        }
    }
    text + "}\n"
}

/// `places` are pieces of the text, for the cursor to stand before.
fn measure(name: &str, text: String, places: &[&str]) {
    let whole = Span::from(0..text.len());
    let spec = Spec::new(Source::unsaved("bench", text), &NoFiles);
    let (analysis, effort) =
        (Analysis::new(spec, &Arc::default(), Settings::default()), Effort::default());
    let (spec, analysis, effort) = (analysis.spec(), &analysis, &effort);
    let diagnostics = analysis.diagnostics(effort).expect("nothing cancels it");
    assert!(!diagnostics.iter().any(|it| it.is_error()), "{name}: {diagnostics:?}");
    println!("{name}");
    for place in places {
        let offset = spec.text().rfind(place).expect("the text has it") as u32;
        time(&format!("hover at `{place}`"), || ide::hover(analysis, offset, effort));
        time(&format!("actions at `{place}`"), || {
            ide::refactorings(analysis, Span::at(offset), effort)
        });
    }
    let hints = ide::HintOptions { state_counts: true, assertions: true };
    time("all inlay hints", || ide::inlay_hints(analysis, whole, hints, effort));
    let last = spec.last_definition().expect("each spec has a definition");
    time("minimal form", || nerode_analysis::minimal_spec(analysis, last, false, effort));
    let options = ide::DiagramOptions { mode: ide::DiagramMode::Minimal, show_dead: false };
    time("diagram", || ide::diagram(analysis, Item::Definition(last), options, effort));
}

fn time<T>(name: &str, job: impl Fn() -> T) {
    let run = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    let mut times: Vec<_> = (0..RUNS).map(run).collect();
    times.sort();
    println!("  {name:28} {:9.2} ms", times[RUNS / 2].as_secs_f64() * 1e3);
}
