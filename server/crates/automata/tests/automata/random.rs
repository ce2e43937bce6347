//! Seeded random terms over the oracle's symbols.

use std::sync::Arc;

use fastrand::Rng;
use nerode_automata::{Machine, Term, Transition};

use crate::oracle::symbols;

pub fn leaf(rng: &mut Rng) -> Term {
    match rng.u8(..12) {
        0 => Term::Any,
        1 | 2 => Term::symbols(symbols().into_iter().filter(|_| rng.bool()).collect()),
        3 | 4 => {
            Term::Text(String::from_iter((0..rng.u8(..4)).map(|_| rng.char('a'..='b'))).into())
        }
        _ => Term::Symbol(symbols()[rng.usize(..3)].clone()),
    }
}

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
        11 => machine(rng, 5, 8, |rng| term(rng, depth.min(1), operands)),
        12 => Term::Reverse(one(rng).into()),
        13 => Term::Prefixes(one(rng).into()),
        14 => Term::Hide { term: one(rng).into(), symbols: leaf(rng).into() },
        // Three large operands would have too many sets for the oracle.
        15 if rng.bool() => Term::Shuffle((0..2).map(|_| term(rng, depth.min(1), 0)).collect()),
        15 => Term::Shuffle((0..rng.u8(1..5)).map(|_| leaf(rng)).collect()),
        16 if operands > 0 => Term::Operand(rng.usize(..operands)),
        17 if operands > 0 => {
            Term::Sync((0..rng.u8(1..4)).map(|_| rng.usize(..operands)).collect())
        }
        _ => leaf(rng),
    }
}

pub fn machine(
    rng: &mut Rng,
    states: u32,
    transitions: u32,
    label: impl Fn(&mut Rng) -> Term,
) -> Term {
    let state = |rng: &mut Rng| rng.u32(..states);
    Term::Machine(Arc::new(Machine {
        states,
        starts: (0..rng.u8(1..3)).map(|_| state(rng)).collect(),
        accepting: (0..rng.u32(1..2 + states / 3)).map(|_| state(rng)).collect(),
        labels: (0..transitions).map(|_| label(rng)).collect(),
        transitions: (0..transitions)
            .map(|label| Transition { from: state(rng), label, to: state(rng) })
            .collect(),
    }))
}

/// A deterministic machine, with some transitions missing and few or most states accepting.
pub fn dfa(rng: &mut Rng, states: u32) -> Term {
    let (gaps, accepting) = (rng.u8(..4), [2, 30, 98][rng.usize(..3)]);
    let mut machine = Machine { states, starts: vec![0], ..Machine::default() };
    machine.labels = symbols().map(Term::Symbol).into();
    machine.accepting = (0..states).filter(|_| rng.u8(..100) < accepting).collect();
    for (from, label) in (0..states).flat_map(|from| (0..3).map(move |label| (from, label))) {
        let to = if label == 0 { (from + 1) % states } else { rng.u32(..states) };
        machine.transitions.extend((label == 0 || rng.u8(..3) >= gaps).then_some(Transition {
            from,
            label,
            to,
        }));
    }
    Term::Machine(machine.into())
}

/// A count long enough to fill several blocks of columns, with something before and after it.
pub fn long_count(rng: &mut Rng) -> Term {
    let body = match rng.u8(..4) {
        0 => Term::Concat(vec![leaf(rng), leaf(rng).repeat(0, Some(1))]),
        1 => Term::Concat(vec![
            Term::Symbol(symbols()[2].clone()),
            Term::Text("a".into()).repeat(0, None),
        ]),
        _ => leaf(rng),
    };
    let max = rng.u32(65..150);
    let count = body.repeat([0, max / 2, max][rng.usize(..3)], Some(max));
    let whole = Term::Concat(vec![leaf(rng), count, term(rng, 1, 0)]);
    if rng.u8(..3) == 0 { whole.complement() } else { whole }
}
