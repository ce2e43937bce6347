//! Seeded generators.

use std::ops::Range;

use fastrand::Rng;
use nerode_automata::{Symbol, Term};

use crate::{PlainDfa, machine, word};

/// The symbols of random terms, in the product's order.
pub const SYMBOLS: [&str; 3] = ["a", "b", "go"];

/// A generator for each of these seeds, or for `NERODE_TEST_ROUNDS` times as many.
pub fn seeds(seeds: Range<u64>) -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("NERODE_TEST_ROUNDS").map_or(1, |text| text.parse().unwrap());
    (seeds.start..).take(seeds.count() * rounds).map(Rng::with_seed)
}

/// A complete DFA in which about this share of the states accept.
pub fn dfa(rng: &mut Rng, states: usize, letters: usize, accepting: f32) -> PlainDfa {
    let accepting = Vec::from_iter((0..states).map(|_| rng.f32() < accepting));
    PlainDfa::new(states, letters, |_, _| rng.usize(..states), |state| accepting[state])
}

/// A machine in which about this share of the states accept. One of `targets` says how many
/// targets a state has on a label, so `[0, 1]` gives a DFA with half of its transitions missing.
pub fn nfa(rng: &mut Rng, states: u32, labels: &[Term], accepting: f32, targets: &[u8]) -> Term {
    let accepting = Vec::from_iter((0..states).filter(|_| rng.f32() < accepting));
    let mut transitions = Vec::new();
    for from in 0..states {
        for label in 0..labels.len() as u32 {
            let count = *rng.choice(targets).unwrap();
            transitions.extend((0..count).map(|_| (from, label, rng.u32(..states))));
        }
    }
    machine(states, [0], accepting, labels.to_vec(), transitions)
}

/// A machine with one or two starts, whose transitions join any states and have a label each.
pub fn labelled(
    rng: &mut Rng,
    states: u32,
    transitions: u32,
    label: impl Fn(&mut Rng) -> Term,
) -> Term {
    let starts = Vec::from_iter((0..rng.u8(1..3)).map(|_| rng.u32(..states)));
    let accepting = Vec::from_iter((0..rng.u32(1..2 + states / 3)).map(|_| rng.u32(..states)));
    let labels = Vec::from_iter((0..transitions).map(|_| label(rng)));
    let transitions = (0..transitions).map(|label| (rng.u32(..states), label, rng.u32(..states)));
    machine(states, starts, accepting, labels, transitions)
}

/// One of [`SYMBOLS`].
pub fn symbol(rng: &mut Rng) -> Term {
    Term::Symbol(Symbol::named(rng.choice(SYMBOLS).unwrap()))
}

/// A term with no other inside it.
pub fn leaf(rng: &mut Rng) -> Term {
    match rng.u8(..12) {
        0 => Term::Any,
        1 | 2 => Term::symbols(word(&SYMBOLS).into_iter().filter(|_| rng.bool()).collect()),
        3 | 4 => {
            Term::Text(String::from_iter((0..rng.u8(..4)).map(|_| rng.char('a'..='b'))).into())
        }
        _ => symbol(rng),
    }
}

/// A term of any kind but anchors, which may refer to this many operands.
pub fn term(rng: &mut Rng, depth: u32, operands: usize) -> Term {
    let Some(depth) = depth.checked_sub(1) else { return leaf(rng) };
    let one = |rng: &mut Rng| term(rng, depth, operands);
    let some = |rng: &mut Rng, most: u8| (0..rng.u8(..=most)).map(|_| one(rng)).collect::<Vec<_>>();
    match rng.u8(..18) {
        0..=3 => Term::Concat(some(rng, 4)),
        4..=6 => Term::Union(some(rng, 4)),
        7..=9 => {
            let min = rng.u32(..3);
            one(rng).repeat(min, rng.bool().then(|| min + rng.u32(..3)))
        }
        10 => Term::Filter { all: some(rng, 2), none: some(rng, 2) },
        11 => labelled(rng, 5, 8, |rng| term(rng, depth.min(1), operands)),
        12 => Term::Reverse(one(rng).into()),
        13 => Term::Prefixes(one(rng).into()),
        14 => Term::Hide { term: one(rng).into(), symbols: leaf(rng).into() },
        // Three large parts would often be too large for the oracle.
        15 if rng.bool() => Term::Shuffle((0..2).map(|_| term(rng, depth.min(1), 0)).collect()),
        15 => Term::Shuffle((0..rng.u8(1..5)).map(|_| leaf(rng)).collect()),
        16 if operands > 0 => Term::Operand(rng.usize(..operands)),
        17 if operands > 0 => {
            Term::Sync((0..rng.u8(1..4)).map(|_| rng.usize(..operands)).collect())
        }
        _ => leaf(rng),
    }
}

/// A regex of 2^`depth` atoms, joined in turn or as alternatives, and often repeated.
pub fn pattern(rng: &mut Rng, depth: u32, atoms: &[&str]) -> String {
    let Some(depth) = depth.checked_sub(1) else { return rng.choice(atoms).unwrap().to_string() };
    let (left, right) = (pattern(rng, depth, atoms), pattern(rng, depth, atoms));
    let counts = ["", "", "", "", "*", "+", "+?", "?", "{2}", "{2,}", "{0,2}", "{1,3}"];
    let (join, count) = (rng.choice(["", "", "|"]).unwrap(), rng.choice(counts).unwrap());
    format!("(?:{left}{join}{right}){count}")
}

/// Replaces about this many bytes at some place with `piece`, and gives that place.
pub fn damage(rng: &mut Rng, text: &mut String, bytes: Range<usize>, piece: &str) -> usize {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    text.replace_range(start..text.floor_char_boundary(start + rng.usize(bytes)), piece);
    start
}
