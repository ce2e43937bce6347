//! From a term to an NFA over its symbol classes.

mod anchors;
mod letters;
mod product;

use std::collections::hash_map::Entry;

use letters::Letters;
use product::Product;
use rustc_hash::FxHashMap;

use crate::graph::Graph;
use crate::lists::Lists;
use crate::nfa::{Builder, Direction, END, Nfa, START};
use crate::{
    Algorithm, Budget, Classes, Dfa, Edge, Letter, Machine, StateId, Stop, SymbolSet, Term,
};

pub(crate) fn compile(
    term: &Term,
    alphabet: &SymbolSet,
    operands: &[&Dfa],
    budget: &Budget,
) -> Result<(Classes, Nfa), Stop> {
    let compiler = Compiler { letters: Letters::new(term, alphabet, operands, budget)?, budget };
    let nfa = compiler.nfa(term)?;
    Ok((compiler.letters.classes, nfa))
}

struct Compiler<'a> {
    letters: Letters<'a>,
    budget: &'a Budget,
}

/// A term that is compiled once, to be placed many times.
enum Piece {
    OneOf(Vec<Letter>),
    Automaton(Box<Nfa>),
}

impl Piece {
    #[inline]
    fn add(&self, builder: &mut Builder, from: StateId, to: StateId) -> Result<(), Stop> {
        match self {
            Self::OneOf(letters) => {
                letters.iter().try_for_each(|&at| builder.add_edge(from, at, to))
            }
            Self::Automaton(nfa) => builder.embed(nfa, from, to),
        }
    }
}

impl Compiler<'_> {
    fn nfa(&self, term: &Term) -> Result<Nfa, Stop> {
        self.union(std::slice::from_ref(term))
    }

    fn union(&self, terms: &[Term]) -> Result<Nfa, Stop> {
        let mut builder = Builder::new(self.letters.count(), self.budget);
        self.add_union(terms, &mut builder, START, END)?;
        Ok(builder.finish())
    }

    /// Adds a path from `from` to `to` for each word of `term`, and no edge into the one or out of
    /// the other, so that alternatives can share both.
    fn add(
        &self,
        term: &Term,
        builder: &mut Builder,
        from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        let letters = self.letters.count();
        match term {
            Term::Symbol(_) | Term::Symbols(_) | Term::Any => {
                self.piece(term)?.add(builder, from, to)
            }
            Term::Text(_) => self.add_union(std::slice::from_ref(term), builder, from, to),
            Term::Concat(parts) => self.add_concat(parts, builder, from, to),
            Term::Union(parts) => self.add_union(parts, builder, from, to),
            Term::Repeat { max: Some(0), .. } => builder.add_empty_move(from, to),
            Term::Repeat { term, min, max } => {
                repeat(&self.piece(term)?, *min, *max, builder, from, to)
            }
            Term::Filter { all, none } => {
                let mut parts = self.learn_each(all)?;
                parts.extend(parts.is_empty().then(|| everything(letters)));
                let excluded = self.learn(none)?;
                Product::filter(parts, excluded, letters).add(builder, from, to, self.budget)
            }
            Term::Operand(index) => builder.embed(
                &self.letters.operand(*index, self.budget)?.0.into_nfa(letters),
                from,
                to,
            ),
            Term::Machine(machine) => self.add_machine(machine, builder, from, to),
            Term::Reverse(term) => {
                builder.embed_with(&self.nfa(term)?, from, to, Direction::Backward, Some)
            }
            Term::Prefixes(term) => {
                let mut nfa = self.nfa(term)?.trimmed();
                nfa.accepting.fill(true);
                builder.embed(&nfa, from, to)
            }
            Term::Hide { term, symbols } => {
                let hidden = self.learn(std::slice::from_ref(symbols))?;
                let keep = |letter| {
                    let target = Edge::follow(hidden.edges(0), letter);
                    (!target.is_some_and(|state| hidden.is_accepting(state))).then_some(letter)
                };
                builder.embed_with(&self.nfa(term)?, from, to, Direction::Forward, keep)
            }
            Term::Shuffle(parts) => {
                Product::shuffle(self.learn_each(parts)?).add(builder, from, to, self.budget)
            }
            Term::Sync(operands) => {
                let parts = operands.iter().map(|&index| self.letters.operand(index, self.budget));
                let product = Product::sync(parts.collect::<Result<_, _>>()?, letters);
                product.add(builder, from, to, self.budget)
            }
            Term::Anchored(term) => {
                anchors::resolve(&self.nfa(term)?, &self.letters.classes, builder, from, to)
            }
            Term::Look(look) => builder.add_edge(from, anchors::letter(*look, letters), to),
        }
    }

    fn add_concat(
        &self,
        parts: &[Term],
        builder: &mut Builder,
        mut from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        let Some((last, others)) = parts.split_last() else {
            return builder.add_empty_move(from, to);
        };
        for part in others {
            let next = builder.add_states(1)?;
            self.add(part, builder, from, next)?;
            from = next;
        }
        self.add(last, builder, from, to)
    }

    /// Alternatives that are plain text share their beginnings, which saves the teacher large sets.
    fn add_union(
        &self,
        parts: &[Term],
        builder: &mut Builder,
        from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        let mut after = FxHashMap::default();
        for part in parts {
            let Term::Text(text) = part else {
                self.add(part, builder, from, to)?;
                continue;
            };
            let mut state = from;
            for c in text.chars() {
                state = match after.entry((state, c)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(vacant) => {
                        let next = builder.add_states(1)?;
                        let letter = self.letters.classes.char_letter(c);
                        letter.map_or(Ok(()), |letter| builder.add_edge(state, letter, next))?;
                        *vacant.insert(next)
                    }
                };
            }
            builder.add_empty_move(state, to)?;
        }
        Ok(())
    }

    fn add_machine(
        &self,
        machine: &Machine,
        builder: &mut Builder,
        from: StateId,
        to: StateId,
    ) -> Result<(), Stop> {
        let labels: Vec<Piece> =
            machine.labels.iter().map(|label| self.piece(label)).collect::<Result<_, _>>()?;
        let first = builder.add_states(machine.states as usize)?;
        builder.expect_edges(machine.transitions.len());
        machine.starts.iter().try_for_each(|state| builder.add_empty_move(from, first + state))?;
        machine.accepting.iter().try_for_each(|state| builder.add_empty_move(first + state, to))?;
        machine.transitions.iter().try_for_each(|transition| {
            let (from, to) = (first + transition.from, first + transition.to);
            labels[transition.label as usize].add(builder, from, to)
        })
    }

    fn piece(&self, term: &Term) -> Result<Piece, Stop> {
        Ok(match term {
            Term::Symbol(symbol) => {
                Piece::OneOf(Vec::from_iter(self.letters.classes.letter(symbol)))
            }
            Term::Symbols(set) => Piece::OneOf(self.letters.of(set).to_vec()),
            Term::Any => Piece::OneOf((0..self.letters.count()).collect()),
            _ => {
                let nfa = self.nfa(term)?;
                one_of(&nfa).map_or_else(|| Piece::Automaton(nfa.into()), Piece::OneOf)
            }
        })
    }

    fn learn_each(&self, terms: &[Term]) -> Result<Vec<Graph>, Stop> {
        terms.chunks(1).map(|term| self.learn(term)).collect()
    }

    /// The minimal DFA of the union of some parts of the term.
    fn learn(&self, terms: &[Term]) -> Result<Graph, Stop> {
        if let [Term::Operand(index)] = terms {
            return Ok(self.letters.operand(*index, self.budget)?.0);
        }
        let graph = self.budget.temporarily(|| {
            match crate::target::run(self.union(terms)?, Algorithm::Fast, self.budget) {
                Ok(run) => Ok(Graph::new(&run.hypothesis(), self.letters.count() as usize)),
                Err(Stop::States(limit)) => Err(Stop::PartStates(limit)),
                Err(stop) => Err(stop),
            }
        })?;
        self.budget.allocate(5 * graph.len() + size_of_val(graph.edges.items()))?;
        Ok(graph)
    }
}

