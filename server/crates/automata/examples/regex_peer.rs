//! A peer for the benchmark: builds regex-automata's minimized DFA for a pattern, and prints its bytes.

use regex_automata::MatchKind;
use regex_automata::dfa::{StartKind, dense};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pattern = std::env::args().nth(1).ok_or("give a pattern")?;
    let config = dense::Config::new().minimize(true).match_kind(MatchKind::All);
    let dfa =
        dense::Builder::new().configure(config.start_kind(StartKind::Anchored)).build(&pattern)?;
    println!("{}", dfa.memory_usage());
    Ok(())
}