fn repeat(
    piece: &Piece,
    min: u32,
    max: Option<u32>,
    builder: &mut Builder,
    from: StateId,
    to: StateId,
) -> Result<(), Stop> {
    let copies = max.unwrap_or(min);
    let first = builder.add_states(copies as usize + 1)?;
    builder.add_empty_move(from, first)?;
    (first..first + copies).try_for_each(|state| piece.add(builder, state, state + 1))?;
    (min..=copies).try_for_each(|done| builder.add_empty_move(first + done, to))?;
    let last = first + copies;
    match (max, piece) {
        (Some(_), _) => Ok(()),
        // Going round the last copy again keeps nested `+` from doubling at each level.
        (None, Piece::Automaton(_)) if copies > 0 => builder.add_empty_move(last, last - 1),
        (None, _) => piece.add(builder, last, last),
    }
}

/// The letters of an NFA that only takes one step to acceptance.
fn one_of(nfa: &Nfa) -> Option<Vec<Letter>> {
    let start = nfa.start.filter(|&start| !nfa.accepting[start as usize])?;
    let edges = &nfa.edges[start];
    let is_one_step = !nfa.has_empty_moves()
        && edges.len() == nfa.edges.items().len()
        && edges.iter().all(|edge| nfa.accepting[edge.target as usize]);
    is_one_step.then(|| edges.iter().map(|edge| edge.letter).collect())
}

fn everything(letters: Letter) -> Graph {
    let mut edges = Lists::default();
    edges.push((0..letters).map(|letter| Edge { letter, target: 0 }));
    Graph { edges, accepting: vec![true] }
}
